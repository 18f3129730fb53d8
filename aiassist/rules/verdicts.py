"""What to say of each verdict."""

from collections.abc import Callable

from aiassist.case import Case
from aiassist.diagnosis import Diagnosis, Issue, Severity
from aiassist.rules.compiler import first_compile_error
from aiassist.rules.crashes import cause_of_crash
from aiassist.rules.output import what_differs
from judge.engine.screening import Risk
from judge.engine.verdicts import Verdict
from problems.models import Comparison

MOST_REMARKS = 8

_SEVERITIES = {Risk.HIGH: Severity.ERROR, Risk.MEDIUM: Severity.WARNING, Risk.LOW: Severity.INFO}


def diagnose(case: Case) -> Diagnosis:
    found = _BY_VERDICT[case.verdict](case)
    return Diagnosis(found.summary, found.issues + _remarks(case))


def _remarks(case: Case) -> tuple[Issue, ...]:
    if case.verdict in (Verdict.CE, Verdict.SE):
        return ()
    # Likely slowness is a mere remark until the program is too slow.
    severities = _SEVERITIES | ({Risk.LOW: Severity.WARNING} if case.verdict == Verdict.TLE else {})
    findings = sorted(case.findings, key=lambda finding: list(_SEVERITIES).index(finding.risk))[:MOST_REMARKS]
    return tuple(Issue(found.message, line=found.line, severity=severities[found.risk]) for found in findings)


def _on_test(case: Case) -> str:
    if not (test := case.failed):
        return "on a test"
    kind = " (a sample)" if test.sample else "" if test.visible else " (hidden)"
    return f"on test {test.number} of {case.test_count}{kind}"


def _passed_samples(case: Case) -> bool:
    samples = [test for test in case.report.tests if test.sample]
    return bool(samples) and all(test.verdict == Verdict.AC for test in samples)


def _accepted(case: Case) -> Diagnosis:
    used_ms, limit_ms = case.report.time_ms or 0, case.allowance.time_ms
    close = Issue(
        f"The slowest test took about {used_ms:,} ms of the {limit_ms:,} ms allowed.",
        "On a busier day, or a slower judge, the same program may fail.",
        severity=Severity.INFO,
    )
    tests = "the test" if case.test_count == 1 else f"all {case.test_count} tests"
    if any(test.verdict != Verdict.AC for test in case.report.tests):
        tests = "every test that it needed to"
    return Diagnosis(f"Accepted: your program passed {tests}.", (close,) if used_ms > limit_ms * 0.8 else ())


def _wrong_answer(case: Case) -> Diagnosis:
    summary = f"Your program gave a wrong answer {_on_test(case)}."
    if case.failed and case.failed.output is not None:
        return Diagnosis(summary, what_differs(case, case.failed))
    hint = "Run it on the smallest and the largest input that the statement allows, and on ties, zeros and negatives."
    if case.language == "javascript":
        hint += " A number is exact only up to about 9 × 10^15; BigInt has no such limit."
    elif case.language not in ("python", "pypy"):
        hint += " Check whether a sum or a product can pass 2,147,483,647, the most that 32 bits hold."
    if _passed_samples(case):
        return Diagnosis(summary, (Issue("It passes the samples, so it misses a case that they do not show.", hint),))
    return Diagnosis(summary, (Issue("Its output differs from the expected one.", hint),))


def _too_slow(case: Case) -> Diagnosis:
    if case.problem.comparison == Comparison.INTERACTOR:
        issue = Issue(
            "Either it takes too many steps, or it waits for a reply to a question that never went out.",
            "Flush the output after every line, and read each reply before you ask again.",
        )
    elif case.failed and case.failed.sample:
        issue = Issue(
            "It does not finish even on a sample, so it is more likely stuck than slow.",
            "Look for a loop whose condition never changes, or one that goes on reading after the input has ended.",
        )
    else:
        issue = Issue(
            "Either it takes too many steps on large input, or a loop never ends in some special case.",
            "Count its steps for the largest input allowed. A second is enough for very roughly "
            f"{'10' if case.language == 'python' else '100'} million simple ones. Look first at loops within loops.",
        )
    limit = f"{case.allowance.time_ms:,} ms"
    return Diagnosis(f"Your program did not finish within the time limit of {limit} {_on_test(case)}.", (issue,))


def _too_much_memory(case: Case) -> Diagnosis:
    limit_mb = case.allowance.memory_mb
    issue = Issue(
        f"{limit_mb:,} MiB holds about {limit_mb * 2**20 // 8 // 10**6:,} million 8-byte numbers, and fewer objects.",
        "Work out the size of your largest array or table. Also look for a list that grows in a loop that never "
        "ends, and for recursion that never stops.",
    )
    return Diagnosis(f"Your program needed more than the memory limit of {limit_mb:,} MiB {_on_test(case)}.", (issue,))


def _too_much_output(case: Case) -> Diagnosis:
    issue = Issue(
        "It printed far more than the answer needs.",
        "Look for printing inside a loop that never ends, and for debugging output that was left in.",
    )
    limit = f"{case.problem.output_limit_mb:,} MiB"
    return Diagnosis(f"Your program printed more than the output limit of {limit} {_on_test(case)}.", (issue,))


def _crashed(case: Case) -> Diagnosis:
    issue = cause_of_crash(case)
    return Diagnosis(f"Your program crashed{_at_line(issue)} {_on_test(case)}.", (issue,))


def _not_compiled(case: Case) -> Diagnosis:
    issue = first_compile_error(case)
    first = f" The first error is{_at_line(issue)}; later ones often follow from it." if issue.line else ""
    return Diagnosis(f"Your program did not compile, so no test was run.{first}", (issue,))


def _stopped(case: Case) -> Diagnosis:
    return Diagnosis("Your program was not run: it does something that a solution may not do. Take that part out.")


def _our_fault(case: Case) -> Diagnosis:
    return Diagnosis(
        "This is a fault of the judge or of the problem, not of your program, and it does not count against you. "
        "Submit again, and tell your teacher if it keeps happening."
    )


def _at_line(issue: Issue) -> str:
    return f" at line {issue.line}" if issue.line else ""


_BY_VERDICT: dict[Verdict, Callable[[Case], Diagnosis]] = {
    Verdict.AC: _accepted,
    Verdict.WA: _wrong_answer,
    Verdict.TLE: _too_slow,
    Verdict.MLE: _too_much_memory,
    Verdict.OLE: _too_much_output,
    Verdict.RE: _crashed,
    Verdict.CE: _not_compiled,
    Verdict.RJ: _stopped,
    Verdict.SE: _our_fault,
}
