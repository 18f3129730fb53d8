"""One program in one sandbox: compile it, then measure its runs."""

from collections import deque
from collections.abc import Iterator, Sequence

from judge.engine.failures import failure_of_build
from judge.engine.plan import Plan
from sandbox.box import Box
from sandbox.steps import Command, Measurement, Step

SHOWN_BYTES = 8192


class Build:
    """Making one compiles. The runs `ahead` start without waiting to be asked for, so they must be taken in order."""

    def __init__(self, box: Box, plan: Plan, ahead: Sequence[Command] = ()) -> None:
        steps = plan.build_steps()
        self.box, self._ahead = box, deque(ahead)
        self._measurements = box.execute([*steps, *ahead])
        failure, self.message = compiling(steps, self._measurements)
        self.compiled = failure is None and not plan.refusal
        self.message = f"{self.message}\n{plan.refusal if failure is None else failure}".strip()

    def measure(self, command: Command) -> Measurement:
        if not self._ahead:
            self._measurements = self.box.execute([command])
        elif self._ahead.popleft() != command:
            raise ValueError("Another run was sent ahead.")
        return next(self._measurements)


def compiling(steps: Sequence[Step], measurements: Iterator[Measurement]) -> tuple[str | None, str]:
    """The failure, as `failure_of_build` gives it, and what the compiler said."""
    message = ""
    for command in (step for step in steps if isinstance(step, Command)):
        build = next(measurements)
        message += as_text(build.stdout.read(SHOWN_BYTES) + build.stderr)
        if (failure := failure_of_build(build, command.limits, message)) is not None:
            return failure, message
    return None, message


def as_text(data: bytes) -> str:
    """For display only. PostgreSQL stores no NUL."""
    return data.decode(errors="replace").replace("\0", "\ufffd")
