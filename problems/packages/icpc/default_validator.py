"""The ICPC format's default output validator, as a checker for problems whose tests differ in its flags."""

import re
import sys
from itertools import pairwise, zip_longest
from pathlib import Path

ACCEPTED, WRONG = 42, 43
NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")


def first_difference(output: bytes, answer: bytes, flags: list[str]) -> str:
    absolute = relative = -1.0
    for flag, value in pairwise(flags):
        if flag in ("float_tolerance", "float_absolute_tolerance"):
            absolute = float(value)
        if flag in ("float_tolerance", "float_relative_tolerance"):
            relative = float(value)
    if "case_sensitive" not in flags:
        output, answer = output.lower(), answer.lower()
    token = re.compile(rb"\S+|\s+" if "space_change_sensitive" in flags else rb"\S+")
    given, wanted = ((found[0] for found in token.finditer(text)) for text in (output, answer))
    for one, other in zip_longest(given, wanted, fillvalue=b""):
        if one == other:
            continue
        if max(absolute, relative) >= 0 and NUMBER.fullmatch(one) and NUMBER.fullmatch(other):
            error = abs(float(one) - float(other))
            if error <= absolute or (relative >= 0 and error <= relative * abs(float(other)) < float("inf")):
                continue
        return f"Expected {other[:60].decode(errors='replace')!r}, not {one[:60].decode(errors='replace')!r}."
    return ""


if __name__ == "__main__":
    difference = first_difference(sys.stdin.buffer.read(), Path(sys.argv[2]).read_bytes(), sys.argv[4:])
    Path(sys.argv[3], "judgemessage.txt").write_text(difference, encoding="utf-8")
    sys.exit(WRONG if difference else ACCEPTED)
