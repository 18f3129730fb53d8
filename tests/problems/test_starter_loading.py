import io

import pytest
from django.core.management import CommandError, call_command

from problems.models import LoadedStarter, Problem
from problems.starters import load_starter_problems

EDITORIAL = {"solution/solution.en.md": "Add them.\n"}


@pytest.fixture(autouse=True)
def starter_folder(db, monkeypatch, tmp_path):
    monkeypatch.setattr("problems.starters.STARTER_DIR", tmp_path)


def editorials():
    return dict(Problem.objects.values_list("slug", "editorial"))


def test_a_problem_comes_after_those_on_its_prerequisites(write_package):
    topics = {"a": "dijkstra", "a-plus-b": "sorting", "b": "breadth-first search", "c": "loops"}
    for name, topic in topics.items():
        write_package({"problem.yaml": f"difficulty: easy\nkeywords: [{topic}]"}, name)
    assert [outcome.name for outcome in load_starter_problems()] == ["a-plus-b", "c", "b", "a"]


def test_an_older_site_gets_new_problems_and_editorials_but_nothing_over_an_edit(write_package):
    old = ("kept", "renamed", "reworded", "explained", "deleted")
    for name in old:
        write_package(folder=name)
    load_starter_problems()
    LoadedStarter.objects.update(editorial_loaded=False)
    Problem.objects.filter(slug="renamed").update(slug="other", title="Other", published=False)
    Problem.objects.filter(slug="reworded").update(statement="Print $a - b$.")
    Problem.objects.filter(slug="explained").update(editorial="Mine.")
    Problem.objects.filter(slug="deleted").delete()
    for name in (*old, "new"):
        write_package(EDITORIAL, name)

    assert [outcome.name for outcome in load_starter_problems()] == ["new"]
    shipped = dict.fromkeys(["kept", "other", "new"], "Add them.\n")
    assert editorials() == shipped | {"reworded": "", "explained": "Mine."}
    assert Problem.objects.get(published=False).title == "Other"
    Problem.objects.update(editorial="")
    load_starter_problems()
    assert set(editorials().values()) == {""}


def test_the_command_finds_a_reference_that_only_the_brute_force_shows_wrong(write_package, settings):
    settings.OJ_SANDBOX = "local"
    adds = "print(sum(map(int, input().split())))"
    programs = {
        "assay.yaml": "python: python",
        "generators/generate.py": "import sys\nprint(*sys.argv[1:])",
        "submissions/accepted/brute_force.py": adds,
    }
    write_package(programs | {"submissions/accepted/solution.py": adds}, "right")
    write_package(programs | {"submissions/accepted/solution.py": "print(3)"}, "wrong")
    write_package({"data/secret/1.ans": None}, "unreadable")
    with pytest.raises(CommandError, match=r"2 of 3 problems failed: unreadable, wrong\."):
        call_command("verify_problems", "--starters", stdout=(out := io.StringIO()))
    assert "gets WA on the generated input of seed 0 and size 1" in out.getvalue()
    assert not Problem.objects.exists()


def test_an_accepted_brute_force_is_not_the_first_reference(imported):
    problem = imported({f"submissions/accepted/{name}.py": "print(3)" for name in ("brute_force", "solution")}).problem
    assert problem.programs.first().name == "accepted/solution.py"
