"""The lists and profiles that the load benchmark asks for, one request at a time."""

import math
import time
import uuid
from collections.abc import Iterator
from typing import Any, NamedTuple

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.term_routes import API
from benchmarks.term_timing import SignedIn, reply_ms
from judge.models import Submission
from ojsite.api.pagination import Pagination
from tests.production.stack import SUM
from tests.site import Site

OWN = "student busy teacher root"
STAFF = "teacher root"
MOST_SENT = 20  # within a user's ration for a minute


def both(*paths: str) -> list[str]:
    return [door + path for path in paths for door in ("", API)]


def admin(model: str, *queries: str) -> list[str]:
    return [f"/admin/{model}/{query and '?'}{query}" for query in queries]


# The kind, the roles that ask, and what they ask for.
ROUTES = [
    ("Problem list", "visitor student busy teacher", ["/", f"{API}/problems/"]),
    ("Problem list", "busy", ["/?page=2", "/?topic=loops&difficulty=easy", "/?search=problem"]),
    ("Problem page", "visitor busy teacher", both("/problems/{hot}/")),
    ("Submissions", OWN, both("/submissions/")),
    ("Submissions, filtered", "busy teacher root", both("/submissions/?verdict=WA", "/submissions/?problem={hot}")),
    ("Submissions, filtered", STAFF, both("/submissions/?user={busy}", "/submissions/?contest={contest}")),
    ("Submissions, filtered", STAFF, [f"{API}/submissions/?{it}" for it in ("language=java", "status=done")]),
    ("Submissions, filtered", STAFF, ["/submissions/?language=go", "/submissions/?problem={hot}&verdict=TLE"]),
    ("Submissions, deep pages", "busy teacher root", both("/submissions/?page={middle}")),
    ("Submissions, deep pages", STAFF, ["/submissions/?page={last}", "/submissions/?verdict=WA&page={fifth}"]),
    ("One submission", "student teacher", both("/submissions/{submission}/")),
    ("Profiles", "busy root", both("/users/{busy}/")),
    ("Profiles", "teacher", ["/users/{student}/"]),
    ("Profiles", "student busy", ["/accounts/learning/", f"{API}/profile/"]),
    ("Topics and map", "visitor student busy", [f"{API}/topics/"]),
    ("Topics and map", "student busy", ["/study/", "/study/topics/loops/"]),
    ("Plans", "busy", ["/study/plans/", "/study/plans/{plan_of_busy}/", f"{API}/plans/"]),
    ("Courses and work", "student teacher root", ["/courses/", "/contests/"]),
    ("Courses and work", "student teacher", ["/courses/{course}/", "/contests/{homework}/", "/appeals/"]),
    ("Admin: home, problems, users, use", STAFF, ["/admin/", "/admin/aiassist/dailyuse/"]),
    ("Admin: home, problems, users, use", STAFF, admin("problems/problem", "", "o=-5")),
    ("Admin: home, problems, users, use", "root", admin("accounts/user", "", "q=busy")),
    ("Admin: submissions", STAFF, admin("judge/submission", "", "verdict__exact=WA", "language=java", "p={middle}")),
    ("Admin: submissions", STAFF, admin("judge/submission", "q={busy}", "q={hot}")),
    ("Operations", "root", ["/admin/judge/workerreport/", f"{API}/operations/"]),
    ("Judge0 API", "busy", ["/judge0/statistics", "/judge0/workers", "/judge0/submissions?page=100"]),
]


class Timing(NamedTuple):
    kind: str
    what: str
    times_ms: list[float]

    def percentile_ms(self, percent: int) -> float:
        """By nearest rank."""
        return sorted(self.times_ms)[math.ceil(len(self.times_ms) * percent / 100) - 1]


def requests_for(names: dict[str, Any], match: str) -> Iterator[tuple[str, str, str, dict[str, str]]]:
    """The kind, the description, the path and the headers of each."""
    users = {role: User.objects.get(username=names[role]) for role in OWN.split()}
    signed_in = {role: SignedIn(user) for role, user in users.items()}
    pages = {role: Submission.objects.visible_to(it).count() // Pagination.page_size for role, it in users.items()}
    for kind, roles, patterns in ROUTES:
        for role, pattern in ((role, pattern) for role in roles.split() for pattern in patterns):
            last = pages.get(role, 0)
            path = pattern.format(**names, last=last, middle=last // 2, fifth=last // 5)
            if match in (what := f"{role} {path}"):
                yield kind, what, path, signed_in[role].headers_for(path) if role in users else {}


def time_routes(site: Site, names: dict[str, Any], match: str, repeats: int) -> Iterator[Timing]:
    for kind, what, path, headers in requests_for(names, match):
        reply_ms(site.url + path, headers)  # loads its templates
        yield Timing(kind, what, [reply_ms(site.url + path, headers) for _ in range(repeats)])
    for role in (role for role in ("student", "busy") if match in f"{role} POST"):
        token = issue_token(User.objects.get(username=names[role]))
        times_ms = [_submit_ms(site, token, names["hot"]) for _ in range(min(repeats, MOST_SENT) + 1)]
        yield Timing("Submitting", f"{role} POST", times_ms[1:])


def _submit_ms(site: Site, token: str, problem: str) -> float:
    """Until it is acknowledged. Its verdict is then awaited."""
    program, start = {"problem": problem, "language": "python", "source": SUM}, time.perf_counter()
    job = site.call(token, "submissions/", program, {"Idempotency-Key": str(uuid.uuid4())})
    taken_ms = 1000 * (time.perf_counter() - start)
    assert site.call(token, f"submissions/{job['id']}/?wait=true")["verdict"] == "AC"
    return taken_ms
