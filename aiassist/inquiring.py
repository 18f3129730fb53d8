"""The work of an inquiry, on the judge queue: run the experiments, and write down what each shows as it ends."""

from dataclasses import asdict, replace

from django.conf import settings
from django.utils import timezone

from aiassist import handover, hidden_lines, inquiry_words
from aiassist.case import Case
from aiassist.diagnosis import Issue, Origin, Severity, stored_issue
from aiassist.evidence.findings import Clue, Counterexample, Experiment
from aiassist.evidence.scene import Scene
from aiassist.evidence.setting import open_scene
from aiassist.inquiries import problem_has_changed
from aiassist.inquiry_saving import Fields, Row, save_findings
from aiassist.inquiry_tracing import traced
from aiassist.models import Inquiry
from aiassist.proof_words import proof_of
from aiassist.visibility import report_for_model, why_withheld
from judge.engine.verdicts import Verdict
from judge.queue.lease import Lease
from judge.queue.queues import Kind
from judge.station import STATION


def work(lease: Lease[Inquiry]) -> None:
    job, submission = lease.job, lease.job.explanation.submission
    if why_withheld(job.explanation):
        return _finish(lease, inquiry_words.CHANGED)
    if (job.due_at - timezone.now()).total_seconds() < settings.OJ_EVIDENCE_SECONDS:
        return _finish(lease, inquiry_words.JUDGE_BUSY)
    # A student's view even for a teacher, since the findings may go to a model.
    case = Case.of(submission, report_for_model(submission, job.user))
    with open_scene(STATION, submission, case.report, settings.OJ_EVIDENCE_SECONDS) as scene:
        # Asked only now, so that no edit of the problem can slip in before the scene is set.
        if problem_has_changed(submission):
            return _finish(lease, inquiry_words.CHANGED)
        _experiment(lease, scene, case)
        return _finish(lease)  # before the sandboxes are closed, which the student need not wait for


def give_up(lease: Lease[Inquiry]) -> None:
    _finish(lease, inquiry_words.FAULT)


def _experiment(lease: Lease[Inquiry], scene: Scene, case: Case) -> None:
    from aiassist.evidence.inquiry import inquire  # only a judge worker pays for the parsers

    job, settled = lease.job, set(lease.job.endings)
    if case.verdict == Verdict.RE and any(issue["line"] for issue in job.explanation.issues[:1]):
        settled.add(Experiment.CRASH)  # the rules have read its line from a traceback
    example = job.counterexample and Counterexample(**job.counterexample)

    def with_clue(row: Row, clue: Clue, proved: bool) -> Fields:
        issue = _issue(clue, case)
        if proved:
            issue = replace(issue, proved=True, proof=proof_of(len(scene.tests)))
        return {"issues": [*row["issues"], stored_issue(asdict(issue))], "growth": clue.growth or row["growth"]}

    steps = inquire(scene, lambda: hidden_lines.reserve(lease), settled, example)
    save_findings(lease, case, traced(job, steps), with_clue)


def _issue(clue: Clue, case: Case) -> Issue:
    severity = Severity.ERROR if clue.line else Severity.WARNING
    return Issue(clue.message, clue.hint, case.real_line(clue.line), severity, origin=Origin.EXPERIMENT)


def _finish(lease: Lease[Inquiry], notice: str = "") -> None:
    lease.finish(notice=notice)
    handover.go_on(lease.job.explanation)


KIND = Kind(Inquiry, work, give_up, related=("user", "explanation__user", "explanation__submission__problem"))
