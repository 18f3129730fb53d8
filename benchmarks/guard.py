"""Screen every source file under a folder: python -m benchmarks.guard FOLDER"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from aiassist.guard import scan
from judge.engine.screening import Risk

LANGUAGES = {
    ".py": "python",
    ".c": "c",
    ".cc": "cpp",
    ".cpp": "cpp",
    ".java": "java",
    ".js": "javascript",
    ".go": "go",
    ".rs": "rust",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    paths = sorted(path for path in folder.rglob("*") if path.suffix in LANGUAGES and path.is_file())
    if not paths:
        parser.error(f"no file under {folder} ends in {', '.join(LANGUAGES)}")

    risks: Counter[Risk] = Counter()
    files_by_rule: Counter[str] = Counter()
    times_ms, line_counts = [], []
    for path in paths:
        source = path.read_text(encoding="utf-8-sig", errors="replace")
        started_s = time.perf_counter()
        screening = scan(LANGUAGES[path.suffix], source)
        times_ms.append((time.perf_counter() - started_s) * 1000)
        line_counts.append(source.count("\n"))
        risks[screening.risk] += 1
        files_by_rule.update({finding.rule for finding in screening.findings})
        for finding in screening.findings:
            if finding.risk is Risk.HIGH:
                print(f"{path}:{finding.line}: {finding.message}")

    print(f"{len(paths)} files, median {statistics.median(line_counts):.0f} lines")
    for risk in Risk:
        print(f"{risk:>6}: {risks[risk]:5} {risks[risk] / len(paths):8.2%}")
    print("files by rule:", ", ".join(f"{rule} {count}" for rule, count in files_by_rule.most_common()))
    times_ms.sort()
    median_ms, slow_ms = statistics.median(times_ms), times_ms[len(times_ms) * 99 // 100]
    print(f"ms per file: median {median_ms:.2f}, 99th percentile {slow_ms:.2f}, most {times_ms[-1]:.2f}")


if __name__ == "__main__":
    main()
