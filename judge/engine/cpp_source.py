"""Choose the precompiled header that a C++ program would have included anyway."""

import re

from sandbox.toolchains.gcc import EVERYTHING, HEADER_SETS, header_name

# What may stand among a program's first includes without changing what they mean.
OPENING = re.compile(
    r"""\s+ | //[^\n\\]*(?=\n) | /\*[^\\]*?\*/ | using\ +namespace\ +std\ *;
    | \#[ \t]*include[ \t]*(?: <(?P<header>[\w./+]+)> | "(?P<quoted>bits/stdc\+\+\.h)" )
    | \#[ \t]*(?: pragma[ \t]+(?:once|comment|warning) | define[ \t]+_CRT_\w+ )\b[^\n\\/]*(?=\n|//)""",
    re.VERBOSE,
)
DEBUG_MODE = re.compile(r"(?:\s|//[^\n]*+|#pragma[^\n]*+)*+#define _GLIBCXX_DEBUG\b")
SIZED_INTEGER = re.compile(r"\buint(?:8|16|32|64)_t\b")
OWN_SIZED_INTEGER = re.compile(r"\b(?:(?:using|define)\s++u?int\d++_t\b|typedef[\w\s]{1,80}\bu?int\d++_t\s*+;)")
TARGET_PRAGMA = re.compile(r"#[ \t]*pragma[ \t]+GCC[ \t]+target")


def read(source: str) -> dict[str, str]:
    compiler = "/opt/assay/gcc/usual-first" if EVERYTHING in source else "g++"
    # Up to GCC 12 nearly every header brought these types along, so programs use them without asking.
    integers = "-include cstdint" if SIZED_INTEGER.search(source) and not OWN_SIZED_INTEGER.search(source) else ""
    return {"compiler": f"{compiler} {_first_include(source)} {integers}"}


def _first_include(source: str) -> str:
    included, position = set(), 0
    while piece := OPENING.match(source, position):
        included.add(piece["header"] or piece["quoted"])
        position = piece.end()
    if EVERYTHING in included:
        return f"-include {EVERYTHING}"
    for headers in HEADER_SETS:
        if included.issuperset(headers):
            return f"-include /opt/assay/gcc/{header_name(headers)}"
    # GCC 13 and 14 reject their own containers below this pragma, unless the allocator was declared above it.
    if TARGET_PRAGMA.search(source):
        return f"{'-D_GLIBCXX_DEBUG=' if DEBUG_MODE.match(source) else ''} -include bits/allocator.h"
    return ""
