"""The `Idempotency-Key` header, after draft-ietf-httpapi-idempotency-key-header."""

import hashlib
import json
import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from judge.receipts import Receipt

HEADER = "Idempotency-Key"
# The draft wants quotes, and most clients send none. With no comma, two headers cannot pass for one.
KEY = "[A-Za-z0-9_.:~+/=-]{1,255}"
PATTERN = f'^({KEY}|"{KEY}")$'
RULE = gettext_noop("1 to 255 letters, digits and characters of _.:~+/=-, in double quotes or without")

PARAMETER = OpenApiParameter(
    HEADER,
    {"type": "string", "pattern": PATTERN},
    OpenApiParameter.HEADER,
    description=f"Such as a UUID: {RULE}. The same key and body give the same submission, for as long as that exists.",
)


def receipt_of(request: Request) -> Receipt | None:
    if (value := request.headers.get(HEADER)) is None:
        return None
    if not re.fullmatch(PATTERN, value):
        raise ValidationError({HEADER: _("Send one {header} of {rule}.").format(header=HEADER, rule=_(RULE))})
    body = json.dumps(request.data, sort_keys=True)
    return Receipt(value.strip('"'), hashlib.sha256(body.encode()).hexdigest())
