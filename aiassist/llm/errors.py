from django.utils.translation import gettext_lazy

from aiassist.steps import Passing

TOO_SLOW = gettext_lazy("The model did not answer in time.")


class ModelFailed(Exception):
    """No usable answer came. The message is a sentence for users, and holds nothing that the server sent."""


class BadReply(ModelFailed):
    """The server works, but what the model wrote cannot be used."""


class ModelAway(ModelFailed, Passing):
    """The server is busy, has a fault or hung up. The same request may succeed later."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
