"""A worker's requests to the site. `ojsite/worker_door.py` answers them."""

import contextlib
import json
import ssl
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import httpx2
from django.conf import settings

from judge.remote import frames, marks
from judge.remote.fitness import Unfit

MOST_SKEW_SECONDS = 10  # a lease is written by one machine's clock, and expires by another's
PUSH_TIMEOUT = httpx2.Timeout(600, connect=5)  # the reply comes only when the site's disk has it all
REFUSALS = {
    401: "The site refuses this worker's secret. Give both the same OJ_WORKER_SECRET.",
    403: "The site refuses plain HTTP. Use https in OJ_STORE_URL, or set OJ_WORKER_NETWORK=private on the site.",
    404: "OJ_STORE_URL leads to no site that admits workers. Check it, and set OJ_WORKER_SECRET on the site.",
}
# These concern one job, which must fail rather than keep the worker from all others.
NOT_TAKEN = {413: "The site, or its proxy, refuses a file as too large.", 507: "The site cannot write to its store."}


class Site:
    def __init__(self) -> None:
        self.prompts: dict[str, str] = {}  # the operator's files there, by name
        self._mark = ""
        self._client = httpx2.Client(
            base_url=f"{settings.OJ_STORE_URL}/worker-door/",
            headers={"Authorization": f"Bearer {settings.OJ_WORKER_SECRET}", "Accept-Encoding": "identity"},
            follow_redirects=False,
            trust_env=False,  # a proxy from the environment would be shown the secret
            verify=ssl.create_default_context(),  # the system's authorities, or those in SSL_CERT_FILE
            timeout=httpx2.Timeout(60, connect=5),
            limits=httpx2.Limits(keepalive_expiry=4),  # the server closes an idle connection after 5 s
        )

    def greet(self) -> None:
        self._mark, asked_at = marks.of_database(), time.time()
        with self._asking("GET", "hello", timeout=10) as reply:
            said = json.loads(reply.read())
        self.prompts = said["prompts"]
        if not asked_at - MOST_SKEW_SECONDS < said["time"] < time.time() + MOST_SKEW_SECONDS:
            raise Unfit(f"This worker's clock is more than {MOST_SKEW_SECONDS} s from the site's. Set both by NTP.")

    @contextlib.contextmanager
    def fetching(self, names: Iterable[str]) -> Iterator[Iterator[frames.Frame]]:
        with self._asking("POST", "fetch", content=" ".join(names)) as reply:
            yield frames.read(reply.iter_bytes())

    def push(self, files: Iterable[tuple[str, Path]]) -> None:
        """They are on the site's disk when this returns."""
        with self._asking("POST", "push", content=frames.written(files), timeout=PUSH_TIMEOUT) as reply:
            reply.read()

    def drop_upload(self, upload: str) -> None:
        with self._asking("POST", "drop-upload", content=upload) as reply:
            reply.read()

    @contextlib.contextmanager
    def _asking(self, method: str, path: str, **options: Any) -> Iterator[httpx2.Response]:
        self._mark = self._mark or marks.of_database()
        try:
            with self._client.stream(method, path, **options) as reply:
                self._check(reply)
                yield reply
        except frames.Garbled:
            raise Unfit("The site's reply was cut short.") from None
        except httpx2.HTTPError as error:
            cause = f"{str(error) or type(error).__name__:.200}"
            raise Unfit(f"The site does not answer ({cause}). Start it, or check OJ_STORE_URL.") from None

    def _check(self, reply: httpx2.Response) -> None:
        if (status := reply.status_code) in NOT_TAKEN:
            raise RuntimeError(NOT_TAKEN[status])
        if 300 <= status < 400:
            raise Unfit("OJ_STORE_URL redirects, and workers follow no redirect. Set it to the final address.")
        if status != 200:
            raise Unfit(REFUSALS.get(status, f"The site answers this worker with status {status}. See its log."))
        # Another site would seem to lack every file.
        if reply.headers.get("Assay-Site") != self._mark:
            raise Unfit("OJ_STORE_URL and OJ_DATABASE_URL do not lead to the same site. Correct one of them.")
