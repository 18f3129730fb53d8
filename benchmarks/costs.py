"""The CPU time that judging one submission takes, all told. For Linux, with the sandbox that OJ_SANDBOX names.

.venv/bin/python -m benchmarks.costs
"""

import contextlib
import itertools
import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.judges import Assay
from benchmarks.speed import SUMS, fresh, memory_mb, write_problems
from tests.site import Site, eventually

BATCH, BATCHES = 5, 3
SETTLE_SECONDS = 3  # spent sandboxes are destroyed and replaced in a lull


@dataclass(frozen=True)
class Process:
    pid: int

    def memory_mb(self) -> int:
        return memory_mb(self.pid, "VmRSS")

    def cpu_seconds(self, *, with_children: bool = False) -> float:
        """A child counts once it has ended."""
        ticks = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11 : 15 if with_children else 13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def engine_processes() -> list[Process]:
    found = []
    for name in Path("/proc").glob("[0-9]*/comm"):
        with contextlib.suppress(OSError):  # it has ended
            if name.read_text().strip() in ("dockerd", "containerd"):
                found.append(Process(int(name.parent.name)))
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        write_problems(problems := Path(folder, "problems"))
        site = Site(Path(folder), OJ_ENV_FILE=os.devnull, OJ_DATABASE_URL="", OJ_REDIS_URL="", OJ_RATE_LIMITS="off")
        stack.callback(site.stop)
        # A sandbox that outlives its parent, as every container does, ends as a child of process 1.
        involved = [Process(site.serve().pid), Process(1)]
        involved += engine_processes() if site.env.get("OJ_SANDBOX") != "local" else []
        site.manage("import_problems", "--publish", problems / "twenty")
        eventually(lambda: site.status("/healthz") == 200, seconds=900)
        judge = Assay(site)

        def used_after(language: str, count: int) -> float:
            for _ in range(count):
                judge.judge("twenty", language, fresh(language, SUMS[language]))
            time.sleep(SETTLE_SECONDS)
            return sum(it.cpu_seconds(with_children=True) for it in involved)

        print("| Language | CPU ms, the least of three batches |\n|---|--:|")
        for language in SUMS:
            marks = [used_after(language, count) for count in [1] + [BATCH] * BATCHES]
            least = min(after - before for before, after in itertools.pairwise(marks))
            print(f"| {language} | {1000 * least / BATCH:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
