import base64
import errno
import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.test import APIClient

from accounts.tokens import issue_token
from judge import actions, exact_runs
from judge.engine.exact import same_output
from judge.engine.languages import LANGUAGES
from judge.models import Judge, Run
from ojsite.judge0 import door as door_module
from ojsite.judge0 import information, languages, options, statuses, values
from ojsite.judge0.reading import Invalid, read_order
from ojsite.own_data.exporting import archive

PROGRAM = {"source_code": "print(3)", "language_id": 71}
URL, BATCH = "/judge0/submissions", "/judge0/submissions/batch"


def test_either_header_admits_a_token_and_a_session_admits_nobody(student):
    token, client = issue_token(student), APIClient()
    client.force_login(student)
    sent = [{}, {"X-Auth-Token": "é"}, {"X-Auth-Token": token}, {"Authorization": f"Bearer {token}"}]
    replies = [client.post("/judge0/authenticate", headers=it) for it in sent]
    assert [(it.status_code, it.content) for it in replies] == [(401, b""), (401, b""), (200, b""), (200, b"")]


def test_all_that_we_cannot_do_is_refused_by_name_and_nothing_is_saved(door):
    wrong = {
        "source_code": " ",
        "language_id": 70,
        "additional_files": "UEs=",
        "enable_network": True,
        "enable_per_process_and_thread_time_limit": True,
        "enable_per_process_and_thread_memory_limit": "true",
        "number_of_runs": 2,
        "max_processes_and_or_threads": 129,
        "compiler_options": "-Dx=system",
        "command_line_arguments": "'",
        "callback_url": "http://app.invalid/",
        "cpu_time_limit": 16,
        "memory_limit": "much",
        "time_limit": 1,
    }
    reply = door.post(URL, wrong)
    assert (reply.status_code, reply.json().keys()) == (422, wrong.keys())
    assert reply.json()["language_id"] == ["language with id 70 doesn't exist"]
    assert "compiler_options" in door.post(URL, PROGRAM | {"compiler_options": "-O2"}).json()
    assert not Run.objects.exists()


def test_the_defaults_of_config_info_may_be_sent_and_are_those_that_hold(door):
    config = door.get("/judge0/config_info").json()
    defaults = {name: config[name] for name in (*options.LIMITS, *options.FIXED)}
    unset = {"stdin": None, "callback_url": "", "additional_files": ""}
    for sent in (defaults, unset):
        shown = door.get(f"{URL}/{door.post(URL, PROGRAM | sent).json()['token']}?fields=*").json()
        assert {name: float(shown[name]) for name in defaults} == defaults


@pytest.mark.parametrize("encoding", ["json", "multipart"])
def test_input_is_kept_exactly_as_sent(door, encoding):
    token = door.post(URL, PROGRAM | {"stdin": "\ufeffa\r\n\0b"}, format=encoding).json()["token"]
    assert door.get(f"{URL}/{token}?fields=stdin,status_id").json() == {"stdin": "\ufeffa\r\n\0b", "status_id": 1}


def test_a_batch_answers_for_each_item_in_its_place(door, teacher):
    reply = door.post(BATCH, {"submissions": [{"language_id": 71}, PROGRAM, 5]})
    blank, made, other = reply.json()
    assert (reply.status_code, blank, list(other)) == (201, {"source_code": ["can't be blank"]}, ["submission"])
    address = f"{BATCH}?fields=token&tokens=nothing,{made['token']}"
    assert door.get(address).json() == {"submissions": [None, made]}
    assert door.get(address, headers={"X-Auth-Token": issue_token(teacher)}).json() == {"submissions": [None, None]}
    assert door.post(BATCH, {"submissions": [{}]}).status_code == 422


def test_a_bad_request_gets_a_sentence(door):
    replies = [
        door.post(BATCH, {"submissions": [PROGRAM] * 21}),
        door.post(BATCH, {"submissions": []}),
        door.post(f"{BATCH}?wait=true", {"submissions": [PROGRAM]}),
        door.post(BATCH, {"submissions": [PROGRAM], "cpu_time_limit": 1}),
        door.post(f"{URL}?wait=perhaps", PROGRAM),
        door.post(URL, [PROGRAM]),
        door.post(URL, "{", content_type="application/json"),
        door.post(BATCH, '{"\\ud800": 1}', content_type="application/json"),
        door.get(BATCH),
        door.get(f"{URL}?page=0"),
        door.post(f"{URL}?fields=a,token,b", PROGRAM),
    ]
    assert [(it.status_code, list(it.json())) for it in replies] == [(400, ["error"])] * len(replies)
    assert replies[-1].json() == {"error": "invalid fields: [a, b]"}
    assert not Run.objects.exists()


def test_own_submissions_are_listed_newest_first_and_deleted_once_done(door, student):
    made = door.post(BATCH, {"submissions": [PROGRAM] * 3}).json()
    actions.run(student, "python", "print(1)")
    meta = {"current_page": 1, "next_page": 2, "prev_page": None, "total_pages": 2, "total_count": 3}
    assert door.get(f"{URL}?per_page=2&fields=token").json() == {"submissions": made[:0:-1], "meta": meta}
    address = f"{URL}/{made[0]['token']}?fields=stdout"
    assert door.delete(address).json() == {"error": "submission cannot be deleted because its status is 1 (In Queue)"}
    Run.objects.update(status="done", verdict="AC", stdout="3\n")
    assert door.delete(address).json() == {"stdout": "Mwo="}
    assert door.get(address).status_code == 404


