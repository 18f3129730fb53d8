import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.packages.finding import find_packages
from problems.packages.pairing import half_of, natural, pair_up
from problems.packages.schema import Report

ONE = {"1.in": "1\n", "1.out": "2\n"}
CHECKER = '#include "testlib.h"\nint main(int c, char** v) { registerTestlibCmd(c, v); }\n'


def below(folder, files=ONE):
    return {f"{folder}/{path}": content for path, content in files.items()}


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("{}.in", "{}.out"),
        ("t/case{}.in", "t/case{}.ans"),
        ("a/b/T{}.IN", "a/b/t{}.Out"),
        ("{}.in.txt", "{}.out.txt"),
        ("input{:02}.txt", "output{:02}.txt"),
        ("input{}.in", "output{}.out"),
        ("test_{}_input.txt", "test_{}_expected_output.txt"),
        ("in/{}.txt", "out/{}.txt"),
        ("tests/in/{}", "tests/out/{}"),
        ("input/input{}.txt", "output/output{}.txt"),
        ("{}/input.txt", "{}/output.txt"),
        ("sum.in.{}", "sum.out.{}"),
        ("sum.in{}", "sum.ou{}"),
        ("tests/{:02}", "tests/{:02}.a"),
    ],
)
def test_usual_layouts_give_the_tests_in_natural_order(read, given, answer):
    files = {name.format(n): f"{side}{n}\n" for n in (10, 2, 1) for side, name in (("i", given), ("a", answer))}
    result = read(files)
    assert (result.errors, result.data) == ("", [(f"i{n}\n", f"a{n}\n") for n in (1, 2, 10)])


def test_what_macos_and_a_compiler_leave_behind_is_no_test(read):
    result = read(ONE | {"__MACOSX/._1.in": "x", ".DS_Store": "x", "a.out": "x"})
    assert (result.errors, len(result.data)) == ("", 1)


def test_samples_are_known_by_name_and_may_share_a_stem_with_a_test(read):
    tests = read(below("sample") | below("secret") | {"counterexample.in": "", "counterexample.out": ""}).package.tests
    assert {test.name: test.is_sample for test in tests} == {
        "sample/1": True,
        "secret/1": False,
        "counterexample": False,
    }


def test_every_unpaired_file_is_named(read):
    errors = read(ONE | {"2.in": "", "3.ans": "", "1.ans": ""}).errors
    assert all(part in errors for part in ("2.in has no answer", "3.ans has no input", "1.in, 1.ans, 1.out"))


def test_files_saved_on_windows_are_stored_as_clean_ones(write, import_one):
    clean = import_one(write({"1.in": "abc\n", "1.out": "3\n", "2.in": "abc\n", "2.out": "3\n"}, "clean")).problem
    files = {"1.in": "abc\r\n", "1.out": "\ufeff3\r\n", "2.in": "abc", "2.out": "3\r\n".encode("utf-16")}
    outcome = import_one(write(files))
    hashes = [list(it.tests.values_list("input_hash", "answer_hash")) for it in (clean, outcome.problem)]
    assert hashes[0] == hashes[1]
    assert (clean.slug, clean.time_limit_ms, clean.case_sensitive) == ("clean", 1000, True)
    assert any("Normalised" in note for note in outcome.notes)


def test_a_statement_and_solutions_come_along_and_the_time_limit_is_derived(read, png):
    files = {"statement.md": "# Twice\n\n![](a.png) [answer](tests/1.out)", "a.png": png}
    package = read(below("tests") | files | {"sol.py": "pass", "solutions/wrong.c": "int main;"}).package
    assert (package.title, list(package.statement.attachments)) == ("Twice", ["a.png"])
    assert {it.name: it.expected_verdict for it in package.programs} == {"sol.py": "AC", "solutions/wrong.c": "WA"}
    assert package.judging.time_limit_ms == 0
    assert package.time_rule


