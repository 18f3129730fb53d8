"""Judge with no sandbox, site or database: compile plainly, and start a process for each test.

Reads one job a line, and answers with the seconds that it took and the CPU seconds of its slowest test.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMANDS = {
    "python": ("main.py", "", "python3 main.py"),
    "pypy": ("main.py", "", "pypy3 main.py"),
    "c": ("main.c", "gcc -O2 main.c -o main -lm", "./main"),
    "cpp": ("main.cpp", "g++ -O2 -std=c++20 main.cpp -o main", "./main"),
    "java": ("Main.java", "javac Main.java", "java -XX:+UseSerialGC Main"),
    "javascript": ("main.js", "", "node main.js"),
    "go": ("main.go", "go build main.go", "./main"),
    "rust": ("main.rs", "rustc -O --edition 2021 main.rs", "./main"),
}


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def judge(problem: str, language: str, source: str) -> float:
    file, build, run = COMMANDS[language]
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, file).write_text(source)
        if build:
            subprocess.run(build.split(), cwd=folder, check=True, stderr=subprocess.DEVNULL)
        for given in sorted(Path("/problems", problem, "data/secret").glob("*.in")):
            before = cpu_seconds()
            with given.open() as stdin:
                output = subprocess.check_output(run.split(), cwd=folder, stdin=stdin)
            slowest = max(slowest, cpu_seconds() - before)
            assert output == given.with_suffix(".ans").read_bytes()
    return slowest


for line in sys.stdin:
    start = time.perf_counter()
    cpu = judge(**json.loads(line))
    print(json.dumps([time.perf_counter() - start, cpu]), flush=True)
