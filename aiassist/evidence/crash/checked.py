"""Builds of C and C++ that notice undefined behaviour, and how to read what they report."""

import re
from dataclasses import dataclass, replace

from aiassist.evidence.crash.running import Recipe
from judge.engine.plan import Allowance

# After these a program goes on, as it does in the judge, so that they hide no crash further on.
SURVIVED = "signed-integer-overflow,shift-exponent,float-cast-overflow"
FATAL = "address,bounds,null,integer-divide-by-zero,vla-bound,return,builtin"
OPTIONS = (
    *("-O0", "-g1", "-w", "-D_GLIBCXX_ASSERTIONS"),
    *(f"-fsanitize={FATAL},{SURVIVED}", f"-fno-sanitize-recover={FATAL}"),
    "-no-pie",  # on newer kernels, a movable program may land on the sanitizer's own memory
)
# The same program with zeros for the pattern. Only the optimiser sees which variables may be unset.
ZEROED = Recipe(
    ("-ftrivial-auto-var-init=zero", "-Wuninitialized", "-Wmaybe-uninitialized", "-fno-diagnostics-show-caret")
)
# A frame is written as the compiler writes a place, so that hidden code is taken out of both alike.
REPORTING = 'strip_path_prefix=/box/:stack_trace_format="frame %s:%l:":print_summary=0'
ENVIRONMENT = {
    "ASAN_OPTIONS": f"{REPORTING}:detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:malloc_context_size=0"
    ":quarantine_size_mb=16:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_stack_use_after_return=0"
    ":symbolize_inline_frames=1:allow_addr2line=0",
    "UBSAN_OPTIONS": f"{REPORTING}:print_stacktrace=1",
}
TIMES_SLOWER = 5
TIMES_LARGER = 2
SPARE_MB = 128

HEADING = re.compile(r"(?:runtime error|ERROR: AddressSanitizer): (.{1,300})")
OWN_FRAME = re.compile(r"(?m)^frame main\.c(?:pp)?:(\d{1,9}):$")
FIRST_TRACE = re.compile(r"(?m)(?:^frame .*\n?)+")
GOES_ON = re.compile(r"signed integer overflow|negation of|shift exponent|\S+ is outside the range")
# What an unset `int`, `long`, or pointer holds.
PATTERN = re.compile(r"-16843010|-72340172838076674|0xfefefefe|high value address")
UNSET = re.compile(
    r"(?m)used uninitialized.*\n(?:.*\n){0,3}?"
    r"main\.c(?:pp)?:(?P<line>\d{1,9}):\d+: note: .(?P<name>\w+). (?:was )?declared"
)


@dataclass(frozen=True)
class Report:
    error: str
    line: int

    @property
    def is_fatal(self) -> bool:
        return not GOES_ON.match(self.error)


def checking(allowance: Allowance, unset: str = "pattern") -> Recipe:
    """The stack ends before the memory does, so that endless recursion is reported, and not just killed."""
    stack_kb = allowance.memory_mb * 1024
    launcher = ("sh", "-c", f'ulimit -Ss {stack_kb} 2>/dev/null; exec "$@"', "sh")
    return Recipe((*OPTIONS, f"-ftrivial-auto-var-init={unset}"), launcher, ENVIRONMENT)


def roomier(allowance: Allowance, times_slower: int = TIMES_SLOWER) -> Allowance:
    memory_mb = TIMES_LARGER * allowance.memory_mb + SPARE_MB
    return replace(allowance, time_ms=times_slower * allowance.time_ms, memory_mb=memory_mb)


def reports_in(stderr: str) -> list[Report]:
    """Those with a line of the student's. Further traces in a report tell where memory came from."""
    _, *parts = HEADING.split(stderr)
    traces = ((error, FIRST_TRACE.search(rest)) for error, rest in zip(parts[::2], parts[1::2], strict=True))
    return [Report(error, int(own[1])) for error, trace in traces if trace and (own := OWN_FRAME.search(trace[0]))]
