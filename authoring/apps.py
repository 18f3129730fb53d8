from django.apps import AppConfig


class AuthoringConfig(AppConfig):
    name = "authoring"

    def ready(self) -> None:
        from authoring.drafting.cross_check import CROSS_CHECKS
        from authoring.importing.work import IMPORTS
        from authoring.strength.jobs import STRENGTHS
        from authoring.verifying.jobs import VERIFICATIONS
        from judge.queue.queues import JUDGE

        JUDGE.kinds.append(IMPORTS)
        JUDGE.kinds.append(VERIFICATIONS)
        JUDGE.kinds.append(STRENGTHS)
        JUDGE.kinds.append(CROSS_CHECKS)
