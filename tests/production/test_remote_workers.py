"""A site, a judge worker and an AI worker, each with a data folder of its own. Every test leaves them whole."""

import hashlib
import io
import json
import os
import subprocess
import zipfile

import httpx2
import pytest

from tests.authoring.test_drafting import ASKS
from tests.model_server import ModelServer, program, says
from tests.production.servers import sql
from tests.production.stack import SUM
from tests.site import MANAGE, eventually

SECRET = os.urandom(16).hex()
CHECKER = """import sys
sys.exit(42 if abs(int(sys.stdin.read()) - int(open(sys.argv[2]).read())) <= 1 else 43)
"""
# The same code, with less time between its looks at the site and the database.
IMPATIENT = """
import django
django.setup()
from judge.queue import worker
from judge.remote import fitness
worker.SWEEP_SECONDS = fitness.CHECK_SECONDS = fitness.PAUSE_SECONDS = 0.2
from ojsite.cli import main
main()
"""


@pytest.fixture(scope="module")
def model():
    with ModelServer(json.dumps({"summary": "It ignores the input.", "issues": []})) as server:
        yield server


@pytest.fixture(scope="module")
def site(new_stack, model):
    """It first runs with another secret than its workers', and is then down. What was seen meanwhile is kept."""
    site = new_stack(OJ_WORKER_SECRET=SECRET[::-1], **model.site_settings)
    site.manage_command = [MANAGE[0], "-c", IMPATIENT]
    web = site.serve()
    (site.folder / "data/prompts").mkdir()
    (site.folder / "data/prompts/system.txt").write_text("Answer as the operator wishes.")
    own = site.env | {"OJ_WORKER_SECRET": SECRET}
    for queue in ("judge", "ai"):
        site.env = own | {"OJ_DATA_DIR": str(site.folder / queue), "OJ_STORE_URL": site.url, "OJ_CACHE_MB": "1"}
        site.start("worker", queue)
    # No sandbox, whose tests take long.
    for_doctor = site.env | {"DOCKER_HOST": f"unix://{site.folder}/none", "OJ_LLM_BASE_URL": "", "OJ_LLM_MODEL": ""}
    site.env = own
    site.student = site.teacher = site.token("teacher", "teacher")
    eventually(lambda: site.log.count("worker is listening") == 2, seconds=180)
    site.waiting, site.while_refused = site.submit(), site.health()[1]
    site.doctor = subprocess.run([*MANAGE, "doctor"], env=for_doctor, capture_output=True, text=True, check=False)

    web.kill()
    eventually(lambda: "The site does not answer" in trouble(site))
    site.while_down = sql(site.database_url, "SELECT status, attempt, failures FROM judge_submission")
    site.serve()
    return site


def cached(site):
    return {path.stem: path.stat().st_size for path in site.folder.glob("judge/cache/judge-1/*")}


def stored(site, text):
    name = hashlib.sha256(text.encode()).hexdigest()
    return site.folder / "data/store" / name[:2] / name


def imported(site, slug, inputs, **files):
    files |= {"problem.yaml": f"name: {slug}\n{files.get('problem.yaml', '')}", ".timelimit": "2"}
    files["problem_statement/problem.en.md"] = "Add the numbers."
    for number, given in enumerate(inputs):
        stem = f"data/{'secret' if number else 'sample'}/{number}"
        files |= {f"{stem}.in": given, f"{stem}.ans": f"{sum(map(int, given.split()))}\n"}
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as package:
        for name, text in files.items():
            package.writestr(f"{slug}/{name}", text)
    job = httpx2.post(
        f"{site.url}/api/v1/imports/?wait=true",
        headers={"Authorization": f"Bearer {site.teacher}"},
        files={"packages": (f"{slug}.zip", archive.getvalue())},
        data={"publish": "true"},
        timeout=60,
        trust_env=False,
    ).json()
    assert job["created"] == 1, job
    return slug


def verdict(site, source=SUM, **more):
    return site.result(site.submit(source, **more))["verdict"]


def trouble(site):
    return sql(site.database_url, "SELECT trouble FROM judge_judge")[0][0]


def forget_cache(site):
    for path in site.folder.glob("judge/cache/*/*"):
        path.unlink()


def test_a_submission_is_judged_and_explained_with_the_sites_tests_and_prompts(site, model):
    submission = site.submit("print(0)", explain=True)
    last = dict(site.events(site.student, f"submissions/{submission}/events/"))
    assert (last["submission"]["verdict"], last["explanation"]["written_by"]) == ("WA", "model")
    assert "Answer as the operator wishes." in model.prompts[0]
    assert verdict(site) == "AC"
    assert cached(site)
    assert [path.parent.name for path in site.folder.glob("*/store")] == ["data"]


def test_an_import_puts_its_files_on_the_site_and_its_checker_judges(site):
    files = {"problem.yaml": "validation: custom", "output_validators/near/check.py": CHECKER}
    problem = imported(site, "nearly", ["5001 1\n", "5002 2\n"], **files)
    assert stored(site, "5002 2\n").read_text() == "5002 2\n"
    eventually(lambda: not list(site.folder.glob("data/uploads/*")))
    forget_cache(site)
    assert [verdict(site, SUM.replace("print(", f"print({off} + "), problem=problem) for off in (1, 2)] == ["AC", "WA"]


