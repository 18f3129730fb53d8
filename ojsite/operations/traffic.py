"""Count this process's requests and their durations. Only the event loop writes, so there is no lock."""

import bisect
from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest

BOUNDS_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1, 2.5, 10)
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"})


@dataclass
class RouteTraffic:
    seconds: float = 0
    buckets: list[int] = field(default_factory=lambda: [0] * (len(BOUNDS_SECONDS) + 1))
    replies: dict[tuple[str, int], int] = field(default_factory=dict)  # by method and status


TRAFFIC: dict[str, RouteTraffic] = {}


def count_request(request: HttpRequest, status: int, seconds: float) -> None:
    """No label comes from the request's own text, so no client can add series or put a name into one."""
    if match := request.resolver_match:
        route = match.view_name
    else:
        route = "static" if request.path.startswith(settings.STATIC_URL) else "none"
    traffic = TRAFFIC.get(route) or TRAFFIC.setdefault(route, RouteTraffic())
    traffic.seconds += seconds
    traffic.buckets[bisect.bisect_left(BOUNDS_SECONDS, seconds)] += 1
    reply = request.method if request.method in METHODS else "other", status
    traffic.replies[reply] = traffic.replies.get(reply, 0) + 1
