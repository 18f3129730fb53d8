"""What it takes to read very many submissions quickly on both databases."""

from typing import Any

from django.db.models import Aggregate, Func, Subquery, TextField


class Moment(Func):
    """A time in UTC as ISO text. Parsing that takes a tenth as long as the ORM's own conversion."""

    template = "CAST(%(expressions)s AS text)"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="(%(expressions)s || 'Z')")  # it stores UTC, with no zone


class Joined(Aggregate):
    """Whole numbers as one text, with commas between them, which spares making a row of each."""

    template = "group_concat(%(expressions)s)"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="string_agg((%(expressions)s)::text, ',')")


class Few(Subquery):
    """Ids to be looked up one by one. PostgreSQL would rather match every submission against them."""

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="(SELECT unnest(ARRAY(%(subquery)s)))")


def without_jit(connection: Any, **_: Any) -> None:
    """PostgreSQL compiles a query that it thinks costly, which takes longer than any of ours does to run."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")
