"""What to say of each verdict."""

from collections.abc import Callable

from aiassist.case import Case
from aiassist.diagnosis import Diagnosis, Issue, Severity
from aiassist.rules.compiler import first_compile_error
from aiassist.rules.crashes import cause_of_crash
from aiassist.rules.output import what_differs
from aiassist.rules.quoting import judges
from aiassist.wording import phrase as _
from aiassist.wording import sentences
from judge.engine.screening import Risk
from judge.engine.verdicts import Verdict
from judge.wording import worded_finding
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
    return tuple(
        Issue(judges(found.message, worded_finding), line=found.line, severity=severities[found.risk])
        for found in findings
    )


def _on_test(case: Case) -> str:
    if not (test := case.failed):
        return _("on a test")
    place = {"number": test.number, "count": case.test_count}
    if test.sample:
        return _("on test {number} of {count} (a sample)", **place)
    if test.visible:
        return _("on test {number} of {count}", **place)
    return _("on test {number} of {count} (hidden)", **place)


def _passed_samples(case: Case) -> bool:
    samples = [test for test in case.report.tests if test.sample]
    return bool(samples) and all(test.verdict == Verdict.AC for test in samples)


def _accepted(case: Case) -> Diagnosis:
    used_ms, limit_ms = case.report.time_ms or 0, case.allowance.time_ms
    close = Issue(
        _("The slowest test took about {used:,} ms of the {limit:,} ms allowed.", used=used_ms, limit=limit_ms),
        _("On a busier day, or a slower judge, the same program may fail."),
        severity=Severity.INFO,
    )
    if any(test.verdict != Verdict.AC for test in case.report.tests):
        summary = _("Accepted: your program passed every test that it needed to.")
    elif case.test_count == 1:
        summary = _("Accepted: your program passed the test.")
    else:
        summary = _("Accepted: your program passed all {count} tests.", count=case.test_count)
    return Diagnosis(summary, (close,) if used_ms > limit_ms * 0.8 else ())


def _wrong_answer(case: Case) -> Diagnosis:
    summary = _("Your program gave a wrong answer {on_test}.", on_test=_on_test(case))
    if case.failed and case.failed.output is not None:
        return Diagnosis(summary, what_differs(case, case.failed))
    hint: str = _(
        "Run it on the smallest and the largest input that the statement allows, and on ties, zeros and negatives."
    )
    if case.language == "javascript":
        hint = sentences(hint, _("A number is exact only up to about 9 × 10^15; BigInt has no such limit."))
    elif case.language not in ("python", "pypy"):
        hint = sentences(
            hint, _("Check whether a sum or a product can pass 2,147,483,647, the most that 32 bits hold.")
        )
    if _passed_samples(case):
        return Diagnosis(
            summary, (Issue(_("It passes the samples, so it misses a case that they do not show."), hint),)
        )
    return Diagnosis(summary, (Issue(_("Its output differs from the expected one."), hint),))


def _too_slow(case: Case) -> Diagnosis:
    if case.problem.comparison == Comparison.INTERACTOR:
        issue = Issue(
            _("Either it takes too many steps, or it waits for a reply to a question that never went out."),
            _("Flush the output after every line, and read each reply before you ask again."),
        )
    elif case.failed and case.failed.sample:
        issue = Issue(
            _("It does not finish even on a sample, so it is more likely stuck than slow."),
            _("Look for a loop whose condition never changes, or one that goes on reading after the input has ended."),
        )
    else:
        steps = _("10 million") if case.language == "python" else _("100 million")
        issue = Issue(
            _("Either it takes too many steps on large input, or a loop never ends in some special case."),
            _(
                "Count its steps for the largest input allowed. A second is enough for very roughly {steps} simple "
                "ones. Look first at loops within loops.",
                steps=steps,
            ),
        )
    values = {"limit": case.allowance.time_ms, "on_test": _on_test(case)}
    summary = _("Your program did not finish within the time limit of {limit:,} ms {on_test}.", **values)
    return Diagnosis(summary, (issue,))


def _too_much_memory(case: Case) -> Diagnosis:
    limit_mb = case.allowance.memory_mb
    values = {"limit": limit_mb, "millions": limit_mb * 2**20 // 8 // 10**6, "on_test": _on_test(case)}
    issue = Issue(
        _("{limit:,} MiB holds about {millions:,} million 8-byte numbers, and fewer objects.", **values),
        _(
            "Work out the size of your largest array or table. Also look for a list that grows in a loop that never "
            "ends, and for recursion that never stops."
        ),
    )
    return Diagnosis(
        _("Your program needed more than the memory limit of {limit:,} MiB {on_test}.", **values), (issue,)
    )


def _too_much_output(case: Case) -> Diagnosis:
    issue = Issue(
        _("It printed far more than the answer needs."),
        _("Look for printing inside a loop that never ends, and for debugging output that was left in."),
    )
    values = {"limit": case.problem.output_limit_mb, "on_test": _on_test(case)}
    return Diagnosis(
        _("Your program printed more than the output limit of {limit:,} MiB {on_test}.", **values), (issue,)
    )


def _crashed(case: Case) -> Diagnosis:
    issue = cause_of_crash(case)
    if not issue.line:
        return Diagnosis(_("Your program crashed {on_test}.", on_test=_on_test(case)), (issue,))
    summary = _("Your program crashed at line {line} {on_test}.", line=issue.line, on_test=_on_test(case))
    return Diagnosis(summary, (issue,))


def _not_compiled(case: Case) -> Diagnosis:
    issue = first_compile_error(case)
    first = (
        _("The first error is at line {line}; later ones often follow from it.", line=issue.line) if issue.line else ""
    )
    return Diagnosis(sentences(_("Your program did not compile, so no test was run."), first), (issue,))


def _stopped(case: Case) -> Diagnosis:
    return Diagnosis(_("Your program was not run: it does something that a solution may not do. Take that part out."))


def _our_fault(case: Case) -> Diagnosis:
    return Diagnosis(
        _(
            "This is a fault of the judge or of the problem, not of your program, and it does not count against you. "
            "Submit again, and tell your teacher if it keeps happening."
        )
    )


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
