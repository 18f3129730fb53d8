import pytest

from problems import store
from problems.edits import protecting_edits
from problems.models import Problem, Test
from problems.versions import version_of

PROBLEMS = "/admin/problems/problem/"
SIGNATURE = "add(a: int, b: int) -> int"
GROUPS = [
    {"name": " small ", "points": 30},
    {"name": "a, b", "points": 0.1, "rule": "max", "needs": [], "time_limit_ms": None, "memory_limit_mb": 64},
    {"name": "large", "points": 69.9, "rule": "sum", "needs": ["a, b", " small "], "time_limit_ms": 3000},
]
KINDS = {
    "plain": {"credit": " Someone\nelse ", "absolute_tolerance": 1e-6, "statement": "a\rb\r\n"},
    "checker": {"comparison": "checker", "relative_tolerance": 0.5},
    "interactor": {"comparison": "interactor", "stop_at_failure": False},
    "groups": {"groups": GROUPS},
    "function": {"signature": "def add(self, a:int,\n b: int)->int:", "comparison": "any_order_deep"},
    "languages": {
        "languages": ["rust", "kotlin", "c"],
        "time_factors": {"java": 2, "kotlin": 1.5},
        "frames": {"c": {"before": "\nint a;\r\n"}, "go": {}, "rust": {"after": " "}, "kotlin": {"starter": "fun"}},
    },
}


def new_rows(page, kind, **rows):
    """Add forms to the page, as its script would."""
    for key, fields in rows.items():
        page.fields.setdefault(kind, []).append(key)
        page.fields |= {f"{kind}-{key}-{name}": value for name, value in fields.items()}


def program(role, **fields):
    return {"role": role, "language": "cpp", "protocol": "icpc", "expected_verdict": "AC", "source": "main"} | fields


@pytest.fixture
def grouped(make_problem):
    problem = make_problem(hidden=[("1\n2\n", "3\n")] * 3, groups=GROUPS)
    for test, group in zip(problem.tests.filter(is_sample=False), GROUPS, strict=True):
        Test.objects.filter(pk=test.pk).update(group=group["name"])
    return problem


@pytest.mark.parametrize("opened", [False, True], ids=["as it loads", "with every row opened"])
@pytest.mark.parametrize("kind", KINDS)
def test_saving_an_imported_problem_unchanged_changes_nothing(make_problem, editor, kind, opened):
    problem = make_problem(samples=[("1\n2\n", "3\n")], hidden=[("4\n5\n", "9\n")] * 3, **KINDS[kind])
    with protecting_edits(problem, ["programs"], overwrite=True):
        problem.tests.update(weight=1 / 3, checker_args=" -e 'a b' ", validator_args="--n 5", name=" odd ")
        for test, group in zip(problem.tests.filter(is_sample=False), problem.groups, strict=False):
            Test.objects.filter(pk=test.pk).update(group=group["name"])
        files = {"lib/testlib.h": store.put([b"\xff\r\n"])}
        role = kind if kind in ("checker", "interactor") else "validator"
        problem.programs.create(role=role, language="kotlin", source="a\r\nb\r", protocol="testlib", files=files)
        problem.programs.create(language="java", source="\nslow", expected_verdict="PARTIAL TLE CE WA")
    before = version_of(problem), problem.import_digests

    page = editor(problem)
    for rows in ("tests", "programs") if opened else ():
        for row in getattr(problem, rows).all():
            page.open(rows, row)
    assert page.press(), page.response.context["form"].errors

    problem = Problem.objects.get()
    problem.import_digests = {}
    with protecting_edits(problem, [], overwrite=True):
        pass
    assert (version_of(problem), problem.import_digests) == before


def test_a_checker_is_saved_with_its_protocol_and_files(problem, editor):
    page = editor(problem)
    assert not page.press(comparison="checker")
    assert "needs exactly one checker" in page.text
    assert Problem.objects.get().comparison == "tokens"
    new_rows(page, "programs", new=program("checker", protocol="testlib"))
    page.upload("programs-new-new_files", {"testlib.h": b"\xff\r\n", "old.h": b""}, kind="file")
    assert page.press()
    checker = problem.programs.get()
    assert (checker.protocol, store.path(checker.files["testlib.h"]).read_bytes()) == ("testlib", b"\xff\r\n")

    page.open("programs", checker)
    assert page.press(**{f"programs-{checker.pk}-removed_files": ["old.h"]})
    assert list(problem.programs.get().files) == ["testlib.h"]
    page.open("programs", checker)
    page.upload(f"programs-{checker.pk}-new_files", {"-o x.h": b""}, kind="file")
    assert not page.press()
    assert "Name the file" in page.text


def test_the_kind_decides_the_comparison_and_whether_the_signature_counts(problem, editor):
    page = editor(problem)
    new_rows(page, "programs", new=program("interactor"))
    assert page.press(kind="interactive", signature="left over (")
    assert (page.problem.comparison, page.problem.signature) == ("interactor", "")
    assert not page.press(kind="standard")
    assert "would never run" in page.text
    assert page.press(remove_programs=[problem.programs.get().pk])
    assert page.problem.comparison == "tokens"


def test_a_solution_may_expect_several_verdicts(problem, editor):
    page = editor(problem)
    new_rows(page, "programs", new=program("solution", expected_verdict="PARTIAL", other_verdicts=["TLE", "PARTIAL"]))
    assert page.press()
    assert problem.programs.get().expected_verdict == "PARTIAL TLE"


