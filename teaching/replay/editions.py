"""All that decides a problem's verdicts, as plain data that can be compared, kept and put back."""

import hashlib
import json
from copy import copy
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from judge.engine.rules import Rules
from judge.rulebook import rules_of
from problems.models import Problem, Program, Test
from problems.soundness import REFEREES, faults_of
from problems.versions import JUDGING_FIELDS, OPTIONS, TestRow

# The allowed languages say who may submit, and decide no verdict.
RULES = (*JUDGING_FIELDS, *(name for name in OPTIONS[Problem] if name != "languages"))
SHOWN_FAULTS = 20


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


class TestEntry(Frozen):
    id: int | None = None  # of its row, once it has one
    name: str = ""
    is_sample: bool = False
    input_hash: str
    answer_hash: str
    group: str = ""
    weight: float = 1.0
    checker_args: str = ""
    validator_args: str = ""

    @property
    def row(self) -> TestRow:
        return TestRow._make(getattr(self, name) for name in TestRow._fields)


class RefereeEntry(Frozen):
    role: str
    name: str = ""
    language: str
    source: str
    protocol: str
    files: dict[str, str] = {}


class Edition(Frozen):
    rules: dict[str, Any]
    tests: list[TestEntry]  # in the order in which they are run
    referees: list[RefereeEntry]  # by role
    statement: str | None = None  # None where it is no part of the change

    @classmethod
    def of(cls, problem: Problem, *, with_statement: bool = False) -> Self:
        """As it is saved, whatever the instance holds."""
        rules = Problem.objects.values(*RULES, "statement").get(pk=problem.pk)
        statement = rules.pop("statement")
        referees = problem.programs.filter(role__in=REFEREES).order_by("role", "id")
        return cls(
            rules=rules,
            tests=[TestEntry(**row) for row in problem.tests.values(*TestEntry.model_fields)],
            referees=[RefereeEntry(**row) for row in referees.values(*RefereeEntry.model_fields)],
            statement=statement if with_statement else None,
        )

    @property
    def referees_in_use(self) -> list[RefereeEntry]:
        """Without their names, which decide nothing."""
        return [it.but(name="") for it in self.referees] if self.rules["comparison"] in REFEREES else []

    def judges_like(self, other: "Edition") -> bool:
        """Whether the two give every program the same result."""
        tests, others = ([test.row._replace(is_sample=False) for test in it.tests] for it in (self, other))
        return self.has_rules_of(other) and tests == others

    def has_rules_of(self, other: "Edition") -> bool:
        return self.rules == other.rules and self.referees_in_use == other.referees_in_use

    def for_engine(self) -> Rules:
        referees = self.referees if self.referees_in_use else []
        return rules_of(Problem(**self.rules), [Program(**vars(it)) for it in referees])

    def check(self, problem: Problem) -> None:
        """That the problem would be sound with it."""
        if not self.tests:
            raise ValidationError(_("This problem has submissions, so it needs a test. Keep or add one."))
        drafted = copy(problem)
        vars(drafted).update(self.rules)
        tests = [Test(position=number, **vars(it)) for number, it in enumerate(self.tests, 1)]
        programs = [*problem.programs.exclude(role__in=REFEREES), *(Program(**vars(it)) for it in self.referees)]
        if faults := list(faults_of(drafted, tests, programs)):
            raise ValidationError(faults[:SHOWN_FAULTS])

    def write_to(self, problem: Problem) -> None:
        """Call this in a transaction that has locked the problem."""
        fields = self.rules | ({} if self.statement is None else {"statement": self.statement})
        vars(problem).update(fields)
        problem.save(update_fields=[*fields, "updated_at"])
        problem.tests.all().delete()
        tests = [Test(problem=problem, position=position, **vars(it)) for position, it in enumerate(self.tests)]
        Test.objects.bulk_create(tests, batch_size=500)
        saved = {it.role: it.pk for it in problem.programs.filter(role__in=REFEREES)}
        problem.programs.filter(role__in=REFEREES).delete()
        for referee in self.referees:
            problem.programs.create(pk=saved.pop(referee.role, None), **vars(referee))


def hash_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
