import pytest

from problems import store
from problems.models import Problem
from problems.statements import render_statement

TEX = "problem_statement/problem.en.tex"


def pairs(*names):
    return {f"data/{name}.{suffix}": f"{name}\n" for name in names for suffix in ("in", "ans")}


def test_the_formats_defaults_apply(imported):
    problem = imported().problem
    assert (problem.slug, problem.title, problem.statement) == ("sum", "Sum", "Print $a + b$.\n")
    assert (problem.time_limit_ms, problem.memory_limit_mb, problem.output_limit_mb) == (1500, 2048, 8)
    assert (problem.comparison, problem.case_sensitive, problem.absolute_tolerance) == ("tokens", False, None)


@pytest.mark.parametrize(
    ("yaml", "expected"),
    [
        ("", {"title": "Adding"}),
        ("name: {sv: Summa, en: Total}", {"title": "Total"}),
        ("Name: 007\nlimits:\nauthor:", {"title": "007"}),
        ('name: "a\\0\\ud800"', {"title": "a\ufffd?"}),
        ("author: [A, B]\nsource: S\nlicense: cc by", {"credit": "A, B · S · Licence: CC BY"}),
        ("limits: {memory: 64, output: 2}", {"memory_limit_mb": 64, "output_limit_mb": 2}),
        ("difficulty: Hard", {"difficulty": "hard"}),
        ("validator_flags: case_sensitive space_change_sensitive", {"case_sensitive": True, "comparison": "exact"}),
        ("validator_flags: float_tolerance 1E-6", {"absolute_tolerance": 1e-6, "relative_tolerance": 1e-6}),
        ("validator_flags: float_relative_tolerance .5", {"absolute_tolerance": None, "relative_tolerance": 0.5}),
    ],
)
def test_problem_yaml_sets_the_problems_fields(imported, yaml, expected):
    assert Problem.objects.values(*expected).get(pk=imported({"problem.yaml": yaml}).problem.pk) == expected


@pytest.mark.parametrize(
    "files",
    [
        {".timelimit": "0.29\r\n".encode("utf-16")},
        {"domjudge-problem.ini": "probid = A\ntimelimit = '0.29'\n"},
        {"problem.yaml": "limits:\n  time_limit: .29"},
    ],
)
def test_the_time_limit_is_found_in_each_of_its_places(imported, files):
    assert imported({".timelimit": None} | files).problem.time_limit_ms == 290


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": "validation: custom"}, "problem.yaml: asks for a custom output validator"),
        ({"problem.yaml": "type: [interactive, multi-pass]"}, "multi-pass problems cannot"),
        ({"problem.yaml": "type: submit-answer"}, "submit-answer problems cannot"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "format version 2031-01"),
        ({"problem.yaml": "languages: [kotlin]"}, "none of the languages kotlin"),
        ({"problem.yaml": "constants: {n: [1]}"}, "the constant n needs"),
        ({"problem.yaml": "limits: {time_multiplier: 0}"}, "limits.time_multiplier must be positive"),
        ({"output_validators/v/check.cpp": "x"}, "output_validators/: would never run"),
        ({"domjudge-problem.ini": "special_run = x"}, "domjudge-problem.ini: asks for"),
        ({"static_validator/v.py": "x"}, "static validators"),
        ({"data/secret/1.files/a.in": "x"}, "data/secret/1.files: tests with input files"),
        ({"data/secret/test_group.yaml": "args: [a]"}, "command-line arguments"),
        ({"data/secret/test_group.yaml": "output_validator_arg: [a]"}, "is not a key here"),
        ({"data/secret/test_group.yaml": "max_score: 10"}, "only for scoring problems"),
        ({"data/testdata.yaml": "grader_flags: ignore_sample"}, "only for scoring problems"),
        ({"data/testdata.yaml": "grading: custom"}, "custom graders"),
        ({"data/sample/1.interaction": "hello"}, "must start with < or >"),
        ({"include/cpp/main.cpp": "x"}, "include/:"),
        ({".timelimit": None}, "no time limit"),
        ({".timelimit": "1,5"}, "'1,5' is not a number"),
        ({".timelimit": "0"}, "greater than or equal to 100"),
        ({"problem.yaml": "limits: {memory: 99999}"}, "less than or equal to 4096"),
        ({"problem.yaml": "limits: {memory: 1 GB}"}, "limits.memory must be a whole number of MiB"),
        ({"problem.yaml": "limits: 3"}, "limits must be"),
        ({"problem.yaml": "memory: 64"}, "Write memory under limits"),
        ({"problem.yaml": "validator_flag: case_sensitive"}, "Write validator_flags"),
        ({"problem.yaml": "validator_flags: float_tolerance nan"}, "needs a number"),
        ({"problem.yaml": "validator_flags: sorted"}, "unknown flag 'sorted'"),
        ({"problem.yaml": "name: " + "x" * 201}, "at most 200"),
        ({"problem.yaml": "name: a: b"}, "problem.yaml, line 1"),
        ({"problem.yaml": "a: &a [1]\nb: [*a, *a]"}, "aliases"),
        ({"problem.yaml": "[" * 5000}, "nested"),
        ({"data/secret/2.in": "x"}, "data/secret/2.in: has no answer"),
        ({"data/sample/2.ans": "x"}, "data/sample/2.ans: has no input"),
        ({"data/secret/1.in": None, "data/secret/1.ans": None}, "no tests"),
        ({TEX: None}, "no statement"),
        ({TEX: "Café".encode("latin-1")}, "Save it as UTF-8"),
    ],
)
def test_what_cannot_be_judged_rightly_is_refused_by_name(imported, files, message):
    assert message in "\n".join(imported(files).errors)
    assert not Problem.objects.exists()


