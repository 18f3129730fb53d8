"""`submissions`, single and in batches."""

import uuid
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from rest_framework.request import Request
from rest_framework.response import Response

from judge import availability, exact_runs
from judge.errors import Unavailable
from judge.exact_runs import Order
from judge.models import Run
from ojsite.api.following import Followed, held_reply
from ojsite.judge0 import languages, values
from ojsite.judge0.door import BadRequest, Door
from ojsite.judge0.reading import Invalid, read_order
from ojsite.judge0.showing import DEFAULT_FIELDS, FIELDS, LARGE_COLUMNS, Shape

BATCH = 20
PER_PAGE, MOST_PER_PAGE = 20, 100
PAGE_MB = 64
FLAGS = ("wait", "fields", "base64_encoded")
NOT_TEXT = "some attributes for {} cannot be converted to UTF-8, use base64_encoded=true query parameter"
ONE_NOT_TEXT, SOME_NOT_TEXT = NOT_TEXT.format("this submission"), NOT_TEXT.format("one or more submissions")

T = TypeVar("T")


class SubmissionsDoor(Door):
    @cached_property
    def given(self) -> dict[str, Any]:
        """As in Judge0, anything may stand in the body or in the query."""
        body = self.request.data
        if not isinstance(body, dict):
            raise BadRequest("the body must be an object")
        return (body.dict() if isinstance(body, QueryDict) else body) | self.request.query_params.dict()

    @property
    def payload(self) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if name not in FLAGS}

    def parameter(self, name: str, read: Callable[[object], T], default: T) -> T:
        try:
            return default if (value := self.given.get(name)) in (None, "") else read(value)
        except ValueError as error:
            raise BadRequest(f"invalid {name}: {error}") from None

    @cached_property
    def shape(self) -> Shape:
        text = self.parameter("fields", partial(values.line, most_chars=2048), "")
        names = [name for word in text.split(",") if (name := word.strip())]
        if unknown := [name for name in names if name not in FIELDS and name != "*"]:
            raise BadRequest(f"invalid fields: [{', '.join(unknown)}]")
        fields = list(FIELDS) if "*" in names else list(dict.fromkeys(names)) or DEFAULT_FIELDS
        return Shape(fields, self.parameter("base64_encoded", values.flag, False))

    @property
    def runs(self) -> QuerySet[Run]:
        return self.shape.narrow(exact_runs.runs_of(self.user))

    def shown(self, run: Run, refusal: str) -> dict[str, Any]:
        try:
            return self.shape.of(run)
        except UnicodeDecodeError:
            raise BadRequest(refusal) from None

    def reader(self) -> Callable[[object], Order]:
        if not (offered := languages.offered_ids()):
            raise Unavailable(f"This site cannot judge yet. {availability.trouble()}")
        return partial(read_order, offered=offered, encoded=self.shape.encoded)


class Submissions(SubmissionsDoor):
    def post(self, request: Request) -> HttpResponseBase:
        waits = self.parameter("wait", values.flag, False)
        (run,) = exact_runs.place(self.user, [self.reader()(self.payload)])
        if not waits:
            return Response({"token": str(run.token)}, 201)
        row = self.runs.filter(pk=run.pk)

        def read() -> dict[str, Any] | None:
            if not (present := row.first()):
                return None
            try:
                return {"status": present.status, "body": self.shape.of(present)}
            except UnicodeDecodeError:
                return {"status": present.status, "body": {"error": ONE_NOT_TEXT, "token": str(run.token)}}

        return held_reply(Followed(run, read), 201, shown=lambda state: state["body"])

    def get(self, request: Request) -> Response:
        page = self.parameter("page", partial(values.whole, least=1, most=10**9), 1)
        per_page = self.parameter("per_page", partial(values.whole, least=1, most=MOST_PER_PAGE), PER_PAGE)
        count, runs = self.runs.count(), self.runs.order_by("-created_at", "-id")[(page - 1) * per_page :][:per_page]
        if LARGE_COLUMNS.keys() & self.shape.fields and sum(runs.values_list("size_bytes", flat=True)) > PAGE_MB << 20:
            raise BadRequest(f"this page is larger than {PAGE_MB} MiB, use a smaller per_page")
        pages = max(1, -(-count // per_page))
        meta = {"current_page": page, "next_page": page + 1 if page < pages else None, "prev_page": page - 1 or None}
        meta |= {"total_pages": pages, "total_count": count}
        return Response({"submissions": [self.shown(run, SOME_NOT_TEXT) for run in runs], "meta": meta})


class Submission(SubmissionsDoor):
    def get(self, request: Request, token: str) -> Response:
        return Response(self.shown(get_object_or_404(self.runs, token=token), ONE_NOT_TEXT))

    def delete(self, request: Request, token: str) -> Response:
        run = get_object_or_404(self.runs, token=token)
        if not run.done:
            status = FIELDS["status"](run)
            raise BadRequest("submission cannot be deleted because its status is {id} ({description})".format(**status))
        shown = Shape(self.shape.fields, encoded=True).of(run)  # always, as there is no asking again
        run.delete()
        return Response(shown)


class Batch(SubmissionsDoor):
    def post(self, request: Request) -> Response:
        if self.parameter("wait", values.flag, False):
            raise BadRequest("wait not allowed")
        if others := sorted(self.payload.keys() - {"submissions"}):
            raise BadRequest(f'a batch is JSON that holds only "submissions", and not {others[0]}')
        read = self.reader()
        orders: list[Order] = []
        faults: list[dict[str, list[str]] | None] = []
        for given in _batch(self.payload.get("submissions")):
            try:
                orders.append(read(given))
                faults.append(None)
            except Invalid as invalid:
                faults.append(invalid.errors)
        runs = iter(exact_runs.place(self.user, orders))
        return Response([fault or {"token": str(next(runs).token)} for fault in faults], 201 if orders else 422)

    def get(self, request: Request) -> Response:
        text = request.headers.get("tokens") or request.query_params.get("tokens", "")
        tokens = [_token(word) for word in _batch(text.strip().rstrip(",").split(",") if text.strip() else [])]
        found = {run.token: run for run in self.runs.filter(token__in=filter(None, tokens)).order_by()}
        return Response(
            {"submissions": [self.shown(found[it], SOME_NOT_TEXT) if it in found else None for it in tokens]}
        )


def _batch(items: object) -> list[Any]:
    if not (isinstance(items, list) and items):
        raise BadRequest("there should be at least one submission in a batch")
    if len(items) > BATCH:
        raise BadRequest(f"number of submissions in a batch should be less than or equal to {BATCH}")
    return items


def _token(word: str) -> uuid.UUID | None:
    try:
        return uuid.UUID(word.strip())
    except ValueError:
        return None
