from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox import auth
from rest_framework.exceptions import AuthenticationFailed

from accounts.preferences import adopt_preferences


class TokenAuthentication(auth.TokenAuthentication):
    def authenticate(self, request: Any) -> Any:
        if found := super().authenticate(request):
            adopt_preferences(found[0], request._request)
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():
            raise AuthenticationFailed(_("Invalid token."))
        return super().authenticate_credentials(token)

    def _cleanup_token(self, token: Any) -> bool:
        return False  # our tokens do not expire, so there is no need to look through the user's others each time


class TokenScheme(KnoxTokenScheme):
    """Describes it in the OpenAPI schema."""

    target_class = "ojsite.api.authentication.TokenAuthentication"
    name = "token"
