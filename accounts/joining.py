"""Who may sign up: anyone on a site that only this machine can reach, and otherwise whoever has the join code."""

import ipaddress
import re

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

# Without 0, 1, I and O, which are mistaken for each other on a whiteboard.
ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def needs_join_code() -> bool:
    return bool(settings.OJ_JOIN_CODE) or not all(map(_is_loopback, [settings.OJ_HOST, *settings.ALLOWED_HOSTS]))


def join_code() -> str:
    if settings.OJ_JOIN_CODE:
        return settings.OJ_JOIN_CODE
    digest = salted_hmac("join code", "", algorithm="sha256").digest()
    letters = "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest)
    return f"{letters[:5]}-{letters[5:10]}"


def is_join_code(given: str) -> bool:
    return constant_time_compare(_folded(given), _folded(join_code()))


def _folded(code: str) -> str:
    return re.sub(r"[\s-]+", "", code).casefold()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
