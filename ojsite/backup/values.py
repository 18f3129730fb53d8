"""Rows as lines of JSON that belong to neither database, and back. They skip the ORM, which would alter values."""

import base64
import json
import math
import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from ipaddress import IPv4Address, IPv6Address
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Field

MICROSECOND = timedelta(microseconds=1)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")

Mend = Callable[[Any], tuple[Any, str]]  # gives the value that fits and, if that is another, the reason


def _plain(value: Any) -> Any:
    match value:
        case datetime():  # SQLite's have no zone, and are in UTC
            return (value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value).isoformat(" ")
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case UUID():
            return value.hex
        case timedelta():
            return value // MICROSECOND
        case date() | time() | Decimal() | IPv4Address() | IPv6Address():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


line_of = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), default=_plain).encode


def _moment(text: str) -> str:
    if (moment := datetime.fromisoformat(text)).tzinfo:
        raise ValueError("a time has a zone")
    return moment.isoformat(" ")  # Django keeps its connections in UTC


def _json_as_django_writes_it(text: str) -> str:
    return text if text.isascii() else json.dumps(json.loads(text))  # SQLite compares JSON as text


class Column:
    """Checks one column's values, and turns them into what this site's database takes."""

    def __init__(self, field: Field) -> None:
        self.name, null = field.column, {type(None)} if field.null else set()
        while field.is_relation:
            field = field.target_field  # type: ignore[attr-defined]
        kind, postgres = field.get_internal_type(), connection.vendor == "postgresql"
        types: set[type] = {str}
        self._convert: Callable[[Any], Any] | None = None
        self._mend: Mend | None = None
        self._suspect: Callable[[list[Any]], object] = bool  # a quick look at many values, which spares most a call

        if kind.endswith(("IntegerField", "AutoField")):
            types = {int, float}  # SQLite keeps a fraction in any column
            if postgres:
                low, high = connection.ops.integer_field_range(kind)
                self._suspect = lambda values: float in map(type, values) or min(values) < low or max(values) > high
                self._mend = lambda it: _changed(it, round(min(max(it, low), high)), "is no whole number in range")
        elif kind == "FloatField":
            types, self._convert = {int, float}, float
            if not postgres:
                self._mend = lambda it: (0.0, "is not a number") if math.isnan(it) else (it, "")
        elif kind == "DecimalField":
            types, self._convert = {int, float, str}, lambda it: str(Decimal(str(it)))
        elif kind == "BooleanField":
            types = {bool}
        elif kind == "DurationField":
            types, self._convert = {int}, (lambda it: it * MICROSECOND) if postgres else None
        elif kind == "JSONField" and postgres:
            self._suspect, self._mend = lambda values: SUSPECT_ESCAPE.search("".join(values)), _mend_json
        elif kind in CONVERSIONS:
            self._convert = CONVERSIONS[kind]
        elif postgres:
            most = None if kind == "TextField" else field.max_length
            self._suspect = lambda values: "\0" in "".join(values) or (most and max(map(len, values)) > most)
            self._mend = lambda it: _mend_text(it, most)
        self._types = types | null

    def prepare(self, values: Sequence[Any], unfit: Callable[[int, str], None]) -> Sequence[Any]:
        """`unfit` is told the place of each value that had to be changed, and why."""
        if not set(map(type, values)) <= self._types:
            raise ValueError(f"{self.name} holds a value of the wrong type")
        if convert := self._convert:
            values = [None if value is None else convert(value) for value in values]
        if self._mend and (present := [value for value in values if value is not None]) and self._suspect(present):
            values = list(values)
            for place, value in enumerate(values):
                if value is not None:
                    values[place], reason = self._mend(value)
                    if reason:
                        unfit(place, reason)
        return values


CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "DateTimeField": _moment,
    "DateField": lambda text: str(date.fromisoformat(text)),
    "TimeField": lambda text: str(time.fromisoformat(text)),
    "UUIDField": lambda text: UUID(text).hex,
    "BinaryField": lambda text: base64.b64decode(text, validate=True),
    "JSONField": _json_as_django_writes_it,
}


def _changed(value: Any, fitting: Any, reason: str) -> tuple[Any, str]:
    return fitting, "" if fitting == value else reason


def _mend_text(text: str, most: int | None) -> tuple[str, str]:
    reason = "holds a NUL character" if "\0" in text else f"is longer than {most} characters"
    return _changed(text, text.replace("\0", "\ufffd")[:most], reason)


def _mend_json(text: str) -> tuple[str, str]:
    def storable(value: Any) -> Any:
        if isinstance(value, dict):
            return {storable(key): storable(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(storable, value))
        return UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value

    if not SUSPECT_ESCAPE.search(text) or (fitting := storable(value := json.loads(text))) == value:
        return text, ""
    return json.dumps(fitting), "holds a NUL character or half of a surrogate pair"
