"""Where a callback may go."""

from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    import httpx2

PORTS = {"http": 80, "https": 443}


def allowed_url(text: str) -> "httpx2.URL":
    """Send to the very object that this returns: another parser might find another host in the same text."""
    if not settings.OJ_JUDGE0_CALLBACK_HOSTS:
        raise ValueError("setting callback is not allowed")
    import httpx2  # a site without callbacks does not pay for the import

    try:
        url = httpx2.URL(text)
    except (httpx2.InvalidURL, ValueError):
        raise ValueError("is not a URL") from None
    if url.scheme not in PORTS or url.userinfo:
        raise ValueError("must be an http or https URL, with no user name or password")
    place = url.netloc.decode()  # without the port, if that is the scheme's own
    names = {place} if url.port is not None else {place, f"{place}:{PORTS[url.scheme]}"}
    if names.isdisjoint(settings.OJ_JUDGE0_CALLBACK_HOSTS):
        raise ValueError("has a host and port that the site's operator has not listed in OJ_JUDGE0_CALLBACK_HOSTS")
    return url
