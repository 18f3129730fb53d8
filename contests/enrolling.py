"""Add someone to a course, change their role, and remove them."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from accounts.models import Role, User
from contests.invitations import pass_on
from contests.models import Course, Invitation, Membership
from contests.models.courses import CourseRole
from contests.roles import lock, require_teacher
from contests.rosters.entries import id_key

EDITABLE = ("role", "name", "student_id", "section")


def members_of(course: Course, search: str = "") -> QuerySet[Membership]:
    """Staff first. An account's own email address is not the course's to see, nor to search."""
    members = course.memberships.select_related("user")
    for word in search.replace("\0", "").split()[:5]:
        fields = ("name", "email", "student_id", "section", "user__username")
        members = members.filter(Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR))
    return members.alias(is_student=Q(role=CourseRole.STUDENT)).order_by(
        "is_student", "-role", "name", "user__username"
    )


@transaction.atomic
def add_member(user: User, course: Course, username: str, **fields: str) -> Membership:
    require_teacher(user, course)
    lock(course)
    accounts = User.objects.filter(is_active=True)
    found = accounts.filter(username=username).first() or accounts.filter(username__iexact=username).first()
    if not found:
        raise ValidationError({"username": _("No account has this username. A roster makes new accounts.")})
    if course.memberships.filter(user=found).exists():
        raise ValidationError({"username": _("{found} is in this course already.").format(found=found)})
    member = _save(Membership(course=course, user=found), fields)
    pass_on([found.pk])
    return member


@transaction.atomic
def edit_member(user: User, member: Membership, **fields: str) -> Membership:
    """The name is the one that this course lists. The account keeps its own."""
    require_teacher(user, member.course)
    lock(member.course)
    if not (current := member.course.memberships.filter(pk=member.pk).first()):
        raise ValidationError(_("{user} is no longer in this course.").format(user=member.user))
    if current.role == CourseRole.TEACHER != fields.get("role", current.role):
        _require_another_teacher(current)
    return _save(current, fields)


@transaction.atomic
def remove_member(user: User, member: Membership) -> None:
    """Their submissions and their own times stay, and count again if they come back."""
    require_teacher(user, member.course)
    lock(member.course)
    if member.course.memberships.filter(pk=member.pk, role=CourseRole.TEACHER).exists():
        _require_another_teacher(member)
    let_go(member.course, [member.user_id])


def let_go(course: Course, users: Collection[int]) -> None:
    # A later roster finds their account again by the ID that they had last, which may have been mended since.
    numbered = course.memberships.filter(user__in=users).exclude(student_id="")
    last_id = Subquery(numbered.filter(user=OuterRef("user")).values("student_id"))
    course.invitations.filter(user__in=numbered.values("user")).update(student_id=last_id)
    course.memberships.filter(user__in=users).delete()
    pass_on(users)


def teachers_of(course: Course) -> QuerySet[Membership]:
    """Those who can act as one."""
    of_the_site = Q(user__role=Role.TEACHER) | Q(user__is_superuser=True)
    return course.memberships.filter(of_the_site, role=CourseRole.TEACHER, user__is_active=True)


def _require_another_teacher(member: Membership) -> None:
    if not teachers_of(member.course).exclude(pk=member.pk).exists():
        raise ValidationError(_("A course needs a teacher. Add another one first."))


def _save(member: Membership, fields: dict[str, str]) -> Membership:
    for name in fields.keys() & EDITABLE:
        setattr(member, name, fields[name])
    member.clean_fields()
    if member.role == CourseRole.TEACHER and not member.user.is_teacher:
        raise ValidationError(
            {"role": _("{user} is not a teacher of this site, but can be an assistant.").format(user=member.user)}
        )
    unclaimed = Invitation.objects.pending().filter(user=member.user).exclude(course=member.course)
    if member.role != CourseRole.STUDENT and unclaimed.exists():
        # The teacher who holds the link would see this course as staff.
        raise ValidationError(
            {"role": _("{user} has never signed in, and can be on the staff once they have.").format(user=member.user)}
        )
    others = member.course.memberships.exclude(user=member.user).values_list("student_id", flat=True)
    if member.student_id and id_key(member.student_id) in map(id_key, others):
        raise ValidationError({"student_id": _("Someone else in this course has this student ID.")})
    member.save()
    return member
