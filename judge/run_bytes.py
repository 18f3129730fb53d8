"""Keep a run's streams byte for byte. Nearly all are text, and those are stored once."""

from typing import Any

from judge.engine.build import as_text
from judge.models import Run


def columns_for(stream: str, data: bytes) -> dict[str, Any]:
    text = as_text(data)
    return {stream: text, f"raw_{stream}": None if text.encode() == data else data}


def bytes_of(run: Run, stream: str) -> bytes:
    raw = getattr(run, f"raw_{stream}")
    return getattr(run, stream).encode() if raw is None else bytes(raw)


def expected_of(run: Run) -> bytes | None:
    return None if run.expected_output is None else bytes(run.expected_output)
