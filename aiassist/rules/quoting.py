"""Quote the judge and the guard, whose words are stored in English."""

from django.utils.translation import gettext

from aiassist.wording import Phrase, Translate
from judge.wording import worded


def judges(english: str, reword: Translate = worded) -> Phrase:
    return Phrase(lambda translate: reword(english) if translate is gettext else english)
