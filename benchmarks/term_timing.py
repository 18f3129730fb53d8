"""Ask for a term's routes: over HTTP for the time by the clock, and in this process to count the queries."""

import itertools
import statistics
import time
import urllib.request

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.term_routes import API, Route, names_in
from benchmarks.term_rows import Term
from tests.site import OPENER

EDITS = itertools.count()


class SignedIn:
    def __init__(self, user: User) -> None:
        (client := Client()).force_login(user)
        self._cookie, self._token = client.session.session_key, issue_token(user)

    def headers_for(self, path: str) -> dict[str, str]:
        if path.startswith((API, "/judge0/")) and not path.endswith("/events/"):  # a browser opens those
            return {"Authorization": f"Bearer {self._token}"}
        return {"Cookie": f"sessionid={self._cookie}"}


def reply_ms(url: str, headers: dict[str, str]) -> float:
    """From connecting to the reply's last byte."""
    start = time.perf_counter()
    with OPENER.open(urllib.request.Request(url, headers=headers), timeout=60) as reply:
        reply.read()
    assert reply.url == url, f"{url} led to {reply.url}"
    return 1000 * (time.perf_counter() - start)


class Asker:
    def __init__(self, term: Term) -> None:
        self._term, self._names = term, names_in(term)
        self._users = {"teacher": SignedIn(term.teacher), "student": SignedIn(term.student)}
        self._client = Client(SERVER_NAME="localhost")

    def count(self, route: Route) -> tuple[int, float]:
        """The number of queries, and this process's CPU time in ms. Each is the least of a few requests.

        The first fills caches, and one that is held up reads the user's roles twice.
        """
        path, headers = self._request(route)
        counts, times = [], []
        for at in range(3):
            if not at or route.uncached:
                self._outdate_boards()
            self._client.cookies.clear()
            with CaptureQueriesContext(connection) as queries:
                start = time.process_time()
                reply = self._client.get(path, headers=headers)
                times.append(1000 * (time.process_time() - start))
            counts.append(len(queries))
            assert reply.status_code == 200, f"{route} gave {reply.status_code}"
        return min(counts), min(times)

    def wall_ms(self, route: Route, site_url: str, repeats: int) -> float:
        """The median."""
        path, headers = self._request(route)
        times = []
        for _ in range(repeats):
            if route.uncached:
                self._outdate_boards()
            times.append(reply_ms(site_url + path, headers))
        return statistics.median(times)

    def _request(self, route: Route) -> tuple[str, dict[str, str]]:
        path = route.pattern.format(**self._names)
        return path, self._users[route.role].headers_for(path)

    def _outdate_boards(self) -> None:
        """A board is read again after any edit of its work."""
        self._term.course.contests.update(description=f"Edit {next(EDITS)}")
