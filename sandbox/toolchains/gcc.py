"""Options for GCC, and precompiled C++ headers, which must be built with the very same options."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Static data above 2 GiB would fail to link, where it should pass the memory limit. Smaller arrays are as quick as ever.
LARGE_DATA = "-mcmodel=medium -mlarge-data-threshold=67108864" if os.uname().machine == "x86_64" else ""
CPP_OPTIONS = f"-O2 -std=gnu++20 -DONLINE_JUDGE -pipe {LARGE_DATA}"

# A program gets one of these only if it includes every header in it, so it sees no name that it did not ask for.
HEADER_SETS = [
    ("bits/stdc++.h",),
    ("algorithm", "iostream", "vector"),
    ("iostream", "vector"),
    ("algorithm", "iostream"),
    ("iostream",),
    ("algorithm", "vector"),
]


def header_name(headers: tuple) -> str:
    return "_".join(headers).replace("/", "_") + ".hpp"


def prepare(folder: Path) -> None:
    link = "-fuse-ld=gold" if shutil.which("ld.gold") else ""
    (folder / "link").write_text(f"{link}\n")
    # From version 14, what older books teach (an implicit int or declaration) is an error without this option.
    lenient = int(subprocess.check_output(["gcc", "-dumpversion"]).split(b".")[0]) >= 14
    (folder / "c").write_text(f"{'-fpermissive' if lenient else ''} {LARGE_DATA} {link} -lm\n")
    (folder / "cpp").write_text(f"{CPP_OPTIONS}\n")

    def precompile(headers: tuple) -> None:
        header = folder / header_name(headers)
        header.write_text("".join(f"#include <{name}>\n" for name in headers))
        subprocess.run(["g++", f"@{folder}/cpp", "-x", "c++-header", header, "-o", f"{header}.gch"], check=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(precompile, HEADER_SETS))
