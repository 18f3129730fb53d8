"""Exam day: students each follow a submission through the queue, and send the next one as soon as it is judged."""

import asyncio
import itertools
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from benchmarks.costs import Process
from benchmarks.drill_clients import IN_C
from benchmarks.term_routes import API
from benchmarks.term_rows import HOUR
from benchmarks.term_timing import SignedIn
from contests.models import Contest, Course, Membership, Participation
from judge.actions import submit
from judge.models import Submission
from problems.models import Problem
from tests.production.stack import SUM

SPARE = 1.05  # students for each stream: some are between a verdict and their next stream
PAGES_PER_SECOND = 10
FURTHER_SUBMISSIONS_PER_SECOND = 6  # with a slow judge, so that about as many come as with a busy one
TRAFFIC = (0.25, 0.5, 1)  # the share of both, in one stretch after another
PULSE_SECONDS = 5  # as the page's script has it
PATIENCE_SECONDS = 1200
# A real program takes some time. Without any, students who always send again would do little else.
RIGHT = f"import time\ntime.sleep(0.01)\n{SUM}"
SLEEPY = RIGHT.replace("0.01", "0.1")  # over a second on all tests, in which it uses no core
PROGRAMS = [("python", "AC", RIGHT)] * 6 + [("python", "WA", "print(0)")] * 3 + [("c", "AC", IN_C)]
PAGES = ["/problems/a-plus-b/"] * 5 + ["/contests/{exam}/", "/submissions/"] * 2 + ["/"]
NAME = "sitter-"


@contextmanager
def exam_for(count: int, sleepy_count: int) -> Iterator[tuple[Contest, dict[SignedIn, int]]]:
    """Each student has a first submission in the queue. Results are not withheld, or there would be none to follow."""
    _clear_away()
    with transaction.atomic():
        course, now = Course.objects.create(name=NAME), timezone.now()
        exam = course.contests.create(kind="exam", title="Exam", published=True, opens_at=now, due_at=now + HOUR)
        task = exam.tasks.create(problem=Problem.objects.get(slug="a-plus-b"), position=0)
        users = User.objects.bulk_create(User(username=f"{NAME}{at}") for at in range(count))
        Membership.objects.bulk_create(Membership(course=course, user=it) for it in users)
        Participation.objects.bulk_create(Participation(contest=exam, user=it, started_at=now) for it in users)
        sources = itertools.chain([SLEEPY] * sleepy_count, itertools.repeat(RIGHT))
        first = {SignedIn(it): submit(it, task.problem, "python", next(sources)).pk for it in users}
    yield exam, first
    _clear_away()


@transaction.atomic
def _clear_away() -> None:
    Submission.objects.filter(contest__in=Contest.objects.filter(course__name=NAME)).delete()
    Contest.objects.filter(course__name=NAME).delete()
    Course.objects.filter(name=NAME).delete()
    User.objects.filter(username__startswith=NAME).delete()


@dataclass(frozen=True)
class Stretch:
    traffic: float
    times_ms: dict[str, list[float]]  # by the stretch in which a request was sent, however late it ends
    rates: dict[str, float]
    fewest_open: int
    cores: float
    mb: int


