"""The lines that a Python program runs. It is traced as one more variant, and so needs no sandbox of its own."""

import math
import re
import time
from collections.abc import Sequence

from judge.engine.edits.edit import Edit, Kind
from judge.engine.edits.runs import Try
from judge.engine.edits.variants import Variants

# A line is reported when it is first reached, so that one in an endless loop is not lost.
TRACER = """
def __trace__(seen=set(), write=__import__("os").write):
    def trace(frame, event, _):
        if frame.f_code.co_filename != "<traced>":
            return None
        if frame.f_lineno not in seen:
            seen.add(frame.f_lineno)
            write(2, b"\\1%%d\\2" %% (frame.f_lineno or 0))
        return trace
    __import__("sys").settrace(trace)
    if threading := __import__("sys").modules.get("threading"):
        threading.settrace(trace)
__trace__()
exec(compile(%r, "<traced>", "exec"))
"""
REPORT = re.compile(r"\x01(\d{1,6})\x02")
TIMES_SLOWER = 3


def lines_run(variants: Variants, source: str, tries: Sequence[Try], deadline: float = math.inf) -> list[set[int]]:
    """Past the deadline it stops short, and the variants are of no further use."""
    traced = Edit(0, len(source), TRACER % source, 1, Kind.STATEMENT)
    outcomes = variants.screen([Try(traced, one.case, one.cut_ms * TIMES_SLOWER) for one in tries])
    found = []
    for outcome in outcomes:
        found.append(set(map(int, REPORT.findall(outcome.stderr))))
        if time.monotonic() >= deadline:
            break
    return found
