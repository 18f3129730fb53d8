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

# GCC instantiates these headers' templates anew for each program, precompiled or not, and that is most of its time.
# Their guards are defined ahead, which leaves them out. A program that needs one fails, and is compiled again.
RARE_HEADERS = """format chrono_io_h future filesystem regex thread latch barrier semaphore stop_token syncstream
    shared_mutex condition_variable memory_resource execution mutex""".split()  # noqa: SIM905
LEAN_FIRST = """#!/bin/sh
g++ -include {lean} "$@" 2>messages && exec cat messages >&2
exec g++ -include {whole} "$@"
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

    lean, whole = folder / "lean.hpp", folder / header_name(EVERYTHING)
    texts = {folder / header_name(names): "".join(f"#include <{name}>\n" for name in names) for names in HEADER_SETS}
    texts = {lean: "".join(f"#define _GLIBCXX_{name.upper()} 1\n" for name in RARE_HEADERS) + texts[whole], **texts}
    (folder / "lean-first").write_text(LEAN_FIRST.format(lean=lean, whole=whole))
    (folder / "lean-first").chmod(0o755)

    def precompile(header: Path) -> None:
        header.write_text(texts[header])
        # One that fails leaves no .gch file, and is then read as text.
        subprocess.run(["g++", f"@{folder}/cpp", "-x", "c++-header", header, "-o", f"{header}.gch"], check=False)

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        list(pool.map(precompile, texts))
