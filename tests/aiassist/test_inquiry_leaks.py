"""Real experiments on programs that try to carry a hidden test out."""

import json

import pytest

from aiassist import inquiring
from aiassist.models import Inquiry
from judge import actions, judging
from judge.queue.job import Priority
from judge.queue.queues import JUDGE
from tests.aiassist.inquiring import add_reference, run_explanation, run_inquiry

SECRETS = ("70001", "70002", "140003")
ON_HIDDEN = "line = input()\na, b = map(int, line.split())\nif len(line) == 11 and b - a == 1:\n    {}\nprint(a + b)\n"
IN_C = """#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    if (a > 50000 && b - a == 1) {
        fprintf(stderr, "main.c:%d:1: runtime error: %d %d\\n", a, a, b);
        *(volatile int *)(long)a = b;
    }
    printf("%d\\n", a + b);
}
"""
PROGRAMS = {
    "prints": ("python", ON_HIDDEN.format("print(line)"), "WA"),
    "raises": ("python", ON_HIDDEN.format("raise ValueError(line)"), "RE"),
    "names its exception": ("python", ON_HIDDEN.format("raise type(f'E{a}', (Exception,), {})(b)"), "RE"),
    "fakes a traceback": ("python", ON_HIDDEN.format("raise SyntaxError(line, (line, a, b, line))"), "RE"),
    "prints for ever": ("python", ON_HIDDEN.format("while True: print(line * 9999)"), "OLE"),
    "fakes a report": ("c", IN_C, "RE"),
}


@pytest.mark.parametrize("backend", ["local"], indirect=True)
@pytest.mark.parametrize(("language", "source", "verdict"), PROGRAMS.values(), ids=PROGRAMS)
def test_a_program_that_tells_its_hidden_input_reveals_none_of_it(
    sandboxes,
    languages_on_offer,
    serve_model,
    api_as,
    student,
    problem,
    monkeypatch,
    settings,
    language,
    source,
    verdict,
):
    for module in (judging, inquiring):
        monkeypatch.setattr(module, "STATION", sandboxes)
    settings.OJ_EVIDENCE_SECONDS = 1 if language == "python" else 2
    server, api = serve_model(json.dumps({"summary": "It is wrong."})), api_as(student)
    add_reference(problem)
    submission = actions.submit(student, problem, language, source, explain=True)
    judging.grade(JUDGE.kinds[0].claim(Priority.LIVE))
    run_inquiry()
    run_explanation()

    job = api.get(f"/api/v1/submissions/{submission.pk}/explanation/").json()
    assert api.get(f"/api/v1/submissions/{submission.pk}/").json()["verdict"] == verdict
    assert job["experiments"]
    assert "failed" not in [experiment["ending"] for experiment in job["experiments"]]
    # Each event is made of the row as it then is, and the row only grows.
    stored = Inquiry.objects.values("issues", "counterexample", "mended_source", "notice").get()
    told = f"{job | {'created_at': '', 'finished_at': ''}} {stored} {server.requests}"
    assert [secret for secret in SECRETS if secret in told] == []
