"""`assay login` and `assay logout`."""

import getpass
import sys
from argparse import Namespace

from terminal import logins
from terminal.addresses import site_of
from terminal.exits import Mistake
from terminal.inert import tell
from terminal.site import Refused, Site


def log_in(options: Namespace) -> None:
    site = site_of(options.url)
    logins.check_way(site, options.allow_http)  # before the user is asked for anything
    login = logins.Login(site, _asked_token(site).strip(), options.allow_http)
    try:
        name = Site(login).get("me/")["username"]
    except Refused as refusal:
        raise Mistake(f"{refusal} Is that the address of an Assay site?") from None
    logins.remember(login)
    tell(f"You are logged in to {site} as {name}. The token is kept in {logins.logins_file()}.")


def _asked_token(site: str) -> str:
    """Never from the command line, which other users and the shell's history can read."""
    if not sys.stdin.isatty():
        return sys.stdin.readline(1024)
    tell(f"Make a token at {site}/accounts/tokens/ and paste it here. It is not shown.")
    try:
        return getpass.getpass("Token: ")
    except EOFError:
        return ""


def log_out(options: Namespace) -> None:
    sites = logins.forget(site_of(options.url) if options.url else "")
    for site in sites:
        tell(f"The token is gone from this computer. To end it for good, revoke it at {site}/accounts/tokens/.")
    if not sites:
        tell("No such token is kept on this computer.")
