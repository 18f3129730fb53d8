"""A table as a CSV or XLSX download, in which text stays text and numbers stay numbers."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import Literal

from django.http import HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

Kind = Literal["csv", "xlsx"]
Cell = str | int | float | None

MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}
MAX_CELL_CHARACTERS = 32_767  # Excel calls a file with more damaged
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Where lists are written with semicolons, Excel starts a new cell after one.
BEFORE_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")
TO_ESCAPE = re.compile("\r|_(?=x[0-9A-Fa-f]{4}_)")  # XML would lose the one, and Excel would decode the other


def sheet_response(name: str, rows: Iterable[Iterable[object]], kind: Kind) -> HttpResponse:
    """`name` has no ending. None is an empty cell, and a time is written in the active zone."""
    cells = ([_cell(value) for value in row] for row in rows)
    response = HttpResponse(_xlsx(cells) if kind == "xlsx" else _csv(cells), content_type=MEDIA_TYPES[kind])
    stem = re.sub(r"[^\w.]+", "-", name).strip("-.")[:100] or "sheet"
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.{kind}") or ""
    add_never_cache_headers(response)
    return response


def _cell(value: object) -> Cell:
    if value is None or type(value) is int:
        return value
    if isinstance(value, float | Decimal):
        number = float(value)
        return None if not math.isfinite(number) else int(number) if number.is_integer() else number
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S %Z}"
    return NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", str(value)[:MAX_CELL_CHARACTERS])


def _csv(rows: Iterator[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [BEFORE_FORMULA.sub("'", it) if isinstance(it, str) else it for it in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads the system's own encoding


def _xlsx(rows: Iterator[list[Cell]]) -> bytes:
    from openpyxl import Workbook  # it loads numpy, which would slow every start
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.sheet_format.defaultColWidth = 16

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, TO_ESCAPE.sub(lambda it: f"_x{ord(it[0]):04X}_", value))
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
        return cell

    for row in rows:
        sheet.append([(as_text(it) if it else None) if isinstance(it, str) else it for it in row])
    book.save(file := io.BytesIO())
    return file.getvalue()
