"""The admin for a teacher who has chosen Chinese."""

import re

import pytest
from django.contrib import admin
from django.contrib.admin.utils import label_for_field
from django.utils import translation

from accounts.models import User
from aiassist.models import Document, Referral, Trace
from judge.models import Submission
from problems.models import Problem
from tests.admin.conftest import PROBLEMS

CHINESE = re.compile("[一-鿿]")


@pytest.fixture(autouse=True)
def in_chinese(teacher):
    teacher.locale = "zh-hans"
    teacher.save()


def test_every_label_and_hint_of_the_editor_is_chinese(editor, draft):
    texts = re.findall(r'<(?:label for="[^"]+"|p class="hint" id="[^"]+")>([^<]+)<', editor(draft).text)
    assert len(texts) > 50
    assert [text for text in texts if not CHINESE.search(text)] == []


def test_a_topic_is_chosen_by_its_chinese_label_and_stored_by_its_name(editor, draft):
    page = editor(draft)
    assert re.search(r'<option value="tries"[^>]*data-aliases="tries[^>]*>字典树<', page.text)
    assert page.press(topics=["tries"])
    assert "已保存" in page.text
    assert [tag.topic for tag in draft.tags.all()] == ["tries"]


def test_a_refusal_names_the_role_in_chinese(editor, draft):
    page = editor(draft)
    assert not page.press(comparison="checker")
    assert "恰有一个检查器" in page.text


def test_a_title_in_a_translated_sentence_stays_text(door, draft):
    draft.title = "<b>100%</b>"
    draft.save()
    draft.submissions.create(user=draft.owner, language="python", status="done", verdict="SE", fault="It broke.")
    assert "&lt;b&gt;100%&lt;/b&gt;</a> 自带的代码在 1 份提交上出错" in door.get(f"{PROBLEMS}{draft.pk}/change/").text


@pytest.mark.parametrize("model", [Problem, Submission, Document, Referral, Trace, User])
def test_the_columns_of_a_list_have_chinese_names(model):
    page = admin.site.get_model_admin(model)
    with translation.override("zh-hans"):
        names = [str(label_for_field(column, model, page)) for column in page.list_display]
    assert [name for name in names if not CHINESE.search(name)] == []
