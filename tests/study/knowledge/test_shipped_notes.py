import pytest

from aiassist.knowledge.shipped import NOTES, load_notes, read_note
from aiassist.models import Document


@pytest.fixture
def ship(db, tmp_path):
    def ship(body):
        file = tmp_path / "binary-search.zh.md"
        file.write_text(f"# 二分\n\n{body}\n", encoding="utf-8") if body else file.unlink()
        load_notes(tmp_path)
        return Document.objects.first()

    return ship


def test_a_note_follows_its_file(ship):
    first = ship("one")
    assert (first.title, first.language, first.topics, first.collection) == ("二分", "zh", ["binary search"], "notes")
    assert ship("one").stamp == first.stamp
    assert (ship("two").pk, ship("two").body) == (first.pk, "two")
    assert ship(None) is None


def test_an_edit_stays(ship):
    Document.objects.filter(pk=ship("one").pk).update(body="mine")
    assert [ship(body).body for body in ("one", "two", None)] == ["mine"] * 3


def test_a_note_that_a_form_unpublished_is_upgraded_and_stays_unpublished(ship):
    Document.objects.filter(pk=ship("a\nb").pk).update(published=False, body="a\r\nb")
    assert (ship("two").body, ship("two").published) == ("two", False)


def test_a_deleted_note_never_comes_back(ship):
    ship("one").delete()
    assert [ship(body) for body in ("one", "two", None, "three")] == [None] * 4


def test_each_shipped_note_has_a_title_a_topic_and_a_language():
    files = list(NOTES.iterdir())
    assert files
    for file in files:
        note = read_note(file)
        assert file.read_text(encoding="utf-8").startswith("# "), file
        assert note.topics, file
        assert note.language in ("en", "zh"), file
