"""Talk to one site, and outlast its short failures."""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import httpx2

from accounts.sign_on.addresses import is_private_way
from terminal.exits import Failure, Mistake
from terminal.locales import language_headers
from terminal.logins import Login
from terminal.patience import Passing, Patience

SILENCE_SECONDS = 20  # a quiet stream has a comment every 10 s at the least
EVENT_LIMIT_BYTES = 32 * 2**20


class Refused(Mistake):
    def __init__(self, detail: str, fields: list[str]) -> None:
        super().__init__(detail)
        self.fields = fields


class Site:
    def __init__(self, login: Login, retry_seconds: float = 0) -> None:
        self.url, self._retry_seconds = login.site, retry_seconds
        # Whether a POST went unanswered, so that the site may have acted on it.
        self.in_doubt = False
        self._client = httpx2.Client(
            base_url=f"{login.site}/api/v1/",
            headers={"Authorization": f"Bearer {login.token}"} | language_headers(),
            timeout=SILENCE_SECONDS,
            follow_redirects=False,
            # A proxy would take plain HTTP that is meant for this machine off it.
            trust_env=login.site.startswith("https:") or not is_private_way(login.site),
        )

    def get(self, path: str, **query: Any) -> Any:
        return self._ask(self._client.build_request("GET", path, params=query))

    def post(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """Every try carries the same key, so the site acts once."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        return self._ask(self._client.build_request("POST", path, json=body or {}, headers=headers))

    def follow(self, route: str, job: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """Each state of the job, from the given one until it is done."""
        yield job
        path, last_id, patience = f"{route}/{int(job['id'])}/events/", "", Patience(self._retry_seconds)
        while job["status"] != "done":
            headers = {"Accept": "text/event-stream"} | ({"Last-Event-ID": last_id} if last_id else {})
            reply = None
            try:
                with self._opened(self._client.build_request("GET", path, headers=headers)) as reply:
                    for event in httpx2.EventSource(reply, EVENT_LIMIT_BYTES):
                        last_id = event.id
                        if event.event == "end":
                            raise Failure("The site no longer has it.")
                        if f"{event.event}s" == route:
                            yield (job := json.loads(event.data))
                            if job["status"] == "done":
                                return
                failure = None
            except Passing as passing:
                failure = passing
            # A proxy that holds streams back opens each of them, so only what arrives shows that the way is clear.
            if reply and reply.num_bytes_downloaded:
                patience = Patience(self._retry_seconds)
            elif not failure:
                failure = Passing(f"No answer from {self.url}: its stream was empty.")
            if failure:
                patience.wait_after(failure)
            else:
                time.sleep(0.5)  # the site closes a stream after ten minutes, which is no failure

    def _ask(self, request: httpx2.Request) -> Any:
        patience = Patience(self._retry_seconds)
        while True:
            try:
                with self._opened(request) as reply:
                    reply.read()
                return reply.json()
            except ValueError:
                raise Failure(f"{self.url} does not answer as an Assay site does.") from None
            except KeyboardInterrupt:
                self.in_doubt |= request.method == "POST"
                raise
            except Passing as failure:
                self.in_doubt |= request.method == "POST" and failure.maybe_done
                patience.wait_after(failure)

    @contextmanager
    def _opened(self, request: httpx2.Request) -> Iterator[httpx2.Response]:
        try:
            with closing(self._client.send(request, stream=True)) as reply:
                if not reply.is_success:
                    reply.read()
                    raise self._failure_in(reply)
                yield reply
        except httpx2.RequestError as error:
            cause = f"No answer from {self.url}: {str(error).rstrip('.') or type(error).__name__}."
            if isinstance(error, httpx2.SSEError) or "CERTIFICATE_VERIFY_FAILED" in cause:
                raise Failure(cause) from None
            unsent = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
            raise Passing(cause, maybe_done=not unsent) from None

    def _failure_in(self, reply: httpx2.Response) -> Failure:
        status, body, wait = reply.status_code, _refusal_in(reply), reply.headers.get("Retry-After", "")
        detail = str(body.get("detail") or f"{self.url} answered {status} {reply.reason_phrase}.")
        if reply.has_redirect_location:
            return Mistake(f"{self.url} leads on to {reply.headers['Location']}. If you trust that, log in there.")
        if status == 401:
            return Mistake(f"The site does not know your token. Make a new one, and run: assay login {self.url}")
        if status == 503 and body and not wait:  # the site's own word that it cannot judge
            return Failure(detail)
        if status in (408, 429) or status >= 500:
            return Passing(detail, wait_seconds=int(wait) if wait.isdecimal() else 0, maybe_done=status >= 500)
        return Refused(detail, list(body.get("errors", ())))


def _refusal_in(reply: httpx2.Response) -> dict[str, Any]:
    """Empty for a proxy's own error page."""
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
