"""How an inquiry's progress is put to the student. None of it comes from their program."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.diagnosis import Proving
from aiassist.evidence.findings import Ending, Experiment
from aiassist.hidden_lines import PER_DAY
from aiassist.models import Explanation
from judge.queue.job import Status

JUDGE_BUSY = gettext_noop(
    "The judge was busy or away, so the experiments on your program were not finished. Ask again later."
)
JUDGE_AWAY = gettext_noop("The judge is away, so no experiments were run on your program. Ask again later.")
TOO_MANY = gettext_noop(
    "You have asked about many programs in a short time, so no experiments were run. Ask again in a minute."
)
CHANGED = gettext_noop(
    "The problem has changed since this verdict, so no experiments were run. Submit your program again."
)
FAULT = gettext_noop("The experiments on your program failed, through a fault of the site or of the problem.")

_SOUGHT = {
    Experiment.CRASH: gettext_noop("a line where it crashes or breaks the language's rules"),
    Experiment.SLOWNESS: gettext_noop("where the time goes"),
    Experiment.COUNTEREXAMPLE: gettext_noop("a small input that it fails on"),
    Experiment.FAULTY_LINE: gettext_noop("a line whose change passes every test"),
}
_NOTES = {
    Ending.NOTHING: gettext_noop("The search for {sought} found nothing."),
    Ending.OUT_OF_TIME: gettext_noop("The search for {sought} ran out of time."),
    Ending.UNREADABLE: gettext_noop(
        "The search for {sought} was not made: the program is too long or too unusual for it."
    ),
    Ending.FAILED: gettext_noop("The search for {sought} failed, through a fault of the site or of the problem."),
    Ending.RATIONED: gettext_noop(
        "The search for {sought} needs the hidden tests, and today's {lines} lines from them on this "
        "problem are taken. You get new ones at midnight."
    ),
}
_FIX_NOTES = {
    Proving.NO_FIX: gettext_noop("The model gave no fix for the lines that it names, so they stay guesses."),
    Proving.TOO_LARGE: gettext_noop("The model's fix changes too much to prove a line, so its lines stay guesses."),
    Proving.FAILED: gettext_noop("The judge tried the model's own fix, and it did not pass. Its lines stay guesses."),
    Proving.NOT_NEEDED: gettext_noop("The model's own fix passed, but was not shown to need the lines that it names."),
    Proving.RATIONED: gettext_noop(
        "Checking the model's guesses needs the hidden tests, and today's {lines} lines from them on "
        "this problem are taken. You get new ones at midnight."
    ),
    Proving.UNJUDGED: gettext_noop(
        "The judge was busy, away or at fault, so the model's guesses were not checked. Ask again later."
    ),
    Proving.CHANGED: gettext_noop(
        "The problem has changed since this verdict, so the model's guesses were not checked."
    ),
}


def stage_of(job: Explanation) -> str:
    if job.done:
        return ""
    if job.proving == Proving.PENDING:
        return _("Checking the model's guesses")
    if not (inquiry := job.evidence) or inquiry.done:
        return _("Asking the model for more") if job.attempt or job.status == Status.QUEUED else _("Finishing")
    if inquiry.status == Status.RUNNING and inquiry.running:
        return _("Looking for {sought}").format(sought=_(_SOUGHT[Experiment(inquiry.running)]))
    return _("Waiting for the judge to run experiments")


def experiments_of(job: Explanation) -> list[dict[str, str]]:
    """Those that have ended."""
    endings = job.evidence.endings if job.evidence else {}
    return [
        {"name": name, "ending": endings[name], "note": _note(name, endings[name])}
        for name in Experiment
        if name in endings
    ]


def fix_note_of(job: Explanation) -> str:
    """Why the model's claims are not proved."""
    return _(note).format(lines=PER_DAY) if (note := _FIX_NOTES.get(Proving(job.proving))) else ""


def notice_of(job: Explanation) -> str:
    """Why experiments were left out. It is stored in English, as one of the sentences above."""
    return _(job.evidence.notice) if job.evidence and job.evidence.notice else ""


def _note(experiment: Experiment, ending: Ending) -> str:
    return "" if ending == Ending.FOUND else _(_NOTES[ending]).format(sought=_(_SOUGHT[experiment]), lines=PER_DAY)
