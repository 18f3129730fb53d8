"""Users take turns. A queue is worked through in rounds, and a user has one job in each: the job's rank is its round.

The rank is given once, as the job is queued, so that finding the next job is one look into an index.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import connection

if TYPE_CHECKING:
    from judge.queue.job import Job


def next_rank(line: Sequence[type["Job"]], priority: int, user_id: int | None) -> int:
    """After the user's own waiting jobs, and after the round that is under way.

    Were newcomers let into that round, a steady flow of them would keep it from ever ending.
    """
    # It is on every submission's way, so it is one statement and skips the ORM.
    rows = []
    for model in line:
        where = f"FROM {table_of(model)} WHERE priority = {int(priority)} AND status ="
        # The sum keeps the database from reading all that the user has ever sent, by the index of users.
        own = f"(SELECT MAX(rank) {where} 'queued' AND user_id + 0 = %s)"
        rows.append(f"SELECT (SELECT MIN(rank) {where} 'queued'), (SELECT MAX(rank) {where} 'running'), {own}")
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(rows), [user_id] * len(line))
        heads, running, last_own = (
            [rank for rank in column if rank is not None] for column in zip(*cursor.fetchall(), strict=True)
        )
    return 1 + max([min(heads, default=0), *running, *last_own])


def spread(model: type["Job"], ids: Sequence[int], priority: int) -> None:
    """Give a batch one job in each round, whoever's the jobs are, so that it takes turns with other batches."""
    ranks = enumerate(ids, next_rank([model], priority, None))
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {table_of(model)} SET rank = %s WHERE id = %s", list(ranks))


def table_of(model: type["Job"]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
