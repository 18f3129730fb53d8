"""The user's tokens. Each is kept with its site, and is handed out for no other."""

import json
import os
import re
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

from accounts.sign_on.addresses import is_private_way
from terminal.addresses import site_of
from terminal.exits import Mistake


@dataclass(frozen=True)
class Login:
    site: str
    token: str = field(repr=False)
    allow_http: bool = False

    def __post_init__(self) -> None:
        check_way(self.site, self.allow_http)
        if not re.fullmatch(r"[0-9A-Za-z]{1,512}", self.token):
            raise Mistake(f"A token has only letters and digits. Make one at {self.site}/accounts/tokens/.")


def check_way(site: str, allow_http: bool) -> None:
    if not (allow_http or is_private_way(site)):
        raise Mistake(
            f"{site} is plain HTTP, so others on the network could read your token. Use https:// if the site has it. "
            "To accept the risk, log in with --allow-http, or set ASSAY_ALLOW_HTTP=1 beside ASSAY_TOKEN."
        )


def logins_file() -> Path:
    folder = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or Path.home() / ".config"
    return Path(folder, "assay", "logins.json")


def find_login(site: str = "") -> Login:
    """For that site; or else for ASSAY_URL; or else the latest."""
    address, token = (os.environ.get(name, "").strip() for name in ("ASSAY_URL", "ASSAY_TOKEN"))
    if token and not address:
        raise Mistake("ASSAY_TOKEN is set, so ASSAY_URL must say which site the token is for.")
    usual = site_of(address) if address else ""
    site = site or usual
    if token and site == usual:
        return Login(site, token, os.environ.get("ASSAY_ALLOW_HTTP") == "1")
    if login := next((login for login in stored() if site in ("", login.site)), None):
        return login
    raise Mistake(f"You are not logged in. Run: assay login {site or 'URL'}")


def stored() -> list[Login]:
    """The latest first."""
    try:
        return [Login(**entry) for entry in json.loads(logins_file().read_bytes())]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, TypeError) as error:
        raise Mistake(f"Cannot read {logins_file()}: {error}. Delete it, and log in again.") from None


def remember(login: Login) -> None:
    _store([login, *(other for other in stored() if other.site != login.site)])


def forget(site: str = "") -> list[str]:
    """That site's token, or all of them. Returns the sites that had one."""
    logins = stored()
    if gone := [login.site for login in logins if site in ("", login.site)]:
        _store([login for login in logins if login.site not in gone])
    return gone


def _store(logins: list[Login]) -> None:
    path = logins_file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file has mode 0600 from the start, and the old file stays whole until the new one is.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            json.dump([asdict(login) for login in logins], draft, indent=2)
        os.replace(draft.name, path)
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
