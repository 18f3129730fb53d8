"""How checkers and interactors are called, and how they answer. Each protocol is an entry in PROTOCOLS."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.engine import notes
from judge.engine.assessing import Assessment
from judge.engine.build import as_text
from judge.engine.compare import NUMBER
from judge.engine.tools import Ran

INPUT, ANSWER, OUTPUT, FEEDBACK = "input", "answer", "output", "feedback/"
TEAM_MESSAGE, JUDGE_MESSAGE, JUDGE_ERROR, SCORE, MULTIPLIER = ICPC_FILES = tuple(
    f"{FEEDBACK}{name}.txt" for name in ("teammessage", "judgemessage", "judgeerror", "score", "score_multiplier")
)
SHARES = "--shares"  # among a test's arguments: read testlib's points as Hydro does
TESTLIB_WORD = re.compile(
    r"(?m)^(?:ok|wrong answer|wrong output format|unexpected eof|FAIL"
    r"|points(?: (?P<points>\S+))?|partially correct \((?P<percent>\d{1,9})\))(?= |$)"
)
TESTLIB_REJECTIONS = (1, 2, 4, 8)  # a wrong answer, a wrong format, extra output, an early end
TESTLIB_POINTS = 7
TESTLIB_PARTIAL_BASES = (0, 16, 50)  # to which versions and builds of testlib add the percentage


class Nonsense(Exception):
    """What the program answered means nothing in its protocol."""


@dataclass(frozen=True)
class Protocol:
    read: Callable[[Ran, Sequence[str]], Assessment]  # of a run that ended by itself, and the test's arguments
    paths: tuple[str, ...]  # its first arguments, as a checker and as an interactor
    stdin: str = ""
    results: tuple[str, ...] = ()
    takes_args: bool = True


def remark_of(ran: Ran) -> str:
    said = [as_text(ran.results.get(name, b"")) for name in (JUDGE_MESSAGE, JUDGE_ERROR)]
    return "\n".join(filter(None, map(str.strip, [*said, ran.stderr, as_text(ran.stdout)])))


def _icpc(ran: Ran, args: Sequence[str]) -> Assessment:
    note = as_text(ran.results.get(TEAM_MESSAGE, b"")).strip()
    if ran.exit_code not in (42, 43):
        raise Nonsense(f"It ended with exit code {ran.exit_code}. In the ICPC protocol, 42 accepts and 43 rejects.")
    if ran.exit_code == 43:
        return Assessment(False, note)
    if SCORE in ran.results and MULTIPLIER in ran.results:
        raise Nonsense("It wrote both score.txt and score_multiplier.txt.")
    fraction = _score(ran.results[MULTIPLIER], most=1) if MULTIPLIER in ran.results else None
    return Assessment(
        True, note, fraction=fraction, points=_score(ran.results[SCORE]) if SCORE in ran.results else None
    )


def _testlib(ran: Ran, args: Sequence[str]) -> Assessment:
    # Only the first counts: a message may quote the program's output. A partial score's exit code can be any other's.
    word = TESTLIB_WORD.search(ran.stderr)
    if (
        word
        and word["percent"]
        and ran.exit_code in [(int(word["percent"]) + it) % 256 for it in TESTLIB_PARTIAL_BASES]
    ):
        return _share(_score(word["percent"].encode(), most=100) / 100)
    # Some versions end with 0 after giving points.
    if ran.exit_code == TESTLIB_POINTS or (ran.exit_code == 0 and word and word["points"]):
        points = ((word and word["points"]) or "").encode()
        if SHARES in args:
            share = _score(points, most=100)
            return _share(share / 100 if share > 1 else share)
        return Assessment(_score(points) > 0, points=_score(points))
    if ran.exception and not word:  # Python and Java end with 1
        raise Nonsense(f"It was ended by {ran.exception}.")
    if ran.exit_code == 0 or ran.exit_code in TESTLIB_REJECTIONS:
        return Assessment(ran.exit_code == 0)
    raise Nonsense(f"It ended with exit code {ran.exit_code}, which in testlib's protocol is a failure of its own.")


def _hustoj(ran: Ran, args: Sequence[str]) -> Assessment:
    return Assessment(ran.exit_code == 0)


def _qingdaou(ran: Ran, args: Sequence[str]) -> Assessment:
    if ran.exit_code not in (0, 1):
        raise Nonsense(f"It ended with exit code {ran.exit_code}. In QingdaoU's protocol, 0 accepts and 1 rejects.")
    return Assessment(ran.exit_code == 0)


def _share(fraction: float) -> Assessment:
    return Assessment(fraction == 1, notes.PARTLY_RIGHT if 0 < fraction < 1 else "", fraction=fraction)


def _score(text: bytes, most: float = math.inf) -> float:
    if NUMBER.fullmatch(text.strip()) and math.isfinite(score := float(text)) and 0 <= score <= most:
        return score
    allowed = f"from 0 to {most}" if math.isfinite(most) else "of 0 or more"
    raise Nonsense(f"Its score, {as_text(text.strip()[:40])!r}, is not a number {allowed}.")


PROTOCOLS = {
    "icpc": Protocol(_icpc, (INPUT, ANSWER, FEEDBACK), stdin=OUTPUT, results=ICPC_FILES),
    # It would take a further argument for a file to report to.
    "testlib": Protocol(_testlib, (INPUT, OUTPUT, ANSWER), takes_args=False),
    "hustoj": Protocol(_hustoj, (INPUT, ANSWER, OUTPUT)),
    "qingdaou": Protocol(_qingdaou, (INPUT, OUTPUT), stdin=INPUT),
}
