"""A draft as a client or a model writes it: only what is to differ, with tests as text."""

from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any, Self

import pydantic
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from judge import intake
from judge.engine.languages import LANGUAGES
from problems import store
from problems.models import Comparison, Problem, Program, Test
from problems.packages.rules import MAX_GROUPS, Group
from problems.soundness import REFEREES
from problems.statements import MAX_MARKDOWN_CHARS
from problems.testdata import store_in_batch
from teaching.replay.editions import RULES, Edition, RefereeEntry, TestEntry
from teaching.replay.merging import with_added

MOST_TESTS = 1000
TEST_KB = 8192
SIDES = ("input", "answer")
Line = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Number = Annotated[int, Field(ge=1, description="The test's place in the order of judging, from 1.")]


class Given(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class NewTest(Given):
    input: str
    answer: str
    name: Line = ""
    is_sample: bool = False
    group: Line = ""
    weight: float = 1.0
    checker_args: Line = ""


class ReplacedTest(Given):
    """What is left out stays as it is."""

    number: Number
    input: str | None = None
    answer: str | None = None
    is_sample: bool | None = None
    group: Line | None = None
    weight: float | None = None
    checker_args: Line | None = None


@dataclass(frozen=True)
class NewGroup(Group):
    """A group of tests, with its points and its own limits."""


class NewChecker(Given):
    language: Line
    source: str
    protocol: Line = "icpc"


class Amendment(Given):
    """What is left out stays as it is. A tolerance of null removes it."""

    base_version: str | None = Field(default=None, description="Refuse unless the problem still has this version.")
    add_tests: list[NewTest] = Field(default=[], max_length=MOST_TESTS)
    replace_tests: list[ReplacedTest] = Field(default=[], max_length=MOST_TESTS)
    remove_tests: list[Number] = Field(default=[], max_length=MOST_TESTS)
    time_limit_ms: int | None = None
    memory_limit_mb: int | None = None
    output_limit_mb: int | None = None
    comparison: Line | None = None
    case_sensitive: bool | None = None
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    stop_at_failure: bool | None = None
    groups: list[NewGroup] | None = Field(default=None, max_length=MAX_GROUPS)
    checker: NewChecker | None = Field(
        default=None, description="It makes the comparison `checker`, unless interactive."
    )
    statement: str | None = Field(default=None, max_length=MAX_MARKDOWN_CHARS)

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except pydantic.ValidationError as error:
            places = ((".".join(map(str, it["loc"])) or "change", it["msg"]) for it in error.errors()[:20])
            raise ValidationError([f"{place[:80]!a}: {message}." for place, message in places]) from None

    def applied_to(self, base: Edition) -> Edition:
        """Its tests' texts go into the store. The caller checks that the whole is sound."""
        rules = self._rules(base)
        referees = {it.role: it for it in base.referees if rules["comparison"] in (it.role, Comparison.INTERACTOR)}
        if self.checker:
            referees[Program.Role.CHECKER] = _checker(self.checker, referees.get(Program.Role.CHECKER))
        statement = self.statement and intake.clean_text(self.statement, "statement", TEST_KB)
        with store.batch() as batch:
            tests = self._tests(base, batch)
        return Edition(
            rules=rules, tests=tests, referees=[referees[it] for it in sorted(referees)], statement=statement
        )

    def _rules(self, base: Edition) -> dict[str, Any]:
        given = self.model_dump(mode="json", include=set(RULES) & self.model_fields_set)
        given = {name: value for name, value in given.items() if value is not None or name.endswith("tolerance")}
        if self.checker and base.rules["comparison"] not in REFEREES:
            given.setdefault("comparison", Comparison.CHECKER.value)
        return base.rules | _checked(Problem, given)

    def _tests(self, base: Edition, batch: store.Batch) -> list[TestEntry]:
        tests = dict(enumerate(base.tests, 1))
        numbers = [*(it.number for it in self.replace_tests), *self.remove_tests]
        if unknown := set(numbers) - tests.keys():
            raise ValidationError(
                _("There is no test {number}; the problem has {count:,}.").format(
                    number=str(min(unknown))[:20], count=len(tests)
                )
            )
        if len(set(numbers)) < len(numbers):
            raise ValidationError(_("A test may be replaced or removed only once."))
        for each in self.replace_tests:
            tests[each.number] = tests[each.number].but(**_test_fields(each, batch))
        for number in self.remove_tests:
            del tests[number]
        return with_added(list(tests.values()), [TestEntry(**_test_fields(it, batch)) for it in self.add_tests])


def _test_fields(test: NewTest | ReplacedTest, batch: store.Batch) -> dict[str, Any]:
    fields = _checked(Test, test.model_dump(exclude={"number", *SIDES}, exclude_none=True))
    for side in SIDES:
        if (text := getattr(test, side)) is not None:
            content = intake.clean_text(text, side, TEST_KB).encode()
            fields[f"{side}_hash"] = store_in_batch(BytesIO(content), batch)[0]
    return fields


def _checker(given: NewChecker, old: RefereeEntry | None) -> RefereeEntry:
    """It keeps the further files, such as testlib.h, of the one that it replaces."""
    intake.check_language(given.language, LANGUAGES)
    fields = _checked(Program, vars(given) | {"source": intake.clean_source(given.source)})
    return old.but(**fields) if old else RefereeEntry(role=Program.Role.CHECKER.value, **fields)


def _checked(model: type[Model], fields: Mapping[str, Any]) -> dict[str, Any]:
    model(**fields).clean_fields(exclude={field.name for field in model._meta.fields} - fields.keys())
    return dict(fields)
