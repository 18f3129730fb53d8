"""A real site, as a script meets it."""

import subprocess
import urllib.error
import urllib.request

import pytest

from problems.starters import starter_names
from tests.site import MANAGE, OPENER, eventually, free_port

SUM = {"problem": "a-plus-b", "language": "python", "source": "print(sum(map(int, input().split())))"}
SLOW_SUM = SUM | {"source": f"import time\ntime.sleep(0.15)\n{SUM['source']}"}


@pytest.fixture(scope="module")
def site(start_site):
    return start_site()


@pytest.fixture(scope="module")
def token(site):
    return site.token()


def test_a_new_site_has_its_starter_problems_and_prints_its_address(site, token):
    assert site.status("/healthz") == 200
    assert site.call(token, "problems/")["count"] == len(starter_names())
    assert f"{site.url}/setup/" in site.log


def test_waiting_gives_the_verdict(site, token):
    result = site.call(token, "submissions/?wait=true", SUM)
    assert (result["status"], result["verdict"], result["score"]) == ("done", "AC", 100)
    assert len(result["tests"]) == result["test_count"] > 5
    assert site.call(token, f"submissions/{result['id']}/") == result


def test_a_run_gives_its_output(site, token):
    result = site.call(token, "runs/?wait=true", {"language": "python", "source": "print(input())", "stdin": "é"})
    assert (result["verdict"], result["stdout"], result["stderr"]) == ("AC", "é\n", "")


def test_events_show_tests_as_they_finish(site, token):
    *states, end = site.events(token, f"submissions/{site.call(token, 'submissions/', SLOW_SUM)['id']}/events/")
    counts = [len(state["tests"]) for _, state in states]
    assert counts == sorted(counts)
    assert len(set(counts)) > 3
    assert (states[-1][1]["verdict"], end[0]) == ("AC", "end")


def test_an_oversized_request_is_refused_by_name(site, token):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        site.call(token, "submissions/", SUM | {"source": "#" * (16 << 20)})
    assert (refusal.value.code, b"16 MiB" in refusal.value.read()) == (413, True)


def test_only_a_teacher_may_send_the_admin_a_large_body(site):
    def status(cookie):
        request = urllib.request.Request(f"{site.url}/admin/problems/", bytes((16 << 20) + 1), {"Cookie": cookie})
        with pytest.raises(urllib.error.HTTPError) as refusal:
            OPENER.open(request)
        return refusal.value.code

    site.token("author", "teacher")
    sign_in = "from django.test import Client; c = Client(); c.force_login(User.objects.get(username='author'))"
    session = site.manage("shell", "-c", f"{sign_in}; print(c.session.session_key)").stdout.split()[-1]
    assert (status("sessionid=none"), status(f"sessionid={session}")) == (413, 403)  # 403: read, but no CSRF token


def test_a_port_in_use_is_named(site):
    second = subprocess.run([*MANAGE, "serve"], env=site.env, capture_output=True, text=True, timeout=60)
    assert second.returncode
    assert "Set OJ_HOST or OJ_PORT" in second.stderr


def test_doctor_checks_each_language_and_names_a_model_that_is_down(site):
    env = site.env | {"OJ_LLM_BASE_URL": f"http://127.0.0.1:{free_port()}/v1", "OJ_LLM_MODEL": "absent"}
    doctor = subprocess.run([*MANAGE, "doctor"], env=env, capture_output=True, text=True)
    assert "Python 3: passed its test" in doctor.stdout
    assert "FAIL  Model absent:" in doctor.stdout
    assert "1 of the checks failed" in doctor.stderr


def test_a_submission_in_progress_survives_a_restart_with_a_stream_open(site, token):
    path = f"submissions/{site.call(token, 'submissions/', SLOW_SUM)['id']}/"
    eventually(lambda: site.call(token, path)["tests"])
    with site.open(token, f"{path}events/"):
        site.stop()
    site.serve()
    assert site.call(token, f"{path}?wait=true")["verdict"] == "AC"
    assert "Traceback" not in site.log


def test_a_form_in_another_charset_is_a_bad_request(site):
    headers = {"Content-Type": "application/x-www-form-urlencoded; charset=ISO-8859-1"}
    headers["Cookie"] = f"csrftoken={'a' * 32}"
    with pytest.raises(urllib.error.HTTPError) as refusal:
        OPENER.open(urllib.request.Request(f"{site.url}/accounts/login/", b"login=x", headers))
    assert refusal.value.code == 400
