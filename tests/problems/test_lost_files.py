"""A site that has lost a stored file still shows its pages."""

from problems import store
from tests.courses.building import judged


def test_pages_open_without_the_files_of_a_problem(client, teacher, make_problem):
    problem = make_problem(owner=teacher, samples=[("lost input\n", "lost answer\n")])
    sample = problem.tests.first()
    result = {"verdict": "WA", "sample": True, "time_ms": 1, "memory_kb": 1, "note": "", "stdout": "7", "stderr": ""}
    result |= {"input_hash": sample.input_hash, "answer_hash": sample.answer_hash, "stdout_truncated": False}
    submission = judged(teacher, problem, "WA", results=[result])
    problem.attachments.create(name="figure.png", content_hash=sample.input_hash)
    for content_hash in (sample.input_hash, sample.answer_hash):
        store.path(content_hash).unlink()
    client.force_login(teacher)
    paths = [f"{door}/{it}/" for door in ("", "/api/v1") for it in ("problems/sum", f"submissions/{submission.pk}")]
    paths += [f"/admin/problems/problem/{problem.pk}/change/", f"/admin/judge/submission/{submission.pk}/change/"]
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)
    assert client.get("/problems/sum/files/figure.png").status_code == 404