@dataclass
class Day:
    url: str
    exam: int
    first: dict[SignedIn, int]
    has_slow_judge: bool
    draw: random.Random = field(default_factory=lambda: random.Random(1))
    times_ms: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    counts: Counter[str] = field(default_factory=Counter)
    open: int = 0
    idle_mb: int = 0
    over: asyncio.Event = field(default_factory=asyncio.Event)
    doorway: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(4))

    async def run(self, streams: int, seconds: float, web: Process) -> list[Stretch]:
        """Times count from when that many streams are open."""
        students = list(self.first)
        for path in PAGES:
            await self._ask("", students[0], path.format(exam=self.exam))
        self.idle_mb = web.memory_mb()
        async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as tasks:
            for student in students:
                tasks.create_task(self._sit(student, tasks))
            while self.open < streams:
                await asyncio.sleep(0.1)
            await asyncio.sleep(3)  # the last ones come in
            stretches = [await self._stretch(traffic, seconds, web, tasks) for traffic in TRAFFIC]
            self.over.set()
        return stretches

    async def _stretch(self, traffic: float, seconds: float, web: Process, tasks: asyncio.TaskGroup) -> Stretch:
        students, self.times_ms = list(self.first), defaultdict(list)
        further = FURTHER_SUBMISSIONS_PER_SECOND if self.has_slow_judge else 0
        began, cpu_seconds, earlier, open_counts = time.monotonic(), web.cpu_seconds(), self.counts.copy(), []
        while (passed := time.monotonic() - began) < seconds:
            # Nobody waits for another's request, so a stall shows in every one that it holds up.
            student, path = self.draw.choice(students), self.draw.choice(PAGES).format(exam=self.exam)
            is_page = self.draw.uniform(0, PAGES_PER_SECOND + further) <= PAGES_PER_SECOND
            tasks.create_task(self._ask("Pages", student, path) if is_page else self._submit_and_follow(student))
            open_counts.append(self.open)
            await asyncio.sleep(self.draw.expovariate(traffic * (PAGES_PER_SECOND + further)))
        rates = {name: (self.counts[name] - earlier[name]) / passed for name in ("sent", "moves")}
        cores = (web.cpu_seconds() - cpu_seconds) / passed
        return Stretch(traffic, self.times_ms, rates, min(open_counts), cores, web.memory_mb())

    async def _sit(self, student: SignedIn, tasks: asyncio.TaskGroup) -> None:
        async with self.doorway:
            pause_seconds = await self._pulse(student)
        tasks.create_task(self._ask_for_news(student, pause_seconds))
        self.counts["sent"] += 1
        await self._follow(student, self.first[student], "AC")
        while not self.over.is_set():
            await self._submit_and_follow(student)

    async def _submit_and_follow(self, student: SignedIn) -> None:
        await self._follow(student, *await self._submit(student))

    async def _submit(self, student: SignedIn) -> tuple[int, str]:
        language, verdict, source = self.draw.choice(PROGRAMS)
        program = {"problem": "a-plus-b", "language": language, "source": source}
        job = json.loads(await self._ask("Submitting", student, f"{API}/submissions/", program))
        self.counts["sent"] += 1
        return job["id"], verdict

    async def _follow(self, student: SignedIn, number: int, right_verdict: str) -> None:
        state: dict[str, Any] = {}
        async with self._request(student, f"{API}/submissions/{number}/events/") as reply:
            self.open += 1
            while (line := await reply.readline()) not in (b"", b"event: end\n"):
                if line.startswith(b"data: "):
                    place, state = state.get("queue_place"), json.loads(line.removeprefix(b"data: "))
                    self.counts["moves"] += bool(place and state["queue_place"] not in (place, None))
            self.open -= 1
        self.counts["right"] += bool(line) and state["verdict"] == right_verdict

    async def _ask_for_news(self, student: SignedIn, pause_seconds: float) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.over.wait(), pause_seconds)
                return
            pause_seconds = await self._pulse(student)

    async def _pulse(self, student: SignedIn) -> float:
        pulse = json.loads(await self._ask("News", student, f"{API}/contests/{self.exam}/pulse/"))
        return max(PULSE_SECONDS, pulse["pause_seconds"])

    async def _ask(self, kind: str, student: SignedIn, path: str, body: Any = None) -> bytes:
        start, times_ms = time.perf_counter(), [] if self.over.is_set() else self.times_ms[kind]
        async with self._request(student, path, body) as reply:
            content = await reply.read()
        times_ms.append(1000 * (time.perf_counter() - start))
        return content

    @asynccontextmanager
    async def _request(self, student: SignedIn, path: str, body: Any = None) -> AsyncIterator[asyncio.StreamReader]:
        """By hand, as a library's cost for each event would be taken from the site's cores."""
        address, content = urlsplit(self.url), json.dumps(body) if body else ""
        headers = student.headers_for(path) | {"Host": address.netloc, "Connection": "close"}
        if body:
            headers |= {"Content-Type": "application/json", "Content-Length": str(len(content))}
            headers |= {"Idempotency-Key": f"{self.draw.getrandbits(128):x}"}
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", *map(": ".join, headers.items()), "", content]
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        try:
            writer.write("\r\n".join(lines).encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.split()[1] in (b"200", b"201"), f"{path} gave {head + await reader.read(500)!r}"
            yield reader
        finally:
            writer.close()
