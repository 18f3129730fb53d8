def beads(level):
    if level == 0:
        yield "R"
        return
    yield from beads(level - 1)
    yield from "B" * level
    for bead in beads(level - 1):
        yield "B" if bead == "R" else "R"


def red_beads(level, first, last):
    reds = 0
    for number, bead in enumerate(beads(level), 1):
        if number > last:
            break
        reds += number >= first and bead == "R"
    return reds
