"""The official client and plain HTTP, against a real site with the default rate limits.

Every call names the client: without one, the library turns to hosted services.
"""

import base64

import httpx
import judge0
import pytest

from judge.engine.languages import LANGUAGES
from ojsite.judge0.languages import IDS

SUM = "print(sum(map(int, input().split())))"
RAISE = "#include <signal.h>\nint main() { raise(%s); }"
DEFAULTS_OF_JUDGE0 = {"cpu_time_limit": 5, "cpu_extra_time": 1, "wall_time_limit": 10, "memory_limit": 128_000}
DEFAULTS_OF_JUDGE0 |= {"stack_limit": 64_000, "max_processes_and_or_threads": 60, "max_file_size": 1024}
DEFAULTS_OF_JUDGE0 |= {"number_of_runs": 1, "enable_network": False, "redirect_stderr_to_stdout": False}


@pytest.fixture(scope="module")
def client(start_site, listener):
    site = start_site(OJ_RATE_LIMITS="on", OJ_JUDGE0_CALLBACK_HOSTS=listener.place)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        return judge0.Client(f"{site.url}/judge0", {"X-Auth-Token": site.token()})


@pytest.fixture(scope="module")
def http(client):
    with httpx.Client(base_url=client.endpoint, headers=client.headers, trust_env=False, timeout=120) as plain:
        yield plain


def run(http, source, language_id=71, encoded=False, **options):
    query = {"wait": "true", "fields": "*", "base64_encoded": encoded}
    reply = http.post("/submissions", params=query, json={"source_code": source, "language_id": language_id, **options})
    assert reply.status_code == 201, reply.text
    return reply.json()


def test_the_official_client_runs_one_program(client):
    done = judge0.run(client=client, source_code=SUM, language=judge0.PYTHON, stdin="1 2")
    assert (done.status, done.stdout, done.exit_code) == (judge0.Status.ACCEPTED, "3\n", 0)
    assert done.created_at <= done.finished_at
    assert done.time > 0
    assert done.memory > 1000


def test_the_official_client_runs_more_test_cases_than_a_batch_or_the_usual_ration_holds(client):
    cases = [(f"{n} 1", f"{n + 1}") for n in range(31)] + [("1 1", "3")]
    done = judge0.run(client=client, source_code=SUM, language=judge0.PYTHON, test_cases=cases)
    assert [it.status for it in done] == [judge0.Status.ACCEPTED] * 31 + [judge0.Status.WRONG_ANSWER]


def test_the_official_client_gets_each_status_in_one_batch(client):
    python, c = {"language": judge0.PYTHON}, {"language": judge0.C}
    programs = [
        (5, "while True: pass", python | {"cpu_time_limit": 0.1}),
        (5, "import time; time.sleep(9)", python | {"wall_time_limit": 1}),
        (6, "def", python),
        (6, "import os; os.system('rm -rf /')", python),
        (7, RAISE % "SIGSEGV", c),
        (8, "print('好' * 2000)", python | {"max_file_size": 1}),
        (10, RAISE % "SIGABRT", c),
        (11, "raise SystemExit(3)", python),
        (11, "x = b'x' * 100_000_000", python | {"memory_limit": 50_000}),
    ]
    sent = [judge0.Submission(source_code=source, **options) for _, source, options in programs]
    done = judge0.run(client=client, submissions=sent)
    assert [it.status for it in done] == [status for status, *_ in programs]
    assert "SyntaxError" in done[2].compile_output
    assert done[3].compile_output.startswith("Line 1")
    assert done[5].stdout == "好" * 341
    assert [(it.exit_code, it.exit_signal) for it in done[6:]] == [(0, 6), (3, None), (137, None)]
    messages = [base64.b64decode(it.message) for it in done[:2]]
    assert messages == [b"Time limit exceeded", b"Time limit exceeded (wall clock)"]


def test_bytes_that_are_not_text_go_in_and_come_out_unchanged(http):
    echo = b"import sys\ndata = sys.stdin.buffer.read()\nsys.stdout.buffer.write(data)\nsys.stderr.buffer.write(data)"
    source, data = (base64.b64encode(it).decode() for it in (echo, b"\xef\xbb\xbf\xff\0a\r\nb"))
    done = run(http, source, encoded=True, stdin=data, expected_output=data)
    assert (done["status_id"], done["stdin"], done["stdout"], done["stderr"]) == (3, data, data, data)
    assert http.get(f"/submissions/{done['token']}").status_code == 400
    assert run(http, "import sys; sys.stdout.buffer.write(b'\\xff')").keys() == {"error", "token"}


@pytest.mark.parametrize("language_id", [71, 28])
def test_arguments_reach_the_program_as_words_and_no_shell_reads_them(http, language_id):
    source = "import sys; print(1, flush=True); print(sys.argv[1:], file=sys.stderr); print(2)"
    words, printed = "a 'b c' $HOME;", "['a', 'b c', '$HOME;']\n"
    assert run(http, source, language_id, command_line_arguments=words)["stderr"] == printed
    merged = run(http, source, language_id, command_line_arguments=words, redirect_stderr_to_stdout=True)
    assert (merged["stdout"], merged["stderr"]) == (f"1\n{printed}2\n", None)


def test_compiler_options_and_the_limits_on_stack_and_files_are_applied(http):
    source = """#include <stdio.h>
        #include <sys/resource.h>
        int main() {
            struct rlimit stack, file; getrlimit(RLIMIT_STACK, &stack); getrlimit(RLIMIT_FSIZE, &file);
            printf("%ld %lu %lu", __STDC_VERSION__, stack.rlim_cur / 1024, file.rlim_cur / 1024);
        }"""
    done = run(http, source, 50, compiler_options="-std=gnu99 -Wall", stack_limit=64000, max_file_size=1024)
    assert done["stdout"] == "199901 64000 1024"


@pytest.mark.parametrize("language", IDS)
def test_each_language_runs_with_judge0s_own_defaults(http, language):
    done = run(http, LANGUAGES[language].self_test, IDS[language][0], stdin="0 0", **DEFAULTS_OF_JUDGE0)
    assert (done["status_id"], done["stdout"].strip(), done["max_processes_and_or_threads"]) == (3, "0", 60), done


def test_a_program_with_more_threads_than_it_asked_for_is_stopped(http):
    source = "import threading, time\nfor _ in range(3): threading.Thread(target=time.sleep, args=[%s]).start()"
    assert run(http, source % 0.1, max_processes_and_or_threads=4)["status_id"] == 3
    over = run(http, source % 5, max_processes_and_or_threads=3)
    assert (over["status_id"], over["message"]) == (12, "The program had more than 3 processes and threads.")


def test_a_callback_brings_the_result_in_base64(http, listener):
    sent = {"source_code": "print(3)", "language_id": "71", "callback_url": f"http://{listener.place}/200"}
    token = http.post("/submissions/", data=sent).json()["token"]
    _, body = listener.heard.get(timeout=60)
    assert (body["token"], body["stdout"], body["status"]["id"]) == (token, "Mwo=", 3)
