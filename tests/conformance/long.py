"""Every case as every role that is admitted, with random ones too. Name this file to run it, and add `-s`.

`SEED` and `RANDOM_CASES` (for each operation, of valid and of invalid data) may be set in the environment.
"""

import os

import pytest
from django.db import connection

from judge.models import Judge
from tests.access.world import build_world
from tests.conformance.sweeping import ROLES, Sweep
from tests.model_server import ModelServer, program
from tests.site import Site

SEED, RANDOM_CASES = int(os.environ.get("SEED", 0)), int(os.environ.get("RANDOM_CASES", 10))


def test_in_this_process_where_each_request_is_undone(world, impatient):
    sweep = Sweep(world, seed=SEED)
    for operation in sweep.operations:
        sweep.walk(operation, random_count=RANDOM_CASES)
    sweep.check()


@pytest.mark.django_db(transaction=True)
def test_on_a_real_site_where_jobs_run_and_changes_stay(make_problem, languages_on_offer, settings, tmp_path):
    with ModelServer(program("print(3)")) as model:
        settings.OJ_LLM_SERVERS = [{"base_url": model.url, "model": "scripted", "api_key": ""}]
        world = build_world(make_problem)
        Judge.objects.all().delete()
        own = {"OJ_DATA_DIR": str(settings.OJ_DATA_DIR), "OJ_DATABASE_URL": url_of_database()}
        site = Site(tmp_path, **own, **model.site_settings)
        try:
            site.serve()
            sweep = Sweep(world, site.url, SEED)
            order = list(sweep.examples)
            operations = sorted(sweep.operations, key=lambda it: (harm_of(it), order.index(it.label)))
            for operation in (it for it in operations if it.method != "delete"):
                sweep.walk(operation, random_count=RANDOM_CASES, most_roles=1)
            for operation in operations:  # read what the jobs and changes have made, and then delete it
                for role in ROLES if operation.method in ("get", "delete") else ():
                    sweep.send_examples(operation, role)
        finally:
            site.stop()
    sweep.check()


def harm_of(operation):
    """What spoils rows for other requests comes late, and a row is deleted before the one that holds it."""
    return ["get", "post", "put", "patch", "delete"].index(operation.method), operation.method == "delete" and -len(
        operation.path
    )


def url_of_database():
    name = connection.settings_dict["NAME"]
    return (
        f"sqlite:///{name}"
        if connection.vendor == "sqlite"
        else f"{os.environ['OJ_DATABASE_URL'].rpartition('/')[0]}/{name}"
    )
