"""API tokens. Only a digest is stored, so a token can be shown just once."""

from knox.models import AuthToken

from accounts.models import User


def issue_token(user: User) -> str:
    _, token = AuthToken.objects.create(user, expiry=None)
    return token
