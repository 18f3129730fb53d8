"""What the drill proves, from the database's own record of every change to a submission's status or verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import psycopg

from benchmarks.drill_clients import PATIENCE_SECONDS, Errand
from benchmarks.drill_faults import Strike

# The record is written in the transaction of the change, so it misses nothing, and holds nothing that was undone.
KEEP_RECORD = """
CREATE TABLE drill_record (submission bigint, attempt int, status text, verdict text, at float8);
CREATE INDEX ON drill_record (submission);
CREATE FUNCTION drill_note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO drill_record
    VALUES (NEW.id, NEW.attempt, NEW.status, NEW.verdict, date_part('epoch', clock_timestamp()));
    RETURN NULL;
END $$;
CREATE TRIGGER drill_note AFTER UPDATE OF status, verdict ON judge_submission
    FOR EACH ROW EXECUTE FUNCTION drill_note();
"""
SUBMISSIONS = """
SELECT request_key, submission.id, username, source, status, verdict,
    ARRAY(SELECT verdict FROM drill_record WHERE submission = submission.id AND (verdict <> '' OR status = 'done'))
FROM judge_submission submission JOIN accounts_user ON accounts_user.id = user_id
"""
ATTEMPTS = """
SELECT MIN(at), MAX(at), bool_or(status = 'queued') FROM drill_record GROUP BY submission, attempt
"""


@dataclass(frozen=True)
class Outcome:
    errands: list[Errand]
    kinds: list[str]
    strikes: list[Strike]
    dead_processes: int
    containers_left: int


@dataclass(frozen=True)
class Harm:
    strike: Strike
    running: int  # jobs, as it struck
    jobs_cut_off: int
    requests_broken: int

    @property
    def was_felt(self) -> bool:
        part = self.strike.kind.split()[0]
        felt = {"web": self.requests_broken, "Redis": self.strike.lost_by_redis}.get(part, self.jobs_cut_off)
        return bool(self.running and felt)


def harms_of(outcome: Outcome, database: psycopg.Connection) -> Iterator[Harm]:
    attempts = database.execute(ATTEMPTS).fetchall()
    broken = [at for errand in outcome.errands for at in errand.broken_at]
    for strike in outcome.strikes:
        own = [attempt for attempt in attempts if strike.since <= attempt[0] <= strike.recovered_at]
        yield Harm(
            strike,
            running=sum(began <= strike.at <= ended for began, ended, _ in own),
            jobs_cut_off=sum(
                put_back and began <= strike.down_at and ended >= strike.at for began, ended, put_back in own
            ),
            requests_broken=sum(strike.at <= at <= strike.recovered_at for at in broken),
        )


def breaches_of(outcome: Outcome, database: psycopg.Connection) -> Iterator[str]:
    rows = defaultdict(list)
    for key, *row in database.execute(SUBMISSIONS):
        rows[key].append(row)
    for errand in outcome.errands:
        yield from (f"{errand.key} {breach}" for breach in _breaches_for(errand, rows.pop(errand.key, [])))
    # A reply that follows a job has sent its status long before, so a fault in it shows only as a cut.
    webless = [(it.at, it.recovered_at) for it in outcome.strikes if it.kind == "web killed"]
    for errand in outcome.errands:
        if not all(any(start <= at <= end for start, end in webless) for at in errand.broken_at):
            yield f"{errand.key} lost its connection while the web process was up."
    if rows:
        yield f"{sum(map(len, rows.values()))} submissions have a key that nobody sent."
    felt = Counter(harm.strike.kind for harm in harms_of(outcome, database) if harm.was_felt)
    yield from (f"The fault '{kind}' never hit running work." for kind in outcome.kinds if not felt[kind])
    if outcome.dead_processes:
        yield f"{outcome.dead_processes} processes of the site ended by themselves."
    if outcome.containers_left:
        yield f"{outcome.containers_left} containers are left."


def _breaches_for(errand: Errand, rows: list[list]) -> Iterator[str]:
    yield from (f"got {complaint}." for complaint in set(errand.complaints))
    if errand.seconds > PATIENCE_SECONDS:
        yield f"waited {errand.seconds:.0f} s."
    if len(rows) != 1:
        yield f"has {len(rows)} submissions."
        return
    ((pk, user, source, status, verdict, written),) = rows
    if errand.ids != {pk}:
        yield f"is submission {pk}, but was acknowledged as {sorted(errand.ids)}."
    if (user, source.strip()) != (errand.user, errand.source.strip()):
        yield "has another user or source than was sent."
    if status != "done" or written != [verdict]:
        yield f"is {status}, and was given {len(written)} verdicts."
    if verdict != errand.verdict:
        yield f"has the verdict '{verdict}', but its sender saw '{errand.verdict}'."
    if verdict != errand.right_verdict:
        yield f"has the verdict '{verdict}', where {errand.right_verdict} is right."
