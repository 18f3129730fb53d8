"""POSIX extended regular expressions. They take the longest match, where `re` takes the first that works."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

MAX_NESTING = 20
MAX_KEPT_STATES = 10_000  # a long count has a new state for each byte
MAX_PATTERN_BYTES = 2000
ANY = frozenset(range(256))
CLASSES = {
    **{b"alpha": b"A-Za-z", b"digit": b"0-9", b"alnum": b"A-Za-z0-9", b"upper": b"A-Z", b"lower": b"a-z"},
    **{b"space": b" \t-\r", b"blank": b" \t", b"punct": b"!-/:-@[-`{-~", b"xdigit": b"0-9A-Fa-f"},
    **{b"print": b" -~", b"graph": b"!-~", b"cntrl": b"\0-\x1f\x7f"},
}
TOKEN = re.compile(rb"\[\^?+\]?+(?:\[:\w+:\]|[^\]])*+\]|\\[^0-9A-Za-z]|\{\d{1,9}(?:,\d{0,9})?\}|.", re.DOTALL)
MEMBER = re.compile(rb"\[([:.=])(?:(\w+):\])?|(.)(?:-(.))?", re.DOTALL)
REPEATS = {b"*": (0, None), b"+": (1, None), b"?": (0, 1)}


class Piece:
    """A set of bytes or a list of alternatives, each a list of pieces, and how often it may come."""

    def __init__(self, atom: Any, least: int = 1, most: int | None = 1) -> None:
        self.atom, self.least, self.most = atom, least, most


def parse(pattern: bytes) -> Piece:
    """Raises ValueError for what POSIX leaves undefined, and for anchors."""
    if len(pattern) > MAX_PATTERN_BYTES:
        raise ValueError(f"The regular expression is longer than {MAX_PATTERN_BYTES:,} bytes")
    groups: list[list[list[Piece]]] = [[[]]]
    can_repeat = False
    for token in TOKEN.findall(pattern):
        sequence, is_repeat = groups[-1][-1], token in REPEATS or (token[:1] == b"{" and token != b"{")
        if is_repeat and can_repeat:
            sequence[-1].least, sequence[-1].most = REPEATS.get(token) or _bounds(token)
        elif token == b"(" and len(groups) <= MAX_NESTING:
            groups.append([[]])
        elif token == b")" and len(groups) > 1:
            inner = groups.pop()
            groups[-1][-1].append(Piece(inner))
        elif token == b"|":
            groups[-1].append([])
        elif is_repeat or token in (b"(", b")", b"[", b"{", b"\\", b"^", b"$"):
            raise ValueError(f"The regular expression has a {token.decode()} that is not supported there")
        else:
            sequence.append(Piece(_set(token[1:-1]) if token[:1] == b"[" else ANY if token == b"." else {token[-1]}))
        can_repeat = not is_repeat and token not in (b"(", b"|")
    if len(groups) > 1:
        raise ValueError("The regular expression lacks a )")
    return Piece(groups[0])


def _bounds(token: bytes) -> tuple[int, int | None]:
    bounds = token[1:-1].split(b",")
    least, most = int(bounds[0]), int(bounds[-1]) if bounds[-1] else None
    if most is not None and most < least:
        raise ValueError(f"The regular expression has the backward count {token.decode()}")
    return least, most


def _set(inside: bytes) -> frozenset[int]:
    members: set[int] = set()
    for kind, name, first, last in MEMBER.findall(inside.removeprefix(b"^")):
        if (kind and (kind != b":" or name not in CLASSES)) or (last and last < first):
            raise ValueError("The regular expression has an unknown class or a backward range")
        members.update(_set(CLASSES[name]) if kind else range(first[0], (last or first)[0] + 1))
    return ANY - members if inside.startswith(b"^") else frozenset(members)


class State(dict[int, "State | None"]):
    """Of an automaton that is built as far as the input leads. Maps a byte to the next state.

    A thread is what remains to be matched: None, or a piece, how often it has come, and the thread after it.
    """

    def __init__(self, threads: frozenset[Any], known: dict[frozenset[Any], "State"]) -> None:
        self._known = known
        self._steps: list[tuple[Any, Any]] = []
        ahead, seen = list(threads), set()
        while ahead:
            if (thread := ahead.pop()) in seen:
                continue
            seen.add(thread)
            if thread is not None:
                ahead += self._follow(*thread)
        self.is_final = None in seen

    def _follow(self, piece: Piece, times: int, rest: Any) -> list[Any]:
        threads = [rest] if times >= piece.least else []
        if times == piece.most:
            return threads
        again = (piece, min(times + 1, piece.least) if piece.most is None else times + 1, rest)
        if not isinstance(piece.atom, list):
            self._steps.append((piece.atom, again))
            return threads
        for sequence in piece.atom:
            thread = again
            for part in reversed(sequence):
                thread = (part, 0, thread)
            threads.append(thread)
        return threads

    def __missing__(self, byte: int) -> "State | None":
        threads = frozenset(thread for members, thread in self._steps if byte in members)
        if threads and threads not in self._known:
            state = State(threads, self._known)
            if len(self._known) >= MAX_KEPT_STATES:
                return state
            self._known[threads] = state
        self[byte] = self._known.get(threads)
        return self[byte]


@lru_cache(maxsize=1000)
def matcher(pattern: bytes) -> Callable[[bytes, int], int]:
    """A function that tells where the longest match from a position ends, or -1."""
    whole = parse(pattern)
    pieces = whole.atom[0] if len(whole.atom) == 1 else [whole]
    # With no group and one piece of varying length, greedy is longest. Long counts would make too many states.
    if not any(isinstance(it.atom, list) for it in pieces) and sum(it.least != it.most for it in pieces) <= 1:
        match = re.compile(b"".join(map(_for_re, pieces))).match
        return lambda data, at: found.end() if (found := match(data, at)) else -1
    start = State(frozenset([(whole, 0, None)]), {})

    def end_of_match(data: bytes, at: int) -> int:
        state: State | None = start
        end, size = -1, len(data)
        while state is not None:
            if state.is_final:
                end = at
            state = state[data[at]] if at < size else None
            at += 1
        return end

    return end_of_match


def _for_re(piece: Piece) -> bytes:
    members = b"[%s]" % b"".join(b"\\x%02x" % byte for byte in piece.atom) if piece.atom else b"(?!)"
    return b"%s{%d,%s}" % (members, piece.least, b"" if piece.most is None else b"%d" % piece.most)
