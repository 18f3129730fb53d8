"""What the routes for someone who has signed in share."""

from typing import Any

from rest_framework import serializers, viewsets

from accounts.models import User


class SignedInViewSet(viewsets.GenericViewSet):
    lookup_value_regex = "[0-9]{1,18}"

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def read_input(self, shape: type[serializers.Serializer], *, partial: bool = False) -> dict[str, Any]:
        return self._read(shape, self.request.data, partial)

    def read_query(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        return self._read(shape, self.request.query_params)

    def _read(self, shape: type[serializers.Serializer], data: Any, partial: bool = False) -> dict[str, Any]:
        given = shape(data=data, partial=partial, context=self.get_serializer_context())
        given.is_valid(raise_exception=True)
        return given.validated_data
