"""What the steps of an appeal give. Each result is validated when it is made, and again when it is read."""

from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field, StringConstraints, model_validator

from judge.intake import SOURCE_LIMIT_KB
from problems.statements import MAX_MARKDOWN_CHARS
from teaching.replay.editions import Frozen

PROSE_CHARS = 1500
LEAST_PROSE_BYTES = 20  # a Chinese character takes three, and says about as much as three letters


def _says_something(text: str) -> str:
    if len(text.encode()) < LEAST_PROSE_BYTES:
        raise ValueError("too short")
    return text


Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=PROSE_CHARS), AfterValidator(_says_something)
]


class Cause(StrEnum):
    STUDENT = "student"
    JUDGE = "judge"
    TEST = "test"
    CHECKER = "checker"
    LIMIT = "limit"
    STATEMENT = "statement"

    @property
    def words(self) -> str:
        return {
            Cause.STUDENT: _("The student's code"),
            Cause.JUDGE: _("A passing fault of the judge"),
            Cause.TEST: _("The problem's test"),
            Cause.CHECKER: _("The problem's checker"),
            Cause.LIMIT: _("The problem's limit"),
            Cause.STATEMENT: _("The problem's statement"),
        }[self]


class Action(StrEnum):
    REFERENCE_ANSWER = "reference_answer"
    DROP_TEST = "drop_test"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    CHECKER = "checker"
    STATEMENT = "statement"


# The causes that lie in the problem, and what a draft may do about each.
REMEDIES = {
    Cause.TEST: (Action.REFERENCE_ANSWER, Action.DROP_TEST),
    Cause.LIMIT: (Action.TIME_LIMIT, Action.MEMORY_LIMIT),
    Cause.CHECKER: (Action.CHECKER,),
    Cause.STATEMENT: (Action.STATEMENT,),
}


class Case(Frozen):
    """No more than the student knows."""

    grounds: str
    language: str
    source: str
    verdict: str
    score: float | None
    max_score: float
    message: str
    test_count: int
    problem_version: str


class Results(Frozen):
    tests: list[dict[str, Any]]  # as the judge stored them
    fault: str


class Sample(Frozen):
    input: str
    answer: str


class Terms(Frozen):
    """The problem as students read it."""

    title: str
    statement: str
    signature: str
    comparison: str
    time_ms: int
    memory_mb: int
    starter: str
    samples: list[Sample]


class Rerun(Frozen):
    verdict: str
    score: float | None
    failed_test: int | None
    time_ms: int | None = None
    fault: str = ""


class FailedTest(Frozen):
    """A text is None where its reader may not see it."""

    number: int
    verdict: str
    exception: str
    hidden: bool
    input: str | None = None
    expected: str | None = None
    output: str | None = None
    stderr: str | None = None
    note: str | None = None
    remark: str | None = None  # the checker's


class Validation(Frozen):
    valid: bool
    message: str = ""


class ReferenceRun(Frozen):
    name: str
    verdict: str
    time_ms: int | None = None
    memory_kb: int | None = None
    output: str | None = None
    fault: str = ""


class Evidence(Frozen):
    problem_version: str
    same_version: bool  # as gave the verdict
    reruns: list[Rerun] = Field(min_length=1)
    test: FailedTest | None = None
    places: list[int] = []  # the numbers that this test has now; groups may share it
    time_limit_ms: int | None = None  # the first reference's, on that test
    validation: Validation | None = None
    references: list[ReferenceRun] = []
    reference_answer: str = ""  # the stored hash of another answer, on which all references agree
    gaps: list[str] = []  # what was not examined, and why


class Disclosure(Frozen):
    with_hidden: bool
    evidence: Evidence


class Opinion(Frozen):
    argument: Prose
    strength: Literal["weak", "fair", "strong"]


class Advice(Frozen):
    reasons: Prose
    cause: Cause


class Recommendation(Advice):
    conflicts: list[str]  # with the evidence, found by code


class Attribution(Frozen):
    cause: Cause
    overrules: bool


class Brief(Frozen):
    """All that the drafter knows. Nothing in it comes from a submission, or from anyone who has read one."""

    cause: Cause
    actions: list[Action]
    with_hidden: bool
    terms: Terms
    input: str | None
    expected: str | None
    validation: Validation | None
    references: list[ReferenceRun]
    checker: str | None


class Proposal(Frozen):
    """A change in few words. It cannot name a test or hold an answer: code supplies those."""

    action: Action
    limit: Annotated[int, Field(ge=1, le=10**6)] | None = None  # in ms or MiB
    text: Annotated[str, Field(max_length=max(SOURCE_LIMIT_KB << 10, MAX_MARKDOWN_CHARS))] = ""
    language: Annotated[str, Field(pattern="^[a-z]{1,16}$")] = "python"  # of a checker

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.action in REMEDIES[Cause.LIMIT]) != (self.limit is not None):
            raise ValueError(_("a new limit needs a number, and no other change takes one"))
        if (self.action in (Action.CHECKER, Action.STATEMENT)) != bool(self.text.strip()):
            raise ValueError(_("a checker or a statement needs a text, and no other change takes one"))
        return self


class Draft(Frozen):
    proposal: Proposal
    change: int
    change_hash: str
    differences: list[str]


class Approval(Frozen):
    teacher: int  # a replay shows each teacher their own students, so an approval is personal


class Remedy(Frozen):
    submissions: int  # that got a new result, or were queued for one


class Decision(Frozen):
    upheld: bool
    words: str
