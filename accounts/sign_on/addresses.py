"""The settings import this, so it needs nothing of Django."""

from urllib.parse import urlsplit

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def is_private_way(address: str) -> bool:
    """Whether secrets may be sent there: by TLS, or without leaving the machine."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    if not (address.isprintable() and parts.hostname):
        return False
    return parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK_NAMES)
