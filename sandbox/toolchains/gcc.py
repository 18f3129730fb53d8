"""Options for GCC, and precompiled C++ headers, which must be built with the very same options."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Static data above 2 GiB would fail to link, where it should get its verdict. Smaller arrays are as quick as ever.
LARGE_DATA = "-mcmodel=medium -mlarge-data-threshold=67108864" if os.uname().machine == "x86_64" else ""
CPP_OPTIONS = f"-O2 -std=gnu++20 -DONLINE_JUDGE -pipe -ftrack-macro-expansion=0 {LARGE_DATA}"

EVERYTHING = ("bits/stdc++.h",)
# A program gets the first of these whose every header it includes, so it sees no name that it did not ask for.
HEADER_SETS = [
    EVERYTHING,
    ("algorithm", "cmath", "iostream", "map", "vector"),
    ("algorithm", "cmath", "iostream", "vector"),
    ("algorithm", "iostream", "map", "vector"),
    ("algorithm", "iostream", "queue", "vector"),
    ("algorithm", "iostream", "vector"),
    ("cmath", "iostream"),
    ("iostream", "vector"),
    ("algorithm", "iostream"),
    ("iostream",),
    ("algorithm", "vector"),
    ("vector",),
]

# GCC instantiates the templates of <format>, <future> and the like anew for each program, precompiled or not, and that
# is most of its time. So <bits/stdc++.h> first stands for these alone. A program that needs more is compiled again.
USUAL_HEADERS = """cassert cctype cfloat cinttypes climits cmath cstdarg cstdint cstdio cstdlib cstring ctime algorithm
    array bit bitset complex deque forward_list fstream functional iomanip iostream iterator limits list map memory
    numbers numeric optional queue random set span sstream stack string tuple unordered_map unordered_set utility vector
    bits/chrono.h"""
USUAL_FIRST = """#!/bin/sh
g++ -I{folder} -include {folder}/usual.hpp "$@" 2>messages && exec cat messages >&2
exec g++ -include {folder}/{whole} "$@"
"""


def header_name(headers: tuple) -> str:
    return "_".join(headers).replace("/", "_") + ".hpp"


def prepare(folder: Path) -> None:
    link = "-fuse-ld=gold" if shutil.which("ld.gold") else ""
    (folder / "link").write_text(f"{link}\n")
    # From version 14, what older books teach (an implicit int or declaration) is an error without this option.
    lenient = int(subprocess.check_output(["gcc", "-dumpversion"]).split(b".")[0]) >= 14
    (folder / "c").write_text(f"{'-fpermissive' if lenient else ''} {LARGE_DATA} {link} -lm\n")
    (folder / "cpp").write_text(f"{CPP_OPTIONS}\n")

    (folder / "bits").mkdir()
    (folder / EVERYTHING[0]).touch()
    (folder / "usual-first").write_text(USUAL_FIRST.format(folder=folder, whole=header_name(EVERYTHING)))
    (folder / "usual-first").chmod(0o755)
    sets = {header_name(names): names for names in HEADER_SETS} | {"usual.hpp": tuple(USUAL_HEADERS.split())}

    def precompile(file: str) -> None:
        header = folder / file
        header.write_text("".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in sets[file]))
        # One that fails leaves no .gch file, and is then read as text.
        subprocess.run(["g++", f"@{folder}/cpp", "-x", "c++-header", header, "-o", f"{header}.gch"], check=False)

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        list(pool.map(precompile, sets))
