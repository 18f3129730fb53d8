"""Read the description and the keys of the provider of single sign-on."""

from collections.abc import Iterator

from django.conf import settings

from ojsite.doctor.findings import Finding, fail, ok


def check_sign_on() -> Iterator[Finding]:
    if not settings.OJ_OIDC_ISSUER:
        yield ok("Sign-on", "none; users sign in with passwords")
        return
    from accounts.sign_on import provider

    try:
        keys = provider.signing_keys(provider.discover())
    except provider.FAULTS as error:
        yield fail("Sign-on", f"{error!r:.300}", "Check OJ_OIDC_ISSUER, and that this machine can reach it.")
        return
    if not any(key.algorithm_name in provider.ALGORITHMS for key in keys):
        yield fail("Sign-on", "The provider publishes no key to sign with.", "Have it sign ID tokens with RS256.")
        return
    untested = f"Only a sign-in tests the client's id and secret, and its redirect address {provider.callback_url()}"
    yield ok("Sign-on", f"{settings.OJ_OIDC_ISSUER} answers, and publishes its keys\n{untested}")
