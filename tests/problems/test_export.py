import io
import random
import shlex
import zipfile
from dataclasses import fields, replace

import pytest
import yaml
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from problems import store
from problems.exporting import export
from problems.models import Attachment, Program, Test
from problems.packages.icpc.reader import read_package
from problems.packages.icpc.sidecar import read_sidecar
from problems.packages.icpc.writer import write_package
from problems.packages.icpc.zipping import zip_chunks
from problems.packages.rules import Frame, Group
from problems.packages.schema import Case, Judging, Package, Report, Source, Statement
from problems.packages.text import CHUNK_BYTES
from problems.packages.tree import File, PackageError, Tree
from problems.packages.zips import list_zip
from problems.starters import STARTER_DIR

AWKWARD = ["", "1", "A", "a", "../x", "a/b", "sample", "secret", "secret/1", "secret/test_group", "x.files/1", "null"]
text = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
names = st.sampled_from([*AWKWARD, "a.png", "Thumbs.db", "problem.en.md", "{{n}}\r\n", "\ufeff\x85"]) | text
files = st.binary(max_size=4).map(lambda content: File.of("", content))
arguments = st.lists(names, max_size=2).map(shlex.join) | st.just(" a  b ")
languages = st.sampled_from(["python", "pypy", "cpp", "java", "go"])
tolerances = st.none() | st.floats(0, 10)


@st.composite
def packages(draw):
    groups = []
    for name in draw(st.lists(names.filter(bool), max_size=3, unique=True)):
        needs = draw(st.lists(st.sampled_from([it.name for it in groups]), unique=True)) if groups else []
        rule, limit = draw(st.sampled_from(["min", "sum", "max"])), draw(st.none() | st.just(500))
        groups.append(Group(name, draw(st.floats(0, 100)), rule, needs, limit, limit))

    def cases(is_sample, group):
        return st.builds(Case, names, is_sample, files, files, group, st.floats(0, 9), arguments, arguments)

    in_a_group = st.sampled_from([group.name for group in groups] or [""])
    tests = [draw(cases(st.booleans(), st.just(name))) for name in [group.name for group in groups] or [""]]
    tests += draw(st.lists(cases(st.booleans(), in_a_group) | cases(st.just(True), st.just("")), max_size=3))
    comparison = draw(st.sampled_from(["tokens", "lines", "exact", "any_order", "checker", "interactor"]))
    roles = draw(st.lists(st.sampled_from(["solution", "solution", "validator", "generator"]), max_size=3))
    roles += {"checker": ["checker"], "interactor": ["checker", "interactor"]}.get(comparison, [])
    verdicts = st.sampled_from(["AC", "WA TLE", "PARTIAL", "AC RE"])
    others = st.dictionaries(st.sampled_from(["a.h", "Main.java", "__main__.py", "lib/b.py", "run"]), files, max_size=2)
    protocols = st.sampled_from(["icpc", "testlib"])
    programs = [
        draw(st.builds(Source, st.just(it), names, languages, names, verdicts, protocols, others)) for it in roles
    ]
    judging = st.builds(
        *(Judging, st.integers(100, 60_000), st.integers(8, 4096), st.integers(1, 256), st.just(comparison)),
        *(st.booleans(), tolerances, tolerances, st.booleans(), st.just(groups)),
        time_factors=st.dictionaries(languages, st.floats(0.1, 20), max_size=1),
        frames=st.dictionaries(languages, st.builds(Frame, names, names, names), max_size=1),
        signature=names,
        languages=st.lists(languages, unique=True, max_size=2),
    )
    markdown = draw(names | st.just("# Title\r\n![](a.png) [](../data/secret/1.ans)"))
    statement = Statement(markdown, attachments=draw(st.dictionaries(names, files, max_size=3)))
    title, credit, difficulty = draw(names.filter(bool)), draw(names), draw(st.sampled_from(["", "hard"]))
    return Package(title, statement, draw(judging), draw(st.permutations(tests)), programs, credit, difficulty)


def plain(value):
    if isinstance(value, File):
        with value.open() as stream:
            return stream.read()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(vars(value)) if hasattr(value, "__dataclass_fields__") else value


def read_again(written, report=None):
    entries = list_zip(zipfile.ZipFile(io.BytesIO(b"".join(zip_chunks(".", written)))))
    return read_package(Tree(entries), read_sidecar(Tree(entries)), report or Report())


@given(packages())
def test_any_problem_is_read_again_unchanged(package):
    report = Report()
    assert plain(read_again(write_package(package, "id").files, report)) == plain(package)
    assert report == Report()


def contents(problem):
    own = [field.name for field in fields(Judging)] + ["title", "statement", "credit", "difficulty"]
    rows = [getattr(problem, name).values() for name in ("tests", "programs", "attachments", "tags")]
    numbering = dict.fromkeys(["id", "problem_id", "position"])
    problem.refresh_from_db()
    return [getattr(problem, name) for name in own], [[row | numbering for row in some] for some in rows]


