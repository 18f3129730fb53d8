"""One person of a roster, from the cells of their row."""

import re
import unicodedata
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from contests.rosters.columns import fold

LENGTHS = {"student_id": 64, "email": 254, "username": 150, "first_name": 150, "last_name": 150, "section": 64}
LABELS = {
    "student_id": gettext_lazy("student ID"),
    "email": pgettext_lazy("roster column", "email address"),
    "username": pgettext_lazy("roster column", "username"),
    "name": pgettext_lazy("roster column", "name"),
    "first_name": pgettext_lazy("roster column", "first name"),
    "last_name": pgettext_lazy("roster column", "last name"),
    "section": pgettext_lazy("roster column", "section"),
    "role": pgettext_lazy("roster column", "role"),
    "status": pgettext_lazy("roster column", "status"),
}
BLANKS = {"", "-", "--", "—", "n/a", "#n/a", "无"}
NOT_PEOPLE = {"pointspossible", "points", "date", "classaverage", "average", "total", "合计", "总计", "平均分"}
FOOTER = re.compile(
    r"[:：]|^共 ?\d+ ?[人条页]|^第 ?\d+ ?页|^page \d|^\d+ (students|records|rows)\b|^```", re.IGNORECASE
)
TEST_STUDENTS = {"teststudent", "studenttest", "测试学生", "学生测试"}
NOT_STUDENTS = re.compile(
    r"teach|instruct|assistant|^ta$|observer|designer|manager|grader|lecturer|professor|tutor|faculty|staff|builder"
    r"|教师|老师|助教"
)
GONE = re.compile(
    r"^(web|student)?(drop|withdr|cancel|waitlist)|^(inactive|deleted|suspended|no|unavailable)$"
    r"|^(not|un)(enrolled|registered)$|退课|退选|退学|休学"
)
CHINESE_OR_KOREAN = re.compile("[\u3400-\u9fff\uac00-\ud7af]+")
SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?E\+(\d{1,3})", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    place: str  # such as "Row 7"
    student_id: str = ""
    email: str = ""
    username: str = ""
    first_name: str = ""
    last_name: str = ""
    section: str = ""
    error: str = ""
    skipped: str = ""  # why the row is no student's

    @property
    def name(self) -> str:
        if CHINESE_OR_KOREAN.fullmatch(together := self.last_name + self.first_name):
            return together
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def keys(self) -> list[tuple[str, str]]:
        """What tells one person from another."""
        keys = {"student_id": id_key(self.student_id), "email": self.email, "username": self.username.casefold()}
        return [(field, key) for field, key in keys.items() if key]


def id_key(student_id: str) -> str:
    """Excel drops the zeros in front of a number, so an ID is the same without them."""
    return (student_id.lstrip("0") or "0") if student_id.isdecimal() else student_id.casefold()


def entry_of(place: str, cells: dict[str, str]) -> Entry:
    given = {field: _tidy(cell) for field, cell in cells.items()}
    email, username = given.get("email", ""), given.get("username", "")
    if "@" in username:
        email, username = email or username, ""
    name = given.get("name", "")
    if named := re.fullmatch(r"([^<>]*)<([^<>]+)>", email):
        name, email = name or named[1].strip(' "'), named[2]
    first_name, last_name = _names(name, given.get("first_name", ""), given.get("last_name", ""))
    student_id, email = _student_id(given.get("student_id", "")), email.lower().removeprefix("mailto:")
    if "@" in student_id:
        email, student_id = email or student_id.lower(), ""
    # Canvas lists all of a student's sections in one cell.
    entry = Entry(place, student_id, email, username, first_name, last_name, given.get("section", "")[:64].strip())
    if skipped := _why_skipped(entry, given):
        return _shortened(entry, skipped=skipped)
    # A name or an ID on several lines is what a stray quotation mark makes of the rows after it.
    if any(cell.strip().count("\n") > 1 or re.search(r"\n.*[,;\t]", cell[:1000]) for cell in cells.values()):
        return _shortened(entry, error=_("A cell runs over several rows. Is a quotation mark left open?"))
    return _shortened(entry, error=_fault_of(entry))


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell[:1000]).split())
    if not text.isprintable():  # Persian and Indic names need the joiners
        text = "".join(it for it in text if it.isprintable() or it in "\u200c\u200d").strip("\u200c\u200d ")
    text = re.sub(r'^="(.*)"$|^\'(?=\d)', r"\1", text)  # two ways of telling Excel that it is text
    return "" if text.casefold() in BLANKS else text


