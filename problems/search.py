"""Narrow and order a list of problems. The list page and the API share this."""

import django_filters
from django.db.models import Case, DateField, Q, QuerySet, When
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy

from problems.models import Difficulty, Problem, Tag
from problems.topics import TOPICS, find_topic, with_descendants

IS_STARTER = Q(origin__startswith="starter:")
SOURCES = [("site", gettext_lazy("This site's problems")), ("starter", gettext_lazy("Starter problems"))]


class ProblemFilter(django_filters.FilterSet):
    search = django_filters.CharFilter(method="by_words", max_length=200, label="Words of the title, or a topic")
    topic = django_filters.ChoiceFilter(method="by_topic", choices=[(name, name) for name in TOPICS], label="Topic")
    difficulty = django_filters.ChoiceFilter(choices=Difficulty.choices)
    source = django_filters.ChoiceFilter(method="by_source", choices=SOURCES, label="Source")

    def by_source(self, problems: QuerySet[Problem], _: str, source: str) -> QuerySet[Problem]:
        return problems.filter(IS_STARTER if source == "starter" else ~IS_STARTER)

    def by_words(self, problems: QuerySet[Problem], _: str, words: str) -> QuerySet[Problem]:
        matches = Q(*(Q(title__icontains=word) | Q(slug__icontains=word) for word in words.split()))
        if topic := find_topic(words):
            matches |= _tagged(topic.name)
        return problems.filter(matches)

    def by_topic(self, problems: QuerySet[Problem], _: str, topic: str) -> QuerySet[Problem]:
        return problems.filter(_tagged(topic))


def in_list_order(problems: QuerySet[Problem]) -> QuerySet[Problem]:
    """The site's own come first, the latest day's at the top. What was added together keeps its order."""
    day = Case(When(~IS_STARTER, then=Cast("created_at", DateField())))  # in UTC: on SQLite, zones are slow
    return problems.annotate(is_starter=IS_STARTER).order_by("is_starter", day.desc(), "pk")


def _tagged(topic: str) -> Q:
    return Q(pk__in=Tag.objects.filter(topic__in=with_descendants(topic)).values("problem"))
