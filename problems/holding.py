"""Whatever edits a problem's tests, limits or checker does so inside `holding`, so that grades do not move unseen."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext_noop

from accounts.models import User
from problems.models import Problem

HELD_BACK = gettext_noop(
    "This problem is used in homework, an exam or a contest, so a change to its judging is replayed first."
)


@dataclass
class Hold:
    """It is filled in when the block ends."""

    change: int | None = None  # the id of the pending change that holds the edit in the problem's place
    left_verdicts_behind: bool = False  # the edit was saved, and practice submissions keep their verdicts


def holding(user: User | None, problem: Problem, origin: Literal["edit", "import"]) -> AbstractContextManager[Hold]:
    """Use it in a transaction that has locked the problem, which a ValidationError must undo."""
    return import_string(settings.OJ_HOLDING)(user, problem, origin)
