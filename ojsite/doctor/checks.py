"""Which checks there are, and running one so that its own failure stops no other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.conf import settings

from ojsite.doctor import address, configuration, database, machine, mail, models, sandbox, sign_on, store, workers
from ojsite.doctor.findings import Finding, fail, note
from ojsite.migrated import why_database_is_not_ready


@dataclass(frozen=True)
class Check:
    look: Callable[[], Iterator[Finding]]
    needs_rows: bool = False
    only_at_the_site: bool = False  # a worker on another machine has no use for it


CHECKS = {
    "settings": Check(configuration.check_settings),
    "database": Check(database.check_database),
    "clock": Check(database.check_clock),
    "disk": Check(machine.check_disk),
    "open-files": Check(machine.check_open_files, only_at_the_site=True),
    "store": Check(store.check_store, needs_rows=True),
    "broker": Check(workers.check_broker),
    "workers": Check(workers.check_workers, needs_rows=True),
    "sandbox": Check(sandbox.check_sandbox),
    "models": Check(models.check_models),
    "embeddings": Check(models.check_embeddings),
    "mail": Check(mail.check_mail, only_at_the_site=True),
    "sign-on": Check(sign_on.check_sign_on, only_at_the_site=True),
    "address": Check(address.check_address, only_at_the_site=True),
}


def run_check(name: str, *, traceback: bool = False) -> Iterator[Finding]:
    check, subject = CHECKS[name], name.capitalize()
    if check.only_at_the_site and settings.OJ_STORE_URL:
        return
    try:
        if check.needs_rows and why_database_is_not_ready():
            yield note(
                subject, "not checked, as the database is not ready.", "Run this again once the site has started."
            )
        else:
            yield from check.look()
    except Exception as error:
        if traceback:
            raise
        yield fail(subject, f"The check itself stopped on {error!r:.300}.", f"`doctor {name} --traceback` shows where.")