def test_groups_are_made_and_filled_with_saved_typed_and_uploaded_tests(problem, editor):
    page, hidden = editor(problem), problem.tests.last()
    easy, hard = {"name": "easy", "points": "40", "rule": "min"}, {"name": "hard", "points": "60", "rule": "sum"}
    new_rows(page, "groups", a=easy, blank={"rule": "min"}, b=hard | {"needs": ["a"], "time_limit_ms": "2000"})
    new_rows(page, "tests", new={"input": "1 1", "group_key": "b", "weight": "2.5"})
    page.upload("test_files", dict.fromkeys(["9.in", "9.ans", "sample2.in", "sample2.ans"], b"1"))
    assert not page.press(test_files_group="b")
    assert "The group easy has no tests." in page.text
    assert (problem.tests.count(), Problem.objects.get().groups) == (2, [])

    assert not page.press(moved=[f"{hidden.pk}:a"], title="")
    assert page.press(title="Sum")
    assert list(problem.tests.values_list("group", "weight")) == [
        *[("", 1), ("", 1)],
        *[("easy", 1), ("hard", 2.5), ("hard", 1)],
    ]
    assert [(it["points"], it["needs"], it["time_limit_ms"]) for it in page.problem.groups] == [
        (40, [], None),
        (60, ["easy"], 2000),
    ]


def test_uploaded_tests_find_their_groups_by_name(editor):
    page, names = editor(), ["g1", "g1b", "small"]
    new_rows(page, "groups", **{name: {"name": name, "points": "1", "rule": "min"} for name in names})
    stems = ["G1-1", "g1b-1", "g10-1", "small7"]
    page.upload("test_files", {f"{stem}.{suffix}": b"1" for stem in stems for suffix in ("in", "ans")})
    assert not page.press(title="Echo", slug="echo")
    assert "every hidden test must be in one" in page.text
    new_rows(page, "groups", last={"name": "g10", "points": "1", "rule": "min"})
    assert page.press()
    assert list(page.problem.tests.values_list("group", flat=True)) == ["g1", "g1b", "g10", "small"]


def test_tests_and_needs_follow_a_group_that_is_renamed(grouped, editor):
    page = editor(grouped)
    first, second, _ = page.fields["groups"]
    assert page.press(**{f"groups-{first}-name": "a, b", f"groups-{second}-name": "tiny"})
    assert list(grouped.tests.values_list("group", flat=True)) == ["", "a, b", "tiny", "large"]
    assert set(page.problem.groups[2]["needs"]) == {"a, b", "tiny"}


def test_removing_groups_frees_their_tests(grouped, editor):
    page = editor(grouped)
    assert not page.press(groups=page.fields["groups"][1:])
    assert "every hidden test must be in one" in page.text
    assert page.press(groups=[])
    assert (page.problem.groups, set(grouped.tests.values_list("group", flat=True))) == ([], {""})


@pytest.mark.parametrize(
    ("field", "value"),
    [("points", "nan"), ("points", "-1"), ("points", ""), ("name", "a\0"), ("name", ""), ("time_limit_ms", "5")],
)
def test_a_bad_value_of_a_group_is_marked_and_nothing_is_saved(grouped, editor, field, value):
    page = editor(grouped)
    name = f"groups-{page.fields['groups'][0]}-{field}"
    assert not page.press(title="Other", **{name: value})
    assert f"id_{name}_error" in page.text
    assert (Problem.objects.get().title, Problem.objects.get().groups) == ("Sum", GROUPS)


def test_languages_have_time_factors_and_code_of_their_own(problem, editor):
    page = editor(problem)
    assert "it is not secret" in page.text
    assert not page.press(language__java__time_factor="0", language__c__before="int a;\r\n", languages=["c", "java"])
    assert page.press(language__java__time_factor="2.5")
    assert (page.problem.languages, page.problem.time_factors) == (["c", "java"], {"java": 2.5})
    assert page.problem.frames == {"c": {"starter": "", "before": "int a;\n", "after": ""}}
    assert page.press(language__java__time_factor="", language__c__before="\r\n", languages=[])
    assert (page.problem.languages, page.problem.time_factors, page.problem.frames) == ([], {}, {})


def test_a_signature_is_previewed_or_its_error_is_named(door, editor):
    reply = door.post(f"{PROBLEMS}signature/", {"signature": SIGNATURE}).json()
    assert (reply["parameters"], reply["result"]) == (["a: int", "b: int"], "int")
    assert "long long add(" in {starter["id"]: starter["source"] for starter in reply["starters"]}["cpp"]
    assert "Foo is not known" in door.post(f"{PROBLEMS}signature/", {"signature": "f(a: Foo)"}).json()["error"]
    page = editor()
    assert not page.press(title="Add", slug="add", kind="function", signature="")
    assert "This is not a signature" in page.response.context["form"].errors["signature"][0]


def test_a_functions_tests_are_checked_against_its_signature(editor):
    page = editor()
    typed = {"tests__new__sample__input": '1\r\n"2"', "tests__new__sample__answer": "3"}
    assert not page.press(title="Add", slug="add", kind="function", signature=f"def {SIGNATURE}:", **typed)
    assert "id_tests-new-sample-input_error" in page.text
    assert not Problem.objects.exists()
    assert page.press(tests__new__sample__input="1\r\n2")
    assert page.problem.signature == SIGNATURE
    assert not page.press(signature="add(a: int) -> int")
    assert Problem.objects.get().signature == SIGNATURE