def _names(name: str, first: str, last: str) -> tuple[str, str]:
    if (first and last) or not name:
        return first, last
    if (part := first or last) and not set(part.split()) <= set(name.replace(",", " ").split()):
        return first or name, last or name  # beside a surname or a first name, "Name" is the other one
    if CHINESE_OR_KOREAN.fullmatch(together := name.replace(" ", "")):  # two characters are often spaced out
        return together, ""
    last, comma, first = name.replace("，", ",").rpartition(",")
    if comma and fold(first) not in ("jr", "sr", "ii", "iii"):
        return first.strip(), last.strip()
    if "," in last:  # "King, Martin, Jr."
        last, first = name.split(",", 1)
        return first.partition(",")[0].strip(), f"{last.strip()} {first.partition(',')[2].strip()}"
    return name, ""


def _student_id(text: str) -> str:
    text = re.sub(r"^#(?=\w+$)", "", unicodedata.normalize("NFKC", text))
    if (number := SCIENTIFIC.fullmatch(text)) and len(number[2] or "") == int(number[3]):
        return number[1] + (number[2] or "")
    if re.fullmatch(r"[1-9]\d{0,2}([,. '])\d{3}(\1\d{3})*([.,]00?)?", text):
        return re.sub(r"[.,]00?$|\D", "", text)
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text)


def _why_skipped(entry: Entry, given: dict[str, str]) -> str:
    filled = [text for text in given.values() if text]
    is_label = all(fold(it) in NOT_PEOPLE or (FOOTER.search(it) and "@" not in it) for it in filled)
    is_total = fold(entry.name) in NOT_PEOPLE and not (entry.email or entry.username)  # with the sum of the IDs
    if is_label or is_total:
        return _("Not a person.")
    if (fold(entry.name) in TEST_STUDENTS and not entry.student_id) or entry.username.endswith("_previewuser"):
        return _("A test student.")
    if NOT_STUDENTS.search(role := fold(given.get("role", ""))) and "student" not in role:
        return _("Listed as “{role}”. Add staff under People.").format(role=given["role"][:40])
    if GONE.search(fold(given.get("status", ""))):
        return _("The status is “{status}”.").format(status=given["status"][:40])
    return ""


def _fault_of(entry: Entry) -> str:
    for field, length in LENGTHS.items():
        if len(getattr(entry, field)) > length:
            return _("The {column} is longer than {length} characters.").format(column=LABELS[field], length=length)
    if not entry.keys:
        return _("There is no student ID, email address or username.")
    if SCIENTIFIC.fullmatch(entry.student_id):
        return _("A spreadsheet has rounded this student ID. Export the roster again, and keep that column as text.")
    if entry.student_id and not re.fullmatch(r"(?a)\w[\w./ -]*", entry.student_id):
        return _("A student ID holds only Latin letters, digits, spaces and . / _ -")
    if entry.username and not re.fullmatch(r"[\w.+-]+", entry.username):
        return _("A username holds only letters, digits and . + _ -")
    try:
        if entry.email:
            validate_email(entry.email)
    except ValidationError:
        return _("The email address is not valid.")
    return ""


def _shortened(entry: Entry, **verdict: str) -> Entry:
    return replace(entry, **{field: getattr(entry, field)[:length] for field, length in LENGTHS.items()}, **verdict)
