"""What each mode of the chat may use."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.models import Turn

Mode = Turn.Mode


@dataclass(frozen=True)
class Way:
    question: str  # stands in for an empty one
    rounds: int = 0  # requests in which the model may call tools
    tools: tuple[str, ...] = ()
    needs_submission: bool = False
    with_record: bool = False  # whether the student's record is given unasked

    @property
    def stock_question(self) -> str:
        """In the asker's language."""
        return self.question and _(self.question)


_LOOKING = ("search_problems", "my_record", "retrieve_knowledge")

WAYS: dict[str, Way] = {
    Mode.CHAT: Way("", 3, (*_LOOKING, "my_code", "judge_code")),
    Mode.DIAGNOSE: Way(gettext_noop("Why did my submission get this verdict?"), needs_submission=True),
    Mode.WRITE_UP: Way(gettext_noop("Write up my accepted solution."), needs_submission=True),
    Mode.WEAK_POINTS: Way(gettext_noop("What are my weak points?"), 1, (*_LOOKING, "my_code"), with_record=True),
    Mode.PLAN: Way(gettext_noop("Make me a study plan."), 2, _LOOKING, with_record=True),
    Mode.SOLVE: Way(gettext_noop("Solve this problem."), 3),  # the rounds are the repair loop's own attempts
}
