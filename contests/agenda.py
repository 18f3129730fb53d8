"""A user's work in their courses: how each piece stands for them, and what is due next."""

from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from contests.models import Contest, Course
from contests.seats import Seat
from contests.standpoint import seat_of, standpoint_of


class State(models.TextChoices):
    DRAFT = "draft", gettext_lazy("Draft")
    UPCOMING = "upcoming", gettext_lazy("Not open yet")
    READY = "ready", gettext_lazy("Ready to start")
    OPEN = "open", pgettext_lazy("work", "Open")
    LATE = "late", gettext_lazy("Takes late work")
    HANDED_IN = "handed_in", gettext_lazy("Handed in")
    CLOSED = "closed", pgettext_lazy("work", "Closed")


@dataclass(frozen=True)
class Item:
    contest: Contest
    state: State
    due_at: datetime  # the user's own
    is_extended: bool


def work_in(user: User, course: Course) -> list[Item]:
    return [_item(seat_of(user, contest)) for contest in course.contests.visible_to(user).defer("description")]


def due_next(user: User) -> dict[int | None, Item]:
    """By course, in those that the user is a member of."""
    items = (_item(seat) for seat in standpoint_of(user).seats.values())
    pending = [it for it in items if it.state not in (State.DRAFT, State.HANDED_IN, State.CLOSED)]
    # What is overdue may take late work for weeks, and would hide the next deadline for as long.
    pending.sort(key=lambda it: (it.state == State.LATE, it.due_at), reverse=True)
    return {it.contest.course_id: it for it in pending}


def _item(seat: Seat) -> Item:
    own = seat.participation
    return Item(seat.contest, _state(seat), seat.window.due_at, bool(own and (own.due_at or own.extra_minutes)))


def _state(seat: Seat) -> State:
    now = timezone.now()
    if not seat.contest.published:
        return State.DRAFT
    if seat.participation and seat.participation.handed_in_at:
        return State.HANDED_IN
    if seat.archived or seat.window.closes_at <= now:
        return State.CLOSED
    if now < seat.contest.opens_at:
        return State.UPCOMING
    if seat.may_start:
        return State.READY
    return State.OPEN if now < seat.window.due_at else State.LATE
