import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from aiassist.library.files import FILE_LIMIT_KB, read_note
from aiassist.models import Document
from tests.courses.building import make_course, make_user

ADMIN, API = "/admin/aiassist/document/", "/api/v1/documents/"
TEXT = "# Sorting in C#\n\nCall `Sort`.\n\n## Cost\n\n$n \\log n$\n"
BODY = "Call `Sort`.\n\n## Cost\n\n$n \\log n$"


def file(content, name="my_note.md"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\n \n" + TEXT + "\n\n",
        TEXT.replace("C#\n", "C# #\n"),
        f"Sorting in C#\n====\n{BODY}",
        f"---\nTitle: 'Sorting in C#'\ndate: 2020-01-01\n---\n\n{TEXT}",
    ],
)
def test_a_file_is_read_alike_however_it_was_saved(saved):
    assert read_note(file(saved)) == {"title": "Sorting in C#", "body": BODY, "language": "en", "topics": []}


def test_a_file_gives_its_name_its_language_and_the_tags_that_are_topics():
    note = read_note(file("---\ntags: [BFS, week 3]\n---\n用队列逐层访问。", "my_note.MD"))
    assert (note["title"], note["language"], note["topics"]) == ("my note", "zh", ["breadth-first search"])


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (TEXT.encode("utf-16"), "a.md", "UTF-8"),
        (TEXT.encode("utf-16-le"), "a.md", "UTF-8"),
        ("队列".encode("gbk"), "a.md", "UTF-8"),
        (TEXT, "a.docx", "not a Markdown file"),
        ("---\ntitle: [\n---\nText", "a.md", "front matter"),
        (b"a" * (FILE_LIMIT_KB * 1024 + 1), "a.md", "1024 KiB"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, name, cause):
    with pytest.raises(ValidationError, match=cause):
        read_note(file(content, name))


def test_an_upload_saves_every_file_or_none(client, teacher, api_as):
    client.force_login(teacher)
    refused = client.post(f"{ADMIN}upload/", {"files": [file(TEXT), file("", "empty.md")]})
    assert "empty.md: The document has no text." in refused.text
    assert not Document.objects.exists()
    assert (
        client.post(f"{ADMIN}upload/", {"files": [file(TEXT), file("Words")], "topics": ["loops"]}).status_code == 302
    )
    assert list(Document.objects.values_list("title", "topics", "published")) == [
        ("Sorting in C#", ["loops"], False),
        ("my note", ["loops"], False),
    ]
    [made] = api_as(teacher).post(f"{API}upload/", {"files": [file(TEXT)], "topics": ["BFS"]}, "multipart").json()
    assert (made["topics"], made["category"], made["published"]) == (["breadth-first search"], "graphs", True)


def test_a_teacher_writes_for_their_own_course_only(client, teacher, api_as):
    own, other = make_course(teacher), make_course(make_user("other", role="teacher"), teacher)
    client.force_login(teacher)
    typed = {"title": "Loops", "body": "a\r\nb", "language": "en", "topics": ["loops"], "published": "on"}
    assert client.post(f"{ADMIN}add/", typed | {"course": other.pk}).status_code == 200
    assert client.post(f"{ADMIN}add/", typed | {"course": own.pk}).status_code == 302
    made = Document.objects.get()
    assert (made.owner, made.course, made.body, made.collection) == (teacher, own, "a\nb", "teachers")
    assert "not a teacher" in api_as(teacher).patch(f"{API}{made.pk}/", {"course": other.pk}, "json").json()["detail"]
    assert api_as(teacher).patch(f"{API}{made.pk}/", {"course": None}, "json").json()["course"] is None
    assert api_as(teacher).delete(f"{API}{made.pk}/").status_code == 204


def test_an_imported_document_can_be_withdrawn_and_edited_but_keeps_its_credit(client, teacher, student, api_as, note):
    page = note("Heaps", "Text", "heaps", "arrays", collection="oi-wiki", licence="CC BY-SA 4.0", origin="heap")
    for change in ({"licence": ""}, {"course": make_course(teacher).pk}):
        assert api_as(teacher).patch(f"{API}{page.pk}/", change, "json").status_code == 400
    client.force_login(teacher)
    typed = {"title": "Heaps", "body": "New", "language": "en", "topics": ["arrays", "heaps"], "published": "on"}
    client.post(f"{ADMIN}{page.pk}/change/", typed | {"licence": "Mine"})
    client.post(ADMIN, {"action": "unpublish", "_selected_action": [page.pk]})
    page.refresh_from_db()
    assert (page.body, page.licence, page.owner, page.topics) == ("New", "CC BY-SA 4.0", None, ["heaps", "arrays"])
    assert api_as(student).get(f"{API}{page.pk}/").status_code == 404


def test_deleting_a_document_does_not_tell_who_read_it(client, teacher, student, note):
    (page := note("Heaps")).readings.create(user=student)
    client.force_login(teacher)
    assert "Reading" not in client.get(f"{ADMIN}{page.pk}/delete/").text
    client.post(f"{ADMIN}{page.pk}/delete/", {"post": "yes"})
    assert not Document.objects.exists()


@pytest.mark.parametrize(
    "bad",
    [
        {"body": "a\0"},
        {"body": " "},
        {"body": "a\n" * 20_001},
        {"title": "a" * 201},
        {"topics": ["no such"]},
        {"source_url": "javascript:a()"},
    ],
)
def test_a_bad_document_is_refused(teacher, api_as, bad):
    assert api_as(teacher).post(API, {"title": "A", "body": "B"} | bad, "json").status_code == 400
    assert not Document.objects.exists()
