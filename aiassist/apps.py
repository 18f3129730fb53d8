import contextlib
from typing import Any

from django.apps import AppConfig
from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext_lazy


class AiassistConfig(AppConfig):
    name = "aiassist"
    verbose_name = gettext_lazy("AI help")

    def ready(self) -> None:
        from aiassist import drafting, explaining, inquiring, solving
        from aiassist.appeals.jobs import GATHERINGS, HEARINGS
        from aiassist.chat.jobs import KIND as TURNS
        from aiassist.repair import inquiring as attempt_inquiring
        from judge.queue.queues import AI, JUDGE
        from judge.signals import judged

        AI.kinds[:] = [explaining.KIND, solving.KIND, drafting.KIND, HEARINGS, TURNS]
        JUDGE.kinds.extend([inquiring.KIND, attempt_inquiring.KIND, GATHERINGS])
        judged.connect(explain_if_asked)


def explain_if_asked(submission: Any, **_signal: Any) -> None:
    from aiassist.actions import find_explanation

    if submission.explain:
        with contextlib.suppress(PermissionDenied):
            find_explanation(submission.user, submission)
