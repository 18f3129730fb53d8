"""Build one of a problem's own programs: from the cache if it is there, and in an older dialect if it needs one."""

from collections.abc import Sequence
from dataclasses import replace

from judge.engine.build import compiling
from judge.engine.build_cache import LARGEST_BYTES, BuildCache
from judge.engine.code import ProblemFault
from judge.engine.plan import COMPILE_LIMITS, Plan
from sandbox.box import Box
from sandbox.steps import Command, SandboxError, Seal, Step

MOST_FILES = 3  # an input, an answer and an output
# Longer than for a student: validation libraries are slow to compile, and it happens once.
LIMITS = replace(COMPILE_LIMITS, cpu_ms=60_000, wall_ms=120_000)
ARCHIVE_LIMITS = replace(COMPILE_LIMITS, output_bytes=LARGEST_BYTES)


def build_tool(box: Box, plan: Plan, name: str, cache: BuildCache | None) -> None:
    """Raises ProblemFault where it does not compile."""
    language, writes = plan.language, plan.writes()
    if not (cache and language.built):
        _compile(box, plan, name, writes)
    else:
        recipe = repr((plan.compile_steps(LIMITS), language.dialects)).encode()
        key = cache.key([recipe, *(part for write in writes for part in (write.name.encode(), write.content))])
        if archive := cache.get(key):
            failure, message = _take(box, [*writes, Command(("tar", "-xmf", "-"), ARCHIVE_LIMITS, archive)])
            if failure is not None:
                raise SandboxError(f"A compiled program could not be unpacked. {message}")
        else:
            _compile(box, plan, name, writes)
            for packed in box.execute([Command(("tar", "-cf", "-", language.built), ARCHIVE_LIMITS)]):
                if not (packed.exit_code or packed.stopped_for):
                    cache.put(key, packed.stdout.read())
    box.prepare([Seal(MOST_FILES)])


def _compile(box: Box, plan: Plan, name: str, writes: Sequence[Step]) -> None:
    failure, message = _take(box, [*writes, *plan.compile_steps(LIMITS)])
    # A failure with words of its own is a limit that was reached, which no dialect would help.
    if failure == "" and any(_take(box, plan.compile_steps(LIMITS, it))[0] is None for it in plan.language.dialects):
        failure = None
    if failure is not None or plan.refusal:
        raise ProblemFault(f"“{name}” does not compile.\n{message}\n{failure or plan.refusal}".strip())


def _take(box: Box, steps: Sequence[Step]) -> tuple[str | None, str]:
    return compiling(steps, box.execute(steps))
