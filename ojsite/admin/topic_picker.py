"""Choose among the topics by any of their names. Without scripts it is a plain list."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from problems.topics import TOPICS, with_descendants


class TopicPicker(forms.SelectMultiple):
    """Its page loads `authoring/topic-picker.js` and `authoring/topic-picker.css`."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        option["attrs"]["data-aliases"] = "|".join(it for it in TOPICS[value].spellings if it != option["label"])
        return option


class TopicsField(forms.MultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        widget = TopicPicker({"size": 12, "data-topic-picker": True})
        super().__init__(label=gettext_lazy("Topics"), choices=_by_category, required=False, widget=widget, **options)


def _by_category() -> list[tuple[str, list[tuple[str, str]]]]:
    """Called for each form, as the labels are in its reader's language."""
    below = {topic.label: with_descendants(name) for name, topic in TOPICS.items() if not topic.parent}
    return [
        (label, [(name, it.label) for name, it in TOPICS.items() if name in names]) for label, names in below.items()
    ]
