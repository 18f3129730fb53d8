"""Find the English messages that a translated text was made of, so that one set of patterns serves every language."""

import re
from functools import cache

from django.conf import settings
from django.utils.translation import trans_real

_PLACE = re.compile(r"\{(\w+)[^{}]*\}")


def english_of(text: str, locale: str) -> str:
    """The text, and then each message whose translation it holds, one to a line, with the places filled in."""
    found = [text]
    for english, pieces in _translations(locale):
        words, names = pieces[::2], pieces[1::2]
        if all(it in text for it in words) and (match := re.search("(.*)".join(map(re.escape, words)), text)):
            found.append(_filled(english, dict(zip(names, match.groups(), strict=True))))
    return "\n".join(found)


def _filled(message: str, values: dict[str, str]) -> str:
    return _PLACE.sub(lambda place: values.get(place[1], ""), message)


@cache
def _translations(locale: str) -> list[tuple[str, list[str]]]:
    """Each message, with its translation split into words and the names of places, in turn."""
    if locale in ("", settings.LANGUAGE_CODE):
        return []
    entries = vars(trans_real.translation(locale))["_catalog"].items()  # gettext has no public way to list them
    return [(key if isinstance(key, str) else key[0], _PLACE.split(text)) for key, text in entries if key]
