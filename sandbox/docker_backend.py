"""Sandboxes as Docker containers."""

import contextlib
import functools
import time
from collections.abc import Collection, Iterator
from typing import Any

import docker
from docker.errors import APIError, DockerException
from docker.types import LogConfig

from sandbox.backend import Progress
from sandbox.box import ENTRY, ENVIRONMENT, Box
from sandbox.docker_image import ensure_image
from sandbox.steps import BUILD_FOLDER, BUILD_MB, PROCESSES, SCRATCH_MB, SandboxError
from sandbox.stream import Stream

USER = 61842  # not 1000, nor any other that a host is likely to have
SITE_LABEL, OWNER_LABEL = "assay.site", "assay.owner"
# The runner holds a program to its own limit. The container's limit is the backstop, and also covers files and runner.
USUAL_MEMORY_KB = 2560 * 1024
SPARE_KB = (BUILD_MB + SCRATCH_MB + 192) * 1024
ORPHAN_SECONDS = 60


class AttachedStream(Stream):
    """Docker puts an 8-byte header, of stream and size, before each piece of a container's output."""

    def __init__(self, attached: Any) -> None:
        self._attached = attached  # it owns the HTTP response, whose end would close the socket
        super().__init__(getattr(attached, "_sock", attached))
        self._undecoded = bytearray()
        self._stderr = b""

    def close(self) -> None:
        self._attached._response.close()
        super().close()

    def last_words(self) -> str:
        return self._stderr.decode(errors="replace")

    def _decode(self, data: bytes) -> bytes:
        self._undecoded += data
        pending, stdout = self._undecoded, bytearray()
        while len(pending) >= 8 and len(pending) >= (end := 8 + int.from_bytes(pending[4:8], "big")):
            if pending[0] == 1:
                stdout += pending[8:end]
            else:
                self._stderr = (self._stderr + pending[8:end])[-2000:]
            del pending[:end]
        return bytes(stdout)


class DockerBackend:
    name = "docker"

    def __init__(self, site: str, owner: str, runtime: str = "") -> None:
        self._labels = {SITE_LABEL: site, OWNER_LABEL: owner}
        self._runtime = runtime
        self._image = self.toolchains = ""
        self._can_limit_processors = True

    @functools.cached_property
    def _client(self) -> docker.APIClient:
        return docker.from_env(max_pool_size=32).api

    def check(self) -> None:
        with _failing_as("No Docker engine answers. Start it, or set DOCKER_HOST, and let this user reach it"):
            info = self._client.info()
        self._can_limit_processors = bool(info.get("CpuCfsQuota"))  # a rootless engine often cannot
        if not (info.get("MemoryLimit") and info.get("PidsLimit")):
            raise SandboxError("The Docker engine cannot limit memory and processes. Turn those cgroup controllers on.")

    def prepare(self, progress: Progress) -> None:
        with _failing_as("The sandbox image could not be built"):
            self._image = ensure_image(self._client, progress)
            self.toolchains = self._client.inspect_image(self._image)["Id"]

    def start(self) -> Box:
        with _failing_as("Docker could not start a container"):
            container = self._create()
            try:
                # Attached first, or the runner's first words could be lost.
                stream = AttachedStream(
                    self._client.attach_socket(container, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1})
                )
                self._client.start(container)
            except BaseException:
                self._remove(container)
                raise
        # An idle runner leaves when its input ends, even if this process is killed, and Docker then removes it.
        return Box(
            stream,
            destroy=lambda busy: self._remove(container) if busy else None,
            allow_memory_kb=functools.partial(self._allow_memory_kb, container),
        )

    def remove_unstarted(self) -> None:
        for container in self._of_site():
            if container["Labels"][OWNER_LABEL] == self._labels[OWNER_LABEL] and container["State"] == "created":
                self._remove(container["Id"])

    def remove_orphans(self, living_owners: Collection[str]) -> None:
        for container in self._of_site():
            useless = container["Labels"][OWNER_LABEL] not in living_owners or container["State"] != "running"
            # A young one may be starting, or belong to a worker that is.
            if useless and time.time() - container["Created"] > ORPHAN_SECONDS:
                self._remove(container["Id"])

    def _of_site(self) -> list[dict[str, Any]]:
        with _failing_as("Docker could not list its containers"):
            return self._client.containers(all=True, filters={"label": f"{SITE_LABEL}={self._labels[SITE_LABEL]}"})

    def _create(self) -> str:
        own = f"nosuid,nodev,uid={USER},gid={USER},mode=0755"
        host_config = self._client.create_host_config(
            auto_remove=True,
            network_mode="none",
            ipc_mode="none",
            read_only=True,
            tmpfs={
                BUILD_FOLDER: f"exec,size={BUILD_MB}m,{own}",
                "/tmp": f"size={SCRATCH_MB}m,{own}",
                "/dev/mqueue": "ro,size=4k",  # Docker's own is writable, and would outlast a test
            },
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            pids_limit=PROCESSES,
            mem_limit=(USUAL_MEMORY_KB + SPARE_KB) * 1024,
            memswap_limit=(USUAL_MEMORY_KB + SPARE_KB) * 1024,
            cpu_quota=200_000 if self._can_limit_processors else None,  # of each 100 ms: two processors
            init=False,  # the runner must be process 1, whatever the engine's default
            log_config=LogConfig(type="none"),
            runtime=self._runtime or None,
        )
        return self._client.create_container(
            self._image,
            entrypoint=ENTRY,
            environment=ENVIRONMENT,
            user=f"{USER}:{USER}",
            hostname="sandbox",
            labels=self._labels,
            stdin_open=True,
            network_disabled=True,  # on top of "none", it saves setting up a network that is then left empty
            use_config_proxy=False,  # a proxy's address may hold a password
            host_config=host_config,
        )["Id"]

    def _allow_memory_kb(self, container: str, memory_kb: int) -> None:
        if memory_kb > USUAL_MEMORY_KB:
            total = (memory_kb + SPARE_KB) * 1024
            with _failing_as("Docker could not raise a container's memory limit"):
                self._client.update_container(container, mem_limit=total, memswap_limit=total)

    def _remove(self, container: str) -> None:
        # It may be gone already. If the engine is, the container is removed later as an orphan.
        with contextlib.suppress(DockerException, OSError):
            self._client.remove_container(container, force=True)


@contextlib.contextmanager
def _failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except (DockerException, OSError) as error:
        raise SandboxError(f"{what}: {error.explanation if isinstance(error, APIError) else error}") from error
