"""The inputs that are tried. They are the same for every program, so that none can steer the search."""

import itertools
import random
import re
from collections.abc import Iterator

from aiassist.evidence.counterexample.authority import generated
from aiassist.evidence.counterexample.samples import LARGEST_START_BYTES, Samples
from aiassist.evidence.scene import Scene
from authoring.strength.changes import Changer, limits_in
from authoring.strength.inputs import HEAD_START, SMALL_BYTES, SMALL_SIZES

SIZES = [*(size for size in SMALL_SIZES for _ in range(2)), *(*SMALL_SIZES, 50, 100, 300) * 5]
MOST_CHANGES = 250
ATTEMPTS_PER_CHANGE = 8  # with no validator, most are unlike the samples, which takes no run to see
VALIDATOR_CHARS = 20_000
VALUE = re.compile(rb'"[^"\n]*"|[^\s,"\[\]{}:]+')


def new_inputs(scene: Scene, samples: Samples) -> Iterator[tuple[bytes, bool]]:
    """Each with whether it is a generator's output, unchanged. They end at the scene's deadline."""
    parents = list(samples.inputs)
    made = ((given, True) for given in _generated(scene, samples, parents))
    changed = ((given, False) for given in itertools.islice(_changed(scene, samples, parents), MOST_CHANGES))
    # An input that nothing validates is the last resort.
    yield from itertools.islice(made, HEAD_START if scene.bench.validators else None)
    for turn in itertools.zip_longest(made, changed, changed):
        yield from filter(None, turn)


def _generated(scene: Scene, samples: Samples, parents: list[bytes]) -> Iterator[bytes]:
    for attempt, (size, generator) in enumerate(zip(SIZES, itertools.cycle(scene.bench.generators))):
        if scene.seconds_left <= 0:
            return
        if (given := generated(scene, generator, attempt, size, LARGEST_START_BYTES)) and not samples.is_hidden(given):
            if scene.bench.validators and len(given) <= SMALL_BYTES:
                parents.append(given)
            yield given


def _changed(scene: Scene, samples: Samples, parents: list[bytes]) -> Iterator[bytes]:
    validators, rng, seen = scene.bench.validators, random.Random(0), set(parents)
    texts = [it.source[:VALIDATOR_CHARS] for it in validators] or [it.decode(errors="replace") for it in parents]
    changer = Changer(rng, limits_in(texts))
    for _ in range(MOST_CHANGES * ATTEMPTS_PER_CHANGE if parents else 0):
        if scene.seconds_left <= 0:
            return
        parent = rng.choice(parents)
        given = changer.changed(parent) if rng.random() < 0.7 else _crossed(parent, rng.choice(parents), rng)
        if given not in seen and len(given) <= LARGEST_START_BYTES and (validators or samples.likeness.admits(given)):
            if not validators and len(given) <= SMALL_BYTES:
                parents.append(given)
            yield given
        seen.add(given)


def _crossed(parent: bytes, other: bytes, rng: random.Random) -> bytes:
    """With one value from elsewhere, which may be a word or a real number."""
    places, values = list(VALUE.finditer(parent)), VALUE.findall(other)
    if not places or not values:
        return parent
    place = rng.choice(places)
    return parent[: place.start()] + rng.choice(values) + parent[place.end() :]
