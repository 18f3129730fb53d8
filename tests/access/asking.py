"""Send one request, note all that it showed and wrote, and undo it."""

import io
import json
import zipfile
from dataclasses import dataclass

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import messages
from django.core import mail
from django.db import connection, transaction
from django.test import Client

from accounts.tokens import issue_token

SIGN_IN = ("/accounts/login/", "/admin/login/")


@dataclass(frozen=True)
class Answer:
    status: int
    outcome: str  # "admitted", "refused", or "invalid" where it objects to what was sent
    text: str
    changes: list


class Asker:
    def __init__(self, user):
        self._client = Client(raise_request_exception=False)
        if user:
            self._client.force_login(user)
        self._token = issue_token(user) if user else ""
        self._session = {name: it.value for name, it in self._client.cookies.items()}

    def ask(self, method, address, body):
        self._client.cookies.clear()
        self._client.cookies.load(self._session | {settings.CSRF_COOKIE_NAME: "a" * 32})
        mail.outbox, changes = [], []

        def note_changes(execute, sql, params, many, context):
            result = execute(sql, params, many, context)
            if sql.startswith("INSERT") or (sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount):
                changes.append(sql[:60])
            return result

        with transaction.atomic(), connection.execute_wrapper(note_changes):
            response = self._send(method, address, body)
            told = list(getattr(response.wsgi_request, "_messages", ()))
            text = "\n".join([_text_of(response), str(response.headers), *map(str, told)])
            transaction.set_rollback(True)
        return Answer(response.status_code, _outcome(response, told), text, changes + mail.outbox)

    def _send(self, method, address, body):
        if address.startswith("/judge0/"):  # which takes no session
            headers = {"X-Auth-Token": self._token}
            return self._client.generic(method, address, json.dumps(body), "application/json", headers=headers)
        if method == "GET":
            return self._client.get(address)
        if address.startswith("/api/") and "packages" not in body:
            return self._client.generic(method, address, json.dumps(body), "application/json")
        return self._client.post(address, body)


def _outcome(response, told):
    place, worst = response.get("Location", ""), max((it.level for it in told), default=0)
    is_missing = place == "/admin/" and worst == messages.WARNING  # the admin's way to say 404
    if response.status_code in (401, 403, 404, 405) or is_missing or (place.startswith(SIGN_IN) and "next=" in place):
        return "refused"
    return "invalid" if response.status_code >= 400 or worst == messages.ERROR else "admitted"


def _text_of(response):
    async def streamed():
        return b"".join([piece async for piece in response])

    try:
        content = async_to_sync(streamed)() if response.streaming and response.is_async else response.getvalue()
    except Exception as error:  # its status has been sent already
        response.status_code = 500
        return repr(error)
    if content.startswith(b"PK"):  # a package, an export or a spreadsheet
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(archive.read(name) for name in archive.namelist())
    return content.decode(errors="replace")
