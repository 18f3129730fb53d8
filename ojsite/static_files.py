"""Serve the site's own scripts, styles and fonts."""

import contextlib

from django.http import HttpRequest, HttpResponse
from servestatic.middleware import ServeStaticMiddleware
from servestatic.responders import Redirect, StaticFile


class StaticFiles(ServeStaticMiddleware):
    """The files are small, so each is read at once.

    ServeStatic would stream each from a thread of its own. When a client leaves early, the garbage collector stops that
    thread before the file is closed, and an error is logged.
    """

    @staticmethod
    async def aserve(static_file: StaticFile | Redirect, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method or "GET", request.META)
        response = HttpResponse(status=found.status)
        del response["Content-Type"]
        for name, value in found.headers:
            if value is not None:
                response[name] = value
        if found.file:
            with contextlib.closing(found.file) as file:
                response.content = file.read()
        return response