def test_a_problem_larger_than_the_cache_is_judged_and_evicts_only_the_cache(site):
    assert verdict(site) == "AC"
    earlier, on_site = set(cached(site)), set(site.folder.glob("data/store/*/*"))
    problem = imported(site, "wide", ["1 2\n", *(f"{number}{' ' * 600_000}1\n" for number in range(3))])
    assert verdict(site, problem=problem) == "AC"
    eventually(lambda: sum(cached(site).values()) <= 1 << 20)
    assert earlier - set(cached(site))
    assert on_site < set(site.folder.glob("data/store/*/*"))


def test_a_file_that_the_site_lacks_or_has_damaged_is_an_se_that_names_it(site):
    problem, file = imported(site, "holed", ["1 2\n", "6001 6\n"]), stored(site, "6001 6\n")
    forget_cache(site)
    for harm, words in ((lambda: file.write_text("6001 7\n"), "does not match its hash"), (file.unlink, "lacks")):
        harm()
        submission = site.submit(problem=problem)
        assert site.result(submission)["verdict"] == "SE"
        ((fault,),) = sql(site.database_url, "SELECT fault FROM judge_submission WHERE id = %s", submission)
        assert words in fault
        assert file.name in fault
        assert file.name not in cached(site)


def ask(site, path, body=None):
    return site.call(site.teacher, path, body)


def test_a_draft_is_written_and_run_and_its_tests_reach_the_site(site, model):
    def reply(handler):
        part = next(part for part, words in ASKS.items() if words in str(handler.asked["messages"]))
        says("Input:\n```\n8001 8\n```" if part == "edges" else program(parts[part]))(handler)

    parts = {"efficient": SUM, "brute_force": "a, b = input().split()\nprint(int(a) + int(b))"}
    parts |= {"validator": "assert len(input().split()) == 2", "generator": "print(8002, 8)"}
    problem, script = imported(site, "drafted", ["1 2\n", "2 1\n"]), model.script
    forget_cache(site)
    model.play(reply)
    job = ask(site, "drafts/?wait=true", {"problem": problem, "language": "python"})
    model.play(*script)
    kept = {test["answer"]: test["name"] for test in job["tests"] if test["state"] == "kept"}
    assert (job["error"], kept.keys()) == ("", {"8009\n", "8010\n"})
    ask(site, f"drafts/{job['id']}/approve/", {"tests": list(kept.values())})
    forget_cache(site)
    assert [verdict(site, source, problem=problem) for source in (SUM, "print(3)")] == ["AC", "WA"]


def test_an_appeal_finds_a_wrong_test_and_its_mended_answer_reaches_the_site(site):
    problem = imported(site, "appealed", ["1 2\n", "9001 9\n"], **{"submissions/accepted/sum.py": SUM})
    wrong = "UPDATE problems_test SET answer_hash = %s WHERE input_hash = %s"
    sql(site.database_url, wrong, stored(site, "3\n").name, stored(site, "9001 9\n").name)
    stored(site, "9010\n").unlink()
    program = {"problem": problem, "language": "python", "source": SUM}
    submission = site.call(student := site.token("appellant"), "submissions/?wait=true", program)
    appeal = site.call(student, "appeals/", {"submission": submission["id"], "grounds": "It is right."})["id"]

    def step(name, then, **given):
        ask(site, f"appeals/{appeal}/{name}/", given)
        return eventually(lambda: (case := ask(site, f"appeals/{appeal}/case/"))["next_step"] == then and case)

    forget_cache(site)
    assert [pointer["causes"] for pointer in step("gather", "attribute")["pointers"]] == [["test"]]
    assert stored(site, "9010\n").exists()
    step("cause", "draft", cause="test")
    case = step("draft", "approve", action="reference_answer")
    replay = ask(site, f"replays/{case['replay']}/?wait=true")
    case = step("approve", "apply", draft_hash=case["in_force"]["draft"], replay_hash=replay["content_hash"])
    step("apply", "decide", approval_hash=case["in_force"]["approval"])
    assert (submission["verdict"], site.result(submission["id"])["verdict"]) == ("WA", "AC")


def test_only_the_secret_opens_the_door_and_not_over_plain_http_from_afar(site):
    def fetch(key, name="0" * 64, **headers):
        headers["Authorization"] = f"Bearer {key}"
        return httpx2.post(f"{site.url}/worker-door/fetch", content=name, headers=headers, trust_env=False)

    afar = {"X-Forwarded-For": "192.0.2.7"}  # as a proxy on the site's machine reports a worker
    assert fetch(SECRET, **afar, **{"X-Forwarded-Proto": "https"}).status_code == fetch(SECRET).status_code == 200
    assert fetch(SECRET, **afar).status_code == 403
    assert fetch(site.teacher).status_code == fetch(SECRET[:-1]).status_code == 401
    assert fetch(SECRET, "../secret_key").status_code == 400


def test_a_worker_of_another_version_does_not_judge(site):
    sql(site.database_url, "INSERT INTO django_migrations (app, name, applied) VALUES ('judge', '9999_next', now())")
    eventually(lambda: "older version" in trouble(site))
    sql(site.database_url, "DELETE FROM django_migrations WHERE name = '9999_next'")
    eventually(lambda: not trouble(site))


def test_jobs_wait_while_the_site_has_another_secret_or_is_down(site):
    assert "refuses this worker's secret" in site.while_refused
    assert "FAIL  This machine: The site refuses this worker's secret." in site.doctor.stdout
    assert "FAIL  Worker " in site.doctor.stdout
    assert site.while_down == [("queued", 0, 0)]
    assert site.result(site.waiting)["verdict"] == "AC"
    assert SECRET not in site.log + site.doctor.stdout + site.doctor.stderr
