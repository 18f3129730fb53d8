"""Apply a roster as it was previewed."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from accounts.models import User
from contests.enrolling import let_go
from contests.invitations import fresh_link, pass_on
from contests.models import Course, Invitation, Membership
from contests.roles import lock, require_teacher
from contests.rosters.matching import LISTED, Outcome, Step, changes_to
from contests.rosters.plans import Plan, Usernames, previewed_plan


@dataclass(frozen=True)
class Applied:
    created: int
    enrolled: int  # with an account that they had
    updated: int
    dropped: int
    left_out: int  # rows in error, or without a decision


def apply_roster(
    user: User,
    course: Course,
    ticket: str,
    same: Collection[int] = (),
    separate: Collection[int] = (),
    drop: bool = False,
) -> Applied:
    """`same` and `separate` answer the rows that ask, by their index: it is that account, or it needs its own."""
    require_teacher(user, course)
    try:
        with transaction.atomic():
            lock(course)
            plan = previewed_plan(user, course, ticket)
            if drop and not plan.may_drop:
                raise ValidationError(
                    _("Nobody is dropped while rows have errors, as they may be those very students.")
                )
            return _apply(course, plan, _decided(plan, set(same), set(separate)), drop)
    except IntegrityError:
        raise ValidationError(_("Someone signed up or joined just now. Preview the roster again.")) from None


def _decided(plan: Plan, same: set[int], separate: set[int]) -> list[Step]:
    asking = {at: it for at, it in enumerate(plan.steps) if it.outcome == Outcome.ASK}
    if same & separate or not same | separate <= asking.keys():
        raise ValidationError(_("Give at most one answer to a row, and only to the rows that ask."))
    steps = list(plan.steps)
    for at in same:
        is_member = asking[at].user_id in plan.directory.members
        steps[at] = replace(asking[at], outcome=Outcome.UPDATE if is_member else Outcome.ENROL)
    names = Usernames(plan.directory, *(it.username for it in steps))
    for at in sorted(separate):
        if not asking[at].may_separate:
            raise ValidationError(
                _("{place} needs a student ID or an email address for its own account.").format(
                    place=asking[at].entry.place
                )
            )
        steps[at] = Step(asking[at].entry, Outcome.CREATE, username=names.take(asking[at].entry))
    return steps


def _apply(course: Course, plan: Plan, steps: list[Step], drop: bool) -> Applied:
    new, known, changed = (
        [it for it in steps if it.outcome == outcome] for outcome in (Outcome.CREATE, Outcome.ENROL, Outcome.UPDATE)
    )
    taken = {it.email.lower() for it in plan.directory.accounts.values()}
    Membership.objects.bulk_create(
        Membership(course=course, user_id=pk, **{field: getattr(step.entry, field) for field in LISTED})
        for step, pk in zip(
            [*new, *known], [*_accounts(course, new, taken), *(it.user_id for it in known)], strict=True
        )
    )
    pass_on([it.user_id for it in known if it.user_id])
    _update(course, plan, changed, taken)
    dropped = [it.user_id for it in plan.missing] if drop else []
    let_go(course, dropped)
    left_out = sum(it.outcome in (Outcome.ERROR, Outcome.ASK) for it in steps)
    return Applied(len(new), len(known), len(changed), len(dropped), left_out)


def _accounts(course: Course, steps: list[Step], taken: set[str]) -> list[int]:
    users = User.objects.bulk_create(
        User(
            username=it.username,
            email="" if it.entry.email in taken else it.entry.email,  # an address signs in to one account only
            first_name=it.entry.first_name,
            last_name=it.entry.last_name,
            password=UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20),
        )
        for it in steps
    )
    link = fresh_link()
    Invitation.objects.bulk_create(
        Invitation(user=user, course=course, email=step.entry.email, student_id=step.entry.student_id, **link)
        for step, user in zip(steps, users, strict=True)
    )
    return [it.pk for it in users]


def _update(course: Course, plan: Plan, steps: list[Step], taken: set[str]) -> None:
    members, addresses, mistyped = [], {}, []
    for step in steps:
        old = plan.directory.members[step.user_id or 0]
        listed = {field: getattr(old, field) for field in LISTED} | changes_to(old, step.entry)
        members.append(Membership(course=course, user_id=old.user_id, **listed))
        if listed["email"] != old.email and old.user_id in plan.directory.unused:
            addresses[old.user_id] = listed["email"]
            mistyped += [old.user_id] if old.email else []
    Membership.objects.bulk_create(
        members, update_conflicts=True, unique_fields=["user", "course"], update_fields=LISTED
    )
    # Whoever reads a mistyped address must not get in, by a link that went there or by a password reset.
    course.invitations.filter(user__in=mistyped).update(**fresh_link())
    users = [User(pk=pk, email="" if email in taken else email) for pk, email in addresses.items()]
    User.objects.bulk_update(users, ["email"], batch_size=500)
    now_listed = course.memberships.filter(user=OuterRef("user")).values("email")
    course.invitations.filter(user__in=addresses).update(email=Subquery(now_listed))
