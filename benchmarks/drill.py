"""Send many submissions to a site while each of its parts fails in turn, and check that nothing is lost.

    .venv/bin/python -m benchmarks.drill [--submissions 5000] [--rounds 5] [--seed 1] [--engine FOLDER]

It needs root, and starts its own PostgreSQL, Redis and Docker engine. docs/operating/drill.md has the method.
"""

import argparse
import contextlib
import itertools
import os
import random
import shutil
import signal
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import psycopg

from benchmarks.drill_checks import KEEP_RECORD, Outcome, breaches_of, harms_of
from benchmarks.drill_clients import Clients, make_errands
from benchmarks.drill_engine import own_engine
from benchmarks.drill_faults import SLOTS, WORKERS, Rig
from tests.production.servers import Postgres, Redis, sql
from tests.production.stack import Stack
from tests.site import eventually

CLIENTS = 24
SUBMISSIONS_PER_USER = 20
LEAST_PER_STRIKE = 12
ORPHANS_SECONDS = 240  # the workers take up to three minutes to remove what a killed one has left
BUSY = """
SELECT COUNT(*) FROM judge_submission JOIN drill_record USING (attempt, status)
WHERE submission = id AND status = 'running' AND at > %s
"""


def drill(rig: Rig, submissions: int, rounds: int, seed: int, most_away_seconds: float = 8) -> Outcome:
    """Each strike has an equal share of the submissions. The last of its share is sent after it, to see recovery."""
    chance, database_url = random.Random(seed), rig.site.database_url
    schedule = [kind for _ in range(rounds) for kind in chance.sample(list(rig.faults), len(rig.faults))]
    if submissions < LEAST_PER_STRIKE * len(schedule):
        raise SystemExit(f"{len(schedule)} strikes need {LEAST_PER_STRIKE * len(schedule)} submissions or more.")
    users = [f"student{number}" for number in range(max(CLIENTS, submissions // SUBMISSIONS_PER_USER))]
    numbers = [range(first, submissions, len(schedule)) for first in range(len(schedule))]
    shares, strikes = [make_errands(each, WORKERS * SLOTS, users, chance) for each in numbers], []
    clients = Clients(rig.site, rig.start(users))
    sql(database_url, KEEP_RECORD)
    with ThreadPoolExecutor(CLIENTS) as threads, contextlib.ExitStack() as leaving:
        leaving.callback(clients.given_up.set)
        sent = []
        for number, kind in enumerate(schedule):
            *share, probe = shares[number]
            since = time.time()
            sent += (batch := [threads.submit(clients.run, errand) for errand in share])
            list(itertools.islice(as_completed(batch), chance.randint(1, len(share) // 4)))
            if clients.given_up.is_set():
                break
            _within(5, lambda since=since: sql(database_url, BUSY, since)[0][0] > SLOTS * (WORKERS - 1))
            strikes.append(rig.strike(kind, since, most_away_seconds * chance.uniform(0.25, 1), chance))
            clients.run(probe)
            strikes[-1].recovered_at = time.time()
            print(f"Strike {number + 1} of {len(schedule)}: {kind}", flush=True)
        for future in sent:
            future.result()
    _within(ORPHANS_SECONDS, lambda: not rig.has_orphans())
    dead = rig.count_dead()
    rig.site.stop()
    _within(30, lambda: not rig.containers())
    return Outcome(list(itertools.chain(*shares)), list(rig.faults), strikes, dead, len(rig.containers()))


def _within(seconds: float, condition) -> None:
    """If it does not come true, the checks will tell."""
    with contextlib.suppress(AssertionError):
        eventually(condition, seconds)


def print_figures(outcome: Outcome, database: psycopg.Connection) -> None:
    errands, harms = outcome.errands, list(harms_of(outcome, database))
    verdicts = Counter(errand.verdict or "none" for errand in errands)
    waits = [errand.seconds for errand in errands]
    print(f"\n{len(errands)} submissions by {len({errand.user for errand in errands})} users:", end=" ")
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    print(f"Requests made again: {sum(len(errand.broken_at) + errand.refusals for errand in errands)}")
    print(f"From first sending to verdict: median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s")
    print(f"Containers left: {outcome.containers_left}\n")
    print("| Fault | Strikes | Hit running work | Jobs cut off | Connections broken | Longest recovery |")
    print("|---|---|---|---|---|---|")
    for kind in outcome.kinds:
        own = [harm for harm in harms if harm.strike.kind == kind]
        counts = [sum(getattr(harm, name) for harm in own) for name in ("was_felt", "jobs_cut_off", "requests_broken")]
        longest = max((harm.strike.recovered_at - harm.strike.at for harm in own), default=0)
        print(f"| {kind} | {len(own)} | {' | '.join(map(str, counts))} | {longest:.1f} s |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--submissions", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=5, help="how often each kind of fault strikes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--engine", type=Path, help="a folder in which the engine keeps its image between runs")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # the default would leave the servers running
    folder = Path(tempfile.mkdtemp(prefix="assay_drill_"))
    print(f"The logs are in {folder}, which is kept if the drill fails.", flush=True)
    with contextlib.ExitStack() as stack:
        engine = stack.enter_context(own_engine(options.engine or folder / "engine"))
        log = stack.enter_context((folder / "servers.log").open("ab"))
        postgres, redis = stack.enter_context(Postgres(log)), stack.enter_context(Redis(log))
        site = Stack(folder, postgres, redis.url, OJ_ENV_FILE=os.devnull, OJ_RATE_LIMITS="on")
        began = time.monotonic()
        stack.callback(site.stop)
        outcome = drill(Rig(site, postgres, redis, engine), options.submissions, options.rounds, options.seed)
        with psycopg.connect(site.database_url) as database:
            print_figures(outcome, database)
            breaches = list(breaches_of(outcome, database))
    print(f"\n{'FAILED' if breaches else 'Passed'} in {time.monotonic() - began:.0f} s.", *breaches[:40], sep="\n")
    if not breaches:
        shutil.rmtree(folder)
    return bool(breaches)


if __name__ == "__main__":
    sys.exit(main())
