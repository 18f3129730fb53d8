"""Time lists and profiles with a million submissions, and then pages and submitting with 1,000 open event streams.

    .venv/bin/python -m benchmarks.load [--postgres] [--keep FOLDER] [--only lists|streams] [--match TEXT]

It starts a site of its own, and fails if a p95 is over 200 ms. docs/operating/sizing.md has the method.
"""

import argparse
import asyncio
import contextlib
import hashlib
import json
import os
import signal
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.db import connection

from benchmarks.costs import Process
from benchmarks.term import LIMIT_MS
from ojsite.open_files import raise_open_file_limit
from tests.production.servers import Postgres, Redis
from tests.site import Site, eventually

ROOT = Path(__file__).parent.parent
OPENING_SECONDS = 90  # about how long a slow machine takes to open the streams


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--postgres", action="store_true", help="with PostgreSQL, Redis and Celery of its own")
    parser.add_argument("--keep", type=Path, help="a folder in which the rows are kept between runs")
    parser.add_argument("--only", choices=["lists", "streams"])
    parser.add_argument("--match", default="", help="only the lists whose role and path hold this, each in a line")
    parser.add_argument("--scale", type=float, default=1, help="of the submissions, users and problems; from 0.01")
    parser.add_argument("--repeats", type=int, default=20, help="requests for each list")
    parser.add_argument("--streams", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=40, help="for each level of traffic")
    parser.add_argument("--busy-judge", action="store_true", help="it works flat out, on the site's own cores")
    options = parser.parse_args()
    if options.scale < 0.01 or min(options.repeats, options.streams, options.seconds) < 1:
        parser.error("--scale starts at 0.01, and the other numbers at 1")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # the default would leave the servers running
    raise_open_file_limit()
    began = time.monotonic()
    with own_site(options) as site:
        web, names = Process(site.serve().pid), rows_in(site.folder, options.scale)
        if options.postgres:
            site.start("worker", "judge")
        # The languages' self-tests would compete for the processor.
        eventually(lambda: site.status("/healthz") == 200, seconds=900)
        print(f"\n| {connection.display_name} | Requests | p50 ms | p95 ms | Slowest |\n|---|--:|--:|--:|---|")
        faults = lists(site, names, options) if options.only != "streams" else []
        faults += streams(site, web, options) if options.only != "lists" else []
    print(f"\n{'FAILED' if faults else 'Passed'} in {time.monotonic() - began:.0f} s.", *faults, sep="\n")
    sys.exit(bool(faults))


@contextlib.contextmanager
def own_site(options: argparse.Namespace) -> Iterator[Site]:
    with contextlib.ExitStack() as stack:
        top = (options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve()
        (folder := top / ("postgres" if options.postgres else "sqlite")).mkdir(parents=True, exist_ok=True)
        own = {"OJ_ENV_FILE": os.devnull, "OJ_DATABASE_URL": "", "OJ_REDIS_URL": "", "OJ_RATE_LIMITS": "on"}
        if options.postgres:
            log = stack.enter_context((folder / "servers.log").open("ab"))
            own["OJ_DATABASE_URL"] = stack.enter_context(Postgres(log, options.keep and folder / "server")).url
            own["OJ_REDIS_URL"] = stack.enter_context(Redis(log)).url
        site = Site(folder, **own)
        stack.callback(site.stop)
        os.environ.update(site.env)
        django.setup()
        yield site


def rows_in(folder: Path, scale: float) -> dict[str, Any]:
    """Makes them, unless they are kept there for this schema and scale."""
    from benchmarks.load_rows import make_site

    sources = sorted([*ROOT.glob("*/migrations/0*.py"), *ROOT.glob("benchmarks/*_rows.py")])
    stamp = f"{scale:g} {hashlib.sha256(b''.join(it.read_bytes() for it in sources)).hexdigest()}"
    if not (file := folder / "names.json").exists():
        print("Making the rows.", flush=True)
        file.write_text(json.dumps(make_site(scale) | {"stamp": stamp}))
        # PostgreSQL would have done the first by itself, over the years.
        tidy = "VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)"
        connection.cursor().execute(tidy)
    if (names := json.loads(file.read_text()))["stamp"] != stamp:
        sys.exit(f"The rows in {folder} are for another schema or scale. Delete that folder.")
    return names


def lists(site: Site, names: dict[str, Any], options: argparse.Namespace) -> list[str]:
    """A kind's line has the times of its slowest route."""
    from benchmarks.load_routes import time_routes

    faults, found = [], time_routes(site, names, options.match, options.repeats)
    for _, group in groupby(found, lambda it: it if options.match else it.kind):
        timings = list(group)
        print_row(max(timings, key=lambda it: it.percentile_ms(95)), sum(len(it.times_ms) for it in timings))
        faults += misses(timings)
    return faults


def streams(site: Site, web: Process, options: argparse.Namespace) -> list[str]:
    from benchmarks.load_routes import Timing
    from benchmarks.load_streams import SPARE, TRAFFIC, Day, exam_for

    seconds = OPENING_SECONDS + len(TRAFFIC) * options.seconds
    sleepy_count = 0 if options.busy_judge else round(settings.OJ_JUDGE_SLOTS * seconds)
    with exam_for(round(options.streams * SPARE) + 10, sleepy_count) as (exam, first):
        day = Day(site.url, exam.pk, first, has_slow_judge=not options.busy_judge)
        try:
            stretches = asyncio.run(day.run(options.streams, options.seconds, web))
        except TimeoutError:
            site.stop()  # or submissions that are on their way would arrive while the exam is deleted
            return [f"The streams did not all {'end' if day.over.is_set() else 'open'} in time: {dict(day.counts)}"]
    timings = [
        Timing(f"{kind}, with {options.streams:,} streams and {it.traffic:.0%} of the traffic", "", times_ms)
        for it in stretches
        for kind, times_ms in sorted(it.times_ms.items())
    ]
    for timing in timings:
        print_row(timing, len(timing.times_ms))
    fewest, sent, right = min(it.fewest_open for it in stretches), day.counts["sent"], day.counts["right"]
    print(f"\nAt least {fewest:,} streams were open, and {right:,} of {sent:,} ended with the right verdict.")
    for it in stretches:
        print(
            f"At {it.traffic:.0%}, a second had {it.rates['sent']:.1f} submissions and {it.rates['moves']:.0f} changes"
            f" of place. The web process used {it.cores:.2f} cores, and {it.mb} MB against {day.idle_mb} MB before."
        )
    checks = {
        "Too few streams were open.": fewest >= options.streams,
        "No place changed.": all(it.rates["moves"] for it in stretches),
        "A stream missed its verdict.": right == sent,
    }
    return misses(timings) + [fault for fault, holds in checks.items() if not holds]


def print_row(timing: Any, requests: int) -> None:
    times = f"{timing.percentile_ms(50):.0f} | {timing.percentile_ms(95):.0f}"
    print(f"| {timing.kind} | {requests:,} | {times} | {timing.what and f'`{timing.what}`'} |", flush=True)


def misses(timings: list[Any]) -> list[str]:
    slow = [(it.percentile_ms(95), it.what or it.kind) for it in timings if it.percentile_ms(95) > LIMIT_MS]
    return [f"Over {LIMIT_MS} ms, with {ms:.0f}: {what}" for ms, what in slow]


if __name__ == "__main__":
    main()
