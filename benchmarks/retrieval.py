"""How often a right document is among the first three, and how long a search takes.

.venv/bin/python -m benchmarks.retrieval OI-WIKI CP-ALGORITHMS --questions benchmarks/retrieval_questions.toml

It imports the copies into a scratch site. With OJ_EMBEDDING_* set, it also embeds them and reports the fused ranking.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

TOP = 3
FIXED_CHARS = 1000
Ranker = Callable[[str], list[int]]  # gives the ids of documents


def set_up(folder: str, copies: list[Path]) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))  # so that it also runs as a script
    os.environ.update(OJ_DATA_DIR=folder, OJ_ENV_FILE=os.devnull, DJANGO_SETTINGS_MODULE="ojsite.settings")
    os.environ["OJ_DATABASE_URL"] = f"sqlite:///{folder}/site.sqlite3"  # never a real site's
    import django
    from django.core.management import call_command

    django.setup()
    call_command("import_knowledge", *copies)


def fixed_size_ranker() -> Ranker:
    """The same words and BM25, but no headings, prefix, boost or added words, and the best chunk alone counts."""
    from aiassist.knowledge.analysis import analyse
    from aiassist.knowledge.chunking import Chunk
    from aiassist.knowledge.queries import Query
    from aiassist.knowledge.ranking import View
    from aiassist.knowledge.segments import Segment
    from aiassist.knowledge.texts import Text
    from aiassist.knowledge.wording import keywords_of
    from aiassist.models import Document

    analyses = {}
    for document in Document.objects.all():
        text = f"{document.title}\n\n{document.body}"
        chunks = [Chunk(at, at, prose=text[at : at + FIXED_CHARS]) for at in range(0, len(text), FIXED_CHARS)]
        analyses[document.pk, document.stamp] = analyse(Text("", "", text), chunks)
    view = View([segment := Segment(analyses)], segment.stamps)
    return lambda question: [it.version[0] for it in view.rank(Query(keywords_of(question)), TOP, text_share=0)]


def report_quality(name: str, rank: Ranker, questions: list[dict[str, Any]], misses: bool) -> None:
    from aiassist.models import Document

    names = {pk: f"{it}:{origin}" for pk, it, origin in Document.objects.values_list("pk", "collection", "origin")}
    results: dict[str, list[bool]] = {"all": []}
    for question in questions:
        found = [names[pk] for pk in rank(question["text"])]
        is_right = not set(found).isdisjoint(question["documents"])
        for group in ("all", question["language"]):
            results.setdefault(group, []).append(is_right)
        if misses and not is_right:
            print(f"    missed {question['text']} -> {found}")
    print(
        f"{name}:", ", ".join(f"{key} {sum(it)}/{len(it)} ({statistics.mean(it):.0%})" for key, it in results.items())
    )


def report_time(name: str, rank: Ranker, texts: list[str]) -> None:
    times_ms, cpu_began = [], time.process_time()
    for text in texts:
        began = time.perf_counter()
        rank(text)
        times_ms.append((time.perf_counter() - began) * 1000)
    cpu_ms, slow_ms = (time.process_time() - cpu_began) * 1000 / len(texts), sorted(times_ms)[len(texts) * 95 // 100]
    print(f"{name}: median {statistics.median(times_ms):.1f} ms, 95% {slow_ms:.1f} ms, CPU {cpu_ms:.1f} ms")


def multiply(times: int) -> None:
    from aiassist.models import Document, StoredAnalysis
    from aiassist.models.knowledge import new_stamp

    for document in list(Document.objects.all()):
        analysis = StoredAnalysis.objects.get(key=document.pk)
        for _ in range(times - 1):
            document.pk, document.origin, document.stamp = None, "", new_stamp()
            Document.objects.bulk_create([document])
            analysis.key, analysis.stamp = document.pk, document.stamp
            analysis.save(force_insert=True)


def measure(options: argparse.Namespace) -> None:
    from django.test import override_settings

    from accounts.models import User
    from aiassist.knowledge.embedding import embedding_server
    from aiassist.knowledge.searching import search
    from aiassist.knowledge.vectors import embed_new
    from aiassist.models import Document

    questions = tomllib.loads(options.questions.read_text(encoding="utf-8"))["question"]
    texts, student = [it["text"] for it in questions], User.objects.create_user("student")

    def rank(question: str) -> list[int]:
        # A fresh user, as in a request: what they may see is worked out each time.
        found = search(User.objects.get(pk=student.pk), question, limit=TOP)
        if found.notice:
            sys.exit(found.notice)
        return [hit.document_id for hit in found.hits if hit.document_id]

    def report_times() -> None:
        print(f"{Document.objects.count():,} documents")
        report_time("  First search, which loads the index", rank, texts[:1])
        report_time("  Keyword search", rank, texts * 3)
        Document.objects.order_by("pk")[0].save()
        report_time("  First search after a save", rank, texts[:1])

    with override_settings(OJ_EMBEDDING_SERVER=None):
        report_times()
        report_quality("Fixed-size chunks, no boost", fixed_size_ranker(), questions, misses=False)
        report_quality("Keywords", rank, questions, options.misses)
    if server := embedding_server():
        embed_new(server)
        report_quality(f"Keywords and {server.model}", rank, questions, options.misses)
    if options.times > 1:
        multiply(options.times)
        with override_settings(OJ_EMBEDDING_SERVER=None):
            report_times()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("copies", nargs="+", type=Path)
    parser.add_argument("--questions", type=Path, required=True)
    parser.add_argument("--times", type=int, default=10, help="also time this many copies of each document")
    parser.add_argument("--misses", action="store_true", help="list the questions that were missed")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        set_up(scratch, arguments.copies)
        measure(arguments)
