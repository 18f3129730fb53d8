"""Validators of the models' fields that hold JSON or arguments."""

import re
import shlex
from typing import Annotated, Any

import pydantic
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from problems.packages.rules import MAX_GROUPS, Frame, Group, TimeFactor

MAX_PROGRAM_FILES = 100
# No part starts with a dot or a dash, so a path stays below its folder and is never taken for an option.
FILE_PATH = re.compile(r"\w[\w.+-]{0,99}(?:/\w[\w.+-]{0,99}){0,5}")
LanguageId = Annotated[str, pydantic.Field(pattern=r"^[a-z]{1,16}$")]


def groups(value: object) -> None:
    _check(Annotated[list[Group], pydantic.Field(max_length=MAX_GROUPS)], value)


def time_factors(value: object) -> None:
    _check(dict[LanguageId, TimeFactor], value)


def frames(value: object) -> None:
    _check(dict[LanguageId, Frame], value)


def languages(value: object) -> None:
    _check(list[LanguageId], value)


def files(value: dict[str, str]) -> None:
    if len(value) > MAX_PROGRAM_FILES:
        raise ValidationError(
            _("A program may have {max_program_files} further files.").format(max_program_files=MAX_PROGRAM_FILES)
        )
    if odd := [path for path in value if not FILE_PATH.fullmatch(path)]:
        raise ValidationError(
            _("Name the file {name!r} with letters, digits, dots and dashes only.").format(name=odd[0][:80])
        )


def arguments(value: str) -> None:
    try:
        shlex.split(value)
    except ValueError as error:
        raise ValidationError(f"{error}.") from None


def _check(shape: Any, value: object) -> None:
    try:
        pydantic.TypeAdapter(shape).validate_python(value)
    except pydantic.ValidationError as error:
        raise ValidationError([f"{'.'.join(map(str, it['loc']))}: {it['msg']}." for it in error.errors()]) from None