def test_a_starter_problem_with_edits_is_imported_again_unchanged(import_one, tmp_path):
    problem = import_one(STARTER_DIR / "a-plus-b").problem
    empty = store.put([])
    Test.objects.bulk_create([Test(problem=problem, input_hash=empty, answer_hash=empty) for _ in range(2)])
    Program.objects.create(problem=problem, language="python", source="print 1\r\nx", files={"a/b.py": empty})
    Attachment.objects.create(problem=problem, name="Bild ä.png", content_hash=empty)
    call_command("export_problems", "a-plus-b", to=tmp_path / "out")
    outcome = import_one(tmp_path / "out/a-plus-b.zip")
    assert contents(outcome.problem) == contents(problem)
    assert {program.language for program in problem.programs.all()} & {"python", "pypy"} == {"python"}


EMPTY = File.of("", b"")
GROUPED = Package(
    "Sum",
    Statement("Add."),
    Judging(
        1500, 256, 8, absolute_tolerance=1e-6, groups=[Group("Small one", 30), Group("Big", 70, "sum", ["Small one"])]
    ),
    [Case("", False, EMPTY, EMPTY, "Small one"), Case("", False, EMPTY, EMPTY, "Big")],
    [Source("solution", "", "java", "public class Sum {}")],
)


def test_other_tools_find_the_rules_in_the_formats_own_files():
    written = write_package(GROUPED, "id")
    settings = {path: yaml.safe_load(plain(file)) for path, file in written.files.items() if path.endswith(".yaml")}
    assert settings["problem.yaml"]["limits"] == {"time_limit": 1.5, "time_resolution": 0.5, "memory": 256, "output": 8}
    assert settings["data/secret/2-Big/test_group.yaml"] == {
        "output_validator_args": ["float_absolute_tolerance", "1e-06"],
        "max_score": 70,
        "score_aggregation": "sum",
        "require_pass": ["secret/1-Small_one"],
    }
    assert "submissions/accepted/solution/Sum.java" in written.files
    assert written.notes == []


def test_edits_to_an_exported_package_take_effect():
    files = write_package(GROUPED, "id").files
    del files["submissions/accepted/solution/Sum.java"]
    changes = {
        "problem.yaml": plain(files["problem.yaml"]).replace(b"1.5", b"3"),
        "data/secret/2-Big/test_group.yaml": plain(files["data/secret/2-Big/test_group.yaml"]).replace(b"70", b"60"),
        "statement/problem.en.md": b"![](new.png)",
        **dict.fromkeys(["data/secret/2-Big/9.in", "data/secret/2-Big/9.ans", "statement/new.png"], b"1"),
        "submissions/wrong_answer/new.py": b"1",
    }
    package = read_again(files | {path: File.of(path, content) for path, content in changes.items()})
    assert (package.judging.time_limit_ms, package.judging.groups[1].points) == (3000, 60)
    assert [test.group for test in package.tests] == ["Small one", "Big", "Big"]
    assert [(program.name, program.language) for program in package.programs] == [("wrong_answer/new.py", "python")]
    assert list(package.statement.attachments) == ["new.png"]


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({"signature": "f() -> int"}, "not a function"),
        ({"comparison": "lines"}, "white space"),
        ({"time_factors": {"java": 2}}, "same time"),
        ({"groups": [Group("Small one", 0.5), Group("Big", 1)]}, "round"),
        ({"groups": [Group("Small one", 1, "max"), Group("Big", 1)]}, "best"),
    ],
)
def test_the_exporter_is_told_where_other_tools_would_differ(changes, note):
    [told] = write_package(replace(GROUPED, judging=replace(GROUPED.judging, **changes)), "id").notes
    assert note in told


@pytest.mark.parametrize(
    ("sidecar", "message"),
    [
        ("pyton: python", "pyton: Extra inputs"),
        ("judging: {groups: []}", "judging has the unknown key groups"),
        ("judging: {frames: {c: 1}}", "judging.frames.c"),
        ("tests: {secret/1: {weight: .nan}}", "secret/1.weight"),
        ('problem: {title: "\\0"}', "NUL"),
        ("groups: {a: {name: []}}", "groups.a"),
        ("copies: [secret/1]", "calls every test a copy"),
        ("programs: {problem.yaml: {files: [../x]}}", "not in the package"),
    ],
)
def test_a_damaged_sidecar_is_refused(imported, sidecar, message):
    assert message in imported({"assay.yaml": sidecar}).errors[0]


def test_a_large_test_leaves_in_pieces():
    noise = random.Random(0).randbytes(5 * CHUNK_BYTES)
    assert max(map(len, zip_chunks("p", {"1.in": File.of("", noise)}))) < 2.1 * CHUNK_BYTES


def test_the_chunks_need_no_database(imported, django_assert_num_queries):
    chunks = export(imported().problem).chunks
    with django_assert_num_queries(0):
        assert zipfile.ZipFile(io.BytesIO(b"".join(chunks))).read("sum/data/secret/1.ans") == b"3\n"


def test_a_missing_file_or_slug_is_an_error_before_anything_is_written(imported, tmp_path):
    problem = imported().problem
    problem.tests.update(input_hash="0" * 64)
    with pytest.raises(PackageError, match="missing from the store"):
        export(problem)
    for slug in ("sum", "other"):
        with pytest.raises(CommandError):
            call_command("export_problems", slug, to=tmp_path / "out")
    assert not (tmp_path / "out").exists()
