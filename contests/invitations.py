"""Hand out, renew, mail and take up the links of accounts that a roster made."""

import logging
import re
import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core import mail
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from contests.models import Course, Invitation, Membership
from contests.roles import require_teacher

log = logging.getLogger(__name__)

VALID_DAYS = 14
MAILING_SECONDS = 20  # of one request
LETTER = gettext_lazy(
    "You are enrolled in {course}, with the username {username}.\n\n"
    "Choose your password here:\n\n{link}\n\n"
    "The link works once, until {until}. Do not pass it on.\n"
)


@dataclass(frozen=True)
class Mailing:
    sent: int
    left: int  # for another go
    refused: list[str]  # addresses that the mail server did not take


def fresh_link() -> dict[str, Any]:
    """Invitations may share these, as a token depends on its user too."""
    expires_at = timezone.now() + timedelta(days=VALID_DAYS)
    return {"nonce": secrets.token_hex(16), "expires_at": expires_at, "mailed_at": None}


def invited(user: User, course: Course) -> list[tuple[Membership, Invitation]]:
    """Those who have not used their link yet, expired or not."""
    require_teacher(user, course)
    pending = {it.user_id: it for it in course.invitations.pending()}
    return [(it, pending[it.user_id]) for it in course.memberships.select_related("user") if it.user_id in pending]


def renew_links(user: User, course: Course, member: Membership | None = None) -> int:
    """One member's, or everyone's. The old links stop working."""
    require_teacher(user, course)
    pending = course.invitations.pending()
    if member and not (pending := pending.filter(user=member.user_id)).exists():
        raise ValidationError(_("There is a link only for an account that this course made, until it is first used."))
    return pending.update(**fresh_link())


def pass_on(users: Collection[int]) -> None:
    """An unused account whose course has let it go gets a new link, in the first course that it is still in."""
    unused = Invitation.objects.filter(user__in=users).unused()
    loose = unused.exclude(pk__in=unused.pending()).values("user")
    homes = dict(Membership.objects.filter(user__in=loose).order_by("-id").values_list("user", "course"))
    unused.filter(user__in=loose).update(**fresh_link())
    for course in set(homes.values()):
        unused.filter(user__in=[user for user, home in homes.items() if home == course]).update(course=course)


def mail_links(user: User, course: Course) -> Mailing:
    """To everyone with an address who has not been sent their present link."""
    waiting = [pair for pair in invited(user, course) if _awaits_mail(*pair)]
    if not settings.OJ_EMAIL_URL:
        raise ValidationError(_("This site has no mail server (OJ_EMAIL_URL). Download the links instead."))
    sent, refused, stop_at = 0, [], time.monotonic() + MAILING_SECONDS
    connection = mail.get_connection()
    try:
        connection.open()
        for member, invitation in waiting:
            if time.monotonic() > stop_at:
                break
            try:
                connection.send_messages([_letter(course, member, invitation)])
            except (SMTPRecipientsRefused, ValueError):
                refused.append(member.email)
                continue
            course.invitations.filter(pk=invitation.pk, nonce=invitation.nonce).update(mailed_at=timezone.now())
            sent += 1
    except OSError as error:
        log.error("The mail server of OJ_EMAIL_URL did not take a mail: %s", error)
        raise ValidationError(
            _("The mail server failed after {sent} of {count} mails. Try again later, or download the links.").format(
                sent=sent, count=len(waiting)
            )
        ) from None
    finally:
        with suppress(OSError):
            connection.close()
    return Mailing(sent, len(waiting) - sent - len(refused), refused)


def invitation_of(token: str) -> Invitation | None:
    if not (parts := re.fullmatch("([0-9]{1,18})-[0-9a-f]{32}", token)):
        return None
    live = Invitation.objects.pending().filter(user=int(parts[1]), expires_at__gt=timezone.now())
    found = live.select_related("user", "course").first()
    return found if found and constant_time_compare(found.token, token) else None


def accept(token: str, password: str) -> User | None:
    """None where the link does not work. Of two who use it at once, one gets in."""
    hashed = make_password(password)
    with transaction.atomic():
        if not (invitation := invitation_of(token)):
            return None
        if not User.objects.filter(pk=invitation.user_id, password=invitation.user.password).update(password=hashed):
            return None
    invitation.user.password = hashed
    return invitation.user


def _awaits_mail(member: Membership, invitation: Invitation) -> bool:
    return bool(member.email) and not invitation.mailed_at and invitation.expires_at > timezone.now()


def _letter(course: Course, member: Membership, invitation: Invitation) -> mail.EmailMessage:
    """In the teacher's language, as the student has not chosen one yet."""
    name, until = " ".join(str(course).split()), f"{timezone.localtime(invitation.expires_at):%Y-%m-%d %H:%M %Z}"
    body = LETTER.format(course=name, username=member.user.username, link=invitation.link, until=until)
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("Your account for {course}").format(course=name)
    return mail.EmailMessage(subject, body, to=[member.email])
