"""Turn a file, or pasted text, into tables of text."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from contests.rosters.columns import HEADER_WITHIN_ROWS, header_of

MAX_BYTES = 10 << 20
MAX_UNPACKED_BYTES = 32 << 20
MAX_SHEETS = 50
MAX_ROWS = 50_000
MAX_COLUMNS = 100  # further ones hold grades
END_GAP_ROWS = 1000  # a table ends at so many empty rows; formatting can make a million of them
EXCEL_DIGITS = 15

# Nothing in a file tells these apart for certain, and a wrong guess garbles names, so the teacher says which.
ENCODINGS = {
    "utf-8": gettext_lazy("Unicode (UTF-8 or UTF-16)"),
    "cp1252": gettext_lazy("Western (Windows-1252)"),
    "gb18030": gettext_lazy("Simplified Chinese (GBK, GB18030)"),
    "big5hkscs": gettext_lazy("Traditional Chinese (Big5)"),
}
SAVE_AS = gettext_lazy("Open it in a spreadsheet program, and save it as .xlsx or as CSV UTF-8.")

Row = tuple[int, list[str]]  # with its number in the file


@dataclass(frozen=True)
class Table:
    name: str  # the sheet's
    rows: list[Row]


def tables_of(content: bytes | str, encoding: str = "utf-8") -> list[Table]:
    if len(content) > MAX_BYTES:
        raise ValidationError(
            _("A roster may be up to {size} MiB. Remove the columns of grades.").format(size=MAX_BYTES >> 20)
        )
    if isinstance(content, bytes):
        if content.startswith(b"PK\3\4"):
            return _sheets(content)
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValidationError(_with_advice(_("This is an old Excel file (.xls), or one with a password.")))
        if content.startswith(b"%PDF"):
            raise ValidationError(_("This is a PDF. Export the roster as .xlsx or CSV, or paste its rows."))
        try:
            is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            content = content.decode("utf-16" if is_wide else encoding)
        except UnicodeDecodeError:
            raise ValidationError(
                _("This file is not in {encoding}. Choose its encoding.").format(encoding=ENCODINGS[encoding])
            ) from None
    text = content.removeprefix("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        raise ValidationError(_with_advice(_("This is neither text in the chosen encoding nor an .xlsx file.")))
    if re.match(r"\s*<(\?xml|!doctype|html|table|meta|head)", text, re.IGNORECASE):
        raise ValidationError(_with_advice(_("This is a web page or XML, as some systems export under the name .xls.")))
    return [Table("", list(_filled(_split(text, _separator(text)))))]


def _with_advice(fault: str) -> str:
    return f"{fault} {SAVE_AS}"


def _separator(text: str) -> str:
    """The one that brings out a header, or else the one in most lines. Commas come late, as names hold them."""

    def merit(separator: str) -> tuple[int, int]:
        try:
            rows = list(islice(_filled(_split(text[:1_000_000], separator)), HEADER_WITHIN_ROWS))
        except ValidationError:
            return -1, -1
        header = header_of([cells for _, cells in rows])
        return header.strength if header else 0, sum(len(cells) > 1 for _, cells in rows)

    merits = {separator: merit(separator) for separator in "\t;|，,"}
    best = max(merits, key=merits.__getitem__)
    strength, lines = merits[best]
    # Where no separator comes up, a stray quotation mark is better reported for the usual one.
    return best if lines > 0 or (strength > 0 and merits[","][0] >= 0) else ","


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            are_recipients = len(cells) > MAX_COLUMNS and "@" in cells[MAX_COLUMNS]
            yield number, cells[: MAX_ROWS if are_recipients else MAX_COLUMNS]
            number = reader.line_num + 1
    except csv.Error:
        raise ValidationError(
            _("Line {number} has a cell that is too long. Is a quotation mark left open?").format(number=number)
        ) from None


def _sheets(content: bytes) -> list[Table]:
    import openpyxl  # it loads numpy, which would slow every start

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile unpacks no more than the size that an entry states.
            if sum(it.file_size for it in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValidationError(
                    _("This workbook unpacks to over {size} MiB. Save it as CSV.").format(size=MAX_UNPACKED_BYTES >> 20)
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that do not matter here
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            sheets = [it for it in book.worksheets if it.sheet_state == "visible"]
            if len(sheets) > MAX_SHEETS:
                raise ValidationError(_("A workbook may have up to {most} sheets.").format(most=MAX_SHEETS))
            tables: list[Table] = []
            for sheet in sheets:
                before = sum(it.rows[-1][0] for it in tables if it.rows)
                tables.append(Table(sheet.title, list(_filled(_cells(sheet), before))))
            return tables
    except ValidationError:
        raise
    except Exception:  # a damaged workbook makes openpyxl raise nearly anything
        raise ValidationError(_with_advice(_("This file is damaged, or is not an .xlsx workbook."))) from None


def _cells(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some systems state them wrongly
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
        yield number, ["" if cell.value is None else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    """A number as Excel shows it, which for an ID may be with zeros in front."""
    if type(cell.value) not in (int, float):
        return str(cell.value)
    if abs(cell.value) >= 10**EXCEL_DIGITS:
        return f"{cell.value:.{EXCEL_DIGITS - 1}E}"
    if cell.value != int(cell.value):
        return str(cell.value)
    width = len(cell.number_format) if re.fullmatch("0+", cell.number_format or "") else 1
    return f"{int(cell.value):0{width}}"


def _filled(rows: Iterable[Row], before: int = 0) -> Iterator[Row]:
    gap = 0
    for number, cells in rows:
        if not "".join(cells).strip():
            if (gap := gap + 1) >= END_GAP_ROWS:
                return
        elif before + number > MAX_ROWS:
            raise ValidationError(_("A roster may have up to {most:,} rows.").format(most=MAX_ROWS))
        else:
            gap = 0
            yield number, cells
