import json
from datetime import UTC
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import models
from django.db.backends.postgresql.operations import DatabaseOperations
from hypothesis import given
from hypothesis import strategies as st

from ojsite.backup import values

KINDS = {"CharField", "SlugField", "TextField", "BooleanField", "FloatField", "ForeignKey", "OneToOneField"}


def prepared(field, value):
    field.set_attributes_from_name("column")
    reasons = []
    [value] = values.Column(field).prepare(json.loads(values.line_of([value])), lambda _, why: reasons.append(why))
    return value, reasons


def test_the_site_uses_no_kind_of_column_that_a_backup_was_not_made_for():
    kinds = {field.get_internal_type() for model in apps.get_models() for field in model._meta.concrete_fields}
    assert not {it for it in kinds - KINDS - set(values.CONVERSIONS) if not it.endswith(("IntegerField", "AutoField"))}


@given(st.floats(allow_nan=False), st.binary(), st.text(), st.datetimes(), st.uuids())
def test_values_come_back_as_django_stores_them_in_sqlite(number, data, text, moment, uuid):
    assert prepared(models.FloatField(), number) == (number, [])
    assert prepared(models.BinaryField(), data) == (data, [])
    assert prepared(models.CharField(max_length=1), text) == (text, [])
    assert prepared(models.DateTimeField(), moment.replace(tzinfo=UTC)) == (str(moment), [])
    assert prepared(models.UUIDField(), uuid) == (uuid.hex, [])
    assert json.loads(prepared(models.JSONField(), json.dumps([text], ensure_ascii=False))[0]) == [text]


@pytest.mark.parametrize(
    ("field", "value", "fitting"),
    [
        (models.TextField(), "a\0b", "a\ufffdb"),
        (models.TextField(max_length=2), "long", "long"),
        (models.CharField(max_length=2), "中文字", "中文"),
        (models.PositiveSmallIntegerField(), 40_000, 32_767),
        (models.IntegerField(), 2.75, 3),
        (models.JSONField(), r'{"\u0000": ["\ud800"]}', r'{"\ufffd": ["\ufffd"]}'),
        (models.JSONField(), r'["\\u0000","\ud83d\ude00"]', r'["\\u0000","\ud83d\ude00"]'),
        (models.JSONField(null=True), None, None),
    ],
)
def test_only_what_postgresql_refuses_is_mended_and_told(field, value, fitting, monkeypatch):
    monkeypatch.setattr(values, "connection", SimpleNamespace(vendor="postgresql", ops=DatabaseOperations(None)))
    mended, reasons = prepared(field, value)
    assert (mended, len(reasons)) == (fitting, fitting != value)
