"""The cells of a gradebook. A template would need a second for a course's; these hold only numbers and fixed words."""

from collections.abc import Callable
from functools import cache

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from teaching.grades.books import Book, Row
from teaching.grades.work import mark_in_words

LETTERS = {
    "late": pgettext_lazy("letter for late", "L"),
    "extension": pgettext_lazy("letter for extension", "E"),
    "overridden": pgettext_lazy("letter for overridden", "O"),
    "pending": pgettext_lazy("letter for pending", "P"),
}


def key_to_letters() -> list[tuple[str, str]]:
    meanings = {mark: mark_in_words(mark) for mark in LETTERS} | {"pending": _("a verdict is pending")}
    return [(str(LETTERS[mark]), meaning) for mark, meaning in meanings.items()]


def course_rows(book: Book) -> list[tuple[Row, SafeString]]:
    addresses = [reverse("work_grades", args=[work.contest.pk]) for work in book.works]
    excused, marked = _("excused"), _marker()

    def cells(row: Row) -> SafeString:
        html = []
        for address, grade, due in zip(addresses, row.grades, row.due, strict=True):
            points = excused if grade.excused else f"{grade.total:.10g}"
            start = "<td>" if due and not grade.excused else '<td class="uncounted">'
            html.append(f'{start}{marked(grade.marks)}<a href="{address}{row.student.id}/">{points}</a></td>')
        return mark_safe("".join(html))

    return [(row, cells(row)) for row in book.rows]


def work_rows(book: Book) -> list[tuple[Row, SafeString]]:
    address = reverse("submissions")
    excused, marked = _("excused"), _marker()

    def cells(row: Row) -> SafeString:
        [grade], html = row.grades, []
        for cell in grade.tasks.values():
            points = f"{cell.points:.10g}" if cell.submission or cell.overridden else "–"
            shown = f'<a href="{address}{cell.submission}/">{points}</a>' if cell.submission else points
            html.append(f"<td>{marked(cell.marks)}{shown}</td>")
        total = excused if grade.excused else f"{grade.total:.10g}"
        return mark_safe(f'{"".join(html)}<td class="total">{marked(["extension"] * grade.extended)}{total}</td>')

    return [(row, cells(row)) for row in book.rows]


def _marker() -> Callable[[list[str]], str]:
    """For one book, in the active language. Each mark is translated once."""

    @cache
    def letter(mark: str) -> str:
        return f'<abbr title="{mark_in_words(mark)}">{LETTERS[mark.split()[-1]]}</abbr>'

    return lambda marks: "".join(map(letter, marks))
