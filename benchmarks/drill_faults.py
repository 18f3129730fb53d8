"""The site under drill, and the ways in which it is hurt."""

import contextlib
import random
import signal
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from benchmarks.drill_engine import OwnEngine, Relay
from sandbox.docker_backend import OWNER_LABEL
from tests.production.servers import Postgres, Redis, sql
from tests.production.stack import Stack, ended

WORKERS, SLOTS = 2, 2
LATEST_WORKERS = f"SELECT name FROM judge_judge ORDER BY seen_at DESC LIMIT {WORKERS}"
ISSUE_TOKENS = """
from django.core.management import call_command
for name in {names}:
    call_command("issue_token", name, role="student")
"""


@dataclass
class Strike:
    """Times are by the wall clock, which the database shares."""

    kind: str
    since: float  # jobs that were claimed earlier belong to an earlier strike
    at: float
    down_at: float = 0  # a part that is asked to stop takes a while
    recovered_at: float = 0
    lost_by_redis: int = 0  # listeners and keys


class Rig:
    def __init__(self, site: Stack, postgres: Postgres, redis: Redis, engine: OwnEngine | Relay) -> None:
        self.site, self.postgres, self.redis, self.engine = site, postgres, redis, engine
        # Each takes its part away, and brings it back when its block ends.
        self.faults: dict[str, Callable[[random.Random], contextlib.AbstractContextManager[int]]] = {
            "worker killed": self._worker_killed,
            "web killed": self._web_killed,
            "Redis restarted": self._redis_restarted,
            "Redis emptied": lambda _: contextlib.nullcontext(redis.empty()),
            "database restarted": partial(_stopped, postgres, signal.SIGINT),
            "database crashed": partial(_stopped, postgres, signal.SIGQUIT),  # its "immediate" stop
            "engine killed": partial(_stopped, engine, signal.SIGKILL),
        }
        if isinstance(engine, OwnEngine):
            self.faults["engine restarted"] = partial(_stopped, engine, signal.SIGTERM)

    def start(self, users: list[str]) -> dict[str, str]:
        """Return each user's token."""
        self.site.env |= {"DOCKER_HOST": self.engine.url, "OJ_JUDGE_SLOTS": str(SLOTS)}
        self.web = self.site.serve()
        self.workers = self.site.start_workers(*["judge"] * WORKERS)
        said = self.site.manage("shell", "--no-imports", "--command", ISSUE_TOKENS.format(names=users)).stdout
        return {user: line.split()[-1] for user, line in zip(users, said.splitlines(), strict=True)}

    def count_dead(self) -> int:
        return sum(map(ended, [self.web, *self.workers]))

    def containers(self) -> list[dict]:
        return self.engine.containers() if isinstance(self.engine, OwnEngine) else self.site.containers()

    def has_orphans(self) -> bool:
        living = {name for (name,) in sql(self.site.database_url, LATEST_WORKERS)}
        return any(container["Labels"][OWNER_LABEL] not in living for container in self.containers())

    @contextlib.contextmanager
    def _worker_killed(self, chance: random.Random) -> Iterator[int]:
        self.site.note_owners()
        _kill(self.workers.pop(chance.randrange(WORKERS)))
        yield 0
        self.workers += self.site.start_workers("judge")

    @contextlib.contextmanager
    def _web_killed(self, _: random.Random) -> Iterator[int]:
        _kill(self.web)
        yield 0
        self.web = self.site.serve()

    @contextlib.contextmanager
    def _redis_restarted(self, chance: random.Random) -> Iterator[int]:
        listeners = self.redis.subscriptions()
        with _stopped(self.redis, signal.SIGKILL, chance):
            yield listeners

    def strike(self, kind: str, since: float, away_seconds: float, chance: random.Random) -> Strike:
        strike = Strike(kind, since, time.time())
        with self.faults[kind](chance) as strike.lost_by_redis:
            strike.down_at = time.time()
            time.sleep(away_seconds)
        return strike


def _kill(process) -> None:
    if ended(process):
        raise RuntimeError("A process of the site has ended by itself.")
    process.kill()
    process.wait()


@contextlib.contextmanager
def _stopped(server: Postgres | Redis | OwnEngine | Relay, by: signal.Signals, _: random.Random) -> Iterator[int]:
    server.stop(by)
    try:
        yield 0
    finally:
        server.start()
