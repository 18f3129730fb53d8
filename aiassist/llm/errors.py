class ModelFailed(Exception):
    """No usable answer came. The message is a sentence for users, and holds nothing that the server sent."""


class BadReply(ModelFailed):
    """The server works, but what the model wrote cannot be used."""
