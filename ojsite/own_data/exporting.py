"""A zip of a user's data, made while it is sent."""

import json
from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import PurePath
from typing import Any

from allauth.core import ratelimit
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from rest_framework.utils.encoders import JSONEncoder

from accounts.models import User
from accounts.zones import zone_of
from contests.standpoint import standpoint_of
from judge.engine.languages import LANGUAGES
from judge.errors import TooMany
from ojsite.own_data import sections
from ojsite.threads import in_thread
from problems.packages.icpc.zipping import Entry, zip_entries

BATCH = 100
PIECE_BYTES = 16 << 10  # JSON packs so well that a larger one would hold a shared thread for seconds
CUT_SHORT = b"You started an exam or a contest during this download, so the rest is left out.\n"


def export(request: HttpRequest, user: User) -> StreamingHttpResponse:
    if standpoint_of(user).sitting_since:
        raise PermissionDenied(_("You cannot download your data while you sit an exam or a contest."))
    if not ratelimit.consume(request, action="export", user=user):
        raise TooMany(_("You have downloaded your data several times just now. Try again in an hour."), 3600)
    pieces = archive(request, user)

    @timezone.override(zone_of(user))
    def next_piece() -> bytes | None:
        return next(pieces, None)

    async def body() -> AsyncIterator[bytes]:
        while (piece := await in_thread(next_piece)) is not None:
            yield piece

    name = f"assay-{user.username}-{timezone.localdate()}.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return StreamingHttpResponse(body(), content_type="application/zip", headers=headers)


def archive(request: HttpRequest, user: User) -> Iterator[bytes]:
    """Each piece may be made on another thread, so no cursor stays open between two."""
    return zip_entries(_Export(request, user).entries(), PIECE_BYTES)


class _Export:
    def __init__(self, request: HttpRequest, user: User) -> None:
        self._user, self._context = user, {"request": request}
        self._cut_short = False

    def entries(self) -> Iterator[Entry]:
        for name, read in sections.SMALL.items():
            if self._may_go_on():
                yield Entry(f"{name}.json", [_json(read(self._user, self._context), indent=2)])
        for name, rows in sections.ROWS.items():
            yield Entry(f"{name}.json", self._listed(rows), is_huge=True)
        columns = ("pk", "problem__slug", "language", "source")
        for batch in self._batches(lambda user: sections.submissions(user).values_list(*columns, named=True)):
            for pk, slug, language, source in batch:
                suffix = PurePath(LANGUAGES[language].file).suffix if language in LANGUAGES else ".txt"
                yield Entry(f"sources/{slug}/{pk}{suffix}", [source.encode()])
        if self._cut_short:
            yield Entry("INCOMPLETE.txt", [CUT_SHORT])

    def _listed(self, rows: sections.Rows) -> Iterator[bytes]:
        """A JSON list, with a row on each line."""
        shape, separator = rows.shape(context=self._context), b"\n"
        yield b"["
        for batch in self._batches(rows.find):
            for row in (row for row in batch if not rows.hides(row)):
                typed = {name.removesuffix("_id"): getattr(row, name) for name in rows.typed}
                yield separator + _json(shape.to_representation(row) | typed)
                separator = b",\n"
        yield b"\n]\n"

    def _batches(self, find: Callable[[User], QuerySet[Any]]) -> Iterator[list[Any]]:
        last = 0
        while self._may_go_on() and (batch := list(find(self._user).filter(pk__gt=last).order_by("pk")[:BATCH])):
            last = batch[-1].pk
            yield batch

    def _may_go_on(self) -> bool:
        """A download can be held open until an exam has begun."""
        self._cut_short |= bool(standpoint_of(self._user).sitting_since)
        return not self._cut_short


def _json(data: Any, indent: int | None = None) -> bytes:
    return json.dumps(data, cls=JSONEncoder, ensure_ascii=False, indent=indent).encode(errors="backslashreplace")
