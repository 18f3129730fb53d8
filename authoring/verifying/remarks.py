"""What a grid says of its problem, in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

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
        remarks.append(Remark("warning", "There is no reference solution, so nothing has checked the answers."))
    elif all(row.done and not row.verdict for row in references):
        remarks.append(Remark("error", "No reference solution could be run."))
    if not any(inspection.role == Program.Role.VALIDATOR for inspection in grid.inspections):
        remarks.append(Remark("warning", "There is no validator, so nothing has checked the inputs."))
    return sorted(remarks, key=lambda remark: remark.level)


def has_errors(remarks: Sequence[Remark]) -> bool:
    return any(remark.level == "error" for remark in remarks)


def _on_inspection(grid: Grid, inspection: Inspection) -> Iterator[Remark]:
    who, rejected = f"The {inspection.role} “{inspection.name}”", list(inspection.objections)
    if inspection.fault:
        yield Remark("error", f"{who} cannot be run.", inspection.fault)
    if not rejected:
        return
    detail = f"{grid.tests[rejected[0]].name}: {inspection.objections[rejected[0]]}"
    if inspection.role == Program.Role.VALIDATOR:
        yield Remark("error", f"{who} rejects the input of {_names(grid, rejected)}.", detail)
        return
    # A hidden answer may be only a hint for the checker, such as the best value without the way to it.
    harmless = any(row.is_reference and row.as_labelled for row in grid.solutions)
    level: Level = "warning" if harmless and not any(grid.tests[index].sample for index in rejected) else "error"
    yield Remark(level, f"{who} rejects the problem's own answer to {_names(grid, rejected)}.", detail)


def _on_solution(grid: Grid, row: Row) -> Iterator[Remark]:
    who = f"“{row.name}”"
    if not row.verdict:
        yield Remark("warning", f"{who} was not run. {row.message}")
        return
    failed = [index for index, cell in enumerate(row.cells) if cell.verdict != Verdict.AC]
    faults = [index for index in failed if row.cells[index].verdict == Verdict.SE]
    got = what_it_got(row.expected, row.verdict, row.score, row.max_score)
    close = row.retimed_ms and None not in row.retimed_ms
    needs = (
        f"With more time it passes, in {max(filter(None, row.retimed_ms), default=0):,} ms at most." if close else ""
    )
    if faults:
        yield Remark(
            "error", f"The problem's own code failed while judging {who} on {_names(grid, faults)}.", row.message
        )
    elif not row.as_labelled:
        where = f" It fails {_names(grid, failed)}." if failed else ""
        detail = row.message or (row.first_failure or {}).get("note", "")
        yield Remark("error", f"{who} {got}.{where} {needs}".strip(), detail)
    elif row.is_reference:
        yield from _on_passing_reference(grid, row, failed)
    elif close and Verdict.AC not in row.expected.split():
        yield Remark("warning", f"{who} only just fails: it is less than {MARGIN} times too slow. {needs}")


def _on_passing_reference(grid: Grid, row: Row, failed: Sequence[int]) -> Iterator[Remark]:
    who = f"The reference “{row.name}”"
    if failed:
        yield Remark("warning", f"{who} fails {_names(grid, failed)}, which costs it no points.")
    elif (index := grid.slowest(row)) is not None:
        time_ms, limit_ms = row.cells[index].time_ms, grid.limit_ms(row, index)
        if time_ms * MARGIN > limit_ms:
            where = grid.tests[index].name
            yield Remark("warning", f"{who} is close to the limit: {time_ms:,} of {limit_ms:,} ms on {where}.")
    if row.score is not None and row.score < row.max_score:
        yield Remark("warning", f"{who} gets only {row.score:g} of {row.max_score:g} points.")


def _names(grid: Grid, indexes: Sequence[int]) -> str:
    names = ", ".join(grid.tests[index].name for index in indexes[:NAMES_IN_A_REMARK])
    return f"{names} and {len(indexes) - NAMES_IN_A_REMARK:,} more" if len(indexes) > NAMES_IN_A_REMARK else names
