"""Read the addresses that users paste."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from accounts.sign_on.addresses import is_private_way
from terminal.exits import Mistake

DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class NamedProblem:
    name: str
    site: str = ""
    contest: int | None = None


def site_of(address: str) -> str:
    """Scheme, host and port, in one spelling. With no scheme it is HTTPS, except on this machine."""
    address = address.strip()
    if "://" not in address:
        address = f"http://{address}" if is_private_way(f"http://{address}") else f"https://{address}"
    wrong = Mistake(f"{address} is not the address of a site. Write it as https://judge.example.org.")
    try:
        parts = urlsplit(address)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise wrong from None
    if parts.scheme not in DEFAULT_PORTS or "@" in parts.netloc or not re.fullmatch(r"[-\w.:]+", host):
        raise wrong
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, DEFAULT_PORTS[parts.scheme]) else f":{port}")


def named_problem(given: str) -> NamedProblem:
    """A slug, or the address of a problem's page, which may also name its contest."""
    if "/problems/" not in given and "://" not in given:
        return NamedProblem(given.strip().rstrip("/"))
    site = site_of(given)
    if not (slug := re.search(r"[^/]/problems/([-\w]+)", given)):
        raise Mistake(f"{given} is not a problem's page. That looks like {site}/problems/SLUG/.")
    contest = parse_qs(urlsplit(given.strip()).query).get("contest", [""])[0]
    return NamedProblem(slug[1], site, int(contest) if re.fullmatch(r"[0-9]{1,18}", contest) else None)
