"""Say how the output on a visible test differs from the answer: where first, and by what slip of form."""

import itertools
import re
from collections import Counter

from aiassist.case import Case
from aiassist.diagnosis import Issue
from aiassist.rules.catalogue import clipped
from aiassist.rules.numbers import same_token, slip_in_number
from judge.reports import TestReport
from problems.soundness import REFEREES

SHOWN_CHARS = 60
BY_HAND = "Work this test through by hand, and compare each step with what your program does."

_PIECE = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+|\S")
_LITERAL = re.compile(r"\"([^\"\n]{1,200})\"|'([^'\n]{1,200})'")


def what_differs(case: Case, test: TestReport) -> tuple[Issue, ...]:
    expected, output = test.expected or "", test.output or ""
    if case.problem.signature or case.problem.comparison in REFEREES:
        # The answer may be one of many that are right, so the judge's own words are all that can be said.
        return (Issue(test.note or "The judge did not accept it.", BY_HAND),)
    if not output.strip() and not test.truncated and expected.strip():
        hint = "Print the answer to standard output. If the work is in a function, check that it is called."
        return (Issue(f"It printed nothing. The answer starts with {_shown(expected.split()[0])}.", hint),)
    # Of a long test only the beginnings are known, and their last tokens may be cut.
    wanted, printed = _tokens(expected, test.truncated), _tokens(output, test.truncated)
    pairs = zip(wanted, printed, strict=False) if test.truncated else itertools.zip_longest(wanted, printed)
    for want, got in pairs:
        if not want or not got or not same_token(case.problem, want[1], got[1]):
            slip = None if test.truncated else _slip_in_whole(case, expected, output)
            slip = slip or (slip_in_number(case, want[1], got[1]) if want and got else None)
            return (slip, _difference(want, got, hinted=False)) if slip else (_difference(want, got, hinted=True),)
    if test.truncated:
        return (Issue(test.note or "The difference is beyond the part of the output that is shown."),)
    hint = "This problem also compares spaces and line breaks. Lay the output out as the sample does."
    return (Issue("The values are right, but the spaces or line breaks between them are not.", hint),)


def _tokens(text: str, truncated: bool) -> list[tuple[int, str]]:
    tokens = [(number, token) for number, line in enumerate(text.split("\n"), 1) for token in line.split()]
    return tokens[:-1] if truncated and not text[-1:].isspace() else tokens


def _difference(want: tuple[int, str] | None, got: tuple[int, str] | None, *, hinted: bool) -> Issue:
    if want and got:
        message = f"On line {got[0]} of the output it printed {_shown(got[1])} where {_shown(want[1])} is expected."
        hint = BY_HAND
    elif want:
        message = f"The output ends too soon: {_shown(want[1])} should come next, on line {want[0]}."
        hint = "Check that every case in the input is read and answered, the last one too."
    else:
        assert got
        message = f"The output goes on after the answer is complete, with {_shown(got[1])} on line {got[0]}."
        hint = "Look for debugging output, or a loop that runs once too often."
    return Issue(message, hint if hinted else "")


def _slip_in_whole(case: Case, expected: str, output: str) -> Issue | None:
    wanted, printed = expected.split(), output.split()
    if expected.casefold().split() == output.casefold().split():
        return Issue("Only the letter case is wrong.", "Copy the words from the statement, capitals and all.")
    if wanted == re.sub(r"[\[\](){},'\"]", " ", output).split():
        hint = "Print the values themselves, not the list or tuple that holds them."
        return Issue("The values are right, but they come with brackets, commas or quotes.", hint)
    if "".join(wanted) == "".join(printed):
        cause = "run together" if len(printed) < len(wanted) else "are split by spaces or line breaks"
        return Issue(f"The characters are right, but the values {cause}.", "Separate them as the sample does.")
    if Counter(wanted) == Counter(printed):
        return Issue("The values are right, but their order is not.", "See which order the statement asks for.")
    if extra := _words_around_answer(expected, output):
        return Issue(
            f"The answer is there, but so is other text, such as {_shown(extra)}.",
            "The judge compares all that you print, so leave out prompts, labels and debugging output.",
            _line_that_prints(case.source, extra, output),
        )
    return None


def _words_around_answer(expected: str, output: str) -> str:
    """The first word that is left when the answer is taken out of the output, if the answer is all there."""
    missing, extra = _PIECE.findall(expected), []
    if {"no", "not"} & (set(_PIECE.findall(output.lower())) - set(_PIECE.findall(expected.lower()))):
        return ""  # "not prime" is no labelled "prime"
    for piece in reversed(_PIECE.findall(output)):
        if missing and piece == missing[-1]:
            missing.pop()
        else:
            extra.append(piece)
    words = [piece for piece in reversed(extra) if piece.isalpha() and piece not in expected]
    return words[0] if words and not missing else ""


def _line_that_prints(source: str, word: str, output: str) -> int | None:
    for number, line in enumerate(source.split("\n"), 1):
        literals = (double or single for double, single in _LITERAL.findall(line)) if word in line else ()
        if any(word in text and re.split(r"[%{\\]", text)[0].strip() in output for text in literals):
            return number
    return None


def _shown(token: str) -> str:
    return f"`{clipped(token, SHOWN_CHARS)}`"
