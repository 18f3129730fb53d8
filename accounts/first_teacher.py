"""The link that makes a site's first teacher. Only someone who can read the server's output learns it."""

from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User


def setup_token() -> str | None:
    """None once somebody runs the site."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first teacher", "", algorithm="sha256").hexdigest()[:32]


def is_setup_token(given: str) -> bool:
    token = setup_token()
    return token is not None and constant_time_compare(token, given)
