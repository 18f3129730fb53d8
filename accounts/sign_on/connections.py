"""Which account an identity opens. It goes by issuer and subject, never by an address, which can change hands."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sign_on.identity import Identity, SignOnFailed


def user_of(identity: Identity) -> User | None:
    return User.objects.filter(
        socialaccount__provider=settings.OJ_OIDC_ISSUER, socialaccount__uid=identity.subject
    ).first()


def is_connected(user: User) -> bool:
    return SocialAccount.objects.filter(provider=settings.OJ_OIDC_ISSUER, user=user).exists()


@transaction.atomic
def connect(user: User, identity: Identity) -> None:
    found, _created = SocialAccount.objects.get_or_create(
        provider=settings.OJ_OIDC_ISSUER, uid=identity.subject, defaults={"user": user}
    )
    if found.user_id != user.pk:
        raise SignOnFailed(
            _("This sign-in of {name} already opens another account here.").format(name=settings.OJ_OIDC_NAME), 409
        )
    SocialAccount.objects.filter(user=user).exclude(pk=found.pk).delete()


def disconnect(user: User) -> None:
    if not user.has_usable_password():
        raise ValidationError(_("Set a password first, or you could not sign in again."))
    SocialAccount.objects.filter(user=user).delete()


def is_address_taken(identity: Identity) -> bool:
    return bool(identity.email) and User.objects.filter(email__iexact=identity.email).exists()


def fill_in(user: User, identity: Identity) -> None:
    """Connect a new account, and give it what the provider knows and it lacks."""
    connect(user, identity)
    if not user.get_full_name():
        user.first_name, user.last_name = identity.first_name, identity.last_name
    if not (user.email or is_address_taken(identity)):  # an address signs in to one account only
        user.email = identity.email
    user.save(update_fields=["first_name", "last_name", "email"])
