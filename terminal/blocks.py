"""Quote a program's input and output, short enough to leave the verdict on the screen."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.text import Text

MOST_LINES = 12
LINE_LIMIT_CHARS = 200


def block(title: str, text: str | None, most_lines: int = MOST_LINES, *, keep_end: bool = False) -> Iterator[Text]:
    if not (lines := _lines(text or "")):
        return
    yield Text(title, "dim")
    left_out = [Text(f"  (Lines not shown: {len(lines) - most_lines:,})", "dim")] if len(lines) > most_lines else []
    kept = [Text(f"  {clipped(line)}") for line in (lines[-most_lines:] if keep_end else lines[:most_lines])]
    yield from left_out + kept if keep_end else kept + left_out


def difference(expected: str, output: str, *, truncated: bool = False) -> Iterator[Text]:
    """Line against line, as a judge compares, from just before the first that differs."""
    wanted, printed = _lines(expected), _lines(output)
    pairs = list(zip_longest(wanted, printed))
    if truncated:  # the two were cut at different places
        pairs = pairs[: max(1, min(len(wanted), len(printed)) - 1)]
    first = next((number for number, (one, other) in enumerate(pairs) if one != other), 0)
    start = max(0, first - 2)
    yield Text.assemble(("- expected", "green"), "  ", ("+ your output", "red"))
    for number, (one, other) in enumerate(pairs[start : start + MOST_LINES], start + 1):
        if one == other:
            yield Text(f"  {number:>3} | {clipped(one)}", "dim")
            continue
        column = next(at for at, (a, b) in enumerate(zip_longest(f"{one or ''}\n", other or "")) if a != b)
        for sign, line, colour in (("-", one, "green"), ("+", other, "red")):
            if line is not None:
                yield Text(f"{sign} {number:>3} | {clipped(line, column)}", colour)
    if not printed:
        yield Text("  (Your program printed nothing.)", "dim")
    if truncated or len(pairs) > start + MOST_LINES:
        yield Text("  (The rest is not shown.)", "dim")


def clipped(line: str, around: int = 0) -> str:
    start = around - 40 if around > LINE_LIMIT_CHARS - 40 else 0
    end = start + LINE_LIMIT_CHARS
    return ("..." if start else "") + line[start:end] + ("..." if len(line) > end else "")


def _lines(text: str) -> list[str]:
    return [line.rstrip(" \t") for line in text.rstrip(" \t\n").split("\n")] if text.strip(" \t\n") else []
