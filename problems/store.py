"""Test data and attachments, kept as files named by their content's hash. A stored file never changes."""

import hashlib
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings


def path(content_hash: str) -> Path:
    return settings.OJ_DATA_DIR / "store" / content_hash[:2] / content_hash


def put(chunks: Iterable[bytes]) -> str:
    """Store the bytes as they are, and return their hash."""
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory(dir=settings.OJ_DATA_DIR) as folder, Path(folder, "draft").open("wb") as draft:
        for chunk in chunks:
            digest.update(chunk)
            draft.write(chunk)
        target = path(digest.hexdigest())
        if not target.exists():
            draft.flush()
            os.fsync(draft.fileno())
            target.parent.mkdir(parents=True, exist_ok=True)
            os.replace(draft.name, target)
    return target.name
