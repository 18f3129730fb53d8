"""Run a failed test again, and say at which line the program goes wrong."""

import re
from dataclasses import replace

from aiassist.evidence.crash import checked
from aiassist.evidence.crash.checked import Report
from aiassist.evidence.crash.running import Recipe, allowance_of, rerun
from aiassist.evidence.findings import Clue
from aiassist.evidence.scene import Scene
from aiassist.rules.catalogue import Cause, clipped, look_up
from aiassist.rules.crashes import UNKNOWN_CAUSE, ended_with, read_error_output
from aiassist.rules.known_crashes import CRASHES
from aiassist.wording import phrase as _
from aiassist.wording import sentences
from judge.engine.cases import Case
from judge.engine.splicing import family_of
from judge.engine.verdicts import Outcome, Verdict

LOOP_HEAD = re.compile(r"\b(?:for|while)\b")
ENDLESS = (Verdict.TLE, Verdict.OLE)
ADDRESS = re.compile(r"0x[0-9a-f]{4}")


def locate_crash(scene: Scene, case: Case, visible: bool) -> Clue | None:
    """Only ever with a line that the source has. Unless the case is `visible`, all words are from `CRASHES`."""
    locate = _by_checked_build if family_of(scene.code.language) == "c" else _by_traceback
    clue = locate(scene, case, visible)
    if not (clue and clue.line and _text_of_line(scene, clue.line)):
        return None
    return replace(clue, from_hidden_test=not visible)


def _by_traceback(scene: Scene, case: Case, visible: bool) -> Clue | None:
    language = scene.code.language
    if not (ran := rerun(scene, case, Recipe())) or ran.outcome.verdict == Verdict.AC:
        return None
    error, line = read_error_output(language, ran.outcome.stderr)
    if not error:
        return None
    cause = look_up(CRASHES, language, error if visible else ran.outcome.exception) or UNKNOWN_CAUSE
    return _clue(cause, line, ended_with(error) if visible else "")


def _by_checked_build(scene: Scene, case: Case, visible: bool) -> Clue | None:
    allowance = allowance_of(scene, case)
    roomy = checked.roomier(allowance, 1) if scene.verdict in ENDLESS else checked.roomier(allowance)
    if not (ran := rerun(scene, replace(case, allowance=roomy), checked.checking(allowance))):
        # A host's compiler may lack the sanitizers. A failed assertion names its line all the same.
        return _by_traceback(scene, case, visible) if scene.verdict == Verdict.RE else None
    # A variable that was never set is the cause of whatever was then done with it.
    if unset := _unset_variable(scene, case, ran.outcome, visible):
        return unset
    if scene.verdict == Verdict.RE and ran.outcome.verdict != Verdict.RE:
        # The pattern may have averted the crash: an unset divisor is usually 0.
        ran = rerun(scene, replace(case, allowance=roomy), checked.checking(allowance, "zero")) or ran
    reports = [it for it in checked.reports_in(ran.outcome.stderr) if _explains(it, scene)]
    if not (report := next((it for it in reports if it.is_fatal), next(iter(reports), None))):
        return None
    error = report.error
    if error.startswith("ABRT"):
        error = read_error_output("c", ran.outcome.stderr)[0] or "SIGABRT"
    cause = look_up(CRASHES, "c", error) or UNKNOWN_CAUSE
    worth_quoting = visible and error == report.error and not ADDRESS.search(error)
    said = _("A checked build says: {error}", error=clipped(error))
    return _clue(cause, report.line, said if worth_quoting else "")


def _explains(report: Report, scene: Scene) -> bool:
    if report.error.startswith("stack-overflow"):  # a checked build needs more stack than the real one
        return scene.verdict in (Verdict.RE, Verdict.MLE)
    if report.is_fatal:
        return True
    # Any sum overflows in a loop that never ends. That is the cause only where the loop's own test overflows.
    return scene.verdict not in ENDLESS or bool(LOOP_HEAD.search(_text_of_line(scene, report.line)))


def _unset_variable(scene: Scene, case: Case, patterned: Outcome, visible: bool) -> Clue | None:
    """Where the compiler suspects one, and the run really depends on what such variables hold."""
    has_ended = patterned.verdict in (Verdict.AC, Verdict.WA)
    if not (has_ended or checked.PATTERN.search(patterned.stderr)):
        return None
    zeroed = rerun(scene, case, checked.ZEROED, only_if=checked.UNSET)
    if not zeroed or (has_ended and zeroed.outcome.stdout == patterned.stdout):
        return None
    suspect, cause = checked.UNSET.search(zeroed.message), look_up(CRASHES, "c", "used uninitialized")
    if not (suspect and cause):
        return None
    said = _("The compiler suspects `{name}`.", name=clipped(suspect["name"]))
    return _clue(cause, int(suspect["line"]), said if visible else "")


def _clue(cause: Cause, line: int | None, quote: str = "") -> Clue:
    return Clue(sentences(cause.means, quote), cause.hint, line)


def _text_of_line(scene: Scene, line: int) -> str:
    """Empty where there is none: a program may name any line."""
    return "".join(re.split(r"\r\n?|\n", scene.code.source)[line - 1 : line]).strip()
