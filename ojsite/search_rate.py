"""One ration of library searches for the page and for REST."""

import math
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.throttling import UserRateThrottle

from judge.errors import TooMany

SEARCHES_PER_MINUTE = 60  # each may ask an embedding server


class _Searches(UserRateThrottle):
    scope = "searches"

    def get_rate(self) -> str:
        return f"{SEARCHES_PER_MINUTE}/min"


def count_search(request: Any) -> None:
    """For each user, or each address of those who have not signed in."""
    if settings.OJ_RATE_LIMITS and not (ration := _Searches()).allow_request(request, None):  # type: ignore[arg-type]
        message = _("You can search {times} times a minute. Wait a moment, then try again.")
        raise TooMany(message.format(times=SEARCHES_PER_MINUTE), math.ceil(ration.wait() or 1))
