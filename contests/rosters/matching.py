"""Work out what a roster would do to a course: who is in it already, who has an account, and who needs one."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import User
from contests.models import Course, Invitation, Membership
from contests.models.courses import CourseRole
from contests.rosters.columns import fold
from contests.rosters.entries import LABELS, Entry, id_key

LISTED = ("name", "email", "student_id", "section")  # what a membership takes from its row
CLAIMS = {
    "email": gettext_lazy("this email address"),
    "username": gettext_lazy("this username"),
    "id as username": gettext_lazy("this ID as its username"),
    "student_id": gettext_lazy("this ID from an earlier roster"),
}


class Outcome(models.TextChoices):
    ERROR = "error", gettext_lazy("Error")
    ASK = "ask", gettext_lazy("Your decision")
    CREATE = "create", gettext_lazy("New account")
    ENROL = "enrol", gettext_lazy("Enrol")
    UPDATE = "update", gettext_lazy("Update")
    UNCHANGED = "unchanged", gettext_lazy("Unchanged")
    SKIP = "skip", gettext_lazy("Skipped")


@dataclass(frozen=True)
class Step:
    entry: Entry
    outcome: Outcome
    note: str = ""
    user_id: int | None = None
    username: str = ""

    @property
    def may_separate(self) -> bool:
        """With only a username to go by, the next import would not find a separate account again."""
        return self.outcome == Outcome.ASK and bool(self.entry.student_id or self.entry.email)


class Account(NamedTuple):
    pk: int
    username: str
    email: str
    is_active: bool


class Directory:
    """The course's members and the site's accounts, read once."""

    def __init__(self, course: Course) -> None:
        self.accounts = {it[0]: Account(*it) for it in User.objects.order_by("-pk").values_list(*Account._fields)}
        self.members = {it.user_id: it for it in course.memberships.all()}
        self.unused = set(course.invitations.pending().values_list("user", flat=True))
        self._rostered = dict(Invitation.objects.values_list("user", "email"))
        made = dict(course.invitations.values_list("user", "student_id"))
        self._made_here = made.keys()
        self._made_for_id = defaultdict(list)
        for pk, student_id, first, last in Invitation.objects.exclude(student_id="").values_list(
            "user", "student_id", "user__first_name", "user__last_name"
        ):
            self._made_for_id[id_key(student_id)].append((pk, Entry("", first_name=first, last_name=last).name))
        # What a teacher said is trusted. What someone typed about themselves is not.
        self._trusted = {("student_id", id_key(it)): pk for pk, it in made.items() if it and pk not in self.members}
        self._typed: dict[tuple[str, str], int] = {}
        for pk, account in sorted(self.accounts.items(), key=lambda it: it[0] in self.members):
            self._typed["email", account.email.lower()] = self._typed["username", account.username.casefold()] = pk
            self._typed["id as username", id_key(account.username)] = pk
        for pk, member in self.members.items():
            self._trusted["student_id", id_key(member.student_id)] = self._trusted["email", member.email] = pk

    def steps(self, entries: list[Entry]) -> list[Step]:
        steps = [self._step(entry) for entry in entries]
        places = defaultdict(list)
        for step in steps:
            places[step.user_id].append(step.entry.place)
        return [
            Step(
                it.entry,
                Outcome.ERROR,
                _("These match one account: {places}.").format(places="; ".join(places[it.user_id][:3])),
            )
            if it.user_id and len(places[it.user_id]) > 1
            else it
            for it in steps
        ]

    def _step(self, entry: Entry) -> Step:
        if entry.error or entry.skipped:
            return Step(entry, Outcome.ERROR if entry.error else Outcome.SKIP, entry.error or entry.skipped)
        trusted = {key[0]: self._trusted[key] for key in entry.keys if key in self._trusted}
        found = trusted | {
            key[0]: self._typed[key] for key in entry.keys if key in self._typed and key[0] not in trusted
        }
        if trusted and found.get("username") not in self.members:
            found.pop("username", None)  # a namesake elsewhere, who is why this student's username has a number
        if not found and (pk := self._typed.get(("id as username", id_key(entry.student_id)))):
            found = {"id as username": pk}  # students are often told to sign up under their ID
        if not found and (pk := self._listed_before(entry)):
            found = {"student_id": pk}
        if not found:
            return Step(entry, Outcome.CREATE)
        if len(set(found.values())) > 1:
            fields = pgettext("between columns", " and the ").join(str(LABELS[field]) for field in found)
            return Step(
                entry, Outcome.ERROR, _("The {fields} do not belong to the same account.").format(fields=fields)
            )
        field, pk = next(iter(found.items()))
        if not self.accounts[pk].is_active:
            return Step(entry, Outcome.ERROR, _("The account cannot be enrolled. Ask whoever runs the site."))
        step = self._for_member(entry, self.members[pk]) if pk in self.members else Step(entry, Outcome.ENROL)
        step = replace(step, user_id=pk, username=self.accounts[pk].username)
        vouched = trusted or (entry.email and self._rostered.get(pk) == entry.email)
        if step.outcome in (Outcome.ENROL, Outcome.UPDATE) and not (vouched or self._is_known(pk, entry)):
            if pk in self.members:
                words = _("The account {username}, in this course, has {claim}. Nobody has checked whose it is.")
            else:
                words = _("The account {username}, outside this course, has {claim}. Nobody has checked whose it is.")
            note = words.format(username=step.username, claim=CLAIMS[field])
            return replace(step, outcome=Outcome.ASK, note=note)
        return step

    def _listed_before(self, entry: Entry) -> int | None:
        """Courses may number their students alike, so the names must not differ."""
        own, made = fold(entry.name), self._made_for_id.get(id_key(entry.student_id), [])
        fitting = (pk for pk, name in made if not own or fold(name) in ("", own))
        return next((pk for pk in fitting if pk not in self.members or not self.members[pk].student_id), None)

    def _is_known(self, pk: int, entry: Entry) -> bool:
        """By a username that a roster of this course gave, or that a teacher has put a name to."""
        named = pk in self._made_here or (pk in self.members and self.members[pk].name)
        return bool(named) and self.accounts[pk].username.casefold() == entry.username.casefold()

    def _for_member(self, entry: Entry, member: Membership) -> Step:
        if member.role != CourseRole.STUDENT:
            return Step(
                entry,
                Outcome.UNCHANGED,
                _("Stays {role} of the course.").format(role=member.get_role_display().lower()),
            )
        if entry.student_id and member.student_id and id_key(entry.student_id) != id_key(member.student_id):
            note = _("This is the account of student ID {student_id}. Mend the row, or the ID under People.").format(
                student_id=member.student_id
            )
            return Step(entry, Outcome.ERROR, note)
        if not (changes := changes_to(member, entry)):
            return Step(entry, Outcome.UNCHANGED)
        notes = [
            _("The {column} was {value}.").format(column=LABELS[it], value=getattr(member, it) or _("empty"))
            for it in changes
        ]
        if "email" in changes and member.email and member.user_id in self.unused:
            notes.append(_("Their link is renewed."))
        return Step(entry, Outcome.UPDATE, " ".join(notes))


def changes_to(member: Membership, entry: Entry) -> dict[str, str]:
    """An empty cell erases nothing, and an ID does not lose its zeros."""
    listed = {field: value for field in LISTED if (value := getattr(entry, field)) and value != getattr(member, field)}
    if len(entry.student_id) <= len(member.student_id):
        listed.pop("student_id", None)
    return listed
