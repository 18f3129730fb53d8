"""The checks behind `doctor`. Each yields a mark (ok, note or FAIL), a subject, and what was found or what to do."""

import shutil
from collections.abc import Iterator

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from aiassist.llm.client import fault_of
from aiassist.llm.providers import providers
from judge import availability
from judge.engine.languages import LANGUAGES
from judge.remote.fitness import FITNESS
from judge.station import Station

Line = tuple[str, str, str]

LOW_DISK_MB = 1024
WITHOUT_A_CGROUP = """bubblewrap has no cgroup here, so it is weaker than Docker in these ways:
- Memory is sampled every 10 ms, with no hard limit behind that. What is not a process's resident memory
  (kernel buffers, shared pages that it has unmapped) is bounded only by its time.
- A program can use every core until its CPU time is spent; Docker gives it two.
- Programs can read all of this machine's /usr, and run as the site's user (as nobody, where that is root)."""


def diagnose() -> Iterator[Line]:
    for check in (_database, _disk, _broker, _sandbox, _models, _embeddings, _sign_on):
        yield from check()


def count_unapplied_migrations() -> int:
    executor = MigrationExecutor(connection)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _database() -> Iterator[Line]:
    try:
        missing = count_unapplied_migrations()
    except DatabaseError as error:
        yield "FAIL", "Database", f"{error}\nStart it, or correct OJ_DATABASE_URL."
        return
    if missing:
        yield "note", "Database", f"{missing} migrations are not applied. Starting the site applies them."
        return
    yield "ok", "Database", connection.display_name
    if settings.OJ_REDIS_URL:
        trouble = availability.trouble()
        yield (
            ("FAIL", "Workers", f"{trouble}\nStart `manage worker judge`.") if trouble else ("ok", "Workers", "judging")
        )
        for name, cause in availability.troubled_workers():
            yield "FAIL", f"Worker {name}", cause
    if settings.OJ_REDIS_URL or settings.OJ_STORE_URL:
        cause, way = FITNESS.diagnose(), "fetched from the site" if settings.OJ_STORE_URL else "in the data folder"
        yield ("FAIL", "This machine", cause) if cause else ("ok", "This machine", f"test data is {way}")


def _disk() -> Iterator[Line]:
    free_mb = shutil.disk_usage(settings.OJ_DATA_DIR).free >> 20
    cure = "" if free_mb > LOW_DISK_MB else " Free some, or move OJ_DATA_DIR."
    yield "FAIL" if cure else "ok", "Data folder", f"{settings.OJ_DATA_DIR} has {free_mb:,} MiB free.{cure}"


def _broker() -> Iterator[Line]:
    if not settings.OJ_REDIS_URL:
        yield "ok", "Broker", "none; jobs run in the web process"
        return
    import redis

    try:
        redis.Redis.from_url(settings.OJ_REDIS_URL, socket_timeout=5, socket_connect_timeout=5).ping()
        yield "ok", "Broker", "Redis answers"
    except (redis.RedisError, ValueError) as error:
        yield "FAIL", "Broker", f"{error}\nStart Redis, or correct OJ_REDIS_URL."


def _sandbox() -> Iterator[Line]:
    station = Station()
    station.connect()
    trouble, backend = station.trouble, station.backend
    station.disconnect()
    if trouble or not backend:
        if settings.OJ_REDIS_URL:
            trouble += "\nOnly judge workers need a sandbox: run this check where one runs."
        elif settings.OJ_SANDBOX == "auto" and (settings.OJ_DATA_DIR / "sandbox").exists():
            trouble += "\nThis site keeps to the sandbox that it chose at its first start. OJ_SANDBOX changes it."
        yield "FAIL", "Sandbox", trouble
        return
    yield ("note", "Sandbox", WITHOUT_A_CGROUP) if backend.name == "local" else ("ok", "Sandbox", "Docker")
    for language, fault in station.faults.items():
        if not fault:
            yield "ok", LANGUAGES[language].name, "passed its test"
        elif backend.name == "local":
            yield "note", LANGUAGES[language].name, f"not offered. {fault}\nInstall it in /usr, or use Docker."
        else:
            yield (
                "FAIL",
                LANGUAGES[language].name,
                f"not offered. {fault}\nRemove the image, so that it is built again.",
            )


def _models() -> Iterator[Line]:
    if not providers():
        yield "ok", "Model", "none; rules write the explanations. OJ_LLM_BASE_URL and OJ_LLM_MODEL add one"
    for provider in providers():
        subject = f"Model {provider.model}"
        try:
            fault = fault_of(provider)
        except DatabaseError:
            yield "note", subject, "not asked, as the database that counts its use is not ready"
            continue
        cure = f"\nCheck that {provider.base_url} is running, and the model's name and key."
        yield ("FAIL", subject, fault + cure) if fault else ("ok", subject, "answers")


def _embeddings() -> Iterator[Line]:
    from aiassist.knowledge.embedding import EmbeddingFailed, embed, embedding_server

    if not (server := embedding_server()):
        return
    subject = f"Embedding model {server.model}"
    try:
        vectors = embed(server, ["binary search"], seconds=30)
    except EmbeddingFailed as error:
        yield "FAIL", subject, f"{error}\nCheck that {server.base_url} is running, and the model's name and key."
    else:
        yield "ok", subject, f"answers, with {vectors.shape[1]:,} dimensions"


def _sign_on() -> Iterator[Line]:
    if not settings.OJ_OIDC_ISSUER:
        return
    from accounts.sign_on import provider

    try:
        keys = provider.signing_keys(provider.discover())
    except provider.FAULTS as error:
        yield (
            "FAIL",
            "Sign-on",
            f"{error!r:.300}\nCheck OJ_OIDC_ISSUER, and that this machine can reach it (in Compose, `judge` cannot).",
        )
        return
    if not any(key.algorithm_name in provider.ALGORITHMS for key in keys):
        yield "FAIL", "Sign-on", "The provider publishes no key to sign with. Have it sign ID tokens with RS256."
        return
    registered = f"Only a sign-in tests the client's id and secret, and its redirect address {provider.callback_url()}"
    yield "ok", "Sign-on", f"{settings.OJ_OIDC_ISSUER} answers, and publishes its keys\n{registered}"
