"""Which sandbox this site uses."""

from django.conf import settings
from django.utils.crypto import salted_hmac

from sandbox.backend import Backend
from sandbox.steps import SandboxError

NAMES = ("docker", "local")


def choose_backend(owner: str) -> Backend:
    """`auto` takes the best that works at the first start, and keeps to it: no outage leads to a weaker sandbox."""
    memory = settings.OJ_DATA_DIR / "sandbox"
    name = settings.OJ_SANDBOX
    if name == "auto" and memory.exists():
        name = memory.read_text().strip()
    causes = []
    for candidate in [name] if name in NAMES else NAMES:
        backend = _backend(candidate, owner)
        try:
            backend.check()
        except SandboxError as error:
            causes.append(str(error))
            continue
        if name not in NAMES:
            memory.write_text(f"{candidate}\n")
        return backend
    raise SandboxError("\n".join(causes))


def _backend(name: str, owner: str) -> Backend:
    # Imported here, so that a web process that does not judge does not load the Docker client.
    if name == "local":
        from sandbox.local_backend import LocalBackend

        return LocalBackend(private=[settings.OJ_DATA_DIR, settings.SOURCE_DIR, settings.HOME_DIR])
    from sandbox.docker_backend import DockerBackend

    return DockerBackend(salted_hmac("site label", "").hexdigest()[:16], owner, settings.OJ_DOCKER_RUNTIME)
