"""Why a verdict was replaced. The site's own sentence is stored in English, and translated for each reader."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext, pgettext_lazy

REJUDGED = gettext_noop("A teacher had it judged again.")
REPLAYED = gettext_noop("Judged again on the problem as it now stands.")
CHANGED = gettext_noop("The problem's {parts} changed.")
PARTS = {
    "tests": pgettext_lazy("part of a problem", "tests"),
    "limits": pgettext_lazy("part of a problem", "limits"),
    "way of judging": pgettext_lazy("part of a problem", "way of judging"),
    "statement": pgettext_lazy("part of a problem", "statement"),
}


def reason_for_change(parts: Sequence[str]) -> str:
    """Each is a key of PARTS."""
    return CHANGED.format(parts=" and ".join(parts)) if parts else REPLAYED


def in_words(reason: str) -> str:
    """What a teacher wrote stays as it is."""
    for sentence in (REJUDGED, REPLAYED):
        if reason.startswith(sentence):
            return _(sentence) + reason.removeprefix(sentence)
    found = re.match(CHANGED.replace(".", r"\.").format(parts="([a-z ]+)"), reason)
    if not (found and set(parts := found[1].split(" and ")) <= PARTS.keys()):
        return reason
    named = pgettext("between parts of a problem", " and ").join(str(PARTS[part]) for part in parts)
    return _(CHANGED).format(parts=named) + reason[found.end() :]
