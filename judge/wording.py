"""What the judge says, in the reader's language."""

from django.utils.translation import gettext_lazy

from judge.engine.verdicts import VERDICT_NAMES

VERDICT_CHOICES = [(str(verdict), gettext_lazy(name)) for verdict, name in VERDICT_NAMES.items()]


def verdict_names() -> dict[str, str]:
    return {verdict: str(name) for verdict, name in VERDICT_CHOICES}
