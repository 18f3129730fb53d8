"""A run's state and verdict, in Judge0's terms."""

from judge.engine.verdicts import VERDICT_NAMES, Verdict
from judge.models import Run
from judge.queue.job import Status

NAMES = dict(
    enumerate(
        [
            "In Queue",
            "Processing",
            "Accepted",
            "Wrong Answer",
            "Time Limit Exceeded",
            "Compilation Error",
            *(f"Runtime Error ({cause})" for cause in ("SIGSEGV", "SIGXFSZ", "SIGFPE", "SIGABRT", "NZEC", "Other")),
            "Internal Error",
            "Exec Format Error",
        ],
        start=1,
    )
)
OF_STATE: dict[str, int] = {Status.QUEUED: 1, Status.RUNNING: 2}
# Judge0 has no status for memory: its users know that by NZEC with the exit code of a killed program.
OF_VERDICT = {"AC": 3, "WA": 4, "TLE": 5, "CE": 6, "RJ": 6, "OLE": 8, "MLE": 11, "SE": 13}
OF_SIGNAL = {11: 7, 25: 8, 8: 9, 6: 10}  # by Linux's numbers
NZEC, OTHER = 11, 12
KILLED = 137


def status_id(state: str, verdict: str, exit_code: int | None) -> int:
    if known := OF_STATE.get(state) or OF_VERDICT.get(verdict):
        return known
    return OF_SIGNAL.get(-exit_code, OTHER) if exit_code and exit_code < 0 else NZEC


def exit_code_of(run: Run) -> int | None:
    if run.exit_code is None:
        return None
    return max(run.exit_code, 0) or (KILLED if run.verdict == Verdict.MLE else 0)


def exit_signal_of(run: Run) -> int | None:
    return -run.exit_code if run.verdict == Verdict.RE and run.exit_code and run.exit_code < 0 else None


def message_of(run: Run) -> str:
    """Clients match on the wording that Judge0 has for a case. For the other cases it is ours."""
    match run.verdict:
        case Verdict.RE if exit_signal_of(run) == KILLED - 128:  # the note tells why the sandbox did that
            return run.note
        case Verdict.RE if number := exit_signal_of(run):
            return f"Caught fatal signal {number}"
        case Verdict.RE:
            return f"Exited with error status {run.exit_code}"
        case Verdict.TLE:
            return "Time limit exceeded" + (" (wall clock)" if (run.time_ms or 0) <= run.terms["cpu_ms"] else "")
        case Verdict.RJ:
            return VERDICT_NAMES[Verdict.RJ]
        case Verdict.SE:
            return run.message
    return run.note
