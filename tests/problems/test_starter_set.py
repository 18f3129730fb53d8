"""The starter set as a whole is broad and small."""

from problems.models import Difficulty
from problems.topics import TOPICS, lineage
from tests.problems.starter_running import SLUGS, STARTER, each_starter, starter
from tests.problems.test_starter import LIMITS

NOTES = STARTER.parents[1] / "aiassist/knowledge/notes"


def data_bytes(slug):
    return sum(path.stat().st_size for path in (STARTER / slug / "data").rglob("*") if path.is_file())


def test_the_set_has_fifty_problems_of_every_difficulty_and_category():
    packages = [starter(slug).package for slug in SLUGS]
    assert len({package.title for package in packages}) == len(packages) >= 50
    assert {package.difficulty for package in packages} == set(Difficulty.values)
    categories = {lineage(keyword)[-1] for package in packages for keyword in package.keywords}
    assert categories == {topic.name for topic in TOPICS.values() if not topic.parent}


def test_the_set_has_every_kind_of_problem():
    judgings = [starter(slug).judging for slug in SLUGS]
    assert {"tokens", "checker", "interactor"} <= {judging.comparison for judging in judgings}
    assert any(judging.signature for judging in judgings)
    assert any(judging.groups for judging in judgings)


def test_the_set_stays_small():
    sizes = {slug: data_bytes(slug) for slug in SLUGS}
    assert {slug: size for slug, size in sizes.items() if size > 450_000} == {}
    assert sum(sizes.values()) < 4_000_000


def test_the_limits_of_every_validator_are_tried():
    assert set(SLUGS) == {case.id for case in LIMITS}


@each_starter
def test_each_keyword_has_a_note_in_both_languages(slug):
    names = [keyword.replace(" ", "-") for keyword in starter(slug).package.keywords]
    files = [f"{name}.{language}.md" for name in names for language in ("en", "zh")]
    assert [file for file in files if not (NOTES / file).is_file()] == []
