"""The three judges that are timed, behind one call."""

import json
import queue
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from tests.site import Site

PEER = Path(__file__).with_name("peer")
DMOJ_IMAGE = "assay-benchmark-dmoj"


class Timing(NamedTuple):
    seconds: float
    slowest_test_cpu_seconds: float


class Assay:
    """From POST to verdict, over REST. It asks as a teacher, whose figures are not rounded."""

    def __init__(self, site: Site) -> None:
        self._site, self._token = site, site.token("benchmark", "teacher")

    def judge(self, problem: str, language: str, source: str) -> Timing | None:
        job = {"problem": problem, "language": language, "source": source}
        stdin = Path(self._site.folder, "problems", problem, "data/secret/000.in")
        route, job = ("runs", job | {"stdin": stdin.read_text()}) if problem == "one" else ("submissions", job)
        start = time.perf_counter()
        result = self._site.call(self._token, f"{route}/?wait=true", job)
        assert result["verdict"] == "AC", result
        return Timing(time.perf_counter() - start, result["time_ms"] / 1000)


class Peer:
    """Two processes that are already running, each in a container with the sandbox image's compilers."""

    def __init__(self, problems: Path, *docker_arguments: str) -> None:
        command = ["docker", "run", "--rm", "-i", "--pull=never", "--network=none", f"--volume={PEER}:/peer:ro"]
        command += [f"--volume={problems}:/problems:ro", *docker_arguments]
        self._free: queue.Queue[subprocess.Popen[str]] = queue.Queue()
        for _ in range(2):
            pipe = subprocess.PIPE
            self._free.put(subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True))

    def judge(self, problem: str, language: str, source: str) -> Timing | None:
        """None where it cannot judge the language, or does not accept the program."""
        process = self._free.get()
        assert process.stdin
        assert process.stdout
        print(json.dumps({"problem": problem, "language": language, "source": source}), file=process.stdin, flush=True)
        answer = json.loads(process.stdout.readline())
        self._free.put(process)
        return Timing(*answer) if answer else None

    def close(self) -> None:
        while not self._free.empty():
            self._free.get().communicate()


def bare(problems: Path) -> Peer:
    return Peer(problems, "assay-sandbox:latest", "python3", "/peer/bare.py")


def dmoj(problems: Path) -> Peer:
    subprocess.run(
        ["docker", "build", "-q", "--network=host", "-t", DMOJ_IMAGE, PEER], check=True, stdout=subprocess.PIPE
    )
    script = ["python3.11", "/peer/dmoj_judge.py"]
    return Peer(problems, "--cap-add=SYS_PTRACE", "--env=PYTHONPATH=/opt/dmoj", DMOJ_IMAGE, *script)
