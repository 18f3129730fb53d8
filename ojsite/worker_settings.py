"""Refuse settings with which a worker's secret could be guessed or overheard. No message quotes a value."""

import re

from django.core.exceptions import ImproperlyConfigured

from accounts.sign_on.addresses import is_private_way


def check_worker_settings(store_url: str, secret: str, *, private_network: bool) -> None:
    if secret and not re.fullmatch("[!-~]{32,200}", secret):
        raise ImproperlyConfigured(
            "OJ_WORKER_SECRET must be 32 to 200 ASCII characters with no space. `openssl rand -hex 32` makes one."
        )
    if not store_url:
        return
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", store_url, re.ASCII | re.IGNORECASE):
        raise ImproperlyConfigured("OJ_STORE_URL must look like https://judge.example.org.")
    if not secret:
        raise ImproperlyConfigured("OJ_STORE_URL is set, so OJ_WORKER_SECRET must be the same as the site's.")
    if not (private_network or is_private_way(store_url)):
        raise ImproperlyConfigured(
            "Plain HTTP would show the worker secret and hidden tests to the network. Use https in OJ_STORE_URL or, "
            "if nobody else is on that network, set OJ_WORKER_NETWORK=private here and on the site."
        )
