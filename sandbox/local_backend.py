"""Sandboxes under bubblewrap, with the toolchains that the host has in /usr."""

import fcntl
import os
import shutil
import socket
import subprocess
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import IO, Any

from sandbox.backend import HERE, Progress, files_of, fingerprint
from sandbox.box import ENTRY, ENVIRONMENT, Box
from sandbox.steps import BUILD_FOLDER, BUILD_MB, PROCESSES, SCRATCH_MB, SandboxError
from sandbox.stream import Stream

NOBODY = 65534
SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"]
TOOLS = ["python3", "pypy3", "gcc", "g++", "ld.gold", "java", "javac", "node", "go", "rustc"]


class LocalStream(Stream):
    def __init__(self, connection: socket.socket, stderr: IO[bytes]) -> None:
        super().__init__(connection)
        self._stderr = stderr

    def last_words(self) -> str:
        return self._stderr.read(2000).decode(errors="replace")


class LocalBackend:
    name = "local"

    def __init__(self, private: Sequence[Path] = ()) -> None:
        """`private` folders stay hidden even if they are below /usr."""
        self._private = [path for path in private if path.is_relative_to("/usr")]
        self._mounts: list[str] = []
        self.toolchains = ""
        # Root is exempt from the limit on processes, and owns what is mounted.
        root = os.geteuid() == 0
        self._user: dict[str, Any] = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if root else {}
        self._cache = Path(
            "/var/cache" if root else os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "assay"
        )

    def check(self) -> None:
        if not shutil.which("bwrap"):
            raise SandboxError("bubblewrap is not installed. On Debian and Ubuntu: apt install bubblewrap.")
        command = [*self._bwrap(), "--size", "4096", "--tmpfs", "/tmp", "python3", "-c", ""]
        done = subprocess.run(command, capture_output=True, text=True, env={}, **self._user)
        if done.returncode:
            raise SandboxError(
                f"bubblewrap cannot start a sandbox: {done.stderr.strip()}. "
                "It needs version 0.7 or later, python3 in /usr, and unprivileged user namespaces. Ubuntu 24.04 allows "
                "those only to a program with an AppArmor profile, such as bwrap-userns-restrict in apparmor-profiles."
            )

    def prepare(self, progress: Progress) -> None:
        found = [Path(path).resolve() for tool in TOOLS if (path := shutil.which(tool, path=ENVIRONMENT["PATH"]))]
        versions = [f"{path} {path.stat().st_mtime}" for path in found]
        self.toolchains = f"toolchains-{fingerprint(files_of('toolchains'), *versions)}"
        try:
            toolchains = self._once(self.toolchains, lambda folder: self._build_toolchains(folder, progress))
            runner = self._once(f"runner-{fingerprint(files_of('runner'), *versions)}", self._build_runner)
        except OSError as error:
            raise SandboxError(f"The sandbox's files could not be written to {self._cache}: {error}") from error
        self._mounts = ["--ro-bind", str(toolchains), "/opt/assay", "--ro-bind", str(runner), "/opt/runner"]

    def start(self) -> Box:
        command = [*self._bwrap(), *self._mounts, "--as-pid-1", "--setenv", "ASSAY_PROCESSES", str(PROCESSES)]
        for folder, size_mb in ((BUILD_FOLDER, BUILD_MB), ("/tmp", SCRATCH_MB)):
            command += ["--size", str(size_mb << 20), "--tmpfs", folder]
        command += ["--remount-ro", "/dev", "--remount-ro", "/", *ENTRY]
        ours, theirs = socket.socketpair()
        with theirs:
            try:
                process = subprocess.Popen(
                    command, stdin=theirs.fileno(), stdout=theirs.fileno(), stderr=subprocess.PIPE, env={}, **self._user
                )
            except OSError as error:
                raise SandboxError(f"bubblewrap could not be started: {error}") from error
        assert process.stderr

        def destroy(busy: bool) -> None:
            process.communicate()  # the runner leaves when its stream is closed, and takes every process with it

        return Box(LocalStream(ours, process.stderr), destroy)

    def remove_unstarted(self) -> None:
        """A start has only one step."""

    def remove_orphans(self, living_owners: Collection[str]) -> None:
        """There are none: a sandbox ends with the stream to its worker."""

    def _bwrap(self) -> list[str]:
        command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--unshare-user", "--new-session"]
        command += ["--hostname", "sandbox", "--chdir", "/", "--proc", "/proc", "--dev", "/dev"]
        for path in [*map(Path, SYSTEM), *Path("/etc").glob("java*")]:
            if path.is_symlink():
                command += ["--symlink", os.readlink(path), str(path)]
            elif path.exists():
                command += ["--ro-bind", str(path), str(path)]
        for path in self._private:
            command += ["--tmpfs", str(path), "--remount-ro", str(path)]
        for name, value in ENVIRONMENT.items():
            command += ["--setenv", name, value]
        return command

    def _once(self, name: str, build: Callable[[Path], None]) -> Path:
        target, draft = self._cache / name, self._cache / "draft"
        self._cache.mkdir(parents=True, exist_ok=True)
        self._cache.chmod(0o755)
        with (self._cache / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not target.exists():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                draft.chmod(0o755)
                build(draft)
                draft.rename(target)
        return target

    def _build_toolchains(self, folder: Path, progress: Progress) -> None:
        progress("Preparing this machine's compilers for the sandbox. This happens once.")
        mounts = ["--ro-bind", str(HERE / "toolchains"), "/opt/toolchains", "--bind", str(folder), "/opt/assay"]
        self._build([*mounts, "--tmpfs", "/tmp", "--chdir", "/opt", "python3", "-m", "toolchains"], progress)

    def _build_runner(self, folder: Path) -> None:
        script = "install -D -m 644 -t sitecustomize /opt/source/*.py; pypy3 -m compileall .; python3 -m compileall ."
        mounts = ["--ro-bind", str(HERE / "runner"), "/opt/source", "--bind", str(folder), "/opt/runner"]
        self._build([*mounts, "--chdir", "/opt/runner", "--unsetenv", "PYTHONPATH", "sh", "-c", script], lambda _: None)

    def _build(self, arguments: list[str], progress: Progress) -> None:
        command = [*self._bwrap(), *arguments]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env={}, umask=0o022
        ) as process:
            lines = []
            for line in process.stdout or ():
                lines.append(line)
                if line.startswith("Preparing the"):
                    progress(f"  {line.rstrip()}")
        if process.returncode:
            raise SandboxError("The sandbox could not be prepared:\n" + "".join(lines[-8:]))
