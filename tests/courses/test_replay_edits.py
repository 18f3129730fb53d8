# ruff: noqa: F811
"""Edits that wait in a change: none is lost, and none reaches students ahead of the rest."""

import shutil

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction

from judge import actions
from judge.models import Submission
from problems.holding import holding
from problems.importing import Importer
from problems.packages.finding import find_packages
from problems.starters import STARTER_DIR
from teaching.models import Change
from teaching.replay import applying, changes, editions, reports
from teaching.replay.merging import merged
from tests.admin.conftest import Editor
from tests.courses.building import judged
from tests.courses.replaying import (  # noqa: F401
    NEGATIVE,
    RIGHT,
    UNSIGNED,
    applied,
    fresh,
    hand_in,
    homework,
    local_sandboxes,
    proposed,
    replayed,
    sandboxed,
    work_off,
)


@pytest.fixture
def used(teacher, student, problem, homework):
    judged(student, problem, "AC", homework)
    problem.owner = teacher
    problem.save()
    return problem


def edit(problem, rows=lambda: None, **fields):
    problem.refresh_from_db()
    with transaction.atomic(), holding(problem.owner, problem, "edit"):
        vars(problem).update(fields)
        problem.save()
        rows()


def apply_pending(problem):
    change = changes.renew(problem.owner, problem.changes.pending().get())
    applying.apply_without_rejudging(problem.owner, change, change.content_hash)
    return fresh(problem)


def test_a_statement_waits_with_the_tests_that_were_saved_with_it(client, used):
    type(used).objects.update(statement=(old := "Add.\n\nPrint the sum.\n\nHave fnu."))
    client.force_login(used.owner)
    assert Editor(client, used).press(statement=old.replace("the sum", "twice the sum"), time_limit_ms="1500")
    assert Editor(client, used).press(memory_limit_mb="64")
    assert fresh(used).statement == old
    assert "Students do not meet it" in (editor := Editor(client, used)).text
    assert editor.press(statement=old.replace("fnu", "fun"))
    assert fresh(used).statement.endswith("fun.")
    assert "are added to it" not in editor.text  # it is outdated now
    problem = apply_pending(used)
    assert (problem.statement, problem.memory_limit_mb) == ("Add.\n\nPrint twice the sum.\n\nHave fun.", 64)


@pytest.mark.parametrize("accepted", [False, True])
def test_an_imported_statement_waits_too_and_is_no_edit(client, teacher, student, homework, tmp_path, accepted):
    folder = shutil.copytree(STARTER_DIR / "squeeze", tmp_path / "squeeze")

    def take(word):
        (folder / "data/secret/02-pair.ans").write_text(word)
        next(folder.rglob("problem*.md")).write_text(f"Print {word}.\n")
        [found] = find_packages(folder)
        return Importer(teacher).take(found)

    judged(student, problem := take("first").problem, "AC", homework)
    take("second")
    assert "first" in fresh(problem).statement
    if accepted:
        assert "second" in apply_pending(problem).statement
    assert take("third").errors == ()
    client.force_login(teacher)
    assert Editor(client, problem).press(time_limit_ms="1234")
    assert len(Change.objects.get(origin="edit").differences) == 1


def test_two_edits_of_one_part_of_a_problem_are_both_kept(used):
    groups = [{"name": "a", "points": 40}, {"name": "b", "points": 60}]
    type(used).objects.update(groups=groups, comparison="checker")
    used.tests.filter(is_sample=True).update(group="a")
    used.tests.filter(is_sample=False).update(group="b")
    checker = used.programs.create(role="checker", language="python", source="one\ntwo\nthree\n")
    blank = {"starter": "", "before": "", "after": ""}
    first = {"groups": [groups[0] | {"points": 10}, groups[1]], "time_factors": {"java": 2}}
    second = {"groups": [groups[0], groups[1] | {"points": 90}], "time_factors": {"python": 3}}
    edit(used, lambda: used.programs.update(source="ONE\ntwo\nthree\n"), **first, frames={"c": blank | {"after": "}"}})
    edit(used, lambda: used.programs.update(source="one\ntwo\n3\n"), **second, frames={"c": blank | {"before": "{"}})
    problem = apply_pending(used)
    assert [group["points"] for group in problem.groups] == [10, 90]
    assert problem.time_factors == {"java": 2, "python": 3}
    assert problem.frames == {"c": {"starter": "", "before": "{", "after": "}"}}
    assert fresh(checker).source == "ONE\ntwo\n3\n"


