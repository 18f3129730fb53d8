"""Time Assay beside a judge with no sandbox and beside DMOJ's judge, turn by turn. Needs Docker on this machine.

.venv/bin/python -m benchmarks.speed [WORD]    only the rows whose names hold WORD
"""

import contextlib
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import judges
from benchmarks.judges import Assay, Peer, Timing
from tests.site import Site

PROGRAMS = Path(__file__).with_name("programs")
TURNS = 5
SUMS = {"python": "sum.py", "pypy": "sum.py", "c": "sum.c", "cpp": "sum.cpp", "java": "sum.java"}
SUMS |= {"javascript": "sum.js", "go": "sum.go", "rust": "sum.rs"}
THREE = {"python": "py", "cpp": "cpp", "java": "java"}
BURST = (["python", "cpp"] * 4 + ["python", "java"]) * 4
# name: problem, language, program
ROWS = {
    **{f"{language}, 20 tests": ("twenty", language, file) for language, file in SUMS.items()},
    **{f"{language}, ordinary program": ("twenty", language, f"ordinary.{end}") for language, end in THREE.items()},
    **{f"{language}, 200 tests": ("many", language, SUMS[language]) for language in ("python", "c", "cpp")},
    **{f"{language}, custom run": ("one", language, SUMS[language]) for language in THREE},
    "cpp, 50 MB parsed and printed": ("large", "cpp", "echo.cpp"),
    "c, 50 MB copied": ("large", "c", "copy.c"),
    "cpp, CPU time for 50 MB parsed and printed": ("large", "cpp", "echo.cpp"),
    "c, CPU time for 50 MB copied": ("large", "c", "copy.c"),
    **{f"{language}, CPU time when busy": ("single", language, f"busy.{end}") for language, end in THREE.items()},
}


def write_problems(root: Path) -> None:
    rows = [[random.randint(1, 10**6) for _ in range(100)] for _ in range(200)]
    sums = [(f"100\n{' '.join(map(str, row))}\n", f"{sum(row)}\n") for row in rows]
    large = "".join(f"{random.randrange(10**8, 10**9)}\n" for _ in range(5_000_000))
    problems = {"one": sums[:1], "single": sums[:1], "twenty": sums[:20], "many": sums, "large": [(large, large)]}
    for slug, tests in problems.items():
        (data := root / slug / "data/secret").mkdir(parents=True)
        for number, (given, answer) in enumerate(tests):
            (data / f"{number:03}.in").write_text(given)
            (data / f"{number:03}.ans").write_text(answer)
        (root / slug / "problem_statement").mkdir()
        (root / slug / "problem_statement/problem.md").write_text("For timing.\n")
        (root / slug / "problem.yaml").write_text(f"name: {slug}\nlimits: {{time_limit: 10, memory: 256}}\n")
        names = [f"data/secret/{number:03}" for number in range(len(tests))]
        cases = [{"in": f"{name}.in", "out": f"{name}.ans", "points": 1} for name in names]
        (root / slug / "init.yml").write_text(json.dumps({"test_cases": cases, "output_limit_length": 100 << 20}))


def fresh(language: str, file: str) -> str:
    """No two sources are alike, so that no cache could help."""
    return f"{(PROGRAMS / file).read_text()}{'#' if file.endswith('.py') else '//'} {uuid.uuid4()}\n"


def turn(judge: Assay | Peer, problem: str, language: str, file: str) -> Timing | None:
    timing = judge.judge(problem, language, fresh(language, file))
    if isinstance(judge, Assay):
        time.sleep(0.5)  # or replacing its sandbox would slow the next judge
    return timing


def burst_seconds(judge: Assay | Peer) -> float | None:
    time.sleep(4)  # Assay destroys the containers of its burst when that is over
    with ThreadPoolExecutor(8) as clients:
        start = time.perf_counter()
        timings = list(clients.map(lambda name: judge.judge("twenty", name, fresh(name, SUMS[name])), BURST))
    return time.perf_counter() - start if all(timings) else None


def print_row(name: str, ours: float | None, *others: float | None) -> None:
    assert ours
    cells = [f"{seconds * 1000:,.0f} ({seconds / ours:.2f}x)" if seconds else "-" for seconds in others]
    print(f"| {name} | {ours * 1000:,.0f} | {' | '.join(cells)} |", flush=True)


def memory_mb(pid: int | str, field: str) -> int:
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) >> 10


def pool_mb() -> int:
    """The resident memory of each waiting runner, and of the process that Docker keeps for it."""
    containers = subprocess.check_output(["docker", "ps", "-q", "--filter=label=assay.site"], text=True).split()
    runners = subprocess.check_output(["docker", "inspect", "-f", "{{.State.Pid}}", *containers], text=True).split()
    shims = [Path(f"/proc/{pid}/stat").read_text().split()[3] for pid in runners]
    return sum(memory_mb(pid, "VmRSS") for pid in runners + shims)


def main(word: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        write_problems(problems := Path(folder, "problems"))
        site = Site(Path(folder), OJ_SANDBOX="docker", OJ_RATE_LIMITS="off")
        stack.callback(site.stop)
        server = site.serve().pid
        site.manage("import_problems", "--publish", *problems.iterdir())
        peers = [stack.enter_context(contextlib.closing(start(problems))) for start in (judges.bare, judges.dmoj)]
        everyone: list[Assay | Peer] = [Assay(site), *peers]
        for language, file in SUMS.items():
            for judge in everyone * 2:  # warms the page cache, and Go's build cache in each of a peer's processes
                turn(judge, "single", language, file)
        print("| ms | Assay | No sandbox | DMOJ |\n|---|--:|--:|--:|")
        for name, row in ROWS.items():
            if word not in name:
                continue
            turns = [[turn(judge, *row) for judge in everyone] for _ in range(TURNS)]
            columns = [[timing["CPU" in name] for timing in column if timing] for column in zip(*turns, strict=True)]
            print_row(name, *(statistics.median(column) if len(column) == TURNS else None for column in columns))
        if word in "burst of 40, mixed":
            print_row("burst of 40, mixed", *map(burst_seconds, everyone))
        time.sleep(3)
        idle_mb, most_mb = memory_mb(server, "VmRSS"), memory_mb(server, "VmHWM")
        print(f"\nWeb process with its workers: {idle_mb} MB idle, {most_mb} MB at most. Warm pool: {pool_mb()} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
