"""Read the people of a roster. The database has no part in this."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from contests.rosters.columns import fold, header_of
from contests.rosters.entries import LABELS, LENGTHS, Entry, entry_of
from contests.rosters.layouts import Layout, guessed_layout, headed_layout
from contests.rosters.tables import tables_of

MAX_PEOPLE = 5000


@dataclass(frozen=True)
class Roster:
    entries: list[Entry]
    notes: list[str]  # how it was read


def read_roster(content: bytes | str, encoding: str = "utf-8", sheet: str = "") -> Roster:
    """Every visible sheet that has a header, unless `sheet` names one."""
    tables = [it for it in tables_of(content, encoding) if it.rows]
    if not tables:
        raise ValidationError(_("The roster is empty."))
    if sheet and tables[0].name:
        names = ", ".join(f"“{it.name[:40]}”" for it in tables)
        if not (tables := [it for it in tables if it.name.strip().casefold() == sheet.strip().casefold()]):
            raise ValidationError(_("The workbook has no such sheet. It has {names}.").format(names=names))
    headers = [header_of([cells for _number, cells in it.rows]) for it in tables]
    any_headed = any(it and it.identifies for it in headers)
    entries: list[Entry] = []
    notes = []
    for table, header in zip(tables, headers, strict=True):
        label = _("Sheet “{name}”").format(name=table.name[:40]) if len(tables) > 1 else ""
        if header and header.identifies:
            layout = headed_layout(table.rows, header)
        elif any_headed or entries:
            notes.append(
                _("{sheet} is left out, as it has no header with a student ID, email address or username.").format(
                    sheet=label
                )
            )
            continue
        else:
            layout = guessed_layout(table.rows, header)
        entries += islice(_entries(label, layout), MAX_PEOPLE + 1)
        notes.append(f"{label}: {layout.note}" if label else layout.note)
        if len(entries) > MAX_PEOPLE:
            raise ValidationError(_("A roster may list up to {most:,} people.").format(most=MAX_PEOPLE))
    if all(it.skipped for it in entries):
        raise ValidationError(_("The roster lists no student."))
    return Roster(_without_repeats(entries), notes)


def _entries(sheet: str, layout: Layout) -> Iterator[Entry]:
    headings, place = layout.headings, _("{sheet}, row {number}") if sheet else _("Row {number}")
    for block in layout.blocks:
        for number, row in layout.rows:
            cells = {field: row[at] if at < len(row) else "" for field, at in block.items()}
            if headings and not "".join(cells.values()).strip():
                continue
            if headings and all(cells[field].strip() == headings[at].strip() for field, at in block.items()):
                continue  # the header again, on a new page
            entry = entry_of(place.format(sheet=sheet, number=number), cells)
            if headings and not entry.skipped and "".join(row[len(headings) :]).strip():
                entry = replace(
                    entry, error=_("The row has more cells than the header. Does a name hold the separator?")
                )
            yield entry


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    """A person who is listed twice counts once. Two people with one ID are both in error: either may be wrong."""
    result = list(entries)
    first_with: dict[tuple[str, str], int] = {}
    for at, entry in enumerate(entries):
        if entry.error or entry.skipped:
            continue
        earlier = {first_with[key]: key[0] for key in entry.keys if key in first_with}
        if len(earlier) == 1 and _agree(first := result[home := min(earlier)], entry):
            result[home] = replace(first, **{it: getattr(first, it) or getattr(entry, it) for it in LENGTHS})
            result[at] = replace(entry, skipped=_("Listed already: {place}.").format(place=first.place))
        else:
            home = at
            for other, field in earlier.items():
                clash, column = _("{place} has the same {column}, but is someone else."), LABELS[field]
                result[at] = replace(entry, error=clash.format(place=entries[other].place, column=column))
                result[other] = replace(result[other], error=clash.format(place=entry.place, column=column))
        for key in entry.keys:
            first_with.setdefault(key, home)
    return result


def _agree(one: Entry, other: Entry) -> bool:
    ours, theirs = (dict(it.keys, name=fold(it.name)) for it in (one, other))
    return all(ours[field] == theirs[field] for field in ours.keys() & theirs.keys() if ours[field] and theirs[field])
