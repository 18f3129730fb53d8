"""Sign in to the mail server and name the sender, as a mail would begin. None is sent."""

import contextlib
import smtplib
import ssl
from collections.abc import Iterator
from typing import cast

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

from accounts.sign_on.addresses import LOOPBACK_NAMES
from ojsite.doctor.findings import Finding, fail, note, ok

SCHEMES = "smtp+tls is for port 587, smtp+ssl for 465, and smtp for no TLS."
# The first that fits. All of these are kinds of OSError.
CURES = {
    smtplib.SMTPAuthenticationError: "Correct the user and password in OJ_EMAIL_URL. In them, write @ as %40.",
    smtplib.SMTPSenderRefused: "Set OJ_EMAIL_FROM to an address that it allows, or give OJ_EMAIL_URL a user.",
    ssl.SSLCertVerificationError: "Use the name on its certificate. SSL_CERT_FILE names a private authority.",
    OSError: f"Check the host, port and scheme in OJ_EMAIL_URL: {SCHEMES}",
}


def check_mail() -> Iterator[Finding]:
    if not settings.OJ_EMAIL_URL:
        yield ok("Mail", "none; OJ_EMAIL_URL lets users reset their own passwords")
        return
    backend = EmailBackend()
    if backend.password and not (backend.use_tls or backend.use_ssl or backend.host in LOOPBACK_NAMES):
        yield note("Mail", "Its password crosses the network in the clear.", f"Change OJ_EMAIL_URL: {SCHEMES}")
    try:
        _begin_a_mail(backend)
    except OSError as error:
        cure = next(cure for kind, cure in CURES.items() if isinstance(error, kind))
        yield fail("Mail", f"{backend.host} takes no mail: {error!s:.300}", cure)
    else:
        found = f"{backend.host} takes mail from {settings.DEFAULT_FROM_EMAIL}. `sendtestemail ADDRESS` sends one"
        yield ok("Mail", found)
    finally:
        with contextlib.suppress(OSError):
            backend.close()


def _begin_a_mail(backend: EmailBackend) -> None:
    backend.open()
    server = cast(smtplib.SMTP, backend.connection)
    server.ehlo_or_helo_if_needed()
    code, words = server.mail(settings.DEFAULT_FROM_EMAIL)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, words, settings.DEFAULT_FROM_EMAIL)
