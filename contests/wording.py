"""Put a list into the reader's language."""

from collections.abc import Iterable

from django.utils.translation import pgettext


def listed(items: Iterable[str]) -> str:
    return pgettext("between items", ", ").join(items)
