"""Notes are stored in English, and shown in the reader's language."""

import re

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from judge import intake
from judge.engine import notes
from judge.engine.functions.results import misfit_of
from judge.wording import worded
from problems.models import Problem
from problems.packages.signature import parse_signature

SIGNATURE = "def f(a: int, b: list[int]) -> list[int]"


@pytest.fixture(autouse=True)
def chinese():
    with translation.override("zh-hans"):
        yield


def test_each_note_is_known_by_its_text_and_keeps_its_values():
    for note in (note for name, note in vars(notes).items() if name.isupper()):
        values = {name: f"<{{{name}}} 1,000>" for name in re.findall(r"\{(\w+)\}", note)}
        assert translation.gettext(note) != note
        assert worded(note.format(**values)) == translation.gettext(note).format(**values)


def test_a_note_within_a_note_is_translated_and_a_programs_words_are_not():
    note = notes.TOKEN_DIFFERS.format(number=2, expected=notes.END_OF_OUTPUT, found="'Accepted'")
    assert worded(note) == "第 2 项：应为 输出结束，实际为 'Accepted'。"


def test_a_compilers_lines_stay_as_they_are():
    assert worded(f"Input\n\n  x.c: error\n{notes.TOO_MANY_FILES}") == "Input\n\n  x.c: error\n程序创建的文件过多。"


def test_a_result_of_the_wrong_type_is_told_in_chinese():
    assert worded(misfit_of(b'["x"]', parse_signature(SIGNATURE).result)).startswith("返回值[0]")


@pytest.mark.parametrize("stdin", ["1", "1\n2\n3", '1\n["x"]', "1\n[1,", f"{2**70}\n[]"])
def test_wrong_arguments_are_refused_in_chinese(stdin):
    with pytest.raises(ValidationError, match="参数"):
        intake.clean_stdin(stdin, Problem(signature=SIGNATURE))
