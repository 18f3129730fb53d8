"""Start importing an upload. The admin and the API both call this."""

from collections.abc import Sequence

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from authoring.importing import uploads
from authoring.models.imports import Import
from judge.errors import TooMany
from judge.queue.job import Priority, Status
from judge.queue.queues import JUDGE
from judge.queue.rationing import take_turns

UNFINISHED = 20
TEACHERS_ONLY = gettext_noop("Only teachers may import problems.")


def start_import(user: User, packages: Sequence[File], *, publish: bool = False, overwrite: bool = False) -> Import:
    if not user.is_teacher:
        raise PermissionDenied(_(TEACHERS_ONLY))
    if not packages:
        raise ValidationError({"packages": _("Choose at least one file.")})
    names = [file.name for file in packages]
    job = Import(user=user, priority=Priority.BACKGROUND, files=names, publish=publish, overwrite=overwrite)
    try:
        uploads.keep(job, packages)
        with transaction.atomic():
            take_turns(user)
            unfinished = Import.objects.filter(user=user).exclude(status=Status.DONE)
            if settings.OJ_RATE_LIMITS and unfinished.count() >= UNFINISHED:
                raise TooMany(
                    _("You may have {unfinished} imports waiting. Try again when one has finished.").format(
                        unfinished=UNFINISHED
                    ),
                    10,
                )
            job.save()
            JUDGE.wake()
    except BaseException:
        uploads.remove(job)
        raise
    return job
