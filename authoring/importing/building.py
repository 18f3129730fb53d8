"""Build the inputs and answers that a package leaves to its generators and its main solution."""

import contextlib
import shlex
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from authoring.importing.answering import answering, write_text
from judge.engine.cases import Case as Question
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.plan import Allowance
from judge.engine.tools import TOOL_ALLOWANCE, Tool, open_tool
from judge.workbench import Offers, Workbench, open_workbench
from problems.models import Problem
from problems.packages import exports
from problems.packages.schema import Case, Package, Recipe, Report
from problems.packages.tree import File, PackageError
from problems.saving import prepare
from sandbox.steps import SCRATCH_MB

MOST_SECONDS = 900  # after which no further program is started
MOST_BYTES = 2 << 30
ALLOWANCE = replace(TOOL_ALLOWANCE, output_bytes=128 << 20)
WRITTEN_MB = SCRATCH_MB - 4  # few generators notice that their scratch space is full, and their files cut short
CURE = gettext_noop("You can instead create a full package in Polygon, and download it for Linux.")


class Builder:
    """For one package. What it builds lies in `folder`, and reaches the store only if all went well."""

    def __init__(self, sandboxes: Sandboxes, offers: Offers, announce: Callable[[str], object], folder: Path) -> None:
        self._sandboxes, self._offers, self._announce, self._folder = sandboxes, offers, announce, folder
        self._deadline, self._built_bytes = time.monotonic() + MOST_SECONDS, 0

    def built(self, package: Package, name: str, report: Report) -> Package:
        """Without its generators, which do not take the arguments that ours do."""
        assert package.unbuilt
        recipes, unanswered = package.unbuilt.inputs, package.unbuilt.answers
        # This finds the package's other faults before the long work, and stores its programs' headers.
        blanks = [replace(test, input=exports.NOTHING, answer=exports.NOTHING) for test in package.tests]
        rows = prepare(replace(package, tests=blanks, unbuilt=None), name, trial := Report())
        if trial.errors:
            raise PackageError(*trial.errors)
        try:
            with open_workbench(self._sandboxes, Problem(**rows.fields), rows.programs, self._offers) as bench:
                solution = self._solution(bench) if unanswered else None
                for generator in bench.generators:
                    self._generate(generator, recipes)
                self._validate(bench, [test for test in package.tests if test.name in recipes], report)
                if solution:
                    self._answer(bench, solution, [test for test in package.tests if test.name in unanswered])
        except ProblemFault as fault:
            raise ProblemFault(
                _("The tests cannot be built. {cure}\n{fault}").format(cure=_(CURE), fault=fault)
            ) from fault
        note = _("Built {inputs:,} inputs and {answers:,} answers that the package lacks.")
        if solution:
            note = _("Built {inputs:,} inputs and {answers:,} answers that the package lacks, the answers by {name}.")
        report.notes.append(note.format(inputs=len(recipes), answers=len(unanswered), name=solution and solution.name))
        tests = [
            replace(
                test,
                input=_file(test.input, self._input(test.name)) if test.name in recipes else test.input,
                answer=_file(test.answer, self._answer_path(test.name)) if test.name in unanswered else test.answer,
            )
            for test in package.tests
        ]
        judging = replace(package.judging, output_limit_mb=exports.output_limit_mb(tests))
        programs = [program for program in package.programs if program.role != "generator"]
        return replace(package, tests=tests, judging=judging, programs=programs, unbuilt=None)

    def _solution(self, bench: Workbench) -> Code:
        if solution := next((it for it in bench.references if self._offers(it.language)), None):
            return solution
        raise ProblemFault(_("The answers need an accepted solution in a language that is judged here."))

    def _generate(self, generator: Code, recipes: Mapping[str, Recipe]) -> None:
        if not self._offers(generator.language):
            raise ProblemFault(
                _("“{name}” is in {language}, which this site lacks.").format(
                    name=generator.name, language=generator.language
                )
            )
        runs: dict[object, dict[str, Recipe]] = defaultdict(dict)  # one run may write the files of many tests
        for name, recipe in recipes.items():
            if recipe.generator == generator.name:
                runs[recipe.args if recipe.files else name][name] = recipe
        self._announce(_("Compiling {name}").format(name=generator.name))
        with open_tool(self._sandboxes, generator) as tool:
            for wanted in runs.values():
                with self._step(_("Generating test {test}"), next(iter(wanted))):
                    self._run_generator(tool, wanted)

    def _run_generator(self, tool: Tool, wanted: Mapping[str, Recipe]) -> None:
        args = next(iter(wanted.values())).args
        command = tool.command(args, b"", ALLOWANCE, None, sorted({it for one in wanted.values() for it in one.files}))
        called = f"“{shlex.join([tool.code.name, *args])[:300]}”"
        for run in tool.box.execute([command]):
            if (ran := tool.ran(run, command, 0)).failure:
                raise ProblemFault(
                    _("{called} failed. {failure}\n{stderr}")
                    .format(called=called, failure=ran.failure, stderr=ran.stderr)
                    .strip()
                )
            if sum(file.seek(0, 2) for file in run.results.values()) > WRITTEN_MB << 20:
                raise ProblemFault(
                    _("{called} writes more than {written_mb} MiB to files.").format(
                        called=called, written_mb=WRITTEN_MB
                    )
                )
            for name, recipe in wanted.items():
                written = next((run.results[it] for it in recipe.files if it in run.results), None)
                if recipe.files and not written:
                    raise ProblemFault(
                        _("{called} did not write the file {files}.").format(called=called, files=recipe.files[0])
                    )
                if not (written or run.output_bytes):
                    raise ProblemFault(_("{called} printed nothing.").format(called=called))
                (stream := written or run.stdout).seek(0)
                write_text(stream, self._input(name))
                self._count(self._input(name))

    def _validate(self, bench: Workbench, tests: list[Case], report: Report) -> None:
        validators = [it for it in bench.validators if self._offers(it.language)]
        if tests and not validators:
            report.notes.append(
                _("The generated inputs were not validated: the package has no validator that runs here.")
            )
        for validator in validators:
            for test in tests:
                with self._step(_("Validating test {test}"), test.name):
                    if objection := bench.objection_of(validator, self._input(test.name), test.validator_args):
                        raise ProblemFault(objection)

    def _answer(self, bench: Workbench, solution: Code, tests: list[Case]) -> None:
        own = bench.rules.allowance  # whether the solution keeps to that is for Verify to say
        allowance = Allowance(
            max(ALLOWANCE.time_ms, 2 * own.time_ms), max(ALLOWANCE.memory_mb, own.memory_mb), ALLOWANCE.output_bytes
        )
        self._announce(_("Compiling {name}").format(name=solution.name))
        with answering(self._sandboxes, solution, bench.rules, allowance) as answer:
            for test in tests:
                given, path = self._input(test.name), self._answer_path(test.name)
                if not given.exists():
                    with test.input.open() as stream:
                        write_text(stream, given)
                path.touch()
                with self._step(_("Answering test {test}"), test.name):
                    answer(Question(given, path))
                    self._count(path)

    @contextlib.contextmanager
    def _step(self, doing: str, test: str) -> Iterator[None]:
        self._announce(stage := doing.format(test=test))
        try:
            if time.monotonic() > self._deadline:
                raise ProblemFault(
                    _("Building has taken more than {minutes} minutes.").format(minutes=MOST_SECONDS // 60)
                )
            yield
        except ProblemFault as fault:
            raise ProblemFault(f"{stage}: {fault}") from fault

    def _count(self, path: Path) -> None:
        self._built_bytes += path.stat().st_size
        if self._built_bytes > MOST_BYTES:
            raise ProblemFault(_("The built tests exceed {size} GiB.").format(size=MOST_BYTES >> 30))

    def _input(self, test: str) -> Path:
        return self._folder / f"{test}.in"

    def _answer_path(self, test: str) -> Path:
        return self._folder / f"{test}.ans"


def _file(blank: File, path: Path) -> File:
    return File(blank.path, path.stat().st_size, lambda: path.open("rb"))
