"""From a ranking to the passages that it stands for."""

import textwrap
from dataclasses import replace

from accounts.models import Visitor
from aiassist.knowledge import sources
from aiassist.knowledge.ranking import Ranked
from aiassist.knowledge.searching import Hit
from aiassist.models import Document, EditorialReading, StoredAnalysis
from problems.models import Problem


def hits_of(user: Visitor, ranking: list[Ranked]) -> list[Hit]:
    rows = {sources.version_of(row): row for row in sources.rows_of(it.version for it in ranking)}
    stored = StoredAnalysis.objects.filter(key__in=[key for key, _ in rows]).values_list("key", "stamp", "places")
    places = {(key, stamp): listed for key, stamp, listed in stored}
    opened = _opened(user, [row.pk for row in rows.values() if isinstance(row, Problem)])
    hits = []
    for ranked in ranking:
        if (row := rows.get(ranked.version)) is None:
            continue
        text = sources.text_of(row)
        hit = Hit(title=text.title, category=text.category, credit=row.credit, topics=text.topics, score=ranked.score)
        if isinstance(row, Document) or row.pk in opened:
            # A newer version's analysis may have taken its place just now.
            heading, anchor = (places.get(ranked.version, [])[ranked.chunk :] or [("", "")])[0]
            passage = textwrap.dedent(text.body[ranked.start : ranked.end]).strip()
            hit = replace(hit, heading=heading, anchor=anchor, text=passage)
        if isinstance(row, Document):
            hit = replace(hit, document_id=row.pk, collection=row.collection)
            hits.append(replace(hit, source_url=row.source_url, licence=row.licence))
        else:
            hits.append(replace(hit, problem_slug=row.slug, collection="editorials"))
    return hits


def _opened(user: Visitor, problems: list[int]) -> set[int]:
    """Those whose editorial a hit may quote. Any other would spoil the problem, and help with no record of it."""
    if not problems:
        return set()
    read = EditorialReading.objects.filter(user=user.pk, problem__in=problems).values_list("problem", flat=True)
    return {*read, *Problem.objects.managed_by(user).filter(pk__in=problems).values_list("pk", flat=True)}
