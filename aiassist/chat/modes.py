"""What each mode of the chat may use."""

from dataclasses import dataclass

from aiassist.models import Turn

Mode = Turn.Mode


@dataclass(frozen=True)
class Way:
    question: str  # stands in for an empty one
    rounds: int = 0  # requests in which the model may call tools
    tools: tuple[str, ...] = ()
    needs_submission: bool = False
    with_record: bool = False  # whether the student's record is given unasked


_LOOKING = ("search_problems", "my_record", "retrieve_knowledge")

WAYS: dict[str, Way] = {
    Mode.CHAT: Way("", 3, (*_LOOKING, "my_code", "judge_code")),
    Mode.DIAGNOSE: Way("Why did my submission get this verdict?", needs_submission=True),
    Mode.WRITE_UP: Way("Write up my accepted solution.", needs_submission=True),
    Mode.WEAK_POINTS: Way("What are my weak points?", 1, (*_LOOKING, "my_code"), with_record=True),
    Mode.PLAN: Way("Make me a study plan.", 2, _LOOKING, with_record=True),
    Mode.SOLVE: Way("Solve this problem.", 3),  # the rounds are the repair loop's own attempts
}
