"""Reach the guard, which lives in a package above this one."""

import logging

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from judge.engine.screening import Finding, Risk, Screening

log = logging.getLogger(__name__)


def screen(language: str, source: str) -> Screening:
    if not settings.OJ_GUARD:
        return Screening()
    try:
        return import_string(settings.OJ_GUARD)(language, source)
    except Exception:
        log.exception("The guard failed.")
        return Screening((Finding(None, Risk.MEDIUM, "guard-failed", _("The guard could not check this program.")),))
