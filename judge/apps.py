from django.apps import AppConfig


class JudgeConfig(AppConfig):
    name = "judge"

    def ready(self) -> None:
        from judge import judging
        from judge.models import Run, Submission, Trial
        from judge.queue.queues import JUDGE, Kind

        JUDGE.kinds = [
            Kind(Submission, judging.grade, judging.give_up, related=("problem",)),
            Kind(Trial, judging.grade, judging.give_up, related=("problem",)),
            Kind(Run, judging.execute, judging.give_up, related=("problem",)),
        ]
