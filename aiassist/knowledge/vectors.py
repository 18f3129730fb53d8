"""Have the embedding model read every chunk once."""

from collections.abc import Callable, Iterator

import numpy as np
from django.db.models.functions import Length
from numpy.typing import NDArray

from aiassist.knowledge import sources
from aiassist.knowledge.analysis import CHUNK, embedded_text, worthwhile_chunks
from aiassist.knowledge.embedding import InputRefused, embed
from aiassist.knowledge.texts import METHOD, digest_of
from aiassist.llm.providers import Provider
from aiassist.models import ChunkVector, StoredAnalysis

BATCH = 16  # small, for a student's question waits behind it at the same server
BATCH_SECONDS = 120
SHORTEST_CHARS = 50


def embed_new(server: Provider, stopped: Callable[[], bool] = lambda: False) -> None:
    """Each batch is saved as it comes, so after a failure or a restart the work goes on where it was."""
    vectors = ChunkVector.objects.filter(model=server.model)
    stored = set(vectors.values_list("digest", flat=True))
    analyses = StoredAnalysis.objects.filter(method=METHOD).values_list("key", "stamp", "chunks")
    needs = {(key, stamp): set(np.frombuffer(chunks, CHUNK)["digest"].tolist()) for key, stamp, chunks in analyses}
    if not needs:
        return
    # Another model may have been put behind the same name. Vectors of another size at least give that away.
    size_bytes = 2 * embed(server, ["size"], BATCH_SECONDS).shape[1]
    if vectors.alias(size=Length("data")).exclude(size=size_bytes).delete()[0]:
        stored = set(vectors.values_list("digest", flat=True))
    waiting = (version for version, digests in needs.items() if digests - stored)
    for batch in _batches(sources.rows_of(waiting), stored):
        if stopped():
            return
        rows = [
            ChunkVector(model=server.model, digest=digest_of(text), data=vector.astype("<f2").tobytes())
            for text, vector in zip(batch, _embed_somehow(server, batch), strict=True)
        ]
        ChunkVector.objects.bulk_create(rows, ignore_conflicts=True)
    ChunkVector.objects.exclude(model=server.model).delete()
    for digests in sources.in_batches(stored.difference(*needs.values())):
        vectors.filter(digest__in=digests).delete()


def _batches(rows: Iterator[sources.Row], stored: set[int]) -> Iterator[list[str]]:
    batch, seen = [], set(stored)
    for text in map(sources.text_of, rows):
        for embedded in (embedded_text(text, chunk) for chunk in worthwhile_chunks(text)):
            if (digest := digest_of(embedded)) not in seen:
                seen.add(digest)
                batch.append(embedded)
            if len(batch) == BATCH:
                yield batch
                batch = []
    if batch:
        yield batch


def _embed_somehow(server: Provider, texts: list[str]) -> list[NDArray[np.float32]]:
    """Some servers refuse what is too long for the model, where others cut it. One such text must not stop the rest."""
    try:
        return list(embed(server, texts, BATCH_SECONDS))
    except InputRefused:
        if len(texts) > 1:
            return [vector for text in texts for vector in _embed_somehow(server, [text])]
        if len(texts[0]) <= SHORTEST_CHARS:
            raise
        return _embed_somehow(server, [texts[0][: len(texts[0]) // 2]])
