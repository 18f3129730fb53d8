"""Send each operation's cases as several users, and hold the replies against the schema."""

import io
import random
from collections import Counter

import requests
import schemathesis
from asgiref.sync import async_to_sync
from django.db import transaction
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks
from urllib3 import HTTPResponse

from accounts.tokens import issue_token
from tests.access.table import read_rows
from tests.conformance import cases

ROLES = ("student", "teacher", "author", "root")  # a course's teacher, a problem's teacher, a superuser
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


class InProcess(requests.adapters.HTTPAdapter):
    """Hands a request to Django, and undoes it, so that each meets the same rows."""

    def __init__(self):
        super().__init__()
        self._client = Client(raise_request_exception=False)

    def send(self, request, **options):
        async def streamed():
            return b"".join([piece async for piece in reply])

        headers = dict(request.headers)
        kind, _ = headers.pop("Content-Type", ""), headers.pop("Content-Length", None)
        with transaction.atomic():
            reply = self._client.generic(request.method, request.path_url, request.body or b"", kind, headers=headers)
            content = async_to_sync(streamed)() if reply.streaming and reply.is_async else reply.getvalue()
            transaction.set_rollback(True)
        raw = HTTPResponse(io.BytesIO(content), dict(reply.headers), reply.status_code, preload_content=False)
        return self.build_response(request, raw)


class Sweep:
    """Of the site at `url`, or else of this process."""

    def __init__(self, world, url=None, seed=0):
        self.url, self.seed, self.session = url or "http://testserver", seed, requests.Session()
        self.session.trust_env = False
        if not url:
            self.session.mount("http://", InProcess())
        self.document = SchemaGenerator().get_schema(public=True)
        schema = schemathesis.openapi.from_dict(self.document)
        schema.config.generation.update(with_security_parameters=False)  # each request has a real token
        self.operations = [it.ok() for it in schema.get_all_operations()]
        self.examples = cases.examples_by_operation(self.operations, read_rows(world.names))
        self.tokens = {role: issue_token(world.users[role]) for role in ROLES}
        self.faults, self.served, self.statuses = {}, set(), Counter()

    def send(self, case, role):
        headers = {"Authorization": f"Bearer {self.tokens[role]}"}
        # The checks get it too: after a server error one of them sends a request of its own.
        way = {"base_url": self.url, "session": self.session, "headers": headers, "allow_redirects": False}
        reply = case.call(**way, timeout=150)
        self.statuses[reply.status_code] += 1
        if reply.status_code < 300 and case.method.lower() == case.operation.method.lower():
            self.served.add(case.operation.label)
        converted = reply.status_code < 300 and self._is_only_converted(case)
        try:
            case.validate_response(
                reply, CHECKS + [checks.negative_data_rejection] * (not converted), transport_kwargs=way
            )
        except FailureGroup as group:
            for failure in group.exceptions:
                sent = f"{case.method} {reply.request.path_url[:150]} {reply.request.body!r:.250} as {role}"
                told = (
                    f"{failure.title}: {failure.message:.330}\n  {sent}\n  {reply.status_code} {reply.content!r:.150}"
                )
                self.faults.setdefault((case.operation.label, failure.title, failure.message[:140]), told)
        return reply.status_code

    def _is_only_converted(self, case):
        """Whether the body is valid once read as docs/api.md promises, and only then."""
        if case.media_type != cases.JSON or not isinstance(case.body, dict):
            return False
        body = next(it for it in case.operation.body if it.media_type == cases.JSON)
        shape = case.operation.definition.raw["requestBody"]["content"][cases.JSON]["schema"]
        read = cases.as_read(case.body, shape, self.document["components"]["schemas"])
        return body.is_valid(read) and not body.is_valid(case.body)

    def send_examples(self, operation, role):
        return [(self.send(it.case(operation), role), it) for it in self.examples[operation.label]]

    def walk(self, operation, *, share=1, random_count=0, most_roles=None):
        """Every example as every role. Then that share of the other cases, as those whom the operation admits."""
        best = {role: min(self.send_examples(operation, role), key=lambda it: it[0]) for role in ROLES}
        admitted = sorted((role for role in ROLES if best[role][0] <= 400), key=lambda role: best[role][0])
        made = cases.boundary_cases(operation)
        made += cases.random_cases(operation, random_count, self.seed) if random_count else []
        chance = random.Random(f"{self.seed} {operation.label}")
        for role in admitted[:most_roles] or ROLES[-1:]:
            example = best[role][1]
            for case in made:
                if chance.random() < share:
                    self.send(cases.grounded(case, example), role)
            for case in cases.awkward_cases(operation, example, made):
                if chance.random() < share:
                    self.send(case, role)

    def check(self):
        print(self.report)
        assert not self.faults, "\n".join(f"* {told}" for told in self.faults.values())

    @property
    def report(self):
        unserved = sorted({it.label for it in self.operations} - self.served)
        return (
            f"{self.statuses.total()} requests: {dict(sorted(self.statuses.items()))}\n"
            f"{len(self.served)} of {len(self.operations)} operations gave a 2xx. The others: {', '.join(unserved)}"
        )
