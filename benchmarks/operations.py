"""What the operations page and /metrics cost with a million submissions.

python benchmarks/operations.py [--postgres URL_OF_AN_EMPTY_DATABASE]
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import django

ROWS, WAITING, FAILED, TRIES = 1_000_000, 5000, 1000, 30
TOKEN = "t" * 32


def fill() -> None:
    from django.db import connection
    from django.utils import timezone

    from accounts.models import User
    from judge.models import Submission
    from problems.models import Problem

    user, problem = User.objects.create_superuser("root"), Problem.objects.create(slug="sum", title="Sum")
    Submission.objects.create(user=user, problem=problem, status="done", verdict="AC", finished_at=timezone.now())
    columns = ", ".join(f'"{field.column}"' for field in Submission._meta.fields if not field.primary_key)
    with connection.cursor() as cursor:
        while missing := ROWS - Submission.objects.count():
            copies = f"SELECT {columns} FROM judge_submission LIMIT {missing}"
            cursor.execute(f"INSERT INTO judge_submission ({columns}) {copies}")
        Submission.objects.filter(pk__lte=FAILED).update(verdict="SE")
        Submission.objects.filter(pk__gt=ROWS - WAITING).update(status="queued", verdict="")
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as its autovacuum would have


def measure() -> None:
    from django.test import Client

    from accounts.models import User

    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {TOKEN}"})
    client.force_login(User.objects.get())
    for path in ("/admin/judge/workerreport/", "/metrics"):
        times_ms = []
        for _ in range(TRIES):
            started = time.perf_counter()
            if (status := client.get(path).status_code) != 200:
                sys.exit(f"{path} gave {status}.")
            times_ms.append((time.perf_counter() - started) * 1000)
        print(f"{path}: median {statistics.median(times_ms):.0f} ms, least {min(times_ms):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", default="", metavar="URL")
    own = {"OJ_DATABASE_URL": parser.parse_args().postgres, "OJ_METRICS_TOKEN": TOKEN, "OJ_ENV_FILE": os.devnull}
    sys.path.insert(0, str(Path(__file__).parent.parent))
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(own, OJ_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="ojsite.settings")
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        if connection.introspection.table_names():
            sys.exit("That database is not empty.")
        call_command("migrate", verbosity=0)
        fill()
        measure()


if __name__ == "__main__":
    main()
