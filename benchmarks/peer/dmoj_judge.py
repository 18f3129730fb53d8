"""Judge with a running DMOJ judge, with no site or database. It takes jobs and answers as bare.py does."""

import itertools
import json
import os
import sys
import time
from pathlib import Path

from dmoj import contrib, executors, judgeenv
from dmoj.cli import LocalJudge
from dmoj.judge import Submission

EXECUTORS = {"python": "PY3", "pypy": "PYPY3", "c": "C11", "cpp": "CPP20", "java": "JAVA"}
JDK = Path("/usr/bin/javac").resolve().parent
SETTINGS = {
    "problem_storage_globs": ["/problems/*"],
    "runtime": {
        **{name: f"/usr/bin/{name}" for name in ("python3", "pypy3")},
        **{"gcc11": "/usr/bin/gcc", "g++20": "/usr/bin/g++", "java": f"{JDK}/java", "javac": f"{JDK}/javac"},
    },
}

answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
Path("/tmp/dmoj.yml").write_text(json.dumps(SETTINGS))
sys.argv = ["dmoj-cli", "-c", "/tmp/dmoj.yml", "-e", ",".join(EXECUTORS.values())]
judgeenv.load_env(cli=True)
executors.load_executors()
contrib.load_contrib_modules()
judge = LocalJudge()
results = []
judge.packet_manager.test_case_status_packet = lambda position, result: results.append(result)

for number, line in zip(itertools.count(1), sys.stdin, strict=False):
    job = json.loads(line)
    answer = None
    if (executor := EXECUTORS.get(job["language"])) in executors.executors:
        results.clear()
        start = time.perf_counter()
        submission = Submission(number, job["problem"], executor, job["source"], 10, 256 * 1024, True, {})
        judge.begin_grading(submission, report=lambda *_: None, blocking=True)
        if results and not any(result.result_flag for result in results):
            answer = [time.perf_counter() - start, max(result.execution_time for result in results)]
    print(json.dumps(answer), file=answers, flush=True)
