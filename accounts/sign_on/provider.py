"""Talk to the provider. allauth keeps the state, does PKCE and redeems the code.

It would take a reply with no ID token, skip the token's signature, and believe user info about another subject, so
those checks are here. Import this module late: it loads the libraries for HTTP and cryptography.
"""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import jwt
import requests
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.confirming import RECENT_SECONDS
from accounts.sign_on.addresses import is_private_way
from accounts.sign_on.identity import Identity, SignOnFailed

log = logging.getLogger(__name__)

ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
CLOCK_SKEW_SECONDS = 120
DISCOVERY_SECONDS = 300
# A class that keeps trying a silent provider would otherwise hold every thread of the site.
REST_SECONDS = 10
# All that JSON of the wrong shape can raise, here or in allauth.
FAULTS = (OSError, OAuth2Error, jwt.PyJWTError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


def callback_url() -> str:
    return settings.OJ_SITE_URL + reverse("sign_on_callback")


def discover() -> dict[str, Any]:
    config = _fetch(settings.OJ_OIDC_ISSUER + "/.well-known/openid-configuration")
    if config["issuer"].rstrip("/") != settings.OJ_OIDC_ISSUER:
        raise ValueError(f"the provider calls itself {config['issuer']!r}")
    for name in (*ENDPOINTS, *config.keys() & {"userinfo_endpoint"}):
        if not is_private_way(config[name]):
            raise ValueError(f"its {name} is not an https address")
    return config


def signing_keys(config: dict[str, Any]) -> list[jwt.PyJWK]:
    return [key for key in jwt.PyJWKSet.from_dict(_fetch(config["jwks_uri"])).keys if key.public_key_use != "enc"]


def begin(request: HttpRequest, errand: dict[str, Any], *, afresh: bool) -> str:
    """The address to send the browser to. `finish` gives the errand back."""
    with _talking():
        provider, nonce = _Provider(request), secrets.token_urlsafe()
        endpoint = provider.get_oauth2_adapter(request).authorize_url
        asked = {"nonce": nonce} | ({"max_age": str(RECENT_SECONDS)} if afresh else {})
        address = provider.redirect(request, "login", data=errand | {"nonce": nonce}, auth_params=asked).url
    return address.replace(f"{endpoint}?", f"{endpoint}&", 1) if "?" in endpoint else address


def finish(request: HttpRequest) -> tuple[Identity, dict[str, Any]]:
    provider = _Provider(request)
    try:
        state = provider.unstash_redirect_state(request, request.GET.get("state", ""))
    except PermissionDenied:
        raise SignOnFailed(
            _("This sign-in was begun in another browser, is used up, or took over ten minutes.")
        ) from None
    if request.GET.get("error") == "access_denied":
        raise SignOnFailed(
            _("The sign-in was cancelled, or {name} does not allow it.").format(name=settings.OJ_OIDC_NAME), 403
        )
    with _talking():
        if "code" not in request.GET:
            raise ValueError(f"it sent no code, but the error {request.GET.get('error')!r}")
        adapter = provider.get_oauth2_adapter(request)
        client = adapter.get_client(request, provider.app)
        tokens = adapter.get_access_token_data(request, provider.app, client, state["pkce_code_verifier"])
        return Identity.of(_claims(adapter.openid_config, tokens, state["data"]["nonce"])), state["data"]


def _claims(config: dict[str, Any], tokens: dict[str, Any], nonce: str) -> dict[str, Any]:
    key_id = jwt.get_unverified_header(tokens["id_token"]).get("kid")
    if not (keys := [key for key in signing_keys(config) if key_id in (None, key.key_id)]):
        raise ValueError("the ID token's key is not published")
    claims = jwt.decode(
        tokens["id_token"],
        keys[0],
        ALGORITHMS,
        options={"require": ["sub", "exp"]},
        audience=settings.OJ_OIDC_CLIENT_ID,
        issuer=config["issuer"],
        leeway=CLOCK_SKEW_SECONDS,
    )
    if claims.get("nonce") != nonce or claims.get("azp", settings.OJ_OIDC_CLIENT_ID) != settings.OJ_OIDC_CLIENT_ID:
        raise ValueError("the ID token is for another sign-in")
    if {"email", "email_verified"} <= claims.keys() or "userinfo_endpoint" not in config:
        return claims
    info = _fetch(config["userinfo_endpoint"], Authorization=f"Bearer {tokens['access_token']}")
    if info["sub"] != claims["sub"]:
        raise ValueError("the user info is about another subject")
    if info.get("email", claims.get("email")) != claims.get("email", info.get("email")):
        raise ValueError("the user info and the ID token have different addresses")
    return claims | info


def _fetch(address: str, **headers: str) -> Any:
    with get_adapter().get_requests_session() as session:
        reply = session.get(address, headers=headers)
        reply.raise_for_status()
        return reply.json()


@contextmanager
def _talking() -> Iterator[None]:
    name, resting = settings.OJ_OIDC_NAME, f"silent:{settings.OJ_OIDC_ISSUER}"
    silent = SignOnFailed(_("{name} does not answer. Try again in a minute.").format(name=name), 503)
    if cache.get(resting):
        raise silent
    try:
        yield
    except FAULTS as error:
        log.error("Signing in through OJ_OIDC_ISSUER failed: %.300r", error)
        if isinstance(error, requests.Timeout):
            cache.set(resting, True, REST_SECONDS)
        if isinstance(error, requests.Timeout | requests.ConnectionError):
            raise silent from None
        raise SignOnFailed(
            _("The answer of {name} cannot be accepted. The site's log says why.").format(name=name), 502
        ) from None


class _Provider(OpenIDConnectProvider):
    def __init__(self, request: HttpRequest) -> None:
        app = SocialApp(
            provider=self.id,
            provider_id=settings.OJ_OIDC_ISSUER,
            client_id=settings.OJ_OIDC_CLIENT_ID,
            secret=settings.OJ_OIDC_CLIENT_SECRET,
            settings={"oauth_pkce_enabled": True},
        )
        super().__init__(request, app)

    def get_oauth2_adapter(self, request: HttpRequest) -> "_Adapter":
        return _Adapter(request, self.app.provider_id)


class _Adapter(OpenIDConnectOAuth2Adapter):
    @property
    def openid_config(self) -> Any:
        return cache.get_or_set(f"discovery:{settings.OJ_OIDC_ISSUER}", discover, DISCOVERY_SECONDS)

    @property
    def basic_auth(self) -> bool:
        # Where the provider does not say, the standard means basic authentication.
        methods = self.openid_config.get("token_endpoint_auth_methods_supported", [])
        return bool(settings.OJ_OIDC_CLIENT_SECRET) and "client_secret_post" not in methods

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return callback_url()
