import os

import pytest

from judge.engine import tool_build
from judge.engine.build_cache import BuildCache
from judge.engine.code import Code
from judge.engine.tools import open_tool

# Each prints a number from a further file, and then the file that its argument names.
SEVERAL_FILES = {
    "python": (
        "import sys, random, lib.deep\nprint(random.N + lib.deep.N, open(sys.argv[1]).read())",
        {"random.py": b"N = 3", "lib/deep.py": b"N = 4"},
    ),
    "c": (
        "#include <stdio.h>\n#include <lib/n.h>\n"
        'int main(int c, char **v) { printf("%d %c", n(), getc(fopen(v[1], "r"))); }',
        {"lib/n.h": b"int n(void);", "lib/n.c": b'#include "n.h"\nint n(void) { return 7; }'},
    ),
    "java": (
        "public class Check { public static void main(String[] a) throws Exception {"
        ' System.out.println(lib.N.n + " " + (char) new java.io.FileReader(a[0]).read()); } }',
        {"lib/N.java": b"package lib; public class N { public static int n = 7; }"},
    ),
    "go": (
        'package main\nimport "os"\n'
        "func main() { b, _ := os.ReadFile(os.Args[1]); os.Stdout.WriteString(n + string(b)) }",
        {"a.go": b'package main\nconst n = "7 "'},
    ),
}
SEVERAL_FILES["pypy"] = SEVERAL_FILES["python"]


def output_of(sandboxes, code):
    with open_tool(sandboxes, code) as tool:
        ran = tool.run(["given"], files={"given": b"x"})
    return ran.stdout.decode().strip() + ran.stderr


@pytest.mark.parametrize("language", SEVERAL_FILES)
def test_a_program_of_several_files_is_compiled_once(sandboxes, offered, monkeypatch, language):
    code = Code(language, *SEVERAL_FILES[language])
    is_compiled = offered(language).built
    assert output_of(sandboxes, code) == "7 x"
    if is_compiled:
        monkeypatch.delattr(tool_build, "_compile")
        assert output_of(sandboxes, code) == "7 x"


def test_a_changed_header_is_compiled_again(sandboxes):
    source = '#include <stdio.h>\n#include "n.h"\nint main() { puts(N); }'
    assert [output_of(sandboxes, Code("c", source, {"n.h": b'#define N "%d"' % n})) for n in (1, 2)] == ["1", "2"]


def test_a_program_in_older_cpp_still_compiles(sandboxes):
    source = '#include <cstdio>\nint n() throw(int);\nint main() { int concept = n(); printf("%d", concept); }'
    assert output_of(sandboxes, Code("cpp", source, {"n.cc": b"int n() throw(int) { return 7; }"})) == "7"


def test_the_cache_drops_what_was_unused_for_longest(tmp_path):
    cache = BuildCache(tmp_path, "gcc", most_bytes=2500)
    for age, key in enumerate("ab"):
        cache.put(key, bytes(1000))
        os.utime(tmp_path / key, (age, age))
    cache.get("a")
    cache.put("c", bytes(1000))
    assert [bool(cache.get(key)) for key in "abc"] == [True, False, True]


def test_a_damaged_entry_or_another_toolchain_is_a_miss(tmp_path):
    cache = BuildCache(tmp_path, "gcc 14")
    cache.put(key := cache.key([b"source"]), b"built")
    assert cache.get(key) == b"built"
    assert key not in (BuildCache(tmp_path, "gcc 15").key([b"source"]), cache.key([b"sou", b"rce"]))
    (tmp_path / key).write_bytes((tmp_path / key).read_bytes()[:-1])
    assert cache.get(key) is None
