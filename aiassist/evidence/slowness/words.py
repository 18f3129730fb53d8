"""What the student is told of slowness. Each sentence says what was measured, and no more."""

from aiassist.evidence.findings import Clue
from aiassist.evidence.slowness.growth import Curve, Growth
from aiassist.evidence.slowness.hot_line import Spot
from aiassist.wording import phrase as _
from aiassist.wording import sentences

FACTORS = {
    2: _("about twice as long"),
    3: _("about three times as long"),
    4: _("about four times as long"),
    8: _("about eight times as long"),
}
NEAR = 1.2  # a factor this close to one of those is called by it
LEAST_LEAP = 3
SMALL_SIZE = 4
SLOW_TEST = _("the test that it was too slow for")
GENERATED = _("an input from the problem's generator")
ENDLESS = _("Look for a loop whose condition never turns false, or a recursion that never reaches its base case.")
LESS_OFTEN = _("Count how often this line runs on the largest input, and what one run of it costs.")
LESS_WORK = _("Tuning will hardly make up for that. Look for work that is repeated, or for another method.")


def stuck_on_a_sample(spot: Spot | None) -> Clue:
    message = _("The program does not finish even on a small input: its time ran out on a test that you can see.")
    if not spot:
        return Clue(message, sentences(ENDLESS, _("It may also be asleep, or waiting for something.")))
    return Clue(sentences(message, _("It was busiest on this line.")), ENDLESS, spot.line)


def of_spot(spot: Spot, place: str) -> Clue:
    if spot.share < 0.95:
        share = f"{round(spot.share, 1):.0%}"
        said = _("On {place}, this line took about {share} of the time that was sampled.", place=place, share=share)
    else:
        said = _("On {place}, this line took nearly all of the time that was sampled.", place=place)
    return Clue(said, LESS_OFTEN, spot.line)


def of_hidden_spot(spot: Spot) -> Clue:
    return Clue(
        _("On a hidden test, the program was busiest on this line."), LESS_OFTEN, spot.line, from_hidden_test=True
    )


def of_growth(growth: Growth) -> Clue | None:
    curve, last = growth.program, growth.program.timings[-1]
    stopped = {"ms": last.time_ms, "size": last.size}
    before = curve.last_three[-1] if curve.last_three else None
    if curve.factor:
        said = _(
            "Twice the size takes {as_long}: generated inputs of sizes {sizes} took {times} ms.",
            as_long=_as_long(curve.factor),
            sizes=_listed([timing.size for timing in curve.last_three]),
            times=_listed([timing.time_ms for timing in curve.last_three]),
        )
    elif last.stopped and last.size <= SMALL_SIZE:
        said = _(
            "Even on a small generated input the program was still running after {ms:,} ms at size {size:,}.", **stopped
        )
        return Clue(sentences(said, _of_reference(growth)), ENDLESS)
    elif last.stopped and before and curve.own_ms(last) > LEAST_LEAP * max(curve.own_ms(before), curve.noise_ms):
        stopped |= {"earlier_ms": before.time_ms, "earlier_size": before.size}
        said = _(
            "On generated inputs, the program took {earlier_ms:,} ms at size {earlier_size:,}, and was still running "
            "after {ms:,} ms at size {size:,}.",
            **stopped,
        )
    else:
        return None
    return Clue(sentences(said, _of_reference(growth)), _hint(curve, growth.reference), growth=curve.factor)


def _of_reference(growth: Growth) -> str:
    size = growth.program.timings[-1].size
    if not (timing := next((it for it in growth.reference.timings if it.size == size), None)):
        return ""
    if not (factor := growth.reference.factor):
        return _("The reference solution took {ms:,} ms at size {size:,}.", ms=timing.time_ms, size=size)
    return _(
        "The reference solution took {ms:,} ms at size {size:,}, and for it twice the size takes {as_long}.",
        ms=timing.time_ms,
        size=size,
        as_long=_as_long(factor),
    )


def _hint(program: Curve, reference: Curve) -> str:
    if not program.factor:
        return _("Look for work that explodes as the input grows, or for a loop that only some inputs never leave.")
    if program.factor < LEAST_LEAP or (reference.factor and program.factor < reference.factor * NEAR**2):
        return _("The method may be good enough. Look at what each step costs, reading and printing included.")
    return LESS_WORK


def _as_long(factor: float) -> str:
    named = min(FACTORS, key=lambda it: max(it / factor, factor / it) * (NEAR if it == 3 else 1))
    rounded = f"{round(factor, 1 if factor < 10 else 0):g}"
    is_near = max(named / factor, factor / named) <= NEAR
    return FACTORS[named] if is_near else _("about {factor} times as long", factor=rounded)


def _listed(numbers: list[int]) -> str:
    return _("{0:,}, {1:,} and {2:,}", *numbers)
