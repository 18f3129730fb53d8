"""Time importing 200 MB packages, by the command and through the API, each time into a new site. Needs Linux.

.venv/bin/python -m benchmarks.importing [WORD]    only the rows whose names hold WORD
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.site import MANAGE, OPENER, Site

TOTAL_BYTES = 200_000_000
TEST_COUNTS = (4, 2000, 20_000)
TARGET_SECONDS, TARGET_MB = 30, 300
BOUNDARY = "the-end-of-the-package"
# Random bytes become digits, with a space or a line end now and then.
AS_NUMBERS = bytes(b"0123456789"[byte % 10] if byte < 220 else b" \n"[byte > 248] for byte in range(256))
ABOUT = {"problem.yaml": "name: Large\n", ".timelimit": "1\n", "problem_statement/problem.en.md": "Print something.\n"}


def texts(count: int) -> Iterator[tuple[bytes, bytes]]:
    numbers, size = random.Random(count), TOTAL_BYTES // count // 2
    for _ in range(count):
        given, answer = (numbers.randbytes(size - 1).translate(AS_NUMBERS) + b"\n" for _ in range(2))
        yield given, answer


def files(count: int) -> Iterator[tuple[str, bytes]]:
    yield from ((name, text.encode()) for name, text in ABOUT.items())
    for number, (given, answer) in enumerate(texts(count)):
        yield f"data/secret/{number:05}.in", given
        yield f"data/secret/{number:05}.ans", answer


def write_folder(path: Path, count: int) -> None:
    for name, content in files(count):
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)


def write_zip(path: Path, count: int) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files(count):
            archive.writestr(name, content)


def write_fps(path: Path, count: int) -> None:
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<fps version="1.2"><item><title>Large</title>')
        file.write(b'<time_limit unit="s">1</time_limit><memory_limit unit="mb">256</memory_limit>')
        file.write(b"<description>Print something.</description>")
        for pair in texts(count):
            file.write(b"<test_input><![CDATA[%s]]></test_input><test_output><![CDATA[%s]]></test_output>" % pair)
        file.write(b"</item></fps>")


SHAPES = {"folder": ("large", write_folder), "zip": ("large.zip", write_zip), "FPS XML": ("large.xml", write_fps)}


def peak_mb(pid: int) -> float:
    """Not `ru_maxrss`, which a new process inherits from this one. 0 once the process has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def by_command(site: Site, package: Path) -> tuple[float, float]:
    site.manage("migrate")
    start, most_mb = time.monotonic(), 0.0
    with subprocess.Popen([*MANAGE, "import_problems", package], env=site.env, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most_mb = max(most_mb, peak_mb(process.pid))
            time.sleep(0.01)
    if process.returncode:
        sys.exit("The package was refused.")
    return time.monotonic() - start, most_mb


def by_api(site: Site, package: Path) -> tuple[float, float]:
    """The memory is that of the whole site, which takes the upload and runs the job."""

    def body() -> Iterator[bytes]:
        yield f"--{BOUNDARY}\r\n".encode()
        yield f'Content-Disposition: form-data; name="packages"; filename="{package.name}"\r\n\r\n'.encode()
        with package.open("rb") as file:
            yield from iter(lambda: file.read(1 << 20), b"")
        yield f"\r\n--{BOUNDARY}--\r\n".encode()

    try:
        server = site.serve()
        headers = {
            "Authorization": f"Bearer {site.token('teacher', 'teacher')}",
            "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
            "Content-Length": str(sum(map(len, body()))),
        }
        start = time.monotonic()
        with OPENER.open(urllib.request.Request(f"{site.url}/api/v1/imports/?wait=true", body(), headers)) as reply:
            if (job := json.load(reply))["created"] != 1:
                sys.exit(f"The package was not imported: {job}")
        return time.monotonic() - start, peak_mb(server.pid)
    finally:
        site.stop()


def main(word: str = "") -> None:
    print(f"Targets: under {TARGET_SECONDS} s and {TARGET_MB} MB.\n\n| Package | Command | API |\n|---|---|---|")
    for count in TEST_COUNTS:
        for shape, (file_name, write) in SHAPES.items():
            if word not in (row := f"{count:,} tests, {shape}"):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                write(package := Path(scratch, file_name), count)
                os.sync()  # or the import's syncs would pay for writing the package
                cells = []
                for door in (by_command, by_api) if package.is_file() else (by_command,):
                    seconds, mb = door(Site(Path(tempfile.mkdtemp(dir=scratch))), package)
                    missed = " (misses)" if seconds >= TARGET_SECONDS or mb >= TARGET_MB else ""
                    cells.append(f"{seconds:.1f} s, {mb:.0f} MB{missed}")
                print(f"| {row} | {cells[0]} | {''.join(cells[1:])} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
