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
IN_A_LOOP_HEAD = re.compile(r"\bfor\s*\([^;]*;[^;]*$")


def mutants_of(code: Code) -> list[Edit]:
    """Always in the same order. A budget that ends early has then sampled the whole program. Raises NotEditable."""
    edits = [edit for edit in list_edits(code.language, code.source, KINDS) if _is_telling(edit, code)]
    random.Random(0).shuffle(edits)

    def rank(edit: Edit) -> int:
        if _is_cheap(edit, code):
            return 0 if edit.kind in SUBTLE else 1
        return 2 if edit.kind == Kind.NARROWER else 3

    return sorted(edits, key=rank)


def _is_cheap(edit: Edit, code: Code) -> bool:
    """Any other costs a compile."""
    return bool(edit.host or LANGUAGES[code.language].forks)


def _is_telling(edit: Edit, code: Code) -> bool:
    before = code.source[edit.surroundings(code.source).start : edit.start]
    if BESIDE_THE_POINT.match(before + code.source[edit.start : edit.end]):
        return False
    if edit.replacement == "!=" and IN_A_LOOP_HEAD.search(before):
        return False  # `i != n` for `i < n`
    # Whether an array that is a little too short does harm is up to chance, not to the tests.
    sizes_an_array = before.count("[") > before.count("]")
    return _is_cheap(edit, code) or (edit.kind in (Kind.NARROWER, Kind.CONSTANT) and not sizes_an_array)
