"""Read one value of a request, from JSON or a form. A ValueError's text is the message for that field."""

import base64
import contextlib
import math

from judge.intake import STDIN_LIMIT_KB

LINE_CHARS = 512
FLAGS = {"true": True, "1": True, "false": False, "0": False}


def flag(value: object) -> bool:
    if (word := str(value).lower()) not in FLAGS:
        raise ValueError("must be true or false")
    return FLAGS[word]


def number(value: object, least: float, most: float) -> float:
    found = math.nan
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with contextlib.suppress(ValueError, OverflowError):
            found = float(value)
    if math.isnan(found):
        raise ValueError("is not a number")
    if found < least:
        raise ValueError(f"must be greater than or equal to {least}")
    if found > most:
        raise ValueError(f"must be less than or equal to {most}")
    return found


def whole(value: object, least: float, most: float) -> int:
    if not (found := number(value, least, most)).is_integer():
        raise ValueError("must be an integer")
    return int(found)


def data(value: object, *, encoded: bool) -> bytes:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("must be a string")
    try:
        found = str(value).encode()
    except UnicodeEncodeError:
        raise ValueError("holds half of a surrogate pair, which is not text") from None
    if encoded:
        letters = found.translate(None, b"\r\n")  # Ruby and MIME break the lines
        try:
            found = base64.b64decode(letters + b"=" * (-len(letters) % 4), validate=True)
        except ValueError:
            raise ValueError("is not base64") from None
    if len(found) > STDIN_LIMIT_KB * 1024:
        raise ValueError(f"is too long (maximum is {STDIN_LIMIT_KB} KiB)")
    return found


def line(value: object, most_chars: int = LINE_CHARS) -> str:
    text = data(value, encoded=False).decode()
    if len(text) > most_chars:
        raise ValueError(f"is too long (maximum is {most_chars} characters)")
    if "\0" in text:
        raise ValueError("holds a NUL character")
    return text
