"""Which lines of a C, C++ or Java program each case runs."""

from collections.abc import Sequence
from dataclasses import replace

from aiassist.evidence.coverage.probes import NOTES, ProbedPlan
from aiassist.evidence.crash.running import in_time
from aiassist.evidence.scene import Scene
from judge.engine.build import Build
from judge.engine.cases import Case
from judge.engine.edits.edit import Edit, Host, NotEditable
from judge.engine.edits.listing import list_edits

# With fewer statements and tests than this, trying all of their edits takes less time than one more build.
FEWEST_HOSTS = {"c": 12, "cpp": 30, "java": 6}
SHARE_OF_TIME = 0.25
NOTE_BYTES = 8


def lines_run(scene: Scene, cases: Sequence[Case], edits: Sequence[Edit] | None = None) -> list[set[int]] | None:
    """A line that holds no statement, such as a declaration, counts as run by every case.

    The `edits` of `list_edits` or `list_repairs` save parsing the program again. A program can forge the result.
    None where it would take longer than it saves, or the problem is interactive.
    """
    code, rules = scene.code, scene.bench.rules
    if code.language not in FEWEST_HOSTS or rules.interactor or scene.seconds_left <= 0:
        return None
    try:
        hosts = _innermost(list_edits(code.language, code.source) if edits is None else edits)
    except NotEditable:
        return None
    if len(hosts) < FEWEST_HOSTS[code.language]:
        return None
    spans = [_lines_of(host, code.source) for host in hosts]
    others = set(range(1, code.source.count("\n") + 2)).difference(*spans)
    reached = _hosts_reached(_with_share(scene, SHARE_OF_TIME), hosts, cases)
    return reached and [others.union(*(spans[index] for index in indexes)) for indexes in reached]


def _innermost(edits: Sequence[Edit]) -> list[Host]:
    """A host that holds others, as a whole loop does, would count lines that were skipped."""
    hosts = sorted({edit.host for edit in edits if edit.host}, key=lambda host: (host.start, -host.end))
    return [
        host for host, after in zip(hosts, [*hosts[1:], None], strict=False) if not after or after.start >= host.end
    ]


def _lines_of(host: Host, source: str) -> range:
    first = source.count("\n", 0, host.start) + 1
    return range(first, first + source.count("\n", host.start, host.end) + 1)


def _hosts_reached(scene: Scene, hosts: Sequence[Host], cases: Sequence[Case]) -> list[set[int]] | None:
    plan, reached = ProbedPlan(scene, hosts), []
    indexes = {b"%d" % (index + 1): index for index in range(len(hosts))}
    with scene.sandboxes.box(scene.code.language) as box:
        if not (build := Build(box, plan)).compiled:
            return None
        for done, case in enumerate(cases):
            if scene.seconds_left <= 0:
                return None
            # An endless loop soon reaches all that it ever will, and must leave time for the other cases.
            share = _with_share(scene, 1 / min(4, len(cases) - done))
            step = plan.run_step(case.input, allowance=case.allowance)
            notes = build.measure(replace(step, limits=in_time(step.limits, share), results=(NOTES,))).results.get(
                NOTES
            )
            words = notes.read(NOTE_BYTES * len(hosts)).split() if notes else []
            reached.append({indexes[word] for word in words if word in indexes})
    return reached


def _with_share(scene: Scene, share: float) -> Scene:
    return replace(scene, deadline=scene.deadline - scene.seconds_left * (1 - share))
