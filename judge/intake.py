"""Check what a user sends to be run. The guard and the compiler both see the text that leaves here."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from contests.models import Contest
from judge import availability, offering
from judge.engine.languages import LANGUAGES
from judge.errors import Unavailable
from judge.wording import worded
from problems.models import Problem
from problems.packages.signature import parse_signature
from problems.packages.values import faults_of_arguments

SOURCE_LIMIT_KB = 256
STDIN_LIMIT_KB = 4096
FIELD_NAMES = {
    "answer": pgettext_lazy("field", "answer"),
    "input": pgettext_lazy("field", "input"),
    "question": pgettext_lazy("field", "question"),
    "reason": pgettext_lazy("field", "reason"),
    "source": pgettext_lazy("field", "source"),
    "statement": pgettext_lazy("field", "statement"),
    "stdin": pgettext_lazy("field", "stdin"),
    "title": pgettext_lazy("field", "title"),
}


def clean_text(text: str, field: str, limit_kb: int) -> str:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    name = FIELD_NAMES.get(field, field)
    if "\0" in text:
        raise ValidationError({field: _("The {name} holds a NUL character. Save it as UTF-8 text.").format(name=name)})
    try:
        size = len(text.encode())
    except UnicodeEncodeError:
        raise ValidationError(
            {field: _("The {name} holds half of a surrogate pair, which is not text.").format(name=name)}
        ) from None
    if size > limit_kb * 1024:
        raise ValidationError(
            {
                field: _("The {name} has {size:,} bytes; the limit is {limit_kb} KiB.").format(
                    name=name, size=size, limit_kb=limit_kb
                )
            }
        )
    return text


def clean_source(source: str) -> str:
    source = clean_text(source, "source", SOURCE_LIMIT_KB)
    if not source.strip():
        raise ValidationError({"source": _("The source is empty.")})
    return source


def clean_stdin(stdin: str, problem: Problem | None = None) -> str:
    stdin = clean_text(stdin, "stdin", STDIN_LIMIT_KB)
    if problem and problem.signature:
        _check_arguments(stdin, problem.signature)
    return stdin + "\n" if stdin and not stdin.endswith("\n") else stdin


def _check_arguments(stdin: str, signature: str) -> None:
    if faults := faults_of_arguments(parse_signature(signature), stdin.encode()):
        raise ValidationError({"stdin": [worded(fault) for fault in faults]})


def check_language(language: str, among: Collection[str]) -> None:
    if language not in among:
        if language in LANGUAGES:
            refusal = _("The language {language} is not offered on this site. Use one of: {others}.")
        else:
            refusal = _("The language {language} is unknown. Use one of: {others}.")
        raise ValidationError({"language": refusal.format(language=repr(language[:40]), others=", ".join(among))})


def check_offered(language: str, problem: Problem | None = None) -> None:
    offered = [language.id for language in availability.offered_languages()]
    check_language(language, offered or LANGUAGES)
    if not offered:
        raise Unavailable(_("This site cannot judge yet. {trouble}").format(trouble=availability.trouble()))
    if problem and not offering.takes(problem, language):
        others = ", ".join(other for other in offered if offering.takes(problem, other))
        advice = (
            _("Use one of: {others}.").format(others=others)
            if others
            else _("This site offers none of its languages; tell a teacher.")
        )
        refusal = _("This problem cannot be solved in {language}. {advice}")
        raise ValidationError({"language": refusal.format(language=LANGUAGES[language].name, advice=advice)})


def check_allowed(language: str, contest: Contest) -> None:
    if language in LANGUAGES and not offering.is_among(language, contest.languages):
        name, others = LANGUAGES[language].name, ", ".join(contest.languages)
        raise ValidationError(
            {
                "language": _("“{contest}” does not allow {name}. Use: {others}.").format(
                    contest=contest, name=name, others=others
                )
            }
        )
