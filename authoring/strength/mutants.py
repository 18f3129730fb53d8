"""Which edits of a reference count as mutants, and which are tried first."""

import random
import re

from judge.engine.code import Code
from judge.engine.edits.edit import Edit, Kind
from judge.engine.edits.listing import list_edits
from judge.engine.languages import LANGUAGES

# Another variable, or operands in another order, hardly ever pass a test, and a wider type is no mistake.
KINDS = set(Kind) - {Kind.NAME, Kind.ORDER, Kind.WIDER}
SUBTLE = {Kind.BOUNDARY, Kind.BOUND, Kind.CONSTANT, Kind.CONDITION, Kind.CALL, Kind.MODULUS, Kind.NARROWER}
# No test can depend on these lines.
BESIDE_THE_POINT = re.compile(
    r"\s*(?:assert\b|\S*(?:sync_with_stdio|cin\.tie|cout\.tie|setrecursionlimit)\s*\(|\S*cerr\b)"
)


def mutants_of(code: Code) -> list[Edit]:
    """Always in the same order. A budget that ends early has then sampled the whole program. Raises NotEditable."""
    listed = list_edits(code.language, code.source, KINDS)
    edits = [it for it in listed if not BESIDE_THE_POINT.match(code.source, it.surroundings(code.source).start)]
    random.Random(0).shuffle(edits)

    def rank(edit: Edit) -> int:
        if edit.host or LANGUAGES[code.language].forks:
            return 0 if edit.kind in SUBTLE else 1
        return 2 if edit.kind == Kind.NARROWER else 3  # each of these costs a compile

    return sorted(edits, key=rank)
