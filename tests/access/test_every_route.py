"""Every route of the site, as every role. What is expected stands in routes.txt, and the secrets in world.py."""

import re
from collections import defaultdict

import pytest
from asgiref.sync import sync_to_async
from django.db import transaction
from django.template import Template
from django.utils import timezone
from drf_spectacular.generators import SchemaGenerator

from judge.models import Judge
from tests.access.asking import Asker
from tests.access.table import ROLES, declared_methods, read_rows, roles_in, route_of, routes
from tests.access.world import build_world
from tests.courses.building import HOUR, start

UNREACHABLE = {"admin/r/<path:content_type_id>/<path:object_id>/"}  # an earlier route takes all its addresses
OF_THE_COURSE = re.compile(r"/(courses|contests)/\$(?!open)")
# All that a GET may write, for someone who is admitted: that they have read something, and what a search found.
NOTED_BY_A_GET = re.compile(
    r'INSERT [A-Z ]*"aiassist_(documentreading|storedanalysis)"|UPDATE "aiassist_explanation" SET "citations" = %s W'
)
OUTSIDE = roles_in("users,-members")


@pytest.fixture
def world(make_problem, languages_on_offer, settings, monkeypatch):
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
    # No worker runs, so no model is asked; and the test runner keeps mail in memory.
    settings.OJ_LLM_SERVERS = [{"base_url": "http://model.invalid", "model": "model", "api_key": ""}]
    settings.OJ_EMAIL_URL = "smtp://mail.invalid"
    Judge.objects.update(seen_at=timezone.now() + HOUR)  # however long the walk takes
    schema = SchemaGenerator().get_schema(public=True)  # the same for everyone, and slow to make
    monkeypatch.setattr(SchemaGenerator, "get_schema", lambda *args, **options: schema)
    for module in ("ojsite.api.following", "ojsite.own_data.exporting"):  # another thread would not see the rows
        monkeypatch.setattr(f"{module}.in_thread", lambda function, *args: sync_to_async(function)(*args))
    # The test client would copy the context of every template that is rendered.
    monkeypatch.setattr(Template, "_render", lambda template, context: template.nodelist.render(context))
    return build_world(make_problem)


def test_every_route_admits_whom_the_table_says_and_tells_nobody_a_secret(world):
    rows = list(read_rows(world.names))
    stated = defaultdict(dict)
    for row in rows:
        stated[route_of(row.address)].setdefault(row.method, row)
    faults = list(unstated(stated))

    answers, shown = defaultdict(dict), set()
    readers = {secret: roles_in(who) for secret, who in world.secrets.items()}
    for role in ROLES:
        with transaction.atomic():
            if role == "sitter":
                start(world.users[role], world.running_exam)
            asker = Asker(world.users.get(role))
            for number, row in enumerate(rows):
                answer = answers[number][role] = asker.ask(row.method, row.address, row.body)
                told = {it for it in readers if it in answer.text and it not in f"{row.address}{row.body}"}
                faults += [f"{row.method} {row.written}: {role} sees {it}" for it in told if role not in readers[it]]
                shown |= told
            if role == "root":
                faults += other_methods_that_act(asker, stated)
            transaction.set_rollback(True)

    for number, row in enumerate(rows):
        faults += [f"{row.method} {row.written}: {fault}" for fault in faults_of(row, answers[number])]
    faults += [f"Nobody saw {it}, so the search for it proves nothing" for it in readers.keys() - shown]
    assert not faults, "\n".join(faults)


def unstated(stated):
    for route, view in routes():
        if route not in stated and route not in UNREACHABLE:
            yield f"routes.txt has no line for {route}"
        elif missing := declared_methods(view) - stated.get(route, {}).keys():
            yield f"routes.txt has no line for {', '.join(sorted(missing))} {route}"


def other_methods_that_act(asker, stated):
    for rows in stated.values():
        row = next(iter(rows.values()))
        for method in () if row.address.startswith("/api/") else {"GET", "POST"} - rows.keys():
            answer = asker.ask(method, row.address, row.body)
            if answer.changes or answer.status >= 500:
                yield f"{method} {row.written} has no line, and gives {answer.status} {answer.changes}"


def faults_of(row, answers):
    # An objection to what was sent is a refusal only if the very same request serves someone else, or is for nobody.
    is_sound = not row.admitted or any(answer.outcome == "admitted" for answer in answers.values())
    for role, answer in answers.items():
        is_refused = answer.outcome == "refused" or (answer.outcome == "invalid" and is_sound)
        if answer.status >= 500:
            yield f"{role} gets {answer.status}"
        elif is_refused == (role in row.admitted):
            yield f"{role} is {answer.outcome} ({answer.status})"
        elif role in OUTSIDE and OF_THE_COURSE.search(row.written) and answer.status != 404:
            yield f"{role} gets {answer.status}, which tells that it exists"
        is_only_noted = all(NOTED_BY_A_GET.match(sql) for sql in answer.changes)
        if answer.changes and (is_refused or (row.method == "GET" and not is_only_noted)):
            yield f"{role} changes something: {answer.changes}"
