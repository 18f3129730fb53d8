"""Make analyses and keep them in the database. Importing this loads neither numpy nor the Chinese dictionary."""

import pickle
import subprocess
import sys
from collections.abc import Iterable, Mapping

from django.conf import settings

from aiassist.knowledge import sources
from aiassist.knowledge.texts import METHOD, Packed, Text, Version
from aiassist.models import StoredAnalysis

SAVED_AT_ONCE = 20  # on SQLite, every verdict waits for the transaction
APART_SECONDS = 1800


def analyse_and_store(versions: Iterable[Version], *, apart: bool = False) -> dict[Version, Packed]:
    """`apart` does the work in a process of its own, where it cannot take the GIL from the judge's threads."""
    texts = {sources.version_of(row): sources.text_of(row) for row in sources.rows_of(versions)}
    made = (_analysed_apart if apart else _analysed)(texts) if texts else {}
    for batch in sources.in_batches(sorted(made.items()), SAVED_AT_ONCE):
        StoredAnalysis.objects.bulk_create(
            [
                StoredAnalysis(key, stamp, METHOD, chunks, postings, places)
                for (key, stamp), (chunks, postings, places) in batch
            ],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["stamp", "method", "chunks", "postings", "places"],
        )
    return made


def _analysed(texts: Mapping[Version, Text]) -> dict[Version, Packed]:
    from aiassist.knowledge.analysis import analyse_all

    return analyse_all(texts)


def _analysed_apart(texts: Mapping[Version, Text]) -> dict[Version, Packed]:
    command = [sys.executable, "-c", "from aiassist.knowledge.analysis import answer; answer()"]
    reply = subprocess.check_output(command, input=pickle.dumps(texts), cwd=settings.SOURCE_DIR, timeout=APART_SECONDS)
    return dict(pickle.loads(reply))
