"""Where new inputs come from: the generators, at small and at large sizes, and changes to inputs that are valid."""

import io
import random
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from authoring.snapshot import Snapshot
from authoring.strength.changes import Changer, limits_in
from authoring.strength.findings import Findings, Source
from judge.engine.code import ProblemFault
from judge.workbench import Workbench
from problems import store
from problems.packages.text import normalised

SMALL_SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 15, 25)
LARGE_SIZES = (50, 100, 300, 1000, 10_000, 100_000, 1_000_000)
MOST_ATTEMPTS = {"small": 300, "large": 70, "changed": 2500}
HEAD_START = 3 * len(SMALL_SIZES)
LARGEST_INPUT_MB = 8
LARGEST_CHANGED_BYTES = 256 << 10
SMALL_BYTES = 300
MOST_SMALL_PARENTS = 300
NOTE_CHARS = 1000

NO_VALIDATOR = gettext_noop(
    "This problem has no validator, so only the generator's inputs were tried, and nothing has checked that they are "
    "valid."
)
NO_GENERATOR = gettext_noop("This problem has no generator, so only changes to its tests were tried.")
NEITHER = gettext_noop("This problem has neither a generator nor a validator, so no new inputs could be tried.")


@dataclass(frozen=True)
class Candidate:
    text: bytes
    ancestor: str  # the generator's call that printed it, or the input of which it is a change
    generated: bool

    @property
    def origin(self) -> str:
        return self.ancestor if self.generated else _("a change to {name}").format(name=self.ancestor)


class Inputs:
    def __init__(self, findings: Findings, snapshot: Snapshot, bench: Workbench) -> None:
        self._findings, self._bench = findings, bench
        store.prefetch(test.input_hash for test in snapshot.tests)
        sizes = [store.path(test.input_hash).stat().st_size for test in snapshot.tests]
        self._tests = [
            (store.path(snapshot.tests[index].input_hash), f"“{snapshot.name_of(index)}”")
            for index in sorted(range(len(sizes)), key=sizes.__getitem__)
            if sizes[index] <= LARGEST_CHANGED_BYTES
        ]
        self._small: list[tuple[bytes, str]] = []
        self.limits = limits_in([snapshot.problem.statement, *(it.source[:20_000] for it in bench.validators)])
        self._makers: dict[str, Callable[[int], Candidate | None]] = {}
        if bench.generators:
            self._makers["small"] = lambda attempt: self._generated(attempt, SMALL_SIZES)
            self._makers["large"] = lambda attempt: self._generated(attempt, LARGE_SIZES)
        if bench.validators:
            self._makers["changed"] = self._changed

    @property
    def lack(self) -> str:
        if self._bench.generators:
            return "" if self._bench.validators else _(NO_VALIDATOR)
        return _(NO_GENERATOR) if self._bench.validators else _(NEITHER)

    def take(self) -> tuple[Source, Candidate | None] | None:
        """From the source that has had the least time, which the caller adds to. None when all have run dry."""
        sources = {name: self._findings.sources.setdefault(name, Source()) for name in self._makers}
        if not (live := [name for name, source in sources.items() if source.attempts < MOST_ATTEMPTS[name]]):
            return None
        starting = live[0] == "small" and sources["small"].attempts < HEAD_START
        name = "small" if starting else min(live, key=lambda name: sources[name].seconds * (1 + (name != "changed")))
        sources[name].attempts += 1
        return sources[name], self._makers[name](sources[name].attempts - 1)

    def keep(self, valid: Candidate) -> None:
        """It may be changed in its turn."""
        if len(valid.text) <= SMALL_BYTES and len(self._small) < MOST_SMALL_PARENTS:
            self._small.append((valid.text, valid.ancestor))

    def _generated(self, attempt: int, sizes: tuple[int, ...]) -> Candidate | None:
        generators = self._bench.generators
        generator, size, seed = (
            generators[attempt // len(sizes) % len(generators)],
            sizes[attempt % len(sizes)],
            attempt,
        )
        # After a failure at a large size, the larger ones would only fail more slowly.
        if any(f"{generator.name} {it}" in self._findings.notes for it in (0, *LARGE_SIZES) if it <= size):
            return None
        try:
            self._bench.tool(generator)
        except ProblemFault as fault:
            self._findings.notes[f"{generator.name} 0"] = _("The generator {fault}").format(fault=fault)[:NOTE_CHARS]
            return None
        try:
            printed = self._bench.generate(generator, seed, size)
        except ProblemFault as fault:
            subject = f"{generator.name} {size if size in LARGE_SIZES else 'small'}"
            self._findings.notes.setdefault(subject, _("The generator {fault}").format(fault=fault)[:NOTE_CHARS])
            return None
        if len(printed) > LARGEST_INPUT_MB << 20:
            self._findings.notes[f"{generator.name} {size}"] = _(
                "From size {size:,}, “{name}” prints more than {largest_input_mb} MiB. Such inputs were not tried."
            ).format(size=size, name=generator.name, largest_input_mb=LARGEST_INPUT_MB)
            return None
        return Candidate(as_stored(printed), f"“{generator.name} {seed} {size}”", generated=True)

    def _changed(self, attempt: int) -> Candidate | None:
        rng = random.Random(attempt)
        if self._small and (not self._tests or rng.random() < 0.4):
            text, name = rng.choice(self._small)
        elif self._tests:
            path, name = self._tests[int(len(self._tests) * rng.random() ** 2)]  # the small ones more often
            text = path.read_bytes()
        else:
            return None
        return Candidate(as_stored(Changer(rng, self.limits).changed(text)), name, generated=False)


def as_stored(text: bytes) -> bytes:
    return b"".join(normalised(io.BytesIO(text)))
