"""Say how the output on a visible test differs from the answer: where first, and by what slip of form."""

import itertools
import re
from collections import Counter

from aiassist.case import Case
from aiassist.diagnosis import Issue
from aiassist.rules.catalogue import clipped
from aiassist.rules.numbers import same_token, slip_in_number
from aiassist.rules.quoting import judges
from aiassist.wording import phrase as _
from judge.reports import TestReport
from problems.soundness import REFEREES

SHOWN_CHARS = 60
BY_HAND = _("Work this test through by hand, and compare each step with what your program does.")

_PIECE = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d]+|\S")
_LITERAL = re.compile(r"\"([^\"\n]{1,200})\"|'([^'\n]{1,200})'")


def what_differs(case: Case, test: TestReport) -> tuple[Issue, ...]:
    expected, output = test.expected or "", test.output or ""
    if case.problem.signature or case.problem.comparison in REFEREES:
        # The answer may be one of many that are right, so the judge's own words are all that can be said.
        return (Issue(judges(test.note) if test.note else _("The judge did not accept it."), BY_HAND),)
    if not output.strip() and not test.truncated and expected.strip():
        hint = _("Print the answer to standard output. If the work is in a function, check that it is called.")
        return (Issue(_("It printed nothing. The answer starts with {want}.", want=_shown(expected.split()[0])), hint),)
    # Of a long test only the beginnings are known, and their last tokens may be cut.
    wanted, printed = _tokens(expected, test.truncated), _tokens(output, test.truncated)
    pairs = zip(wanted, printed, strict=False) if test.truncated else itertools.zip_longest(wanted, printed)
    for want, got in pairs:
        if not want or not got or not same_token(case.problem, want[1], got[1]):
            slip = None if test.truncated else _slip_in_whole(case, expected, output)
            slip = slip or (slip_in_number(case, want[1], got[1]) if want and got else None)
            return (slip, _difference(want, got, hinted=False)) if slip else (_difference(want, got, hinted=True),)
    if test.truncated:
        return (
            Issue(
                judges(test.note) if test.note else _("The difference is beyond the part of the output that is shown.")
            ),
        )
    hint = _("This problem also compares spaces and line breaks. Lay the output out as the sample does.")
    return (Issue(_("The values are right, but the spaces or line breaks between them are not."), hint),)


def _tokens(text: str, truncated: bool) -> list[tuple[int, str]]:
    tokens = [(number, token) for number, line in enumerate(text.split("\n"), 1) for token in line.split()]
    return tokens[:-1] if truncated and not text[-1:].isspace() else tokens


def _difference(want: tuple[int, str] | None, got: tuple[int, str] | None, *, hinted: bool) -> Issue:
    if want and got:
        message = _(
            "On line {line} of the output it printed {got} where {want} is expected.",
            line=got[0],
            got=_shown(got[1]),
            want=_shown(want[1]),
        )
        hint = BY_HAND
    elif want:
        message = _(
            "The output ends too soon: {want} should come next, on line {line}.", want=_shown(want[1]), line=want[0]
        )
        hint = _("Check that every case in the input is read and answered, the last one too.")
    else:
        assert got
        message = _(
            "The output goes on after the answer is complete, with {got} on line {line}.",
            got=_shown(got[1]),
            line=got[0],
        )
        hint = _("Look for debugging output, or a loop that runs once too often.")
    return Issue(message, hint if hinted else "")


def _slip_in_whole(case: Case, expected: str, output: str) -> Issue | None:
    wanted, printed = expected.split(), output.split()
    if expected.casefold().split() == output.casefold().split():
        return Issue(_("Only the letter case is wrong."), _("Copy the words from the statement, capitals and all."))
    if wanted == re.sub(r"[\[\](){},'\"]", " ", output).split():
        hint = _("Print the values themselves, not the list or tuple that holds them.")
        return Issue(_("The values are right, but they come with brackets, commas or quotes."), hint)
    if "".join(wanted) == "".join(printed):
        joined = _("The characters are right, but the values run together.")
        split = _("The characters are right, but the values are split by spaces or line breaks.")
        return Issue(joined if len(printed) < len(wanted) else split, _("Separate them as the sample does."))
    if Counter(wanted) == Counter(printed):
        return Issue(_("The values are right, but their order is not."), _("See which order the statement asks for."))
    if extra := _words_around_answer(expected, output):
        return Issue(
            _("The answer is there, but so is other text, such as {extra}.", extra=_shown(extra)),
            _("The judge compares all that you print, so leave out prompts, labels and debugging output."),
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
