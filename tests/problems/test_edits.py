import pytest
from django.core.management import CommandError, call_command

from problems.models import Problem, Program, Test

FULL = {
    "problem.yaml": "name: Sum\ndifficulty: easy\nkeywords: sorting\n",
    "submissions/accepted/a.c": "x",
    "attachments/tool.py": "x",
}
EDITS = {
    "statement": lambda problem: Problem.objects.update(statement="Mine."),
    "time limit (ms)": lambda problem: Problem.objects.update(time_limit_ms=700),
    "difficulty": lambda problem: Problem.objects.update(difficulty="hard"),
    "tests": lambda problem: Test.objects.update(is_sample=True),
    "programs": lambda problem: Program.objects.update(source="y"),
    "attachments": lambda problem: problem.attachments.create(name="mine.png"),
    "topics": lambda problem: problem.tags.all().delete(),
}


def everything():
    problem = Problem.objects.get()
    rows = (Problem.objects, problem.tests, problem.programs, problem.attachments, problem.tags)
    return [list(each.values()) for each in rows]


@pytest.mark.parametrize("part", EDITS)
def test_an_import_that_would_undo_an_edit_is_refused_and_changes_nothing(imported, part):
    EDITS[part](imported(FULL).problem)
    edited = everything()
    [error] = imported(FULL | {"data/secret/1.ans": "4\n"}).errors
    assert f"changes to its {part}." in error
    assert "--overwrite" in error
    assert everything() == edited


def test_the_command_overwrites_when_asked_and_then_updates_as_before(imported, write_package):
    imported()
    Problem.objects.update(title="Mine")
    with pytest.raises(CommandError):
        call_command("import_problems", write_package())
    call_command("import_problems", "--overwrite", write_package())
    assert Problem.objects.get().title == "Sum"
    assert imported({"problem.yaml": "name: Total"}).problem.title == "Total"


def test_an_edit_that_the_package_has_too_is_no_obstacle(imported):
    imported()
    Problem.objects.update(title="Total")
    assert not imported({"problem.yaml": "name: Total"}).errors


def test_what_a_package_does_not_write_is_no_edit_until_it_does(imported):
    imported()
    Problem.objects.update(published=True, help_level="none", show_first_failing_test=True, difficulty="hard")
    assert not imported().errors
    assert "changes to its difficulty." in imported(FULL).errors[0]
