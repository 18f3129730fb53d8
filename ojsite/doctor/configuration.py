"""Settings that are valid, and so let the site start, but that are misspelt, unsafe or at odds with each other."""

import difflib
import os
from collections.abc import Iterator

from django.conf import settings
from django.db import connection

from accounts.sign_on.addresses import is_private_way
from ojsite.doctor.findings import Finding, fail, note, ok

SUBJECT = "Settings"
SHORTEST_KEY = 32


def check_settings() -> Iterator[Finding]:
    found = [*_names(), *_safeguards(), *_remote_workers()]
    yield from found or [ok(SUBJECT, "valid, and none is unknown")]


def _names() -> Iterator[Finding]:
    if (file := os.environ.get("OJ_ENV_FILE")) and not os.path.exists(file):
        yield fail(SUBJECT, f"OJ_ENV_FILE is {file}, and there is no such file.", "Correct it, or unset it.")
    known = sorted(settings.OJ_NAMES_READ)
    for name in sorted(it for it in os.environ if it.upper().startswith("OJ_") and it not in known):
        cause = f"{name} is no setting, and has no effect."
        if near := difflib.get_close_matches(name.upper(), known, 1, cutoff=0.75):
            yield fail(SUBJECT, cause, f"Did you mean {near[0]}?")
        else:  # it may be another program's
            yield note(SUBJECT, cause, "docs/operators.md lists the settings.")


def _safeguards() -> Iterator[Finding]:
    if not settings.OJ_RATE_LIMITS:
        yield note(SUBJECT, "No rate or quota holds, not even for passwords.", "Unset OJ_RATE_LIMITS.")
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        cure = "Set OJ_SECRET_KEY from `openssl rand -hex 32`. That signs everyone out."
        yield note(SUBJECT, "The secret key is short enough to be guessed.", cure)


def _remote_workers() -> Iterator[Finding]:
    if not settings.OJ_WORKER_SECRET:
        return
    if connection.vendor != "postgresql" or not settings.OJ_REDIS_URL:
        cause = "OJ_WORKER_SECRET is set, but workers on other machines need PostgreSQL and Redis."
        yield fail(SUBJECT, cause, "Give the site and each worker the same OJ_DATABASE_URL and OJ_REDIS_URL.")
    if settings.OJ_WORKER_NETWORK == "private":
        cause = "Workers may send their secret, and fetch hidden tests, by plain HTTP."
        yield note(SUBJECT, cause, "Unless nobody else is on their network, use https and unset OJ_WORKER_NETWORK.")
    elif not (settings.OJ_STORE_URL or is_private_way(settings.OJ_SITE_URL)):
        cause = "The site refuses workers that come by plain HTTP, which is what OJ_SITE_URL names."
        yield note(SUBJECT, cause, "Put it behind TLS or, on a network of their own, set OJ_WORKER_NETWORK=private.")
