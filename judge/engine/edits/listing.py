"""List the small edits of a program.

The parsers are written in C, recurse, and cannot always be interrupted. So they run in a child process, which may die.
"""

import bisect
import itertools
import re
from collections.abc import Collection, Iterable, Iterator

from judge.engine.child_process import Bounds, PastLimits, call_in_child
from judge.engine.edits.dialects import DIALECTS
from judge.engine.edits.edit import Edit, Host, Kind, NotEditable, Span
from judge.engine.edits.operators import Operators
from judge.engine.edits.pieces import Piece, Role
from judge.engine.edits.python_dialect import PYTHON

MOST_SOURCE_CHARS = 64 << 10
MOST_EDITS = 50_000
MOST_REPAIRS = 15_000  # no search gets further. In Python, those left out are the least likely
LONGEST_EDIT_CHARS = 2000
BOUNDS = Bounds(cpu_s=5, wall_s=60, memory_bytes=512 << 20)
TOO_COMPLEX = "The program is too long or too deeply nested to be edited."


def list_edits(language: str, source: str, kinds: Collection[Kind] = tuple(Kind)) -> list[Edit]:
    """In the order of the source, and no two with the same result. Not all compile. Raises NotEditable."""
    return _listed(language, source, kinds, repairs=False)


def list_repairs(language: str, source: str) -> list[Edit]:
    """All that `list_edits` gives, and the many more that put in what a program lacks."""
    return _listed(language, source, tuple(Kind), repairs=True)


def _listed(language: str, source: str, kinds: Collection[Kind], repairs: bool) -> list[Edit]:
    if language not in DIALECTS:
        raise NotEditable("Only programs in Python, C, C++ and Java can be edited.")
    if len(source) > MOST_SOURCE_CHARS:
        raise NotEditable(f"Only programs of up to {MOST_SOURCE_CHARS:,} characters can be edited.")
    try:
        rows = call_in_child(_rows_or_refusal, language, source, list(kinds), repairs, within=BOUNDS)
    except PastLimits:
        raise NotEditable(TOO_COMPLEX) from None
    if isinstance(rows, str):
        raise NotEditable(rows)
    return [Edit(start, end, new, line, Kind(kind), host and Host(*host)) for start, end, new, line, kind, host in rows]


def unbounded_edits(language: str, source: str, kinds: Collection[str], repairs: bool = False) -> Iterator[Edit]:
    operators, seen = Operators(source, DIALECTS[language]), set()
    line_ends = [match.start() for match in re.finditer("\n", source)]
    for piece in _pieces(language, source, repairs):
        if piece.role == Role.REPAIR and not repairs:
            continue
        for kind, span, new in operators.changes(piece):
            if kind not in kinds or span.end - span.start > LONGEST_EDIT_CHARS:
                continue
            span, new = _trimmed(source, span, new)
            edit = Edit(*span, new, bisect.bisect_left(line_ends, span.start) + 1, kind, piece.host)
            lines = edit.surroundings(source)
            result = lines, hash(_plainest(edit.within(source, *lines)))
            if source[slice(*span)] != new and result not in seen:
                seen.add(result)
                yield edit


def _pieces(language: str, source: str, repairs: bool) -> Iterable[Piece]:
    # Each child imports only the parser that it needs.
    if DIALECTS[language] is PYTHON:
        from judge.engine.edits.python_pieces import PythonPieces
        from judge.engine.edits.python_sites import PythonText

        text = PythonText(source)
        if not repairs:
            return PythonPieces(text)
        from judge.engine.edits.python_repairs import repairs_of

        return itertools.chain(PythonPieces(text), repairs_of(text))
    from judge.engine.edits.tree_pieces import TreePieces

    return TreePieces(language, source, repairs)


def _trimmed(source: str, span: Span, new: str) -> tuple[Span, str]:
    """Leave out the words and signs that stay as they are, and keep a new word from joining its neighbour."""
    if span.start and re.fullmatch(r"\w\w", source[span.start - 1] + new[:1]):
        new = f" {new}"
    if re.fullmatch(r"\w\w", new[-1:] + source[span.end : span.end + 1]):
        new = f"{new} "
    before, after = (re.findall(r"\w+|[-+*/%<>=!&|^]+|\W", text) for text in (source[slice(*span)], new))
    head = _common(before, after)
    tail = _common(before[head:][::-1], after[head:][::-1])
    start, end = span.start + len("".join(before[:head])), span.end - len("".join(before[len(before) - tail :]))
    return Span(start, end), "".join(after[head : len(after) - tail])


def _common(one: list[str], other: list[str]) -> int:
    return len(list(itertools.takewhile(bool, map(str.__eq__, one, other))))


def _plainest(text: str) -> str:
    """`n - 0` and `n` are the same result."""
    return re.sub(r" ?[-+] ?0(?= ?[-+)\],;:<>=]|$)", "", text)


def _rows_or_refusal(language: str, source: str, kinds: list[str], repairs: bool) -> list[list[object]] | str:
    most = MOST_REPAIRS if repairs else MOST_EDITS + 1
    try:
        edits = list(itertools.islice(unbounded_edits(language, source, set(kinds), repairs), most))
    except NotEditable as error:
        return str(error)
    if len(edits) > MOST_EDITS:
        return f"The program has more than {MOST_EDITS:,} possible edits."
    return [list(vars(edit).values()) for edit in sorted(edits, key=lambda edit: edit.start)]
