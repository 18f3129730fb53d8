"""The two formats of the log. Both name the job, and keep secrets and programs out."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings

from judge.log_subject import SUBJECT

HIDDEN = "[hidden]"
SHORTEST_HIDDEN = 8  # anything shorter would also match ordinary words
SECRET_IN_A_PATH = re.compile("token|key|code")  # of the names of a route's parameters
# PostgreSQL quotes the row that it refused, and pydantic the value.
QUOTED_DATA = re.compile(
    r"(?s:(?<=\nDETAIL:  ).*?(?=\n\nThe above exception|\n\nDuring handling|\Z))|(?<=input_value=).*"
)


class PlainFormatter(logging.Formatter):
    """Each line starts with our own words, and all but a record's first are marked, so no text can forge one."""

    def format(self, record: logging.LogRecord) -> str:
        job, message, traceback = _parts(self, record)
        head = f"{self.formatTime(record)} {record.levelname} {record.name}" + (f" [{job}]" if job else "")
        facts = "".join(f" {name}={value}" for name, value in getattr(record, "facts", {}).items())
        lines = f"{message}{facts}\n{traceback}".rstrip("\n").split("\n")
        return "\n".join(f"{head}{' |' if number else ':'} {_printable(line)}" for number, line in enumerate(lines))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        job, message, traceback = _parts(self, record)
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields: dict[str, Any] = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
        fields |= {name: value for name, value in (("job", job), ("traceback", traceback)) if value}
        return json.dumps(fields | getattr(record, "facts", {}))


def without_secrets(text: str, *others: str) -> str:
    servers = [*settings.OJ_LLM_SERVERS, settings.OJ_EMBEDDING_SERVER or {}]
    in_urls = [urlsplit(url).password or "" for url in (settings.OJ_REDIS_URL, settings.OJ_EMAIL_URL)]
    secrets = [
        settings.SECRET_KEY,
        settings.OJ_WORKER_SECRET,
        settings.OJ_METRICS_TOKEN,
        settings.OJ_OIDC_CLIENT_SECRET,
        settings.OJ_JOIN_CODE,
        settings.DATABASES["default"].get("PASSWORD", ""),
        *(server.get("api_key", "") for server in servers),
        *in_urls,
        *map(unquote, in_urls),
        *others,
    ]
    for secret in map(str, secrets):
        if len(secret) >= SHORTEST_HIDDEN:
            text = text.replace(secret, HIDDEN)
    return text


def _parts(formatter: logging.Formatter, record: logging.LogRecord) -> tuple[str, str, str]:
    job = subject.job if (subject := SUBJECT.get()) else None
    route = getattr(getattr(record, "request", None), "resolver_match", None)
    in_path = [value for name, value in route.kwargs.items() if SECRET_IN_A_PATH.search(name)] if route else []
    traceback = formatter.formatException(record.exc_info) if record.exc_info else ""
    if traceback and job:
        traceback = _without_source(traceback, vars(job).get("source", ""))  # a deferred field would make a query
    message, traceback = (
        QUOTED_DATA.sub(HIDDEN, without_secrets(text, *in_path)) for text in (record.getMessage(), traceback)
    )
    return job.key if job else "", message, traceback


def _without_source(traceback: str, source: str) -> str:
    """An error may quote the program. The places in our own code stay, whatever the program holds."""
    lines = {line.strip() for line in source.splitlines()}
    quoted = [it for line in lines for it in (line, repr(line)[1:-1]) if len(it) >= SHORTEST_HIDDEN and it in traceback]
    if not quoted:
        return traceback
    pattern = re.compile("|".join(map(re.escape, sorted(quoted, key=len, reverse=True))))
    return "\n".join(it if it.startswith('  File "') else pattern.sub(HIDDEN, it) for it in traceback.split("\n"))


def _printable(line: str) -> str:
    return line if line.isprintable() else "".join(it if it.isprintable() else repr(it)[1:-1] for it in line)