def test_a_checker_is_used_or_refused_but_never_ignored(read):
    assert read(ONE | {"checker.cpp": CHECKER, "testlib.h": "//"}).package.judging.comparison == "checker"
    assert "testlib.h" in read(ONE | {"checker.cpp": CHECKER}).errors
    assert "spj.cc: seems to take part" in read(ONE | {"spj.cc": "int main() {}"}).errors


@pytest.mark.parametrize("folders", [("a", "b"), ("1000", "1001"), ("data/a", "data/b"), ("a/tests", "b/tests")])
def test_a_folder_of_several_problems_is_not_taken_for_one(read_all, folders):
    results = read_all(below(folders[0]) | below(folders[1]))
    assert [(result.errors, len(result.data)) for result in results] == [("", 1), ("", 1)]


def test_a_stray_output_beside_a_zip_is_no_problem(write, read):
    top = write({"nohup.out": "", "out/a.o": ""}, "top")
    write(ONE, "top/sum.zip")
    assert read(top).name == "sum"


def test_loose_tests_beside_a_folder_of_unknown_meaning_are_refused(read):
    assert "other: may hold another problem" in read(ONE | below("other")).errors


@pytest.mark.parametrize(
    ("sign", "named"),
    [("submissions/accepted/a.py", "ICPC"), ("init.yml", "DMOJ"), ("input.name", "file input"), ("problem.xml", "XML")],
)
def test_a_broken_package_of_another_format_is_not_read_as_plain(read, sign, named):
    assert named in read(below("stuff/secret") | {sign: "x"}).errors


def test_beside_real_packages_loose_tests_count_only_with_a_statement(read_all):
    hydro = {"problem.yaml": "title: H", **below("testdata")}
    files = below("h", hydro) | below("scratch") | below("p", ONE | {"statement.md": "Text"})
    assert [result.name for result in read_all(files)] == ["h", "p"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from([*"1aA._/-", "in", "out", ".in", ".ans", ".txt"]), max_size=6).map("".join),
        unique=True,
    )
)
def test_a_file_that_is_named_like_half_a_test_is_paired_once_or_named_in_an_error(paths):
    pairs, errors = pair_up((path, path) for path in paths)
    used = [path for pair in pairs for path in (pair.input, pair.answer)]
    assert len(used) == len(set(used))
    assert all(path in used or any(path in error for error in errors) for path in paths if half_of(path))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 10**30)))
def test_natural_order_is_the_order_of_the_numbers(numbers):
    assert sorted((f"t{n}" for n in numbers), key=natural) == [f"t{n}" for n in sorted(numbers)]


def test_the_output_limit_leaves_room_for_the_largest_answer(write):
    def limit_mb(answer):
        return next(find_packages(write({"1.in": "", "1.out": answer}, "sum"))).read(Report()).judging.output_limit_mb

    assert [limit_mb("1"), limit_mb("1" * (17 << 20))] == [16, 34]


@pytest.mark.parametrize("name", ["secret/sample_large", "hidden/example3", "example_hidden", "sampler1"])
def test_a_secret_test_is_not_shown_for_its_name(read, name):
    files = {f"{stem}.{side}": "" for stem in (name, "SampleTests/1") for side in ("in", "out")}
    assert [test.name for test in read(files).package.tests if test.is_sample] == ["SampleTests/1"]


@pytest.mark.parametrize("answer", ["是".encode("gbk"), b"a\n" * 600_000 + b"caf\xe9"], ids=["GBK", "late Latin-1"])
def test_an_answer_that_no_right_program_prints_is_refused(write, import_one, answer):
    [error] = import_one(write({"1.in": "1", "1.out": answer})).errors
    assert error == "1.out: not UTF-8, so a right program would get WA. Save the answers as UTF-8."


def test_an_answer_may_repeat_odd_bytes_of_its_input(write, import_one):
    assert import_one(write({"1.in": b"\xe9", "1.out": b"\xe9"})).problem
