"""A database that is away gives 503, and a fault in the code is not taken for that."""

import psycopg
import pytest
from django.db import OperationalError, connection
from django.test import Client

from judge.outages import DATABASE_AWAY, DISK_FULL, outage_behind


def from_driver(cause):
    error = OperationalError()
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("cause", "outage"),
    [
        (psycopg.OperationalError("connection refused"), DATABASE_AWAY),
        (psycopg.errors.AdminShutdown(), DATABASE_AWAY),
        (psycopg.errors.DiskFull(), DISK_FULL),
        (psycopg.errors.ProgramLimitExceeded(), ""),
    ],
)
def test_only_what_will_pass_is_an_outage(cause, outage):
    assert outage_behind(from_driver(cause)) == outage


def test_a_wrong_statement_is_no_outage(db):
    with pytest.raises(OperationalError) as caught, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nothing_at_all")
    assert outage_behind(caught.value) == ""


@pytest.mark.parametrize(("path", "accept"), [("/", "text/html"), ("/api/v1/submissions/", "application/json")])
def test_pages_and_rest_say_so_and_when_to_come_back(student, path, accept):
    def away(*_):
        raise from_driver(psycopg.OperationalError("connection refused"))

    client = Client(raise_request_exception=False)
    client.force_login(student)
    with connection.execute_wrapper(away):
        reply = client.get(path, headers={"Accept": accept})
    assert (reply.status_code, reply["Retry-After"]) == (503, "5")
    assert reply["Content-Type"].startswith(accept)
    assert b"database does not answer" in reply.content
