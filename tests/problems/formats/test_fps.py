import gzip
import tracemalloc
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from problems.packages import single_files
from problems.packages.finding import find_packages
from problems.packages.fps import items
from problems.packages.rules import Frame, Group
from problems.packages.schema import Report

LIMITS = '<time_limit unit="s">1.500</time_limit><memory_limit unit="KB">65536</memory_limit>'
SAMPLE = "<sample_input>1</sample_input><sample_output>2</sample_output>"
TEST = "<test_input>3</test_input><test_output>6</test_output>"
TESTLIB_SPJ = '<spj language="C++">#include "testlib.h"\nint main() { registerTestlibCmd(0, 0); }</spj>'


def item(parts=SAMPLE + TEST, title="Twice", limits=LIMITS, description="Double it."):
    return f"<item><title>{title}</title>{limits}<description><![CDATA[{description}]]></description>{parts}</item>"


def fps(*written, head='<?xml version="1.0" encoding="UTF-8"?>'):
    return f'{head}<fps version="1.5">{"".join(written)}</fps>'


@pytest.fixture
def read_item(read):
    return lambda *parts, **options: read({"a.xml": fps(item(*parts, **options))})


def test_an_item_gives_limits_samples_and_tests_that_share_the_points(read_item):
    result = read_item()
    judging = result.package.judging
    assert (judging.time_limit_ms, judging.memory_limit_mb, judging.comparison) == (1500, 64, "lines")
    assert (judging.case_sensitive, judging.groups) == (True, [Group("tests", 100, "sum")])
    assert (result.data, [test.group for test in result.package.tests]) == (
        [("1\n", "2\n"), ("3\n", "6\n")],
        ["", "tests"],
    )


@pytest.mark.parametrize(
    "encode", [str.encode, lambda text: gzip.compress(text.encode()), lambda text: text.encode("utf-16")]
)
def test_a_file_is_known_by_its_content_whatever_it_is_called(tmp_path, read_all, encode):
    (tmp_path / "upload").write_bytes(encode("\r\n" + fps(item(), item(title="翻倍"), item())))
    results = read_all(tmp_path / "upload", "week.bin")
    assert [(it.name, it.errors) for it in results] == [("Twice", ""), ("week-2", ""), ("Twice (2)", "")]
    assert results[1].package.title == "翻倍"


def test_the_zip_that_hustoj_exports_is_not_taken_for_polygon(read):
    assert read({"problem.xml": fps(item())}).package.title == "Twice"


def test_importing_again_updates_each_problem_even_in_another_order(import_all, write):
    def run(*titles):
        path = write({"a.xml": fps(*(item(title=title) for title in titles))})
        return {it.problem.title: it.problem.pk for it in import_all(path)}

    assert run("一", "二") == run("二", "一")


@pytest.mark.parametrize(
    "tests",
    [
        "<test_input>a</test_input><test_input>b</test_input><test_output>A</test_output><test_output>B</test_output>",
        '<test_input name="x">a</test_input><test_input name="y">b</test_input>'
        '<test_output name="y">B</test_output><test_output name="x">A</test_output>',
        "".join(f"<test_input>{text}</test_input>" for text in "aAbB"),
    ],
)
def test_inputs_and_outputs_pair_up_in_any_order(read_item, tests):
    assert read_item(tests).data == [("a\n", "A\n"), ("b\n", "B\n")]


def test_marks_and_subtasks_are_read_from_the_names(read_item):
    names = ["a.1[10]", "a.2[20]", "b[70]"]
    tests = "".join(f'<test_input name="{it}">1</test_input><test_output name="{it}">1</test_output>' for it in names)
    assert read_item(tests).package.judging.groups == [Group("a", 30), Group("b[70]", 70)]


@pytest.mark.parametrize("copy", ["", SAMPLE.replace("sample", "test")])
def test_an_item_with_nothing_but_its_sample_stays_a_draft(write, import_one, copy):
    outcome = import_one(write({"a.xml": fps(item(SAMPLE + copy))}), publish=True)
    assert ([test.is_sample for test in outcome.problem.tests.all()], outcome.problem.published) == ([True], False)
    assert "no hidden tests" in outcome.notes[0]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ("", "has no tests"),
        (TEST + "<test_input>4</test_input>", "2 test_input and 1 test_output"),
        (TEST + '<spj language="Text">text judge</spj>', "objective"),
        (TEST + '<spj language="Pascal">begin end.</spj>', "Pascal"),
        (TEST + '<solution language="SQL">select 1</solution>', "SQL"),
        (TEST + TESTLIB_SPJ, "testlib.h"),
    ],
)
def test_what_cannot_be_judged_is_refused_by_name(read_item, parts, cause):
    assert cause in read_item(parts).errors


