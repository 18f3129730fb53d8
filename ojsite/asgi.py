"""The ASGI application."""

import asyncio
import contextlib
import functools
import io
import os
import time
from typing import Any

import django
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone

from judge.log_subject import SUBJECT, Subject
from judge.outages import outage_behind
from ojsite.operations.traffic import count_request
from ojsite.outages import refusal
from ojsite.static_files import StaticFiles
from ojsite.threads import in_thread

ADMIN_IMPORTS, API_IMPORTS = "/admin/problems/problem/import/", "/api/v1/imports/"
LINGER_SECONDS = 30


class Handler(ASGIHandler):
    """Runs middleware and view in one call on a shared thread. Static files and streams stay in the event loop."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.respond = StaticFiles(functools.partial(in_thread, self.get_response))

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        # Django refuses such a form too, but its error pages then read the form again, and fail.
        if request.content_type != "application/json" and (request.encoding or "utf-8").lower() != "utf-8":
            return JsonResponse({"detail": "The request's charset must be UTF-8."}, status=400)
        vars(request)["arrived_at"] = timezone.now()  # with all of its body, and before it waits for a thread
        started = time.perf_counter()
        response = await self.respond(request)
        count_request(request, response.status_code, time.perf_counter() - started)
        return response

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        SUBJECT.set(Subject())  # not reset: the server logs a failure after this call, in the request's own task
        with contextlib.suppress(asyncio.CancelledError):  # how a shutdown ends an open stream; it is no fault
            if settings.OJ_WORKER_SECRET and scope["path"].startswith("/worker-door/"):
                from ojsite import worker_door  # it needs Django to be set up

                await worker_door.answer(scope, receive, send)
            else:
                await self._admit(scope, receive, send)

    async def _admit(self, scope: Any, receive: Any, send: Any) -> None:
        """Django writes a whole body to disk before any view or limit of its own has a say."""
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if scope["method"] == "POST" and scope["path"].startswith(("/admin/", API_IMPORTS)):
            bare = ASGIRequest({**scope, "query_string": b""}, io.BytesIO())
            try:
                is_teacher = await in_thread(_is_teacher, bare)
            except Exception as error:
                await _refuse_for_outage(error, scope, receive, send)
                return
            if is_teacher:
                limit = settings.OJ_ADMIN_UPLOAD_BYTES
            elif scope["path"] in (ADMIN_IMPORTS, API_IMPORTS):
                # The view refuses them in its own words, and needs no body for that.
                await _refuse(await self.get_response_async(bare), receive, send)
                return
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
            await _refuse(_too_large(limit), receive, send)
            return
        left, more_body = limit, True

        async def receive_within_limit() -> Any:
            nonlocal left, more_body
            message = await receive()
            left -= len(message.get("body", b""))
            more_body = message.get("more_body", False)
            if left < 0:
                await _refuse(_too_large(limit), receive, send, more_body=more_body)
                raise RequestAborted
            return message

        try:
            await self.handle(scope, receive_within_limit, send)
        except OSError as error:  # there was no room for the body
            await _refuse_for_outage(error, scope, receive, send, more_body=more_body)


def _is_teacher(request: HttpRequest) -> bool:
    from rest_framework.exceptions import AuthenticationFailed  # these need Django to be set up
    from rest_framework.request import Request

    from ojsite.api.authentication import TokenAuthentication

    try:
        if request.path == API_IMPORTS and (found := TokenAuthentication().authenticate(Request(request))):
            return found[0].is_staff
    except AuthenticationFailed:
        return False
    SessionMiddleware(HttpResponse).process_request(request)
    return get_user(request).is_staff


def _too_large(limit: int) -> HttpResponse:
    return JsonResponse({"detail": f"The request is larger than {limit >> 20} MiB."}, status=413)


async def _refuse_for_outage(error: Exception, scope: Any, receive: Any, send: Any, *, more_body: bool = True) -> None:
    if not (outage := outage_behind(error)):
        raise error
    await _refuse(
        refusal(ASGIRequest({**scope, "query_string": b""}, io.BytesIO()), outage), receive, send, more_body=more_body
    )


async def _refuse(response: Any, receive: Any, send: Any, *, more_body: bool = True) -> None:
    """Answer at once, and for a while throw away what still comes: many clients read nothing until all is sent."""
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content, "more_body": True})
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while more_body:
                more_body = (await receive()).get("more_body", False)
    await send({"type": "http.response.body"})


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ojsite.settings")
django.setup(set_prefix=False)
# `in_thread` looks after connections. Here each receiver would only cost a request a trip to another thread.
for receiver in (close_old_connections, reset_queries):
    request_started.disconnect(receiver)
application = Handler()
