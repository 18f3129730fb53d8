import pytest
from asgiref.sync import async_to_sync
from hypothesis import given
from hypothesis import strategies as st

from ojsite.admin.pairing import paired
from ojsite.admin.uploads import Upload
from problems import store
from problems.models import Problem

PROBLEMS = "/admin/problems/problem/"
NEW = {"title": "Echo", "slug": "echo"}


def data_of(problem):
    hashes = problem.tests.values_list("input_hash", "answer_hash")
    return [tuple(store.path(side).read_bytes() for side in pair) for pair in hashes]


def body_of(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(read)()


def test_a_problem_is_written_on_one_page_and_belongs_to_its_author(editor, teacher):
    page = editor()
    page.upload("images", {"graph.png": b"\x89PNG\r\n"}, kind="attachment")
    assert page.press(
        **NEW,
        statement="    code\r\n$x$",
        topics=["loops", "arrays"],
        absolute_tolerance="1e-6",
        tests__new__sample__input="\r\n\r\n  a \r\n b",
        tests__new__sample__answer=" 1",
        tests__new__hidden__answer="nothing came in",
        programs__new__reference__source="\r\nprint(1)\r\n",
    )
    problem = Problem.objects.get()
    assert (problem.owner, problem.published) == (teacher, False)
    assert (problem.statement, problem.absolute_tolerance) == ("    code\n$x$", 1e-6)
    assert {tag.topic for tag in problem.tags.all()} == {"loops", "arrays"}
    assert data_of(problem) == [(b"\n\n  a \n b\n", b" 1\n"), (b"", b"nothing came in\n")]
    assert [test.is_sample for test in problem.tests.all()] == [True, False]
    assert (problem.programs.get().source, problem.programs.get().expected_verdict) == ("\nprint(1)\n", "AC")
    assert store.path(problem.attachments.get(name="graph.png").content_hash).read_bytes() == b"\x89PNG\r\n"


def test_forms_that_were_left_blank_make_no_rows(editor):
    page = editor()
    assert page.press(**NEW)
    assert not page.problem.tests.exists()
    assert not page.problem.programs.exists()


@pytest.mark.parametrize(
    "content",
    [b"", b"\n\n a \n", b"no line end", b"a\r\nb\r", b"\xff\xfe\0", b"\xef\xbb\xbfa\n", b"9 " * 100_000],
    ids=len,
)
def test_saving_never_changes_data_that_was_not_touched(draft, editor, content):
    draft.tests.update(input_hash=store.put([content]))
    page, opened = editor(draft), draft.tests.last()
    page.open("tests", opened)
    assert not page.press(title="")
    assert page.press(title="Sum", **{f"tests-{opened.pk}-answer": "changed"})
    assert data_of(draft) == [(content, b"3\n"), (content, b"changed\n")]


def test_large_data_is_shown_by_its_size_and_start_and_can_be_downloaded_or_replaced(draft, editor, door):
    large, test = b"12345 " * 500_000 + b"\n", draft.tests.last()
    draft.tests.filter(pk=test.pk).update(input_hash=store.put([large]))
    form = door.get(f"{PROBLEMS}{draft.pk}/tests/{test.pk}/").text
    assert "2.9\xa0MB" in form
    assert "12345 12345" in form
    assert len(form) < 10_000
    assert body_of(door.get(f"{PROBLEMS}{draft.pk}/tests/{test.pk}.in")) == large
    page = editor(draft)
    page.open("tests", test)
    page.upload(f"tests-{test.pk}-input_file", {"any.txt": "5 6\r\n".encode("utf-16")})
    assert page.press()
    assert data_of(draft)[1] == (b"5 6\n", b"140003\n")


def test_five_hundred_tests_are_uploaded_saved_again_and_removed(editor, django_assert_max_num_queries):
    page = editor()
    for first in range(0, 500, 25):
        numbers = range(first, first + 25)
        page.upload("test_files", {f"{n}.{suffix}": b"%d\n" % n for n in numbers for suffix in ("in", "ans")})
    assert page.press(**NEW)
    with django_assert_max_num_queries(40):
        assert page.press(title="Again")
    assert data_of(page.problem) == [(b"%d\n" % n,) * 2 for n in range(500)]
    assert page.press(remove_tests=list(page.problem.tests.values_list("pk", flat=True)))
    assert not page.problem.tests.exists()


def test_files_pair_up_however_they_are_spelt(editor):
    page = editor()
    page.upload("test_files", {"B.IN": b"b", "b.Out": b"B", "Sample1.in.txt": b"s", "sample1.ans.txt": b""})
    assert page.press(**NEW)
    assert data_of(page.problem) == [(b"s\n", b""), (b"b\n", b"B\n")]
    assert [test.is_sample for test in page.problem.tests.all()] == [True, False]


@given(st.lists(st.integers(0, 999), unique=True), st.randoms())
def test_files_pair_up_in_natural_order_whatever_order_they_come_in(numbers, random):
    uploads = [Upload("text", f"t{n}.{suffix}", f"{suffix}{n}") for n in numbers for suffix in ("in", "out")]
    random.shuffle(uploads)
    pairs = [(test.input_hash, test.answer_hash) for test in paired(uploads)]
    assert pairs == [(f"in{n}", f"out{n}") for n in sorted(numbers)]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["1.in"], "1.in has no answer"),
        (["1.out"], "1.out has no input"),
        (["1.in", "1.out", "1.ans"], "needs one input and one answer"),
        (["tests.zip"], "tests.zip does not end in"),
    ],
)
def test_files_that_do_not_pair_up_are_named(editor, names, cause):
    page = editor()
    page.upload("test_files", dict.fromkeys(names, b"1"))
    assert not page.press(**NEW)
    assert cause in page.text


