"""Explanations with no model: from what real compilers and runtimes print, and from made-up reports."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist import rules
from aiassist.case import Case
from judge.availability import offered_languages
from judge.engine.languages import LANGUAGES
from judge.engine.screening import Finding, Risk
from judge.engine.verdicts import Verdict
from judge.reports import Report, TestReport, report_for
from problems.models import Problem
from tests.aiassist.faulty_programs import FAULTY
from tests.conftest import require
from tests.site import eventually


def said(diagnosis):
    return " ".join([diagnosis.summary, *(f"{issue.message} {issue.hint}" for issue in diagnosis.issues)])


def made_up(verdict="WA", language="cpp", problem=None, findings=(), message="", **shown):
    test = TestReport(1, verdict, "", sample=True, visible=True, **shown)
    report = Report(1, 1, [test])
    return Case(problem or Problem(), language, "one\ntwo\n", Verdict(verdict), message, findings, 1, report)


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_faults_get_their_line_and_cause(judged, student, language):
    require(language in [offered.id for offered in eventually(offered_languages)], language)
    misses = []
    for source, verdict, line, cause in (row[1:] for row in FAULTY if row[0] == language):
        submission = judged(source, language)
        diagnosis = rules.diagnose(Case.of(submission, report_for(submission, student)))
        if (submission.verdict, diagnosis.issues[0].line) != (verdict, line) or cause not in said(diagnosis):
            misses.append((source, diagnosis, submission.message, submission.results))
    assert not misses, "\n".join(map(str, misses))


@pytest.mark.parametrize(
    ("expected", "output", "cause"),
    [
        ("3", "", "printed nothing"),
        ("YES", "Yes", "letter case"),
        ("1 2 3", "[1, 2, 3]", "brackets"),
        ("1 2 3", "123", "run together"),
        ("1 2 3", "3 2 1", "order"),
        ("3", "a=1\nThe sum is:3.", "other text"),
        ("3", "3.0", "integer is expected"),
        ("0.50", "0.5", "written differently"),
        ("0.5", "0,5", "decimal comma"),
        ("0.3333", "0.33", "too few decimal places"),
        ("0.33", "0.33333", "not rounded"),
        ("0.66", "0.67", "not close enough"),
        ("2.5", "2.0", "fraction is lost"),
        ("12345678", "1.23457e+07", "scientific notation"),
        ("3000000000", "-1294967296", "overflows 32 bits"),
        ("9007199254740993", "9007199254740992", "last digits"),
        ("3", "-nan", "not a number"),
        ("1\n2\n3", "1\n2", "`3` should come next, on line 3"),
        ("1\n2", "1\n2\n2", "goes on after the answer"),
        ("1\n2\n3", "1\n5\n3", "On line 2 of the output it printed `5` where `2` is expected"),
        ("1 2", "1\n2", "spaces or line breaks"),
    ],
)
def test_a_slip_in_the_output_is_named(expected, output, cause):
    assert cause in said(rules.diagnose(made_up(expected=expected, output=output)))


@pytest.mark.parametrize(("expected", "output"), [("prime", "not prime"), ("3", "13"), ("3", "-3"), ("NO", "YES")])
def test_a_plainly_wrong_answer_is_not_called_a_slip(expected, output):
    assert len(rules.diagnose(made_up(expected=expected, output=output)).issues) == 1


def test_the_first_difference_respects_the_problems_comparison():
    problem = Problem(absolute_tolerance=0.01, case_sensitive=False)
    assert "printed `7` where `5`" in said(
        rules.diagnose(made_up(problem=problem, expected="Y 1.0 5", output="y 1.001 7"))
    )


def test_the_end_of_a_preview_is_not_taken_for_a_difference():
    case = made_up(expected="10 20 3", output="10  20 ", truncated=True, note="Token 9000: expected '1', found '2'.")
    assert [issue.message for issue in rules.diagnose(case).issues] == [case.failed.note]


def test_a_remark_on_slowness_is_a_warning_only_when_time_ran_out():
    remark = (Finding(2, Risk.LOW, "slow-cin", "`cin` is slow."),)
    last_issues = [rules.diagnose(made_up(verdict, findings=remark)).issues[-1] for verdict in ("AC", "TLE")]
    assert [(issue.line, issue.severity) for issue in last_issues] == [(2, "info"), (2, "warning")]


def test_a_system_error_blames_nothing_in_the_program():
    diagnosis = rules.diagnose(made_up("SE", findings=(Finding(1, Risk.MEDIUM, "file", "Uses files."),)))
    assert "not of your program" in diagnosis.summary
    assert not diagnosis.issues


PIECES = [
    "\n",
    " ",
    "1",
    "99",
    "-",
    ".",
    "e",
    "a",
    "²",
    "٣",
    "main.c:",
    ": error: ",
    '  File "main.py", line ',
    "Error",
]
TEXT = st.lists(st.sampled_from(PIECES)).map("".join)


@given(st.sampled_from(Verdict), st.sampled_from(list(LANGUAGES)), TEXT, TEXT, st.booleans())
def test_any_report_gets_a_summary_and_only_real_lines(verdict, language, text, expected, truncated):
    case = made_up(verdict, language, message=text, stderr=text, output=text, expected=expected, truncated=truncated)
    diagnosis = rules.diagnose(case)
    assert diagnosis.summary
    assert {issue.line for issue in diagnosis.issues} <= {None, 1, 2}
