"""Time each kind of problem from POST to verdict, beside a plain one. Needs Docker on this machine.

.venv/bin/python -m benchmarks.kinds [WORD]    only the rows whose names hold WORD
OJ_SANDBOX=local times bubblewrap instead.
"""

import os
import statistics
import sys
import tempfile
import time
import uuid
from pathlib import Path

from benchmarks.judges import Assay, Timing
from benchmarks.speed import TURNS
from tests.site import Site

PYTHON_SUM = "print(sum(map(int, input().split())))"
ECHO = '#include <stdio.h>\nint main() { for (int n; scanf("%d", &n) == 1; fflush(stdout)) printf("%d\\n", n); }'
# Each is a whole program that adds two numbers, a function that does, and one that returns a list's first item.
PROGRAMS = {
    "python": (PYTHON_SUM, "def add(a, b): return a + b", "def first(x): return x[0]"),
    "cpp": (
        "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }",
        "#include <iostream>\nlong add(long a, long b) { return a + b; }",
        "#include <vector>\ntemplate <class T> T first(std::vector<T>& x) { return x[0]; }",
    ),
    "java": (
        "class Main { public static void main(String[] words) throws Exception {"
        ' var x = new String(System.in.readAllBytes()).trim().split(" ");'
        " System.out.print(Long.parseLong(x[0]) + Long.parseLong(x[1])); } }",
        "long add(long a, long b) { return a + b; }",
        "long first(long[] x) { return x[0]; } double first(double[] x) { return x[0]; }",
    ),
    "javascript": (
        'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number); console.log(a + b);',
        "const add = (a, b) => a + b;",
        "const first = (x) => x[0];",
    ),
}
PROGRAMS["pypy"] = PROGRAMS["python"]
# name: problem, language, source
ROWS = {
    **{f"{kind}, python, 20 tests": (kind, "python", PYTHON_SUM) for kind in ("checker", "interactive", "groups")},
    "interactive, c, 100,000 exchanges": ("conversation", "c", ECHO),
}
for language, (whole, add, first) in PROGRAMS.items():
    ROWS[f"plain, {language}, 20 tests"] = "plain", language, whole
    ROWS[f"function, {language}, 20 tests"] = "function", language, add
    ROWS |= {f"function, {language}, 10^6 {kind}": (kind, language, first) for kind in ("int", "float")}


def turn(judge: Assay, problem: str, language: str, source: str) -> Timing:
    """No two sources are alike, so that no cache could help."""
    timing = judge.judge(problem, language, f"{source}\n{'#' if 'py' in language else '//'} {uuid.uuid4()}\n")
    assert timing
    time.sleep(1)  # for its sandboxes to be replaced
    return timing


def main(word: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), OJ_SANDBOX=os.environ.get("OJ_SANDBOX", "docker"), OJ_RATE_LIMITS="off")
        try:
            site.serve()
            site.manage("shell", "-c", "from benchmarks.kinds_of_problem import create; create()")
            judge = Assay(site)
            for problem in ("checker", "interactive"):  # compiles their own programs
                turn(judge, problem, "python", PYTHON_SUM)
            print("| ms | POST to verdict | CPU time of the slowest test |\n|---|--:|--:|")
            for name, row in sorted(ROWS.items()):
                if word in name:
                    timings = [turn(judge, *row) for _ in range(1 if "exchanges" in name else TURNS)]
                    cells = (f"{statistics.median(column) * 1000:,.0f}" for column in zip(*timings, strict=True))
                    print(f"| {name} | {' | '.join(cells)} |", flush=True)
        finally:
            site.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
