"""How a student writes, by plain measures that hold in every language."""

import re
from collections.abc import Iterator, Sequence

from django.db.models.functions import Substr
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from aiassist.profile.habit import Habit, recurring
from judge.engine.languages import LANGUAGES
from judge.engine.splicing import family_of
from judge.engine.verdicts import Verdict
from judge.models import Submission

MOST_PROGRAMS = 10
MOST_TRAITS = 4
READ_CHARS = 8000
LONG_LINE_CHARS = 100
LONG_PROGRAM_LINES = 30
DEEP_BLOCKS = 6
MANY_NAMES = 6

GUARD_REMARKS = {
    "slow-input": gettext_noop("Slow reading of input"),
    "slow-cin": gettext_noop("Slow reading of input"),
    "slow-scanner": gettext_noop("Slow reading of input"),
    "slow-scan": gettext_noop("Slow reading of input"),
    "slow-endl": gettext_noop("Output flushed in a loop"),
    "slow-pop": gettext_noop("A list used as a queue"),
    "slow-append": gettext_noop("A string built by copying"),
    "console-command": gettext_noop("Commands to a console window"),
    "file": gettext_noop("Use of files"),
    "eval": gettext_noop("Code built while it runs"),
}
_ASSIGNED = re.compile(r"\b([A-Za-z_]\w*+) ?:?=(?!=)")


def style_of(rows: Sequence[Submission]) -> list[Habit]:
    """Of the newest program for each problem, so that ten tries at one do not make a habit."""
    newest: dict[int, int] = {}
    for row in rows:
        if row.verdict != Verdict.CE:
            newest.setdefault(row.problem_id, row.pk)
    chosen = Submission.objects.filter(pk__in=list(newest.values())[:MOST_PROGRAMS])
    programs = list(chosen.values_list("language", Substr("source", 1, READ_CHARS), "findings"))
    traits = (trait for program in programs for trait in dict.fromkeys(_traits(*program)))
    used = (program[0] for program in programs if program[0] in LANGUAGES)
    languages = (_("Writes {language}").format(language=LANGUAGES[language].name) for language in used)
    count, unit = len(programs), pgettext("counted in a profile", "programs")
    return recurring(languages, count, unit, 1) + recurring(traits, count, unit, MOST_TRAITS)


def _traits(language: str, source: str, findings: list[dict[str, str]]) -> Iterator[str]:
    yield from (_(GUARD_REMARKS[finding["rule"]]) for finding in findings if finding["rule"] in GUARD_REMARKS)
    lines = [line.expandtabs(4) for line in source.split("\n") if line.strip()]
    if any(len(line) > LONG_LINE_CHARS for line in lines):
        yield _("Lines of over {count} characters").format(count=LONG_LINE_CHARS)
    comment_marks = ("#", '"""') if family_of(language) == "python" else ("//", "/*")
    if len(lines) >= LONG_PROGRAM_LINES and not any(mark in source for mark in comment_marks):
        yield _("{count} lines or more with no comment").format(count=LONG_PROGRAM_LINES)
    if _depth(lines) >= DEEP_BLOCKS:
        yield _("Blocks nested {count} or more deep").format(count=DEEP_BLOCKS)
    names = set(_ASSIGNED.findall(source))
    if len(names) >= MANY_NAMES and sum(len(name) == 1 for name in names) > len(names) * 2 / 3:
        yield _("Mostly one-letter names")


def _depth(lines: list[str]) -> int:
    margins, deepest = [0], 0
    for margin in (len(line) - len(line.lstrip()) for line in lines):
        margins = [outer for outer in margins if outer < margin] + [margin]
        deepest = max(deepest, len(margins) - 1)
    return deepest