def test_of_two_edits_of_one_line_or_in_two_languages_the_draft_s_whole_checker_stands(problem):
    def having(source, language="python"):
        checker = editions.RefereeEntry(role="checker", language=language, source=source, protocol="icpc")
        return editions.Edition.of(problem).but(referees=[checker])

    base, draft = having("1\n2\n3\n"), having("one\n2\n3\n")
    for onto in (having("uno\n2\ntres\n"), having("1\n2\ntres\n", "c")):
        assert merged(base, draft, onto) == draft


def test_mending_a_test_that_a_pending_change_removes_is_not_lost(used):
    hidden = used.tests.filter(is_sample=False)
    edit(used, hidden.delete)
    edit(used, lambda: hidden.update(answer_hash=used.tests.first().answer_hash))
    assert [it.differences for it in used.changes.pending()] == [["New answer: test 2."], ["Removed: test 2."]]


def test_bringing_up_to_date_keeps_a_new_order_of_tests(used):
    last = used.tests.create(position=9, **used.tests.values("input_hash", "answer_hash")[0])
    edit(used, lambda: used.tests.filter(pk=last.pk).update(position=0))
    edit(used, lambda: used.tests.filter(is_sample=True).update(name="renamed"))
    assert apply_pending(used).tests.all()[1] == last


def test_solutions_cannot_run_ahead_of_a_signature_that_waits(used):
    type(used).objects.update(signature="merge(words: list[list[str]]) -> dict[str, int]")
    with pytest.raises(ValidationError, match="Change the signature first"):
        edit(used, lambda: used.programs.create(language="c", source="int main() {}"), signature="")
    assert (used.programs.count(), used.changes.count()) == (0, 0)


def test_other_allowed_languages_do_not_make_verdicts_older(teacher, student, problem, homework, sandboxed):
    problem.owner = teacher
    problem.save()
    hand_in(student, problem, UNSIGNED)
    edit(problem, languages=["python", "c"])
    proposed(teacher, problem, **NEGATIVE)
    edit(problem, languages=["python"])
    hand_in(student, problem, UNSIGNED)
    assert [move["cause"] for move in replayed(teacher, problem, **NEGATIVE).result["moves"]] == ["change"] * 2


def test_an_archived_course_keeps_its_verdicts_and_grades(teacher, student, problem, homework, sandboxed):
    past = judged(student, problem, "AC", homework, source=UNSIGNED)
    practice = judged(student, problem, "AC", source=UNSIGNED)
    type(homework.course).objects.update(archived=True)
    report = reports.report_for(replay := replayed(teacher, problem, **NEGATIVE), teacher)
    assert ([it.submission for it in report.moves], report.grades, report.others_affected) == ([practice.pk], [], 1)
    applied(teacher, replay)
    assert (fresh(past).verdict, fresh(practice).verdict) == ("AC", "WA")


def test_a_sample_that_a_group_repeats_keeps_its_output(teacher, student, make_problem, sandboxed):
    problem = make_problem(hidden=[("1 2\n", "3\n")], groups=[{"name": "a", "points": 100}])
    problem.tests.filter(is_sample=False).update(group="a")
    submission = hand_in(student, problem, RIGHT)
    applied(teacher, replayed(teacher, problem, add_tests=[{"input": "2 2", "answer": "4", "group": "a"}]))
    assert fresh(submission).results[0]["stdout"] == "3\n"


def test_a_group_s_numbers_are_stored_as_numbers(teacher, student, problem, sandboxed):
    submission = hand_in(student, problem, RIGHT)
    groups = [{"name": "a", "points": "40", "time_limit_ms": "2000"}]
    applied(teacher, replayed(teacher, problem, groups=groups, replace_tests=[{"number": 2, "group": "a"}]))
    actions.rejudge(teacher, Submission.objects.all())
    work_off()
    assert (fresh(submission).verdict, fresh(submission).score) == ("AC", 40)
