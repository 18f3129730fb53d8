import io

import pytest
from django.core.management import CommandError, call_command

from tests.operations.neighbours import MailServer, make_certificate


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("certificate"))


@pytest.fixture(scope="module")
def mail_server(certificate):
    with MailServer(certificate) as server:
        yield server
        server.shutdown()


@pytest.fixture
def doctor():
    """Gives what it printed, having checked that it fails if, and only if, a line says so."""

    def run(*checks):
        said, failed = io.StringIO(), False
        try:
            call_command("doctor", *checks, stdout=said, skip_checks=True)
        except CommandError:
            failed = True
        assert failed == ("FAIL  " in said.getvalue())
        return said.getvalue()

    return run