def test_all_errors_are_reported_at_once(imported):
    outcome = imported({"problem.yaml": "type: multi-pass", ".timelimit": None, "data/secret/2.in": "", TEX: "{"})
    places = {error.partition(":")[0] for error in outcome.errors}
    assert (places, len(outcome.errors)) == ({"problem.yaml", ".timelimit", "data/secret/2.in", TEX}, 4)


def test_an_unreadable_problem_yaml_is_not_blamed_on_other_files(imported):
    files = {"problem.yaml": "type: a: b", "output_validator/v.py": "x", "data/secret/test_group.yaml": "max_score: 1"}
    assert [error.partition(",")[0] for error in imported(files).errors] == ["problem.yaml"]


def test_group_settings_that_change_nothing_are_accepted(imported):
    assert not imported({"data/testdata.yaml": "on_reject: break\ngrading: default\ngrader_flags:"}).errors


def test_tests_come_in_lexicographic_order_with_samples_first(imported):
    files = pairs("secret/2", "secret/10", "secret/g/1", "secret/g-2", "Sample/1")
    tests = imported(files | {"data/secret/3.IN": "", "data/secret/3.out": "", "data/secret/._1.in": ""}).problem.tests
    assert [test.name.removeprefix("secret/") for test in tests.all()] == [
        "sample/1",
        "1",
        "10",
        "2",
        "3",
        "g/1",
        "g-2",
    ]
    assert tests.get(is_sample=True).name == "sample/1"


def test_files_from_windows_are_normalised_and_named(imported):
    outcome = imported({"data/secret/1.ans": b"\xef\xbb\xbf3\r\n"})
    assert store.path(outcome.problem.tests.get().answer_hash).read_bytes() == b"3\n"
    assert outcome.notes == ("Normalised the line ends or the encoding of data/secret/1.ans.",)


def test_keywords_become_topics(imported):
    outcome = imported({"problem.yaml": "keywords: dynamic programming, geometry xyzzy"})
    assert [tag.topic.lower() for tag in outcome.problem.tags.all()] == ["dynamic programming", "geometry"]
    assert "xyzzy" in outcome.notes[0]


def test_english_is_preferred(imported):
    assert imported({"problem_statement/problem.de.md": "Addiere."}).problem.statement.startswith("Print")


def test_only_files_that_the_statement_uses_become_public(imported):
    files = {f"problem_statement/{name}": "x" for name in ("a/i.png", "b/i.png", "solution.pdf")}
    markdown = "# Title\n\n![](a/i.png) ![](b/i.png)"
    problem = imported(files | {"problem_statement/problem.en.md": markdown, "attachments/tool.py": "x"}).problem
    assert {attachment.name for attachment in problem.attachments.all()} == {"i.png", "2-i.png", "tool.py"}
    assert problem.statement == "![](i.png) ![](2-i.png)\n\n## Attachments\n\n- [tool.py](tool.py)\n"


def test_a_statement_that_is_only_a_pdf_is_attached_and_linked(imported):
    problem = imported({TEX: None, "problem.pdf": b"%PDF\r"}).problem
    assert "(problem.pdf)" in problem.statement
    assert store.path(problem.attachments.get().content_hash).read_bytes() == b"%PDF\r"


def test_a_2025_package_is_read_with_its_constants(imported):
    yaml = """
    problem_format_version: 2025-09
    credits: {authors: [A <a@example.org>, {name: B}], testers: C}
    source: [{name: S, url: u}, T]
    languages: [python3, kotlin]
    constants: {N: {value: 1000, tex: "10^3"}, n: 2}
    """
    files = {
        "statement/problem.en.md": "Up to ${{N.tex}}$[^a], {{n}} and {{m}}.{{nextsample}}\n\n[^a]: Note.",
        "submissions/accepted/a.py": "print({{N}})",
        "attachments/templates/python3/a.py": "start",
        "data/secret/1.in": "{{N}}",
    }
    problem = imported(files | {"problem.yaml": yaml}).problem
    assert problem.statement == "Up to $10^3$<sup>1</sup>, 2 and {{m}}.\n\n\n<sup>1</sup> Note.\n"
    assert (problem.credit, problem.languages) == ("A, B · S, T", ["python", "pypy"])
    assert (problem.programs.get().source, problem.frames["pypy"]["starter"]) == ("print(1000)\n", "start\n")
    assert store.path(problem.tests.get().input_hash).read_text() == "{{N}}\n"


def test_latex_names_a_constant_by_a_command(imported):
    files = {"problem.yaml": "constants: {n: 5}", TEX: "$x^{{n}} < \\constant{n}$"}
    assert imported(files).problem.statement == "$x^{{n}} < 5$\n"


def test_an_interaction_is_shown_as_a_conversation(imported):
    files = {"problem.yaml": "validation: custom interactive", "output_validators/v.py": "x", "data/secret/1.ans": None}
    problem = imported(files | {"data/sample/1.interaction": "<5\n<\n<*a*\n>? <b>\n"}).problem
    html = render_statement(problem.statement)
    assert "<td><pre>5\n\n*a*</pre></td><td></td>" in html
    assert "<td></td><td><pre>? &lt;b&gt;</pre></td>" in html
    assert problem.comparison == problem.programs.get().role == "interactor"


def test_a_checkers_own_answer_is_not_shown_where_the_package_has_an_output_to_show(imported):
    files = {"problem.yaml": "problem_format_version: 2025-09", "output_validator/v.py": "x"}
    problem = imported(files | pairs("sample/1") | {"data/sample/1.ans": "private", "data/sample/1.out": "42"}).problem
    assert ("<pre>42</pre>" in problem.statement, "private" in problem.statement) == (True, False)
    assert not problem.tests.get(name="sample/1").is_sample
