"""Options for GCC, and precompiled C++ headers, which must be built with the very same options."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Static data above 2 GiB would fail to link, where it should get its verdict. Smaller arrays are as quick as ever.
LARGE_DATA = "-mcmodel=medium -mlarge-data-threshold=67108864" if os.uname().machine == "x86_64" else ""
CPP_OPTIONS = f"-O2 -std=gnu++20 -DONLINE_JUDGE -pipe -ftrack-macro-expansion=0 {LARGE_DATA}"

# A program gets the first of these whose every header it includes, so it sees no name that it did not ask for.
HEADER_SETS = [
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
# is most of its time. So <bits/stdc++.h> stands for these alone, if a program holds no name that the rest would add.
EVERYTHING = "bits/stdc++.h"
USUAL_HEADERS = """cassert cctype cfloat cinttypes climits cmath cstdarg cstdint cstdio cstdlib cstring ctime algorithm
    array bit bitset complex deque forward_list fstream functional iomanip iostream iterator limits list map memory
    numbers numeric optional queue random set span sstream stack string tuple unordered_map unordered_set utility vector
    bits/chrono.h"""
USUAL_FIRST = """#!/bin/sh
sed 's,//[^"]*$,,' main.cpp | LC_ALL=C grep -qwFf {0}/unusual-names ||
  {{ g++ -I{0}/usual "$@" 2>messages && exec cat messages >&2; }}
exec g++ -I{0}/whole "$@"
"""


def header_name(headers: tuple) -> str:
    return "_".join(headers) + ".hpp"


def prepare(folder: Path) -> None:
    link = "-fuse-ld=gold" if shutil.which("ld.gold") else ""
    (folder / "link").write_text(f"{link}\n")
    # From version 14, what older books teach (an implicit int or declaration) is an error without this option.
    lenient = int(subprocess.check_output(["gcc", "-dumpversion"]).split(b".")[0]) >= 14
    (folder / "c").write_text(f"{'-fpermissive' if lenient else ''} {LARGE_DATA} {link} -lm\n")
    (folder / "cpp").write_text(f"{CPP_OPTIONS}\n")
    (folder / "usual-first").write_text(USUAL_FIRST.format(folder))
    (folder / "usual-first").chmod(0o755)

    usual, whole = folder / "usual" / EVERYTHING, folder / "whole" / EVERYTHING
    texts = {
        whole: f"#include_next <{EVERYTHING}>\n",
        usual: _includes(USUAL_HEADERS.split()),
        **{folder / header_name(names): _includes(list(names)) for names in HEADER_SETS},
    }

    def precompile(header: Path) -> None:
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(texts[header])
        # One that fails leaves no .gch file, and is then read as text.
        _gcc("-w", "-x", "c++-header", str(header), "-o", f"{header}.gch")

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        list(pool.map(precompile, texts))
        all_names, usual_names = pool.map(_names_declared_by, (whole, usual))
    (folder / "unusual-names").write_text("".join(f"{name}\n" for name in sorted(all_names - usual_names)))


def _includes(names: list) -> str:
    return "".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in names)


def _names_declared_by(header: Path) -> set:
    """Its macros, and what a program that uses namespace std can name. The compiler is asked about each word."""
    macros = set(re.findall(r"#define (\w+)", _gcc("-E", "-dM", "-x", "c++", str(header)).stdout))
    words = sorted(set(re.findall(r"\b[a-zA-Z]\w*", _gcc("-E", "-P", "-x", "c++", str(header)).stdout)) - macros)
    # A name that is already there clashes with a namespace of that name. Asking for a missing one would be far slower.
    probes = "".join(f"namespace {word} {{}} namespace std {{ namespace {word} {{}} }}\n" for word in words)
    errors = _gcc("-fsyntax-only", "-fno-diagnostics-show-caret", "-include", str(header), "-xc++", "-", given=probes)
    return macros | {words[int(line) - 1] for line in re.findall(r"<stdin>:(\d+):\d+: error", errors.stderr)}


def _gcc(*arguments: str, given: str = "") -> subprocess.CompletedProcess:
    return subprocess.run(["g++", *CPP_OPTIONS.split(), *arguments], input=given, capture_output=True, text=True)