def test_all_errors_of_an_item_come_at_once(read_item):
    errors = read_item("", limits='<time_limit unit="h">1</time_limit>').errors.splitlines()
    assert len(errors) == 3
    assert all(error.startswith("a.xml, item 1 (Twice): ") for error in errors)


@pytest.mark.parametrize(
    ("parts", "role", "protocol"),
    [
        ('<spj language="C">int main() {}</spj>', "checker", "hustoj"),
        (TESTLIB_SPJ, "checker", "testlib"),
        (TESTLIB_SPJ.replace("spj", "interactor"), "interactor", "testlib"),
    ],
)
def test_a_checker_gets_the_protocol_that_it_was_written_for(read, parts, role, protocol):
    package = read({"in/set.xml": fps(item(TEST + parts)), "testlib.h": "//"}).package
    assert (package.judging.comparison, package.programs[0].protocol) == (role, protocol)


def test_templates_become_frames_and_solutions_lose_the_hidden_code(read_item):
    parts = {"prepend": "import os", "template": "def f():", "append": "f()", "solution": "import os\ndef f(): 1\nf()"}
    package = read_item(TEST + "".join(f'<{tag} language="Python">{it}</{tag}>' for tag, it in parts.items())).package
    assert package.judging.frames == {"python": Frame("def f():", "import os", "f()")}
    assert package.programs[0].source == "def f(): 1\n"


def test_a_statement_keeps_its_embedded_image_and_its_markdown(read_item, png_base64):
    image = f"<img><src>http://oj.invalid/a</src><base64>{png_base64}</base64></img>"
    statement = read_item(TEST + image, description='<img src="http://oj.invalid/a">[md]- $a_1$[/md]').package.statement
    assert (statement.markdown, list(statement.attachments)) == ("![](image-1.png)\n\n- $a_1$\n", ["image-1.png"])


def test_an_external_dtd_is_accepted_and_neither_it_nor_an_entity_is_read(tmp_path, read):
    (tmp_path / "own.dtd").write_text('<!ENTITY secret "private">')
    head = f'<!DOCTYPE fps SYSTEM "{(tmp_path / "own.dtd").as_uri()}">'
    assert read({"a.xml": fps(item(), head=head)}).errors == ""
    assert "undefined entity" in read({"a.xml": fps(item(title="&secret;"), head=head)}).errors
    head = f'<!DOCTYPE fps [<!ENTITY secret SYSTEM "{(tmp_path / "own.dtd").as_uri()}">]>'
    assert "declares XML entities" in read({"a.xml": fps(item(title="&secret;"), head=head)}).errors


def test_the_items_before_a_fault_are_kept_and_the_fault_is_reported(read_all):
    first, broken = read_all({"a.xml": fps(item(), "<item></oops>")})
    assert first.errors == ""
    assert broken.errors.startswith("a.xml: is not valid XML")


def test_limits_are_stated_when_they_are_passed(monkeypatch, read, read_all):
    assert "comment of over" in read({"a.xml": fps(f"<!--{'x' * (2 << 20)}-->")}).errors
    assert "levels deep" in read({"a.xml": fps("<a>" * 200)}).errors
    monkeypatch.setattr(items, "MAX_ITEM_CHARS", 500)
    large, small = read_all({"a.xml": fps(item(description="x" * 600), item())})
    assert ("apart from its tests" in large.errors, small.errors) == (True, "")
    monkeypatch.setattr(single_files, "MAX_GZIP_BYTES", 100)
    assert "unpacks to more" in read({"a.gz": gzip.compress(fps(item()).encode())}).errors


def test_a_large_test_is_never_held_in_memory(tmp_path):
    (tmp_path / "a.xml").write_text(fps(item(TEST.replace("3", "3" * (24 << 20)))))
    tracemalloc.start()
    sizes = [found.read(Report()).tests[0].input.size_bytes for found in find_packages(tmp_path / "a.xml")]
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sizes == [24 << 20]
    assert peak_bytes < 12 << 20


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(*[st.text("a <&]>\n\t数").map(lambda text: text + "\n")] * 2), min_size=1, max_size=4))
def test_test_data_arrives_unchanged(read_item, tests):
    parts = (f"<test_input>{escape(a)}</test_input><test_output>{escape(b)}</test_output>" for a, b in tests)
    assert read_item("".join(parts)).data == tests
