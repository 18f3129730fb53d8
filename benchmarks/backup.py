"""Time `backup` and `restore` on a site with many submissions, and measure their peak memory.

    python benchmarks/backup.py [--submissions 100000] [--postgres URL]

The site starts on SQLite. Given an empty PostgreSQL database, it is also moved there, and backed up from there.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEED_SCALE = 0.1  # 5,000 different submissions, far more than gzip's window or a page cache of SQLite holds


def fill(submissions: int) -> None:
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from benchmarks.term_rows import make_term
    from judge.models import Submission
    from problems.starters import load_starter_problems

    call_command("migrate", verbosity=0)
    load_starter_problems()
    make_term(SEED_SCALE)
    columns = ", ".join(f'"{it.column}"' for it in Submission._meta.concrete_fields if not it.primary_key)
    with connection.cursor() as cursor:
        while (lacking := submissions - Submission.objects.count()) > 0:
            copy = f"INSERT INTO judge_submission ({columns}) SELECT {columns} FROM judge_submission LIMIT %s"
            cursor.execute(copy, [min(lacking, 50_000)])
    connection.close()


def timed(title: str, folder: Path, database: str, *command: object) -> None:
    env = os.environ | {"OJ_DATA_DIR": str(folder), "OJ_DATABASE_URL": database}
    start = time.monotonic()
    with subprocess.Popen([sys.executable, ROOT / "manage.py", *map(str, command)], env=env) as process:
        _, status, use = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title} failed.")
    seconds, cpu_seconds = time.monotonic() - start, use.ru_utime + use.ru_stime
    print(f"{title:<24}{seconds:6.1f} s {cpu_seconds:6.1f} s of CPU {use.ru_maxrss >> 10:5} MiB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--submissions", type=int, default=100_000)
    parser.add_argument("--postgres", default="", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        site, archive = folder / "site", folder / "backup.tar.gz"
        os.environ.update(OJ_DATA_DIR=str(site), OJ_DATABASE_URL="", OJ_ENV_FILE=os.devnull)
        os.environ["DJANGO_SETTINGS_MODULE"] = "ojsite.settings"
        if not (child := os.fork()):  # or its memory would count towards that of every command
            fill(options.submissions)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            sys.exit("The site could not be made.")
        timed("Backup from SQLite", site, "", "backup", archive)
        database_mb, archive_mb = (path.stat().st_size >> 20 for path in (site / "assay.sqlite3", archive))
        print(f"The database has {database_mb:,} MiB, and the archive {archive_mb:,} MiB.")
        timed("Check", site, "", "restore", "--check", archive)
        timed("Restore into SQLite", folder / "sqlite", "", "restore", archive)
        if options.postgres:
            timed("Restore into PostgreSQL", folder / "postgres", options.postgres, "restore", archive)
            timed("Backup from PostgreSQL", folder / "postgres", options.postgres, "backup", archive)


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    main()
