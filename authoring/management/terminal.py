"""What the commands show on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(subject: str) -> Iterator[Callable[[str], object]]:
    """On a terminal, one line that names the stage and then goes away."""
    if not sys.stderr.isatty():
        yield lambda _stage: None
        return
    from rich.console import Console
    from rich.text import Text

    def line(stage: str) -> Text:
        return Text(harmless(f"{subject}: {stage}"))

    with Console(stderr=True).status(line("Reading")) as status:
        yield lambda stage: status.update(line(stage))


def harmless(text: str) -> str:
    # A package's text must not reach the terminal as control codes.
    return "".join(char if char.isprintable() else " " for char in text)
