"""Come to the site by OJ_SITE_URL, as a user does, and see what its proxy makes of the request."""

import socket
import ssl
import time
from collections.abc import Iterator

import httpx2
from django.conf import settings

from accounts.sign_on.addresses import LOOPBACK_NAMES
from ojsite.doctor.findings import Finding, fail, note, ok
from ojsite.health import MADE_UP_CLIENT

TIMEOUT_SECONDS = 5
RENEW_DAYS = 14
GUIDE = "See docs/operating/deployment.md."


def check_address() -> Iterator[Finding]:
    url = httpx2.URL(settings.OJ_SITE_URL)
    if url.scheme == "http" and url.host in LOOPBACK_NAMES:
        if settings.OJ_HOST in LOOPBACK_NAMES:
            yield ok("Address", f"{url} is for this machine alone")
        else:
            cause = f"The site listens on {settings.OJ_HOST}, but the links that it gives out lead to {url}."
            yield note("Address", cause, "If other machines use it, set OJ_SITE_URL to the address that they type.")
        return
    if url.scheme == "http":
        yield note("TLS", "There is none, so passwords cross the network in the clear.", f"Add a proxy. {GUIDE}")
    elif settings.OJ_HOST not in LOOPBACK_NAMES:
        cause = f"The site listens on {settings.OJ_HOST}, where it may be reached without TLS."
        yield note("TLS", cause, "Let only the proxy reach that port. Compose does so while OJ_HOST is unset.")
    yield from _visit(url)


def _visit(url: httpx2.URL) -> Iterator[Finding]:
    client = httpx2.Client(trust_env=False, verify=ssl.create_default_context(), timeout=TIMEOUT_SECONDS)
    claim = {"X-Forwarded-For": MADE_UP_CLIENT}
    try:
        with client, client.stream("GET", url.join("/healthz"), headers=claim) as reply:
            if url.scheme == "https":
                yield _certificate(reply)
    except httpx2.HTTPError as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            cure = "Give the proxy a valid one for this name, with its chain. SSL_CERT_FILE names a private authority."
            yield fail("TLS", f"The certificate of {url} is refused: {error}", cure)
        else:
            cause = f"{url} does not answer: {str(error) or type(error).__name__}"
            yield _unreached(cause, "Check OJ_SITE_URL, its name in DNS, the firewall, and that the proxy runs.")
        return
    if origin := reply.headers.get("Assay-Origin"):
        yield from list(_proxy(url, httpx2.URL(origin), reply)) or [ok("Address", f"{url} leads to the site")]
    else:
        cause = f"{url}/healthz gives status {reply.status_code}, and not the site's answer."
        yield _unreached(cause, f"Correct OJ_SITE_URL, or have the proxy pass it to port {settings.OJ_PORT}. {GUIDE}")


def _certificate(reply: httpx2.Response) -> Finding:
    certificate = reply.extensions["network_stream"].get_extra_info("ssl_object").getpeercert()
    days = int((ssl.cert_time_to_seconds(certificate["notAfter"]) - time.time()) / 86_400)
    found = f"The certificate is valid for {days:,} more days"
    return note("TLS", f"{found}.", "Renew it, and reload the proxy.") if days < RENEW_DAYS else ok("TLS", found)


def _proxy(url: httpx2.URL, seen: httpx2.URL, reply: httpx2.Response) -> Iterator[Finding]:
    if (seen.host, seen.port) != (url.host, url.port):
        cause = f"The site takes its own name to be {seen.netloc.decode()}, so some of its links are wrong."
        yield fail("Proxy", cause, f"Have the proxy pass on the Host header, with its port. {GUIDE}")
    if seen.scheme != url.scheme:
        cause = f"The site takes the request for {seen.scheme}. It may also take all users for one, in its rate limits."
        cure = f"Have the proxy set X-Forwarded-Proto, and put the proxy's address in FORWARDED_ALLOW_IPS. {GUIDE}"
        yield fail("Proxy", cause, cure)
    # With no proxy it is this machine that claimed it, which may. The site itself sends no Server header.
    if "Assay-Client" in reply.headers and (url.scheme == "https" or "Server" in reply.headers):
        cause = "The address that this request claimed to come from was believed. That is a way past rate limits."
        yield fail("Proxy", cause, f"Have the proxy replace X-Forwarded-For with the address that it sees. {GUIDE}")


def _unreached(cause: str, cure: str) -> Finding:
    try:
        socket.create_connection((settings.OJ_HOST, settings.OJ_PORT), TIMEOUT_SECONDS).close()
    except OSError:
        return note("Address", cause, "The site is not running on this machine. Run this again where and when it is.")
    return fail("Address", cause, cure)
