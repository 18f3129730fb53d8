"""Turn what the sandbox measured into a verdict. The order of precedence stands here, and only here."""

import re
import signal

from judge.engine import notes
from judge.engine.code import ProblemFault
from judge.engine.languages import Language
from judge.engine.verdicts import Verdict
from sandbox.conversation import MOST_SECONDS, Conversation
from sandbox.steps import BUILD_MB, Limits, Measurement, SandboxError

FLOOD_BYTES = 1 << 16
FEW_EXCHANGES = 100
# By Linux's numbers, as the worker may run on another system than the sandbox.
SIGNALS = {
    4: notes.SIGILL,
    6: notes.SIGABRT,
    7: notes.SIGBUS,
    8: notes.SIGFPE,
    9: "SIGKILL",
    11: notes.SIGSEGV,
}


def failure_of_run(
    run: Measurement, limits: Limits, language: Language, stderr: str, answer_bytes: int | None
) -> tuple[Verdict, str] | None:
    # Memory comes first: a program killed for it also looks like a crash.
    if run.peak_kb > limits.memory_kb:
        return Verdict.MLE, notes.USED_MEMORY
    if run.exit_code == -signal.SIGSEGV and run.image_kb > limits.memory_kb:
        return Verdict.MLE, notes.STATIC_DATA.format(mb=f"{run.image_kb // 1024:,}")
    # Java and Python exit with 0 when the thread that failed is not the main one.
    if (run.exit_code or "Exception in thread " in stderr) and re.search(language.out_of_memory, stderr):
        return Verdict.MLE, notes.ASKED_FOR_MEMORY
    if run.stopped_for == "output":
        return Verdict.OLE, notes.PRINTED_TOO_MUCH.format(mb=limits.output_bytes >> 20)
    if run.stopped_for == "files":
        return Verdict.OLE, notes.TOO_MANY_FILES
    too_slow = run.cpu_us > limits.cpu_ms * 1000
    # Where each line is flushed, an endless print runs out of time before it reaches the output limit.
    flooded = answer_bytes is not None and run.output_bytes > 4 * answer_bytes + FLOOD_BYTES
    if flooded and (too_slow or run.stopped_for == "wall"):
        return Verdict.OLE, notes.FLOODED
    if too_slow:
        return Verdict.TLE, notes.TOO_SLOW.format(ms=f"{limits.cpu_ms:,}")
    if run.stopped_for == "wall":
        return Verdict.TLE, notes.ASLEEP.format(ms=f"{limits.wall_ms:,}")
    if run.exit_code < 0:
        return Verdict.RE, notes.SIGNALLED.format(signal=SIGNALS.get(-run.exit_code, f"signal {-run.exit_code}"))
    if run.exit_code:
        return Verdict.RE, notes.EXITED.format(code=run.exit_code)
    return None


def failure_of_conversation(
    talk: Conversation, own_failure: tuple[Verdict, str] | None, interactor_content: bool
) -> tuple[Verdict, str] | None:
    """None where the interactor's word decides, be that a verdict or a crash. The program is the guest."""
    endless = Verdict.TLE, notes.STILL_TALKING.format(exchanges=f"{talk.exchanges:,}")
    if _wore_out_the_interactor(talk):
        return endless
    # It is never told of a program's failure. So it objects to what was said before, which may well have caused that.
    if talk.stopped_for == "sleeping host" or (talk.host.stopped_for != "request" and not interactor_content):
        return None
    if own_failure and talk.guest.stopped_for != "request":
        return own_failure
    if talk.stopped_for == "exchanges":
        return endless
    if talk.stopped_for == "dawdling":
        return Verdict.TLE, notes.DAWDLED
    if talk.stopped_for == "time":  # which may all be the relay's
        raise ProblemFault(f"The conversation was stopped after {MOST_SECONDS} s and {talk.exchanges:,} exchanges.")
    if talk.stopped_for == "deadlock":
        return Verdict.TLE, notes.DEADLOCK
    if talk.stopped_for:
        return Verdict.TLE, notes.SILENT
    return None


def is_endless(talk: Conversation) -> bool:
    return talk.stopped_for == "exchanges" or _wore_out_the_interactor(talk)


def _wore_out_the_interactor(talk: Conversation) -> bool:
    """As a program that never stops asking does to one that sets no limit on questions."""
    return talk.host.stopped_for in ("cpu", "output") and talk.lively and talk.exchanges > FEW_EXCHANGES


def failure_of_build(build: Measurement, limits: Limits, message: str) -> str | None:
    """None where it compiled; otherwise what to add to the compiler's message."""
    if build.exit_code in (126, 127):
        raise SandboxError(f"The compiler could not be started: {message.strip()}")
    if build.stopped_for == "memory":
        return notes.COMPILER_MEMORY.format(mb=limits.memory_kb // 1024)
    if build.stopped_for in ("cpu", "wall"):
        return notes.COMPILER_TIME.format(seconds=limits.cpu_ms // 1000)
    if build.exit_code and "No space left on device" in message:
        return notes.BUILD_TOO_LARGE.format(mb=BUILD_MB)
    if build.exit_code and re.search(r"relocation (overflow|truncated)", message):
        return notes.CANNOT_LINK
    return "" if build.exit_code or build.stopped_for else None


def exception_name(language: Language, stderr: str) -> str:
    return next((name for name in reversed(re.findall(language.exception, stderr)) if name in language.exceptions), "")
