import io
import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import resolve
from django.utils import timezone

from judge.handling import handling
from judge.log_subject import carrying_subject
from judge.models import Submission
from ojsite.logs import JsonFormatter, PlainFormatter

log = logging.getLogger("judge.handling")


@pytest.fixture
def written():
    """The lines so far, in the plain format and as JSON."""
    plain, as_json = handlers = [logging.StreamHandler(io.StringIO()) for _ in range(2)]
    plain.setFormatter(PlainFormatter())
    as_json.setFormatter(JsonFormatter())
    log.handlers += handlers
    yield lambda: (plain.stream.getvalue().splitlines(), list(map(json.loads, as_json.stream.getvalue().splitlines())))
    log.handlers.clear()


def job(**fields):
    return Submission(pk=42, created_at=timezone.now(), **fields)


def test_lines_name_their_job_in_other_threads_too_and_not_afterwards(written):
    with handling(job(status="done", verdict="SE"), "tests"), ThreadPoolExecutor(1) as threads:
        threads.submit(carrying_subject(lambda: log.warning("Inside."))).result()
    log.warning("Afterwards.")
    plain, records = written()
    assert plain[0].endswith(" WARNING judge.handling [judge.submission:42]: Inside.")
    assert [it.get("job") for it in records] == ["judge.submission:42", "judge.submission:42", None]
    assert records[1]["verdict"] == "SE"


def test_no_text_can_forge_a_line(written):
    log.warning("%s", "one\n2027-01-01 00:00:00,000 ERROR root: two\r\x1b[2J")
    plain, records = written()
    assert plain[1].endswith(r"judge.handling | 2027-01-01 00:00:00,000 ERROR root: two\r\x1b[2J")
    assert (len(plain), len(records)) == (2, 1)


def test_secrets_tokens_and_programs_stay_out(written, settings, rf):
    settings.OJ_REDIS_URL, program = "redis://:" + "pass%40word1@localhost", "answer = " + "solve(it)"
    request = rf.get("/setup/first-teachers-token/")
    request.resolver_match = resolve(request.path)
    log.error("%s %s %s", settings.SECRET_KEY, "pass@word1", request.path, extra={"request": request})
    with handling(job(source=f"if it:\n    {program}"), "tests"):
        log.error("Failed.", exc_info=ValueError(f"cannot read {program}"))
    plain, records = written()
    assert records[0]["message"] == "[hidden] [hidden] /setup/[hidden]/"
    assert records[1]["traceback"] == "ValueError: cannot read [hidden]"
    assert program not in "".join(plain)
