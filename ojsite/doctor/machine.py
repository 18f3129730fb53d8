"""What this machine gives the site: room on the disk, and open files."""

import shutil
import tempfile
from collections.abc import Iterator

from django.conf import settings

from ojsite.doctor.findings import Finding, fail, note, ok
from ojsite.open_files import WANTED, raise_open_file_limit
from ojsite.operations.concerns import disk_concerns

FEWEST_FILES = 4096


def check_disk() -> Iterator[Finding]:
    scratch_cure = "Uploads wait there. Mend that, or set TMPDIR to another folder."
    for subject, folder, cure in (
        ("Data folder", settings.OJ_DATA_DIR, "Give it to the user that runs the site, or set OJ_DATA_DIR."),
        ("Temporary folder", tempfile.gettempdir(), scratch_cure),
    ):
        try:
            with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
                probe.write(b"probe")
        except OSError as error:
            yield fail(subject, f"Nothing can be written in {folder}: {error.strerror}.", cure)
            continue
        free_bytes = shutil.disk_usage(folder).free
        found = f"{folder} has {free_bytes >> 20:,} MiB free"
        if folder is settings.OJ_DATA_DIR:
            yield from [fail(subject, it.cause, it.cure) for it in disk_concerns(free_bytes)] or [ok(subject, found)]
        elif free_bytes < settings.OJ_ADMIN_UPLOAD_BYTES:
            yield note(subject, f"{found}, which is less than the largest upload.", cure)


def check_open_files() -> Iterator[Finding]:
    limit = raise_open_file_limit()
    if limit and limit < FEWEST_FILES:
        cause = f"A process may have only {limit:,}, and each user who waits for a result takes one."
        yield note("Open files", cause, f"Raise the hard limit, as with LimitNOFILE={WANTED} in a systemd unit.")
    else:
        yield ok("Open files", f"up to {limit:,}" if limit else "no limit")