def test_a_batch_beyond_a_ration_is_refused_whole_and_leaves_the_usual_ration_alone(
    door, student, settings, monkeypatch
):
    settings.OJ_RATE_LIMITS = True
    monkeypatch.setattr(exact_runs, "UNFINISHED", 25)
    monkeypatch.setattr(exact_runs, "PER_MINUTE", 45)

    def send():
        return door.post(BATCH, {"submissions": [PROGRAM] * 20})

    assert send().status_code == 201
    assert ((full := send()).status_code, full.json()) == (503, {"error": "queue is full"})
    actions.run(student, "python", "print(1)")
    Run.objects.update(status="done")
    assert [send().status_code for _ in range(2)] == [201, 429]
    Run.objects.update(status="done", created_at=timezone.now() - timedelta(minutes=2), size_bytes=30 << 20)
    assert "MiB an hour" in send().json()["error"]
    assert Run.objects.count() == 41


def test_the_request_rate_holds_the_official_clients_polling_of_a_full_queue(door, settings, monkeypatch):
    assert exact_runs.UNFINISHED / 20 * 600 <= door_module.REQUESTS_PER_MINUTE
    settings.OJ_RATE_LIMITS = True
    monkeypatch.setattr(door_module.Throttle, "rate", "1/min")
    monkeypatch.setattr(door_module.Throttle, "scope", "one-a-minute")
    first, second = door.get("/judge0/about"), door.get("/judge0/about")
    assert (first.status_code, second.status_code, "Retry-After" in second) == (200, 429, True)


def test_the_site_tells_of_itself_and_of_its_own_languages(door):
    door.post(URL, PROGRAM)
    assert {door.get(f"/judge0/{name}").status_code for name in information.REPLIES} == {200}
    assert {door.get(f"/judge0/languages/{number}").status_code for number in languages.OURS} == {200}
    assert languages.IDS.keys() == LANGUAGES.keys()
    counted = door.get("/judge0/statistics").json()
    assert counted["submissions"]["today"] == 1
    assert counted["statuses"] == [{"status": {"id": 1, "name": "In Queue"}, "count": 1}]
    Judge.objects.update(languages=["java"])
    assert door.get("/judge0/languages").json() == [{"id": 62, "name": "Java"}, {"id": 91, "name": "Java"}]
    assert door.post(URL, PROGRAM).status_code == 422


def test_replies_and_runs_are_in_english_whatever_the_user_prefers(door, student):
    student.locale = "zh-hans"
    student.save()
    bearer = APIClient(headers={"Authorization": f"Bearer {issue_token(student)}"})
    for client in (door, bearer):
        reply = client.put(URL, headers={"Accept-Language": "zh-CN"})
        assert (reply.json(), reply["Content-Language"]) == ({"error": 'Method "PUT" not allowed.'}, "en")
        client.post(URL, PROGRAM, headers={"Accept-Language": "zh-CN"})
    assert list(Run.objects.values_list("locale", flat=True)) == ["en", "en"]


def test_an_outage_is_refused_in_the_shape_of_judge0(door, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(exact_runs, "place", fail)
    reply = door.post(URL, PROGRAM)
    assert (reply.status_code, list(reply.json()), "Retry-After" in reply) == (503, ["error"], True)


def test_a_users_export_holds_a_runs_options_and_exact_bytes(door, student, rf):
    sent = {"source_code": "cGFzcw==", "stdin": "/wA=", "expected_output": "Mw==", "command_line_arguments": "a b"}
    sent |= {"language_id": 71, "memory_limit": 50_000}
    door.post(f"{URL}?base64_encoded=true", sent)
    (request := rf.get("/")).user = student
    with zipfile.ZipFile(io.BytesIO(b"".join(archive(request, student)))) as export:
        (run,) = json.loads(export.read("runs.json"))
    assert sent.items() <= run["judge0"].items()


def test_each_signal_has_its_status():
    assert [statuses.status_id("done", "RE", code) for code in (-11, -25, -8, -6, 1, -9)] == [7, 8, 9, 10, 11, 12]


@given(st.binary())
def test_base64_is_read_with_line_breaks_and_without_padding(data):
    for text in (base64.encodebytes(data).decode(), base64.b64encode(data).decode().rstrip("=")):
        assert values.data(text, encoded=True) == data


@given(st.lists(st.sampled_from([b"", b"a", b" a", b"a b", b"\xff"])), st.sampled_from([b"\n", b"\r\n", b" \t\n"]))
def test_only_blanks_at_the_ends_of_lines_and_of_the_output_do_not_count(lines, ending):
    assert same_output(b"\n".join(lines), ending.join([*lines, b"", b""]))
    assert not same_output(b"\n".join([*lines, b"z"]), b"\n".join([*lines, b" z"]))
    assert not same_output(b"\n".join([*lines, b"z"]), b"\n".join([*lines, b"", b"z"]))


NAMES = st.sampled_from([*PROGRAM, "stdin", "expected_output", "callback_url", *options.TERMS, *options.FIXED])
ANYTHING = st.one_of(st.integers(), st.floats(), st.booleans(), st.text(st.characters()), st.lists(st.none()))


@given(NAMES, ANYTHING, st.booleans())
def test_any_value_is_read_or_refused_under_its_own_name(name, value, encoded):
    try:
        read_order({"source_code": "cGFzcw==", "language_id": 50, name: value}, [50], encoded=encoded)
        refused = [name]
    except Invalid as invalid:
        refused = list(invalid.errors)
    assert refused == [name]