def test_a_form_error_saves_nothing_and_loses_neither_text_nor_files(editor):
    page = editor()
    page.upload("test_files", {"1.in": b"up", "1.ans": b"loaded"})
    page.upload("images", {"a.png": b"image"}, kind="attachment")
    typed = {"tests__new__sample__input": "\r\n typed", "programs__new__reference__source": "pass"}
    assert not page.press(**NEW, **typed, statement="Kept", topics=["loops"], time_limit_ms="fast")
    assert not Problem.objects.exists()
    assert page.press(time_limit_ms="500")
    problem = page.problem
    assert data_of(problem) == [(b"\n typed\n", b""), (b"up\n", b"loaded\n")]
    kept = (problem.statement, problem.programs.get().source, str(problem.tags.get()), str(problem.attachments.get()))
    assert kept == ("Kept", "pass", "loops", "a.png")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("absolute_tolerance", value) for value in ("nan", "inf", "1e999", "-1", "0,001")),
        *(("time_limit_ms", value) for value in ("nan", "0", "9" * 30)),
        *((name, "a\0b") for name in ("title", "statement", "tests-new-sample-input", "programs-new-reference-source")),
        *((name, "x" * 600) for name in ("title", "slug", "credit", "tests-new-hidden-name")),
        pytest.param("statement", "x" * 100_001, id="long statement"),
        pytest.param("programs-new-reference-source", "x" * 300_000, id="long source"),
        ("programs-new-reference-name", "with no source"),
        ("topics", "no such topic"),
        ("images", "not a receipt"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_value_gets_an_error_at_its_field(editor, name, value):
    page = editor()
    assert not page.press(**NEW | {name: value})
    assert f'class="errorlist" id="id_{name.replace("reference-name", "reference-source")}_error"' in page.text
    assert not Problem.objects.exists()


def test_an_upload_past_a_limit_is_refused_by_name(editor):
    errors = editor().upload("images", {"x" * 201: b"", "huge.png": bytes(17 << 20)}, kind="attachment")
    assert ["longer than 200" in errors[0], "huge.png is larger than 16 MiB" in errors[1]] == [True, True]


def test_an_image_is_never_served_as_a_page(editor, door):
    page = editor()
    page.upload("images", {"page.html": b"<p>"}, kind="attachment")
    response = door.get(f"{PROBLEMS}file/{page.fields['images'][0]}")
    assert (response["Content-Type"], body_of(response)) == ("application/octet-stream", b"<p>")
    assert response["Content-Disposition"].startswith("attachment")


def test_a_page_that_was_opened_before_another_save_warns_before_it_overwrites(draft, editor):
    first, second = editor(draft), editor(draft)
    assert first.press(statement="First")
    assert not second.press(statement="Second")
    assert "changed elsewhere" in second.text
    assert Problem.objects.get().statement == "First"
    assert second.press()
    assert Problem.objects.get().statement == "Second"


def test_a_published_problem_keeps_a_test(problem, editor):
    page = editor(problem)
    assert not page.press(remove_tests=[test.pk for test in problem.tests.all()])
    assert problem.tests.count() == 2
    assert page.press("unpublish")
    assert (problem.tests.count(), Problem.objects.get().published) == (0, False)


def test_the_preview_is_the_sanitised_statement(door):
    html = door.post(f"{PROBLEMS}preview/", {"statement": "**a** $x$ <script>alert(1)</script>\0"}).text
    assert "<strong>a</strong>" in html
    assert 'class="math inline"' in html
    assert "<script" not in html
