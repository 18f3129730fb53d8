"""The drill's students: what they send for A + B, and how they keep at it until they have a verdict."""

import http.client
import json
import random
import threading
import time
import urllib.error
from dataclasses import dataclass, field
from typing import Any

from tests.production.stack import SUM, Stack

PATIENCE_SECONDS = 300
PAUSE_SECONDS = 0.5
IN_C = '#include <stdio.h>\nint main(void) { long long a, b; scanf("%lld %lld", &a, &b); printf("%lld\\n", a + b); }'
PROGRAMS = [  # the share in a hundred, the language, the right verdict, the source
    (40, "python", "AC", SUM),
    (15, "python", "AC", f"import time\ntime.sleep(0.02)\n{SUM}"),
    (20, "python", "WA", "print(sum(map(int, input().split())) + 1)"),
    (12, "python", "RE", "print(len(input()) // 0)"),
    (8, "python", "CE", "print(input("),
    (1, "python", "TLE", "while True:\n    pass"),
    (3, "c", "AC", IN_C),
    (1, "c", "CE", IN_C.replace("a + b", "a + c")),
]
SLOW = (0, "python", "AC", f"import time\ntime.sleep(0.1)\n{SUM}")
WAYS = ("held POST", "held GET", "event stream", "sent twice")


@dataclass
class Errand:
    """One program, and all that its sender was told about it."""

    key: str
    user: str
    language: str
    source: str
    right_verdict: str
    way: str
    ids: set[int] = field(default_factory=set)
    verdict: str = ""
    broken_at: list[float] = field(default_factory=list)  # when a connection was refused or cut
    refusals: int = 0  # that ask for another try
    complaints: list[str] = field(default_factory=list)
    seconds: float = 0


def make_errands(numbers: range, slow: int, users: list[str], chance: random.Random) -> list[Errand]:
    """The last is for after a strike. Those before it are slow, so that the work does not run out before the strike."""
    *programs, last = chance.choices(PROGRAMS, [share for share, *_ in PROGRAMS], k=len(numbers) - slow)
    errands = []
    for number, (_, language, verdict, source) in zip(numbers, [*programs, *[SLOW] * slow, last], strict=True):
        marked = f"{'//' if language == 'c' else '#'} {number}\n{source}\n"
        errands.append(Errand(f"drill-{number}", chance.choice(users), language, marked, verdict, chance.choice(WAYS)))
    return errands


class Clients:
    def __init__(self, site: Stack, tokens: dict[str, str]) -> None:
        self._site, self._tokens = site, tokens
        self.given_up = threading.Event()  # when one does, all do, so that a dead site does not take hours

    def run(self, errand: Errand) -> None:
        began = time.monotonic()
        while not (errand.verdict or self.given_up.is_set()):
            try:
                self._try(errand)
            except (OSError, http.client.HTTPException, json.JSONDecodeError) as error:
                if not isinstance(error, urllib.error.HTTPError):
                    errand.broken_at.append(time.time())
                elif error.code in (429, 503):
                    errand.refusals += 1
                else:
                    errand.complaints.append(f"{error.code} from {error.url}")
                time.sleep(PAUSE_SECONDS)
            if (seconds := time.monotonic() - began) > PATIENCE_SECONDS:
                self.given_up.set()
            errand.seconds = seconds

    def _try(self, errand: Errand) -> None:
        token = self._tokens[errand.user]
        program = {"problem": "a-plus-b", "language": errand.language, "source": errand.source}
        headers = {"Idempotency-Key": errand.key}

        def note(state: dict[str, Any]) -> None:
            errand.ids.add(state["id"])
            errand.verdict = errand.verdict or state["verdict"]

        def post(path: str) -> None:
            note(self._site.call(token, path, program, headers))

        if errand.way == "held POST":  # a fault then falls between the commit and the reply
            return post("submissions/?wait=true")
        if not errand.ids:
            post("submissions/")
        if errand.way == "sent twice":
            return post("submissions/?wait=true")
        path = f"submissions/{min(errand.ids)}/"
        if errand.way == "held GET":
            return note(self._site.call(token, f"{path}?wait=true"))
        for name, state in self._site.events(token, f"{path}events/"):
            if name == "submission":
                note(state)
        if not errand.verdict:
            raise ConnectionError("The stream ended early.")
        return None
