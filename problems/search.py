"""Narrow a list of problems. The list page and the API share this."""

import django_filters
from django.db.models import Q, QuerySet

from problems.models import Difficulty, Problem, Tag
from problems.topics import TOPICS, find_topic, with_descendants


class ProblemFilter(django_filters.FilterSet):
    search = django_filters.CharFilter(method="by_words", max_length=200, label="Words of the title, or a topic")
    topic = django_filters.ChoiceFilter(method="by_topic", choices=[(name, name) for name in TOPICS], label="Topic")
    difficulty = django_filters.ChoiceFilter(choices=Difficulty.choices)

    def by_words(self, problems: QuerySet[Problem], _: str, words: str) -> QuerySet[Problem]:
        matches = Q(*(Q(title__icontains=word) | Q(slug__icontains=word) for word in words.split()))
        if topic := find_topic(words):
            matches |= _tagged(topic.name)
        return problems.filter(matches)

    def by_topic(self, problems: QuerySet[Problem], _: str, topic: str) -> QuerySet[Problem]:
        return problems.filter(_tagged(topic))


def _tagged(topic: str) -> Q:
    return Q(pk__in=Tag.objects.filter(topic__in=with_descendants(topic)).values("problem"))
