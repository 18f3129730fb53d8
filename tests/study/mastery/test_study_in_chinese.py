import pytest

from aiassist.knowledge.shipped import read_note
from aiassist.models import Document

CHINESE = {"Accept-Language": "zh-CN"}


@pytest.fixture
def notes(client, student, on, tmp_path):
    """A shipped note in both languages, on a topic that has a problem."""
    on("loops")
    client.force_login(student)
    made = {}
    for language, text in {"en": "# On loops\nUse range, or a zebra.", "zh": "# 谈循环\n用 range 来重复。"}.items():
        (path := tmp_path / f"loops.{language}.md").write_text(text, encoding="utf-8")
        made[language] = note = read_note(path)
        note.collection, note.origin = "notes", path.stem
        note.save()
    return made


def test_a_stored_plan_follows_its_owner_into_another_language(client, notes):
    made = client.post("/api/v1/plans/", {"topics": ["loops"]}, "application/json").json()
    assert (made["title"], made["items"][0]["title"]) == ("Loops", "On loops")
    client.get(f"/api/v1/documents/{notes['en'].pk}/")
    plan = client.get(f"/api/v1/plans/{made['id']}/", headers=CHINESE).json()
    first = plan["items"][0]
    assert (plan["title"], plan["topics"]) == ("循环", ["loops"])
    assert (first["document"], first["why"], first["done"]) == (notes["zh"].pk, "这是你选的知识点。", True)
    Document.objects.filter(language="zh").update(published=False)
    assert client.get(f"/api/v1/plans/{made['id']}/", headers=CHINESE).json()["items"][0]["title"] == "On loops"


def test_a_note_that_was_read_in_one_language_is_not_planned_in_the_other(client, notes):
    client.get(f"/api/v1/documents/{notes['en'].pk}/")
    plan = client.post("/api/v1/plans/", {"topics": ["loops"]}, "application/json", headers=CHINESE).json()
    assert [it["kind"] for it in plan["items"]] == ["problem"]


@pytest.mark.parametrize("path", ["/study/", "/study/topics/loops/", "/study/library/", "/study/library/?q=range"])
def test_a_page_offers_a_note_once_and_in_the_readers_language(client, notes, path):
    english, chinese = client.get(path).text, client.get(path, headers=CHINESE).text
    assert ["On loops" in english, "谈循环" in english] == [True, False]
    assert ["On loops" in chinese, "谈循环" in chinese] == [False, True]


def test_a_note_and_its_translation_count_as_one(client, notes):
    assert client.get("/api/v1/topics/loops/").json()["note_count"] == 1


def test_english_notes_stay_within_a_chinese_readers_reach(client, notes):
    assert "On loops" in client.get("/study/library/?q=zebra", headers=CHINESE).text
    assert "On loops" in client.get("/study/library/?language=en", headers=CHINESE).text
