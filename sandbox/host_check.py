"""The runner's safety rests on the kernel. A container runtime that brings its own may not keep to Linux's rules."""

from sandbox.box import Box
from sandbox.steps import Command, Limits, SandboxError, Seal

PROBE = """
if (exec 7</proc/1/fd/3) 2>/dev/null; then echo "open the runner's stream"; exit; fi
if (exec 7</proc/1/mem) 2>/dev/null; then echo "read the runner's memory"; exit; fi
kill -KILL 1
"""
LIMITS = Limits(cpu_ms=5000, wall_ms=10_000, memory_kb=1 << 16, output_bytes=1024)


def check_runner_is_out_of_reach(box: Box) -> None:
    try:
        (breach,) = (run.stdout.read().decode() for run in box.execute([Seal(), Command(("sh", "-c", PROBE), LIMITS)]))
    except SandboxError:
        breach = "end the runner"
    if breach:
        raise SandboxError(f"In this sandbox a program could {breach.strip()}, so it is not used. Try another runtime.")
