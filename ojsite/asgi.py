"""The ASGI application."""

import asyncio
import contextlib
import functools
import io
import os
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
from servestatic.middleware import ServeStaticMiddleware

from ojsite.threads import in_thread


class Handler(ASGIHandler):
    """Runs middleware and view in one call on a shared thread. Static files and streams stay in the event loop."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.respond = ServeStaticMiddleware(functools.partial(in_thread, self.get_response))

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        # Django refuses such a form too, but its error pages then read the form again, and fail.
        if request.content_type != "application/json" and (request.encoding or "utf-8").lower() != "utf-8":
            return JsonResponse({"detail": "The request's charset must be UTF-8."}, status=400)
        return await self.respond(request)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Django writes a whole body to disk before any view or limit of its own has a say.
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if scope["method"] == "POST" and scope["path"].startswith("/admin/") and await in_thread(_is_teacher, scope):
            limit = settings.OJ_ADMIN_UPLOAD_BYTES
        left = limit

        async def receive_within_limit() -> Any:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                refusal = JsonResponse({"detail": f"The request is larger than {limit >> 20} MiB."}, status=413)
                await self.send_response(refusal, send)
                raise RequestAborted
            return message

        with contextlib.suppress(asyncio.CancelledError):  # how a shutdown ends an open stream; it is no fault
            await self.handle(scope, receive_within_limit, send)


def _is_teacher(scope: Any) -> bool:
    request = ASGIRequest({**scope, "query_string": b""}, io.BytesIO())
    SessionMiddleware(HttpResponse).process_request(request)
    return get_user(request).is_staff


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ojsite.settings")
django.setup(set_prefix=False)
# `in_thread` looks after connections. Here each receiver would only cost a request a trip to another thread.
for receiver in (close_old_connections, reset_queries):
    request_started.disconnect(receiver)
application = Handler()
