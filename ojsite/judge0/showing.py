"""A run as a Judge0 submission."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.db.models import QuerySet

from judge.engine.exact import Terms
from judge.engine.verdicts import Verdict
from judge.models import Run
from judge.run_bytes import bytes_of, expected_of
from ojsite.judge0 import languages, options, statuses

DEFAULT_FIELDS = ("stdout", "time", "memory", "stderr", "token", "compile_output", "message", "status")
LARGE_COLUMNS = {
    "source_code": ("source",),
    "expected_output": ("expected_output",),
    **{stream: (stream, f"raw_{stream}") for stream in ("stdin", "stdout", "stderr")},
}


def timestamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z") if moment else None


def _seconds(ms: int | None) -> str | None:
    return None if ms is None else str(ms / 1000)


def _status_id(run: Run) -> int:
    return statuses.status_id(run.status, run.verdict, run.exit_code)


def _limit(limit: options.Limit, run: Run) -> object:
    value = limit.of(Terms(**run.terms))
    return str(value) if limit.in_seconds else value


def _fixed(name: str, run: Run) -> object:
    return options.FIXED[name]


# Bytes are what `base64_encoded` applies to. The official client fails on any field beyond these.
FIELDS: dict[str, Callable[[Run], Any]] = {
    "token": lambda run: str(run.token),
    "source_code": lambda run: run.source.encode(),
    "language_id": lambda run: run.as_sent["language_id"],
    "language": lambda run: languages.named(run.as_sent["language_id"]),
    "stdin": lambda run: bytes_of(run, "stdin") or None,
    "expected_output": expected_of,
    "stdout": lambda run: bytes_of(run, "stdout") or None,
    "stderr": lambda run: bytes_of(run, "stderr") or None,
    "compile_output": lambda run: None if run.verdict == Verdict.SE else run.message.encode() or None,
    "message": lambda run: statuses.message_of(run).encode() or None,
    "status_id": _status_id,
    "status": lambda run: {"id": _status_id(run), "description": statuses.NAMES[_status_id(run)]},
    "created_at": lambda run: timestamp(run.created_at),
    "finished_at": lambda run: timestamp(run.finished_at),
    "time": lambda run: _seconds(run.time_ms),
    "wall_time": lambda run: _seconds(run.wall_ms),
    "memory": lambda run: run.memory_kb,
    "exit_code": statuses.exit_code_of,
    "exit_signal": statuses.exit_signal_of,
    "compiler_options": lambda run: run.as_sent.get("compiler_options"),
    "command_line_arguments": lambda run: run.as_sent.get("command_line_arguments"),
    "redirect_stderr_to_stdout": lambda run: Terms(**run.terms).merge_stderr,
    "callback_url": lambda run: run.callback_url or None,
    "additional_files": lambda run: None,
    **{name: partial(_limit, limit) for name, limit in options.LIMITS.items()},
    **{name: partial(_fixed, name) for name in options.FIXED},
}


@dataclass(frozen=True)
class Shape:
    fields: Sequence[str] = DEFAULT_FIELDS
    encoded: bool = False

    def narrow(self, runs: QuerySet[Run]) -> QuerySet[Run]:
        unused = [column for name, columns in LARGE_COLUMNS.items() if name not in self.fields for column in columns]
        return runs.defer(*unused)

    def of(self, run: Run) -> dict[str, Any]:
        """Raises UnicodeDecodeError for bytes that only base64 can carry."""
        found = {name: FIELDS[name](run) for name in self.fields}
        return {name: self._text(it) if isinstance(it, bytes) else it for name, it in found.items()}

    def _text(self, data: bytes) -> str:
        return (base64.b64encode(data) if self.encoded else data).decode()
