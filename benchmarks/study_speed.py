"""CPU time of mastery, the map and a plan, for one busy student on a large site: python benchmarks/study_speed.py"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))


def measure(rows: int) -> None:
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from accounts.models import User
    from aiassist.study.candidates import candidates_for
    from aiassist.study.mastery import mastery_of, weak_topics
    from judge.models import Submission
    from problems.models import Difficulty, Problem, Tag
    from problems.topics import TOPICS

    call_command("migrate", verbosity=0)
    draw, user = random.Random(1), User.objects.create(username="student")
    problems = Problem.objects.bulk_create(
        Problem(slug=f"p{n}", title=f"P{n}", published=True, difficulty=draw.choice(Difficulty.values))
        for n in range(rows)
    )
    Tag.objects.bulk_create(Tag(problem=it, topic=name) for it in problems for name in draw.sample(list(TOPICS), 2))
    tried = problems[: rows // 3]
    Submission.objects.bulk_create(
        Submission(user=user, problem=draw.choice(tried), status="done", verdict=draw.choice(["AC", "WA", "WA"]))
        for _ in range(rows)
    )
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)

    def get(address: str) -> None:
        assert client.get(address).status_code == 200

    for name, action in {
        "mastery_of": lambda: mastery_of(user),
        "weak_topics": lambda: weak_topics(user),
        "candidates_for": lambda: candidates_for(user),
        "GET topics/": lambda: get("/api/v1/topics/"),
        "The map's page": lambda: get("/study/"),
    }.items():
        times_ms = []
        for _ in range(7):
            with CaptureQueriesContext(connection) as queries:
                start = time.process_time()
                action()
                times_ms.append(1000 * (time.process_time() - start))
        print(f"{name:16}{statistics.median(times_ms):7.0f} ms{len(queries):4} queries")


if __name__ == "__main__":
    import django

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5000, help="problems, and as many submissions")
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{folder}/site.sqlite3"  # never the one that .env names
        os.environ.update(DJANGO_SETTINGS_MODULE="ojsite.settings", OJ_DATA_DIR=folder, OJ_DATABASE_URL=database)
        django.setup()
        measure(parser.parse_args().rows)
