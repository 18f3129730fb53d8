"""Ask each model server one trivial question."""

from collections.abc import Iterator

from django.db import DatabaseError

from aiassist.llm.client import fault_of
from aiassist.llm.providers import providers
from ojsite.doctor.findings import Finding, fail, note, ok

CURE = "Check that {} is running, and the model's name and key."


def check_models() -> Iterator[Finding]:
    if not providers():
        yield ok("Model", "none; rules write the explanations. OJ_LLM_BASE_URL and OJ_LLM_MODEL add one")
    for provider in providers():
        subject = f"Model {provider.model}"
        try:
            fault = fault_of(provider)
        except DatabaseError:
            cause = "not asked, as the database that counts its use is not ready."
            yield note(subject, cause, "Run this again once the site has started.")
        else:
            yield fail(subject, fault, CURE.format(provider.base_url)) if fault else ok(subject, "answers")


def check_embeddings() -> Iterator[Finding]:
    from aiassist.knowledge.embedding import EmbeddingFailed, embed, embedding_server

    if not (server := embedding_server()):
        yield ok("Embedding model", "none; the library is searched by keywords")
        return
    subject = f"Embedding model {server.model}"
    try:
        vectors = embed(server, ["binary search"], seconds=30)
    except EmbeddingFailed as error:
        yield fail(subject, str(error), CURE.format(server.base_url))
    else:
        yield ok(subject, f"answers, with {vectors.shape[1]:,} dimensions")
