"""Turn what the sandbox measured into a verdict. The order of precedence stands here, and only here."""

import re
import signal

from judge.engine.code import ProblemFault
from judge.engine.languages import Language
from judge.engine.verdicts import Verdict
from sandbox.conversation import MOST_SECONDS, Conversation
from sandbox.steps import BUILD_MB, Limits, Measurement, SandboxError

FLOOD_BYTES = 1 << 16
FEW_EXCHANGES = 100
FLUSH = "Does it end each line, and flush its output, before it reads?"
# By Linux's numbers, as the worker may run on another system than the sandbox.
SIGNALS = {
    4: "SIGILL, an illegal instruction",
    6: "SIGABRT: it aborted, as a failed assertion or an uncaught exception does",
    7: "SIGBUS, an invalid memory access",
    8: "SIGFPE, an arithmetic error such as division by zero",
    9: "SIGKILL",
    11: "SIGSEGV, an invalid memory access",
}


def failure_of_run(
    run: Measurement, limits: Limits, language: Language, stderr: str, answer_bytes: int | None
) -> tuple[Verdict, str] | None:
    # Memory comes first: a program killed for it also looks like a crash.
    if run.peak_kb > limits.memory_kb:
        return Verdict.MLE, "The program used more memory than the limit."
    if run.exit_code == -signal.SIGSEGV and run.image_kb > limits.memory_kb:
        return Verdict.MLE, f"The program declares {run.image_kb // 1024:,} MiB of static data."
    # Java and Python exit with 0 when the thread that failed is not the main one.
    if (run.exit_code or "Exception in thread " in stderr) and re.search(language.out_of_memory, stderr):
        return Verdict.MLE, "The program asked for more memory than the limit."
    if run.stopped_for == "output":
        return Verdict.OLE, f"The program printed more than {limits.output_bytes >> 20} MiB."
    if run.stopped_for == "files":
        return Verdict.OLE, "The program made too many files."
    too_slow = run.cpu_us > limits.cpu_ms * 1000
    # Where each line is flushed, an endless print runs out of time before it reaches the output limit.
    flooded = answer_bytes is not None and run.output_bytes > 4 * answer_bytes + FLOOD_BYTES
    if flooded and (too_slow or run.stopped_for == "wall"):
        return Verdict.OLE, "The program had printed far more than the answer when its time ran out."
    if too_slow:
        return Verdict.TLE, f"The program used more than {limits.cpu_ms:,} ms of CPU time."
    if run.stopped_for == "wall":
        return Verdict.TLE, f"The program was still asleep or waiting after {limits.wall_ms:,} ms of wall-clock time."
    if run.exit_code < 0:
        return Verdict.RE, f"The program was ended by {SIGNALS.get(-run.exit_code, f'signal {-run.exit_code}')}."
    if run.exit_code:
        return Verdict.RE, f"The program ended with exit code {run.exit_code}."
    return None


def failure_of_conversation(
    talk: Conversation, own_failure: tuple[Verdict, str] | None, interactor_content: bool
) -> tuple[Verdict, str] | None:
    """None where the interactor's word decides, be that a verdict or a crash. The program is the guest."""
    endless = Verdict.TLE, f"The program was still talking after {talk.exchanges:,} exchanges."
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
        return Verdict.TLE, "The program spent too long asleep or waiting before its replies."
    if talk.stopped_for == "time":  # which may all be the relay's
        raise ProblemFault(f"The conversation was stopped after {MOST_SECONDS} s and {talk.exchanges:,} exchanges.")
    if talk.stopped_for == "deadlock":
        return Verdict.TLE, f"The program and the judge were both waiting for the other to write. {FLUSH}"
    if talk.stopped_for:
        return Verdict.TLE, f"The program was still asleep or waiting, and the judge was waiting for it. {FLUSH}"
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
        return f"Compiling was stopped at its limit of {limits.memory_kb // 1024} MiB of memory."
    if build.stopped_for in ("cpu", "wall"):
        return f"Compiling was stopped at its limit of {limits.cpu_ms // 1000} seconds."
    if build.exit_code and "No space left on device" in message:
        return f"The compiled program is larger than the limit of {BUILD_MB} MiB. Is a large array initialised?"
    if build.exit_code and re.search(r"relocation (overflow|truncated)", message):
        return "The program declares more static data than can be linked. Are its global arrays too large?"
    return "" if build.exit_code or build.stopped_for else None


def exception_name(language: Language, stderr: str) -> str:
    return next((name for name in reversed(re.findall(language.exception, stderr)) if name in language.exceptions), "")
