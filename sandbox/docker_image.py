"""Build the sandbox image, where the engine lacks the one for this version of the runner."""

import io
import tarfile
from collections import deque

import docker
from docker.errors import ImageNotFound

from sandbox.backend import HERE, Progress, files_of, fingerprint
from sandbox.steps import SandboxError

REPOSITORY = "assay-sandbox"


def ensure_image(client: docker.APIClient, progress: Progress) -> str:
    files = [HERE / "Dockerfile", *files_of("toolchains"), *files_of("runner")]
    image = f"{REPOSITORY}:{fingerprint(files)}"
    try:
        client.inspect_image(image)
    except ImageNotFound:
        progress("Building the sandbox image. This happens once, and takes a few minutes.")
        context = io.BytesIO()
        with tarfile.open(fileobj=context, mode="w") as archive:
            for path in files:
                entry = tarfile.TarInfo(path.relative_to(HERE).as_posix())  # readable by all, whatever our umask
                entry.size = path.stat().st_size
                archive.addfile(entry, io.BytesIO(path.read_bytes()))
        context.seek(0)
        _build(client, context, image, progress)
    client.tag(image, REPOSITORY, "latest", force=True)
    return image


def _build(client: docker.APIClient, context: io.BytesIO, image: str, progress: Progress) -> None:
    last_lines: deque[str] = deque(maxlen=8)
    events = client.build(
        fileobj=context, custom_context=True, tag=image, network_mode="host", rm=True, forcerm=True, decode=True
    )
    for event in events:
        if "error" in event:
            raise SandboxError("\n".join(["The sandbox image could not be built:", *last_lines, event["error"]]))
        for line in event.get("stream", "").splitlines():
            last_lines.append(line)
            if line.startswith(("Step ", "Need to get", "Fetched", "Preparing the")):
                progress(f"  {line[:100]}")
