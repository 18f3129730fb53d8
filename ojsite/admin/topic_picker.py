"""Choose among the topics by any of their names. Without scripts it is a plain list."""

from typing import Any

from django import forms

from problems.topics import TOPICS, with_descendants


class TopicPicker(forms.SelectMultiple):
    """Its page loads `authoring/topic-picker.js` and `authoring/topic-picker.css`."""

    def create_option(self, name: str, value: Any, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **options)
        option["attrs"]["data-aliases"] = "|".join(TOPICS[value].spellings[1:])
        return option


class TopicsField(forms.MultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        below = {name: with_descendants(name) for name, topic in TOPICS.items() if not topic.parent}
        groups = [(category, [(name, name) for name in TOPICS if name in names]) for category, names in below.items()]
        widget = TopicPicker({"size": 12, "data-topic-picker": True})
        super().__init__(choices=groups, required=False, widget=widget, **options)
