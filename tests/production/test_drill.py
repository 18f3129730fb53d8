"""The short form of the fault drill. Other tests use the engine, so its workers lose only their relay to it."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import psycopg
import pytest

from benchmarks.drill import LEAST_PER_STRIKE, drill, print_figures
from benchmarks.drill_checks import breaches_of
from benchmarks.drill_engine import Relay
from benchmarks.drill_faults import Rig
from tests.needs import require
from tests.production.stack import manage_after

# Leases and orphans would take minutes, and each worker would test every language at each start of the engine.
HURRIED = """
from datetime import timedelta
from judge import station
from judge.queue import lease, worker
from sandbox import docker_backend
lease.LEASE, station.SILENCE = timedelta(seconds=8), timedelta(seconds=3)
worker.SWEEP_SECONDS = station.RETRY_SECONDS = station.TIDY_SECONDS = 1
docker_backend.ORPHAN_SECONDS = 12
station.LANGUAGES = {name: station.LANGUAGES[name] for name in ("python", "c")}
"""
FIRST = "WHERE request_key = 'drill-0'"


@pytest.fixture(scope="module")
def drilled(new_stack, postgres, redis):
    scheme, _, engine_path = os.environ.get("DOCKER_HOST", "unix:///var/run/docker.sock").partition("://")
    require(scheme == "unix", "An engine on a Unix socket")
    site = new_stack()
    site.manage_command = manage_after(HURRIED)
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        relay = Relay(Path(folder, "docker.sock"), engine_path)
        relay.start()
        try:
            rig = Rig(site, postgres, redis, relay)
            return site, drill(rig, LEAST_PER_STRIKE * len(rig.faults), rounds=1, seed=1, most_away_seconds=1)
        finally:
            site.stop()
            relay.stop()


@pytest.fixture
def outcome(drilled):
    return drilled[1]


@pytest.fixture
def database(drilled):
    with psycopg.connect(drilled[0].database_url) as connection, connection.transaction(force_rollback=True):
        yield connection


def test_every_submission_gets_one_right_verdict_while_each_part_fails(outcome, database):
    print_figures(outcome, database)
    assert list(breaches_of(outcome, database)) == []


@pytest.mark.parametrize(
    ("damage", "breach"),
    [
        (f"DELETE FROM judge_submission {FIRST}", "drill-0 has 0 submissions"),
        (
            "DROP INDEX submission_once; "
            "UPDATE judge_submission SET request_key = 'drill-0' WHERE request_key = 'drill-1'",
            "drill-0 has 2 submissions",
        ),
        (f"UPDATE judge_submission SET request_key = NULL {FIRST}", "a key that nobody sent"),
        (f"UPDATE judge_submission SET id = -id {FIRST}", "was acknowledged as"),
        (f"UPDATE judge_submission SET source = 'pass' {FIRST}", "another user or source"),
        (f"UPDATE judge_submission SET verdict = verdict {FIRST}", "was given 2 verdicts"),
        (f"UPDATE judge_submission SET status = 'queued', verdict = '' {FIRST}", "drill-0 is queued"),
        (f"UPDATE judge_submission SET verdict = 'SE' {FIRST}", "'SE', but its sender saw"),
        (f"UPDATE judge_submission SET verdict = 'SE' {FIRST}", "'SE', where"),
        ("DELETE FROM drill_record WHERE status = 'queued'", "'worker killed' never hit"),
    ],
)
def test_the_checks_find_damage_in_the_database(outcome, database, damage, breach):
    database.execute(damage)
    assert breach in "\n".join(breaches_of(outcome, database))


def test_the_checks_find_idle_faults_dead_processes_and_containers(outcome, database):
    late = [replace(strike, at=strike.at + 3600) for strike in outcome.strikes]
    breaches = list(breaches_of(replace(outcome, strikes=late, dead_processes=1, containers_left=2), database))
    assert sum("never hit" in breach for breach in breaches) == len(outcome.kinds)
    assert breaches[-2:] == ["1 processes of the site ended by themselves.", "2 containers are left."]


@pytest.mark.parametrize(
    ("change", "breach"), [({"seconds": 301}, "waited 301 s"), ({"broken_at": [0]}, "while the web process was up")]
)
def test_the_checks_find_what_only_a_client_sees(outcome, database, change, breach):
    first, *others = outcome.errands
    (found,) = breaches_of(replace(outcome, errands=[replace(first, **change), *others]), database)
    assert breach in found
