"""What is read from a source before it is compiled."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine import cpp_source, java_source
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from sandbox.toolchains.gcc import HEADER_SETS, header_name

MAIN = "public static void main(String[] args) {}"
DECOYS = ["// public class X {\n", "/* class Y { */", '/* " */', "// it's\r", "\n"]
HOSTILE = [
    *("/*", '"', '"""\\', "'", "\\", "{", "(", " ", "\n", ";", "class A{", "record ", "static public void main("),
    *("//", "#", "# ", "#include<a>", "#pragma once ", "using ", "import ", "import a,", "from ", "void ", "#coding"),
]


@pytest.mark.parametrize(
    ("source", "file_class", "main_class"),
    [
        ("class Sum { MAIN }", "Main", "Sum"),
        ("package hw . one; import java.util.*; public final class Sum { MAIN }", "Sum", "hw.one.Sum"),
        ("public class A { static class B { static class C { MAIN } } }", "A", "A$B$C"),
        ("public class Reader {} class Sum { MAIN }", "Reader", "Sum"),
        ("class Test { MAIN } public class Sum { MAIN } class Main { MAIN }", "Sum", "Sum"),
        ("class Test { MAIN } class Main { MAIN }", "Main", "Main"),
        ("public interface I { static void main(String[] a) {} }", "I", "I"),
        ("public enum E { A { void f() {} }, B(1, 2); MAIN }", "E", "E"),
        ("public record R<T>(int a, T[] b) implements I { MAIN }", "R", "R"),
        ("public class G<T extends Comparable<T>> extends B<T> { MAIN }", "G", "G"),
        ('@Uses(B.class) public @SuppressWarnings({"a", "b"}) class A { MAIN }', "A", "A"),
        ('class A { public static @SuppressWarnings({"a"}) void main(String[] a) {} }', "Main", "A"),
        ("class A { static public void main(String args[]) throws IOException, Error {} }", "Main", "A"),
        ("class A { public static void main(final java.lang.String... record) {} }", "Main", "A"),
        ("public class A { public static void main(String s) {} } class B { MAIN }", "A", "B"),
        ("public class A { public static void main(int n, String[] s) {} } class B { MAIN }", "A", "B"),
        ("public class A { private static void main(String[] s) {} } class B { MAIN }", "A", "B"),
        ('class A { String s = """\n } " \\""" class B { \n"""; char c = \'}\', d = \'"\'; MAIN }', "Main", "A"),
        ('class A { String s = "\\\\", t = "//}"; int[] a = {1}; void f() { g(() -> { h(); }); } MAIN }', "Main", "A"),
        ("public class Übung$1 { MAIN }", "Übung$1", "Übung$1"),
    ],
)
def test_the_java_entry_class_is_found(source, file_class, main_class):
    assert java_source.read(source.replace("MAIN", MAIN)) == {"file_class": file_class, "main_class": main_class}


@pytest.mark.parametrize("member", ["", f"// {MAIN}\n", MAIN.replace("static", ""), MAIN.replace("main", "Main")])
def test_java_without_a_main_method_is_refused(member):
    assert "public static void main" in java_source.read(f"public class A {{ {member} }}")["refusal"]


@given(st.data())
def test_comments_between_any_words_of_java_change_nothing(data):
    words = f"package p ; public class A {{ static class B {{ {MAIN} }} }}".split()
    source = "".join(word + data.draw(st.sampled_from(DECOYS)) for word in words)
    assert java_source.read(source) == {"file_class": "A", "main_class": "p.A$B"}


@given(st.text(max_size=300), st.text(max_size=300))
def test_a_java_name_is_never_a_path_or_an_option(package, name):
    found = java_source.read(f"package {package}; public class {name} {{ {MAIN} }}")
    assert re.fullmatch(r"[\w$]{1,200}", found["file_class"])
    assert re.fullmatch(r"[\w$.]{1,200}", found["main_class"])


def compiler_for(source):
    return cpp_source.read(source)["compiler"]


@pytest.mark.parametrize(
    ("source", "headers"),
    [
        ("// mine\r\n/* a\nb */ #include<bits/stdc++.h>\r\n", ("bits/stdc++.h",)),
        ('#include "bits/stdc++.h"\n', ("bits/stdc++.h",)),
        ("#include <vector>\nusing namespace std;\n#include <iostream>\n", ("iostream", "vector")),
        ("#include <cstdio>\n", None),
        ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n", None),
        ("#ifdef LOCAL\n#include <bits/stdc++.h>\n#endif\n", None),
        ("// #include <bits/stdc++.h>\n", None),
        ("// continued \\\n#include <bits/stdc++.h>\n", None),
    ],
)
def test_a_precompiled_header_is_used_only_where_it_changes_nothing(source, headers):
    chosen = [found for found in HEADER_SETS if f"/{header_name(found)}" in compiler_for(source)]
    chosen += [("bits/stdc++.h",)] * ("-include bits/stdc++.h" in compiler_for(source))
    assert chosen == ([headers] if headers else [])


@given(st.lists(st.sampled_from(["iostream", "vector", "algorithm", "cstdio", "map"])))
def test_a_cpp_program_gets_no_header_that_it_did_not_include(included):
    options = compiler_for("".join(f"#include <{name}>\n" for name in included))
    assert all(set(headers) <= set(included) for headers in HEADER_SETS if f"/{header_name(headers)}" in options)


@pytest.mark.parametrize("language", ["java", "c", "cpp", "python", "javascript"])
@pytest.mark.parametrize("unit", HOSTILE)
def test_a_hostile_source_of_the_largest_size_is_planned(language, unit):
    """At this size, work that grew with the square of the length would not finish."""
    source = unit * ((256 << 10) // len(unit))
    write, *_ = Plan(LANGUAGES[language], source, Allowance(1000, 256, 1024)).build_steps()
    assert write.name in ("Main.java", "main.c", "main.cpp", "main.py", "main.js", "main.mjs")
