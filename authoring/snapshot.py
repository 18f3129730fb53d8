"""A problem with its tests and programs, as a job finds them."""

import hashlib
import json
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from problems.models import Problem, Program, Test
from problems.saving import Rows
from problems.versions import version_of


@dataclass(frozen=True)
class Snapshot:
    problem: Problem
    tests: list[Test]
    programs: list[Program]
    version: str

    @classmethod
    def of(cls, problem: Problem) -> "Snapshot":
        # The version is read first. After an edit in between, the results count as outdated.
        version = version_of(problem)
        return cls(problem, list(problem.tests.all()), list(problem.programs.all()), version)

    @classmethod
    def of_unsaved(cls, slug: str, rows: Rows) -> "Snapshot":
        for number, program in enumerate(rows.programs, 1):
            program.pk = number  # jobs tell programs apart by it
        tests = sorted(rows.tests, key=lambda test: not test.is_sample)
        return cls(Problem(slug=slug, **rows.fields), tests, rows.programs, version="")

    @cached_property
    def basis(self) -> str:
        """Unlike the version, it also changes with what no student's verdict depends on, such as a validator."""
        tests = [(it.name, it.is_sample, it.input_hash, it.answer_hash, it.validator_args) for it in self.tests]
        programs = [
            (it.pk, it.role, it.language, it.source, it.expected_verdict, it.protocol, it.files) for it in self.programs
        ]
        return hashlib.sha256(json.dumps([self.version, tests, programs], sort_keys=True).encode()).hexdigest()

    def in_role(self, role: str) -> list[Program]:
        return [program for program in self.programs if program.role == role]

    def name_of(self, index: int) -> str:
        return self.tests[index].name or _("Test {number}").format(number=index + 1)
