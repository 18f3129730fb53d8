"""Read a request's body, and the parameters that the libraries would ignore where they make no sense."""

from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from rest_framework import exceptions, parsers, serializers
from rest_framework.request import Request


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError(_("The JSON is nested too deeply.")) from None


class Flag(serializers.BooleanField):
    """The spellings that django-filter knows."""

    TRUE_VALUES = {"true", "1"}
    FALSE_VALUES = {"false", "0"}


def parameter(request: Request, name: str, field: serializers.Field) -> Any:
    """None where it is missing or empty."""
    if not (text := request.query_params.get(name)):
        return None
    try:
        return field.run_validation(text)
    except exceptions.ValidationError as error:
        raise exceptions.ValidationError({name: error.detail}) from None


class Filters(filters.DjangoFilterBackend):
    def get_filterset(self, request: Request, queryset: Any, view: Any) -> Any:
        found = super().get_filterset(request, queryset, view)
        for name, kind in found.filters.items() if found else ():
            if isinstance(kind, filters.BooleanFilter):
                parameter(request, name, Flag())
            elif isinstance(kind, filters.NumberFilter):  # each is an id
                parameter(request, name, serializers.IntegerField())
        return found
