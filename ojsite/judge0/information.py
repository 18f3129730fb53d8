"""The routes that tell of the site. Each function gives one reply: a string is sent as plain text."""

import os
import platform
from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count
from django.db.models.functions import Left
from django.http import Http404, HttpResponse, HttpResponseBase
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from judge import availability, exact_runs
from judge.engine.exact import TAKE_COMPILER_OPTIONS, Terms
from judge.engine.languages import LANGUAGES
from judge.models import Judge, Run
from judge.queue.job import Status
from judge.sql import Moment
from ojsite.judge0 import callbacks, languages, options, statuses
from ojsite.judge0.door import Door
from ojsite.judge0.showing import timestamp
from ojsite.judge0.submissions import BATCH

VERSION = "1.13.1"  # of the API. The official client finds its language ids by it


def about(user: User) -> dict[str, Any]:
    return {"version": VERSION, "homepage": settings.OJ_SITE_URL, "source_code": "", "maintainer": "Assay"}


def config_info(user: User) -> dict[str, Any]:
    return {
        **{name: limit.of(Terms()) for name, limit in options.LIMITS.items()},
        **{f"max_{name}": limit.most for name, limit in options.LIMITS.items()},
        **options.FIXED,
        **{f"{'allow' if it is False else 'max'}_{name}": it for name, it in options.FIXED.items()},
        "redirect_stderr_to_stdout": Terms().merge_stderr,
        "enable_wait_result": True,
        "enable_submission_delete": True,
        "enable_batched_submissions": True,
        "max_submission_batch_size": BATCH,
        "max_queue_size": exact_runs.UNFINISHED,
        "enable_command_line_arguments": True,
        "enable_compiler_options": True,
        "allowed_languages_for_compile_options": [LANGUAGES[it].name for it in TAKE_COMPILER_OPTIONS],
        "enable_additional_files": False,
        "max_extract_size": 0,
        "enable_callbacks": bool(settings.OJ_JUDGE0_CALLBACK_HOSTS),
        "callbacks_max_tries": callbacks.TRIES,
        "callbacks_timeout": callbacks.TIMEOUT_SECONDS,
        "submission_cache_duration": 0,
        "maintenance_mode": False,
        "use_docs_as_homepage": False,
    }


def system_info(user: User) -> dict[str, Any]:
    """Of the web process's machine."""
    memory_bytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return {"Architecture": platform.machine(), "CPU(s)": str(os.cpu_count()), "Mem": f"{memory_bytes / 2**30:.1f}Gi"}


def workers(user: User) -> list[dict[str, Any]]:
    troubles = Judge.objects.filter(seen_at__gt=timezone.now() - availability.SILENCE).values_list("trouble", flat=True)
    ready = list(troubles).count("")
    working = min(ready, Run.objects.filter(status=Status.RUNNING).count())
    counts = {"available": len(troubles), "idle": ready - working, "working": working, "paused": len(troubles) - ready}
    failed = exact_runs.runs_of(user).filter(status=Status.DONE, verdict="SE").count()
    return [{"queue": VERSION, "size": Run.objects.filter(status=Status.QUEUED).count(), **counts, "failed": failed}]


def statistics(user: User) -> dict[str, Any]:
    """Of the user's own submissions."""
    runs, now = exact_runs.runs_of(user).order_by(), timezone.now()
    recent = runs.filter(created_at__gt=now - timedelta(days=31))
    by_day = dict(recent.values_list(Left(Moment("created_at"), len("2000-01-01"))).annotate(n=Count("*")))
    by_status: Counter[int] = Counter()
    by_language: Counter[str] = Counter()
    for *end, language, count in runs.values_list("status", "verdict", "exit_code", "language").annotate(n=Count("*")):
        by_status[statuses.status_id(*end)] += count
        by_language[language] += count
    today, *earlier = (str(now.date() - timedelta(days=n)) for n in range(31))
    return {
        "created_at": timestamp(now),
        "cached_until": timestamp(now),
        "submissions": {
            "total": by_status.total(),
            "today": by_day.get(today, 0),
            "last_30_days": {day: by_day.get(day, 0) for day in earlier},
        },
        "languages": [
            {"language": languages.named(languages.IDS[it][0]), "count": n} for it, n in by_language.most_common()
        ],
        "statuses": [
            {"status": {"id": it, "name": statuses.NAMES[it]}, "count": n} for it, n in by_status.most_common()
        ],
        "database": {"size_pretty": None, "size_in_bytes": None},
    }


REPLIES: dict[str, Callable[[User], Any]] = {
    "languages": lambda _: [languages.named(it) for it in languages.offered_ids()],
    "languages/all": lambda _: [languages.named(it) | {"is_archived": False} for it in languages.offered_ids()],
    "statuses": lambda _: [{"id": number, "description": name} for number, name in statuses.NAMES.items()],
    "about": about,
    "config_info": config_info,
    "system_info": system_info,
    "statistics": statistics,
    "workers": workers,
    "version": lambda _: VERSION,
    "license": lambda _: "This is Assay, under the MIT licence. It speaks Judge0's API, and holds none of its code.\n",
    "isolate": lambda _: "Assay has a sandbox of its own, and does not use isolate.\n",
}


class Information(Door):
    def get(self, request: Request, name: str) -> HttpResponseBase:
        reply = REPLIES[name](self.user)
        return HttpResponse(reply, "text/plain; charset=utf-8") if isinstance(reply, str) else Response(reply)


class Language(Door):
    def get(self, request: Request, number: str) -> Response:
        if int(number) not in languages.offered_ids():
            raise Http404
        language = LANGUAGES[languages.OURS[int(number)]]
        # Our commands are made for each program and its limits, so there is none to give.
        file = language.file.format(file_class="Main", script="main.js")
        details = {"is_archived": False, "source_file": file, "compile_cmd": None, "run_cmd": None}
        return Response(languages.named(int(number)) | details)


class Admitted(Door):
    def post(self, request: Request) -> Response:
        return Response()
