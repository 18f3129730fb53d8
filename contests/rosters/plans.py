"""Preview a roster. Nothing is stored: the preview comes with a signed ticket, which holds what it showed."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import IO

from django.core import signing
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.locales import active_locale
from accounts.models import User
from contests.models import Course
from contests.models.courses import CourseRole
from contests.roles import require_teacher
from contests.rosters.entries import Entry, id_key
from contests.rosters.matching import Directory, Outcome, Step
from contests.rosters.reading import read_roster
from contests.rosters.tables import MAX_BYTES

TICKET_HOURS = 12


@dataclass(frozen=True)
class Missing:
    """A student of the course whom the roster does not list."""

    user_id: int
    username: str
    name: str
    student_id: str


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    missing: list[Missing]
    directory: Directory

    @property
    def counts(self) -> dict[Outcome, int]:
        counts = Counter(it.outcome for it in self.steps)
        return {outcome: counts[outcome] for outcome in Outcome}

    @property
    def may_drop(self) -> bool:
        """A row in error may be that of a student who seems to be missing."""
        return not self.counts[Outcome.ERROR]

    @property
    def digest(self) -> str:
        shown = [(it.outcome.value, it.note, it.user_id, it.username) for it in self.steps]
        return hashlib.sha256(ascii([shown, [it.user_id for it in self.missing]]).encode()).hexdigest()


@dataclass(frozen=True)
class Preview:
    plan: Plan
    notes: list[str]
    ticket: str


def preview_roster(
    user: User, course: Course, file: IO[bytes] | None = None, text: str = "", encoding: str = "", sheet: str = ""
) -> Preview:
    require_teacher(user, course)
    if bool(file) == bool(text.strip()):
        raise ValidationError(_("Give either a file or pasted rows."))
    roster = read_roster(file.read(MAX_BYTES + 1) if file else text, encoding or "utf-8", sheet)
    plan = plan_for(course, roster.entries)
    held = [plan.digest, active_locale(), [list(vars(it).values()) for it in roster.entries]]
    return Preview(plan, roster.notes, signing.dumps(held, salt=_salt(user, course), compress=True))


def previewed_plan(user: User, course: Course, ticket: str) -> Plan:
    try:
        digest, locale, rows = signing.loads(ticket, salt=_salt(user, course), max_age=timedelta(hours=TICKET_HOURS))
    except signing.BadSignature:
        raise ValidationError(_("This preview is too old, or is not yours. Preview the roster again.")) from None
    with translation.override(locale):  # the digest covers the notes as they were shown
        plan = plan_for(course, [Entry(*row) for row in rows])
    if plan.digest != digest:
        raise ValidationError(
            _("The course or its accounts have changed since this preview. Preview the roster again.")
        )
    return plan


def plan_for(course: Course, entries: list[Entry]) -> Plan:
    directory = Directory(course)
    steps = directory.steps(entries)
    names = Usernames(directory)
    steps = [replace(it, username=names.take(it.entry)) if it.outcome == Outcome.CREATE else it for it in steps]
    listed = {it.user_id for it in steps}
    students = (it for it in directory.members.values() if it.role == CourseRole.STUDENT and it.user_id not in listed)
    missing = [Missing(it.user_id, directory.accounts[it.user_id].username, it.name, it.student_id) for it in students]
    return Plan(steps, missing, directory)


class Usernames:
    """Free usernames for new accounts."""

    def __init__(self, directory: Directory, *reserved: str) -> None:
        self._taken = {it.casefold() for it in (*(it.username for it in directory.accounts.values()), *reserved)}
        self._numbers: Counter[str] = Counter()

    def take(self, entry: Entry) -> str:
        wish = User.normalize_username(entry.username or _without_id(entry))  # as signing in does
        name = stem = re.sub(r"[^\w.+-]", "", wish)[:140].lstrip("+-") or "student"
        while name.casefold() in self._taken:
            self._numbers[stem] += 1
            name = f"{stem}-{self._numbers[stem] + 1}"
        self._taken.add(name.casefold())
        return name


def _without_id(entry: Entry) -> str:
    """Boards show usernames, open ones to anybody, and many schools make addresses from student IDs."""
    mailbox = entry.email.partition("@")[0]
    tells_id = id_key(entry.student_id) in mailbox if entry.student_id else mailbox.isdecimal()
    return mailbox if mailbox and not tells_id else ".".join(entry.name.lower().replace(".", " ").split())


def _salt(user: User, course: Course) -> str:
    return f"roster-preview:{course.pk}:{user.pk}"
