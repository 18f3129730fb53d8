"""Whether this machine has a way to the site's test data, and whether any of it is lost."""

import functools
import os
from collections.abc import Iterator

from django.conf import settings

from judge.remote.fitness import FITNESS
from ojsite.doctor.findings import Finding, fail, ok
from problems import store
from problems.models import Attachment, Test

MOST_NAMED = 10


def check_store() -> Iterator[Finding]:
    if settings.OJ_STORE_URL:
        cause = FITNESS.diagnose()
        yield fail("This machine", cause) if cause else ok("This machine", "test data is fetched from the site")
    elif settings.OJ_REDIS_URL and (cause := FITNESS.diagnose()):
        yield fail("This machine", cause)
    else:
        yield _lost_files()


def _lost_files() -> Finding:
    """`backup` also compares each file with its hash, which would take too long here."""
    is_there = functools.cache(lambda content_hash: os.access(store.path(content_hash), os.R_OK))
    slugs, lost = set(), set()
    for rows in (
        Test.objects.values_list("problem__slug", "input_hash", "answer_hash"),
        Attachment.objects.values_list("problem__slug", "content_hash"),
    ):
        for slug, *hashes in rows.order_by().iterator():
            if missing := [it for it in hashes if it and not is_there(it)]:
                slugs.add(slug)
                lost.update(missing)
    if not lost:
        return ok("Test data", f"all {is_there.cache_info().currsize:,} files are in the store")
    named = ", ".join(sorted(slugs)[:MOST_NAMED])
    more = f" and {len(slugs) - MOST_NAMED:,} more" if len(slugs) > MOST_NAMED else ""
    cause = f"Files that are missing from the store, or cannot be read: {len(lost):,}. They belong to {named}{more}."
    return fail("Test data", cause, "Check OJ_DATA_DIR, copy `store/` from a backup, or import those problems again.")
