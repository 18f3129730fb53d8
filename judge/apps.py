from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from judge.sql import without_jit


class JudgeConfig(AppConfig):
    name = "judge"

    def ready(self) -> None:
        connection_created.connect(without_jit)
        from judge import judging
        from judge.models import Run, Submission, Trial
        from judge.queue.queues import JUDGE, Kind
        from judge.remote.fitness import FITNESS

        FITNESS.attach("command")
        kinds: list[Kind[Any]] = [
            Kind(Submission, judging.grade, judging.give_up, related=("problem",)),
            Kind(Trial, judging.grade, judging.give_up, related=("problem",)),
            Kind(Run, judging.execute, judging.give_up, related=("problem",)),
        ]
        JUDGE.kinds[:0] = kinds  # other apps may have added theirs already
