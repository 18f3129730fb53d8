"""Where a table holds its people: under a header, in bare columns, or in lines as someone typed them."""

from dataclasses import dataclass, field
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from contests.rosters.columns import ID, IDENTIFYING, LOGIN, Header, guessed_columns
from contests.rosters.entries import LABELS
from contests.rosters.tables import MAX_COLUMNS, MAX_ROWS, Row

NEEDS = gettext_lazy(
    "A roster needs a column of student IDs, email addresses or usernames, headed Student ID, Email or Username."
)
GUESSING_ROWS = 500
IN_A_LINE = {"email": 0, "student_id": 1, "username": 2, "name": 3}


@dataclass(frozen=True)
class Layout:
    rows: list[Row]
    blocks: list[dict[str, int]]
    note: str  # for the teacher to check
    headings: list[str] = field(default_factory=list)


def headed_layout(rows: list[Row], header: Header) -> Layout:
    headings = rows[header.index][1]
    sources = _sources(header.blocks[0], [f"“{' '.join(it.split())[:40]}”" for it in headings])
    return Layout(rows[header.index + 1 :], header.blocks, _("The {sources}.").format(sources=sources), headings)


def guessed_layout(rows: list[Row], near_header: Header | None) -> Layout:
    """`near_header` is a row that names columns, but none that tells people apart."""
    if near_header and not any("@" in it or ID.fullmatch(it[:100]) for it in rows[near_header.index][1]):
        raise ValidationError(
            _("Row {number} looks like the header.").format(number=rows[near_header.index][0]) + f" {NEEDS}"
        )
    filled = [(number, [it for it in cells if it.strip()]) for number, cells in rows]
    widths = {len(cells) for _number, cells in filled}
    are_recipients = all("@" in it for _number, cells in filled for it in cells) and (len(rows) == 1 or len(widths) > 1)
    if widths == {1} or are_recipients:
        parts = ((number, it) for number, cells in filled for cell in cells for it in _people_in(cell))
        lines = [(number, _cells_of_line(it)) for number, it in islice(parts, MAX_ROWS)]
        if not any(any(cells[: IN_A_LINE["name"]]) for _number, cells in lines):
            raise ValidationError(NEEDS)
        return Layout(lines, [IN_A_LINE], _("There is no header, so check how each line was taken."))
    columns = guessed_columns([cells[:MAX_COLUMNS] for _number, cells in rows[:GUESSING_ROWS]])
    if not IDENTIFYING & columns.keys():
        raise ValidationError(NEEDS)
    from openpyxl.utils import get_column_letter  # it loads numpy, which would slow every start

    letters = [_("column {letter}").format(letter=get_column_letter(at + 1)) for at in range(max(columns.values()) + 1)]
    return Layout(
        rows,
        [columns],
        _("There is no header, so check this: the {sources}.").format(sources=_sources(columns, letters)),
    )


def _people_in(line: str) -> list[str]:
    words = line.split()
    return words if all("@" in it for it in words) else [line]


def _cells_of_line(line: str) -> list[str]:
    """Of one such as "20270001 Ada Lovelace"."""
    words = line[:1000].replace('"', " ").split()
    if len(words) == 1 and LOGIN.fullmatch(words[0]):
        return ["", "", words[0], ""]
    address = next((it for it in words if "@" in it), "")
    number = next((it for it in words if ID.fullmatch(it)), "")
    name = " ".join(it for it in words if it not in (address, number))
    return [address.strip("<>,;"), number.strip(","), "", name]


def _sources(columns: dict[str, int], titles: list[str]) -> str:
    ordered = sorted(columns, key=columns.__getitem__)
    told = (_("{column} is {title}").format(column=LABELS[it], title=titles[columns[it]]) for it in ordered)
    return pgettext("between columns", ", the ").join(told)
