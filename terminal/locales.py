"""The human language that the user's environment asks for."""

import os
import re


def language_headers() -> dict[str, str]:
    """In gettext's order: `LANGUAGE` lists preferences, and counts only where the locale is not C."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    names = [*os.environ.get("LANGUAGE", "").split(":"), locale] if _tag(locale) else []
    tags = dict.fromkeys(filter(None, map(_tag, names)))
    return {"Accept-Language": ", ".join(tags)} if tags else {}


def _tag(locale: str) -> str:
    found = re.fullmatch(r"([a-z]{2,3}(?:_[A-Za-z0-9]{2,8})*)(?:[.@].*)?", locale)
    return found[1].replace("_", "-") if found else ""
