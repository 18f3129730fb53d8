"""What a client that waits in a long queue costs."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from judge.models import Run
from judge.queue import events, places
from ojsite import threads
from ojsite.api import following
from ojsite.open_files import WANTED, raise_open_file_limit

resource = pytest.importorskip("resource")


@pytest.fixture
def trips(monkeypatch):
    """What went to a thread. It is called in place, so nothing in it may use the database."""

    async def in_thread(function, *args):
        made.append(function.__name__)
        return function(*args)

    made = []
    monkeypatch.setattr(following, "in_thread", in_thread)
    monkeypatch.setattr(events, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(places, "_stale_at", float("inf"))
    return made


def test_a_stream_follows_its_place_with_no_thread_and_reads_its_row_once_it_has_left_the_queue(trips, monkeypatch):
    async def states():
        request = type("Request", (), {"headers": {}, "query_params": {}})
        async for chunk in following.event_stream(request, following.Followed(job, readings.pop)).streaming_content:
            yield json.loads(chunk.split(b"data: ")[1].split(b"\n")[0])
            monkeypatch.setattr(places, "_entries", places._entries[1:])

    async def collect():
        return [state async for state in states()]

    job, readings = Run(pk=3), [{"status": "done"}, {"status": "queued", "queue_place": 3}]
    monkeypatch.setattr(places, "_entries", [places._entry(Run(pk=pk)) for pk in (1, 2, 3)])
    with ThreadPoolExecutor(1) as own:  # a browser's tests may have left a loop running in this thread
        *waiting, done, _end = own.submit(asyncio.run, collect()).result()
    assert ([state["queue_place"] for state in waiting], done) == ([3, 2, 1], {"status": "done"})
    assert trips == ["news", "news", "<lambda>"]


def test_of_many_streams_that_find_the_places_stale_one_reads_the_queue(monkeypatch):
    async def slow_thread(function, *args):
        readings.append(await asyncio.sleep(0, function))

    async def ask():
        return await asyncio.gather(*map(following._place_of, jobs))

    jobs, readings = [Run(pk=pk) for pk in range(50)], []
    monkeypatch.setattr(following, "in_thread", slow_thread)
    monkeypatch.setattr(places, "_entries", list(map(places._entry, jobs)))
    monkeypatch.setattr(places, "_stale_at", 0)
    with ThreadPoolExecutor(1) as own:
        assert own.submit(asyncio.run, ask()).result() == list(range(1, 51))
    assert readings == [places.read_queue]


@pytest.mark.parametrize(
    ("soft", "hard", "most", "expected"),
    [
        (1024, 524_288, 524_288, WANTED),
        (1024, 4096, 4096, 4096),
        (256, resource.RLIM_INFINITY, 10_240, 10_240),
        (10**6, 10**6, 10**6, 10**6),
        (256, 4096, 0, 256),
    ],
)
def test_the_limit_on_open_files_rises_as_far_as_the_system_lets_it(monkeypatch, soft, hard, most, expected):
    def set_limits(_, wanted):
        if wanted[0] > most:
            raise ValueError
        limits[:] = wanted

    limits = [soft, hard]
    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_limits)
    assert (raise_open_file_limit(), limits) == (expected, [expected, hard])


def test_a_stream_far_back_in_the_queue_is_told_its_place_less_often(monkeypatch):
    jobs = [Run(pk=pk) for pk in range(1000)]
    monkeypatch.setattr(places, "_entries", list(map(places._entry, jobs)))
    assert [following.pause_seconds(jobs[at]) for at in (0, 23, 24, 99, 999)] == [2, 2, 4, 10, 10]
    assert following.pause_seconds(Run(pk=5, status="running")) == following.pause_seconds(Run(pk=1000)) == 2


def test_a_worker_gives_way_to_requests_but_not_for_ever(monkeypatch):
    async def serve(count):
        calls = asyncio.gather(*(threads.in_thread(release.wait) for _ in range(count)))
        await asyncio.sleep(0)
        threads.give_way()
        release.set()
        await calls
        release.clear()
        return clock.now

    clock, release = SimpleNamespace(now=0, monotonic=lambda: clock.now), threading.Event()
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(threads, "time", clock)
    monkeypatch.setattr(threads, "close_old_connections", lambda: None)
    with ThreadPoolExecutor(1) as own:
        waits = [own.submit(asyncio.run, serve(count)).result() for count in (1, 2)]
    assert waits == [0, pytest.approx(0.25, abs=0.02)]
    assert not threads._calls
