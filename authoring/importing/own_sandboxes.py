"""Sandboxes for a command, which is no judge worker. Nothing starts until one is asked for."""

import contextlib
import sys
import uuid

from django.conf import settings

from judge.backends import choose_backend
from judge.engine.build_cache import BuildCache
from judge.engine.languages import LANGUAGES
from judge.engine.self_test import fault_of
from problems.packages.tree import PackageError
from sandbox.backend import Backend
from sandbox.box import Box
from sandbox.host_check import check_runner_is_out_of_reach
from sandbox.pool import Pool
from sandbox.steps import SandboxError

NO_SANDBOX = (
    "Importing this package runs some of its programs, and there is no sandbox here. Upload it to the running site, "
    "or run this command where the judge runs (in Compose: docker compose exec judge assay import_problems)."
)


class OwnSandboxes:
    """Where there can be none, each method raises PackageError."""

    def __init__(self) -> None:
        self.builds: BuildCache | None = None  # the site's own, so that its workers need not compile again
        self._pool: Pool | None = None
        self._trouble = ""
        self._works: dict[str, bool] = {}

    def box(self, language: str) -> contextlib.AbstractContextManager[Box]:
        return self._started().box()

    def offers(self, language: str) -> bool:
        if language not in self._works:
            self._works[language] = language in LANGUAGES and not fault_of(LANGUAGES[language], self._started())
        return self._works[language]

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.close()

    def _started(self) -> Pool:
        if not (self._pool or self._trouble):
            try:
                backend = _backend()
                backend.prepare(lambda line: print(line, file=sys.stderr, flush=True))
                self.builds = BuildCache(settings.OJ_DATA_DIR / "builds", backend.toolchains)
                self._pool = Pool(backend, slots=1)
                with self._pool.box() as box:
                    check_runner_is_out_of_reach(box)
            except SandboxError as error:
                self._trouble = str(error)
                self.close()
        if not self._pool:
            raise PackageError(NO_SANDBOX, self._trouble)
        return self._pool


def _backend() -> Backend:
    owner = f"command-{uuid.uuid4().hex[:8]}"
    backend = choose_backend(owner)
    if backend.name == "docker":
        from sandbox.docker_backend import DockerBackend

        # Under the site's label, its workers would take these containers for orphans. They end with this process.
        backend = DockerBackend(site=owner, owner=owner, runtime=settings.OJ_DOCKER_RUNTIME)
        backend.check()
    return backend
