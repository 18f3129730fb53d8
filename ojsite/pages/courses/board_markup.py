"""The rows of a board as HTML. A template would spend a third of a second on their thousands of cells."""

from functools import cache, lru_cache

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from judge.standings.boards import Board, Row
from judge.standings.ceremony import Ceremony
from judge.standings.rules import Cell, Rule


class Markup:
    """In the active language. One serves a whole board, so that no cell has to look its words up."""

    def __init__(self, rule: Rule) -> None:
        self._rule, self._minutes, self._tries = rule, _("{minutes} min"), cache(_tries_in_words)

    def cells_of(self, board: Board, row: Row) -> SafeString:
        """All that stands within the row's `tr`."""
        results = "".join([self._cell(it, board.is_first(column, it)) for column, it in enumerate(row.cells)])
        return SafeString(f"<td>{row.rank}</td><th scope=row>{_link(row.name)}</th>{self._total(row)}{results}")

    def own_cells_of(self, row: Row) -> SafeString:
        """With no rank and no first solves, which would tell of others' results."""
        name = format_html("{}<small>{}</small>", _("You"), _("true results"))
        results = "".join(self._cell(it, False) for it in row.cells)
        return SafeString(f"<td></td><th scope=row>{name}</th>{self._total(row)}{results}")

    def steps_of(self, ceremony: Ceremony) -> SafeString:
        """A row for each step, with the two cells that it replaces."""
        rows = []
        for it in ceremony.steps:
            cell = it.row.cells[it.column]
            moves = f"data-from={it.moves_from} data-to={it.moves_to} data-column={it.column}"
            opened = self._cell(cell, ceremony.end.is_first(it.column, cell))
            rows.append(f"<tr {moves}>{self._total(it.row)}{opened}</tr>")
        return SafeString("".join(rows))

    def _total(self, row: Row) -> str:
        merit = f"{_number(row.score)}/{row.penalty}/{row.last_minute}"
        penalty = self._minutes.format(minutes=row.penalty) if self._rule.uses_time else ""
        return f'<td data-merit="{merit}"><b>{_number(row.score)}</b>{penalty}</td>'

    def _cell(self, cell: Cell, first: bool) -> str:
        if not (count := cell.tries + cell.pending):
            return "<td></td>"
        if self._rule.uses_time:
            result = str(cell.minute) if cell.solved_by else "" if cell.pending else "✗"
        else:
            result = _number(cell.score) if cell.tries else ""
        if cell.pending:
            state, result, tries = "pending", f"{result}?", f"{cell.tries} + {cell.pending}"
        else:
            state = "first" if first else "solved" if cell.solved_by else "partial" if cell.score else "failed"
            tries = self._tries(count)
        return f"<td class={state}><b>{'<i>★</i>' * first}{result}</b>{tries}</td>"


def _tries_in_words(count: int) -> str:
    return ngettext("{count} try", "{count} tries", count).format(count=count)


@lru_cache(maxsize=10_000)
def _link(name: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse("user", args=[name]), name)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")
