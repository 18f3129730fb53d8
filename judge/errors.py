"""Why an action was refused, apart from Django's ValidationError and PermissionDenied. Messages are for users."""


class TooMany(Exception):
    """A rate, quota or queue cap was reached."""

    def __init__(self, message: str, retry_seconds: int) -> None:
        super().__init__(message)
        self.retry_seconds = retry_seconds


class KeyReused(Exception):
    """An idempotency key came again with another request."""


class Unavailable(Exception):
    """The site lacks something that the action needs, such as a sandbox or a model."""
