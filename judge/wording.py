"""What the judge says, in the reader's language."""

import re
from functools import cache

from django.conf import settings
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from accounts.locales import active_locale
from judge.engine import notes
from judge.engine.verdicts import VERDICT_NAMES

VERDICT_CHOICES = [(str(verdict), gettext_lazy(name)) for verdict, name in VERDICT_NAMES.items()]

LONGEST_NOTE_CHARS = 600  # a longer line is a compiler's, and matching it could be slow
# `problems.packages.values` puts these together from pieces, for students as well as for authors.
MISFITS = (
    gettext_noop("The result{path} should be {type}, but is {found}."),
    gettext_noop("The argument {name} does not fit in 64 bits, as an int must. Any takes larger integers."),
    gettext_noop("The argument {name} should be {type}, but is {found}."),
    gettext_noop("The argument {name} is not one JSON value: {cause}"),
    gettext_noop("Give one line of JSON for each argument ({names}). There is 1 line."),
    gettext_noop("Give one line of JSON for each argument ({names}). There are {count} lines."),
)


def verdict_names() -> dict[str, str]:
    return {verdict: str(name) for verdict, name in VERDICT_CHOICES}


def worded(text: str) -> str:
    """Each line that is one of the judge's notes is translated. What a compiler or a checker wrote stays as it is."""
    if active_locale() == settings.LANGUAGE_CODE:
        return text
    return "\n".join(map(_worded_line, text.split("\n")))


def worded_finding(message: str) -> str:
    """The guard's messages have `{name}` for what the program used, which is the first thing between backticks."""
    if name := re.search("`[^`]*`", message):
        template = message.replace(name[0], "{name}", 1)
        if (translated := gettext(template)) != template:
            return translated.replace("{name}", name[0])
    return message and gettext(message)


def _worded_line(line: str) -> str:
    for pattern, note in _patterns() if len(line) <= LONGEST_NOTE_CHARS else ():
        if found := pattern.fullmatch(line):
            values = found.groupdict().items()
            return gettext(note).format(**{name: gettext(it) if it in _notes() else it for name, it in values})
    return line


@cache
def _notes() -> tuple[str, ...]:
    return *(note for name, note in vars(notes).items() if name.isupper()), *MISFITS


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(note))), note) for note in _notes()]
