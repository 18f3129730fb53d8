"""What a grid says of its problem, in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from authoring.verifying.grid import Grid, Inspection, Row
from authoring.verifying.running import MARGIN
from judge.engine.verdicts import Verdict
from judge.publishing import what_it_got
from problems.models import Program

NAMES_IN_A_REMARK = 3

Level = Literal["error", "warning"]


@dataclass(frozen=True)
class Remark:
    level: Level  # an error fails the verification
    message: str
    detail: str = ""  # a program's own words


def remarks_on(grid: Grid) -> list[Remark]:
    """Errors first. The grid need not be full."""
    remarks = [remark for inspection in grid.inspections for remark in _on_inspection(grid, inspection)]
    remarks += [remark for row in grid.solutions if row.done for remark in _on_solution(grid, row)]
    references = [row for row in grid.solutions if row.is_reference]
    if not references:
        remarks.append(Remark("warning", _("There is no reference solution, so nothing has checked the answers.")))
    elif all(row.done and not row.verdict for row in references):
        remarks.append(Remark("error", _("No reference solution could be run.")))
    if not any(inspection.role == Program.Role.VALIDATOR for inspection in grid.inspections):
        remarks.append(Remark("warning", _("There is no validator, so nothing has checked the inputs.")))
    return sorted(remarks, key=lambda remark: remark.level)


def has_errors(remarks: Sequence[Remark]) -> bool:
    return any(remark.level == "error" for remark in remarks)


def _on_inspection(grid: Grid, inspection: Inspection) -> Iterator[Remark]:
    role, name, rejected = Program.Role(inspection.role).noun, inspection.name, list(inspection.objections)
    if inspection.fault:
        yield Remark("error", _("The {role} “{name}” cannot be run.").format(role=role, name=name), inspection.fault)
    if not rejected:
        return
    detail = f"{grid.tests[rejected[0]].name}: {inspection.objections[rejected[0]]}"
    if inspection.role == Program.Role.VALIDATOR:
        yield Remark(
            "error",
            _("The {role} “{name}” rejects the input of {names}.").format(
                role=role, name=name, names=_names(grid, rejected)
            ),
            detail,
        )
        return
    # A hidden answer may be only a hint for the checker, such as the best value without the way to it.
    harmless = any(row.is_reference and row.as_labelled for row in grid.solutions)
    level: Level = "warning" if harmless and not any(grid.tests[index].sample for index in rejected) else "error"
    yield Remark(
        level,
        _("The {role} “{name}” rejects the problem's own answer to {names}.").format(
            role=role, name=name, names=_names(grid, rejected)
        ),
        detail,
    )


def _on_solution(grid: Grid, row: Row) -> Iterator[Remark]:
    if not row.verdict:
        yield Remark("warning", _("“{name}” was not run. {message}").format(name=row.name, message=row.message))
        return
    failed = [index for index, cell in enumerate(row.cells) if cell.verdict != Verdict.AC]
    faults = [index for index in failed if row.cells[index].verdict == Verdict.SE]
    got = what_it_got(row.expected, row.verdict, row.score, row.max_score)
    close = row.retimed_ms and None not in row.retimed_ms
    needs = (
        _("With more time it passes, in {time_ms:,} ms at most.").format(
            time_ms=max(filter(None, row.retimed_ms), default=0)
        )
        if close
        else ""
    )
    if faults:
        yield Remark(
            "error",
            _("The problem's own code failed while judging “{name}” on {names}.").format(
                name=row.name, names=_names(grid, faults)
            ),
            row.message,
        )
    elif not row.as_labelled:
        where = _("It fails {names}.").format(names=_names(grid, failed)) if failed else ""
        detail = row.message or (row.first_failure or {}).get("note", "")
        yield Remark(
            "error", " ".join(filter(None, [_("“{name}” {got}.").format(name=row.name, got=got), where, needs])), detail
        )
    elif row.is_reference:
        yield from _on_passing_reference(grid, row, failed)
    elif close and Verdict.AC not in row.expected.split():
        yield Remark(
            "warning",
            _("“{name}” only just fails: it is less than {margin} times too slow. {needs}").format(
                name=row.name, margin=MARGIN, needs=needs
            ),
        )


def _on_passing_reference(grid: Grid, row: Row, failed: Sequence[int]) -> Iterator[Remark]:
    if failed:
        yield Remark(
            "warning",
            _("The reference “{name}” fails {names}, which costs it no points.").format(
                name=row.name, names=_names(grid, failed)
            ),
        )
    elif (index := grid.slowest(row)) is not None:
        time_ms, limit_ms = row.cells[index].time_ms, grid.limit_ms(row, index)
        if time_ms * MARGIN > limit_ms:
            where = grid.tests[index].name
            yield Remark(
                "warning",
                _("The reference “{name}” is close to the limit: {time_ms:,} of {limit_ms:,} ms on {where}.").format(
                    name=row.name, time_ms=time_ms, limit_ms=limit_ms, where=where
                ),
            )
    if row.score is not None and row.score < row.max_score:
        yield Remark(
            "warning",
            _("The reference “{name}” gets only {score:g} of {max_score:g} points.").format(
                name=row.name, score=row.score, max_score=row.max_score
            ),
        )


def _names(grid: Grid, indexes: Sequence[int]) -> str:
    names = ", ".join(grid.tests[index].name for index in indexes[:NAMES_IN_A_REMARK])
    return (
        _("{names} and {count:,} more").format(names=names, count=len(indexes) - NAMES_IN_A_REMARK)
        if len(indexes) > NAMES_IN_A_REMARK
        else names
    )
