"""Steps, as the runner reads them."""

import contextlib
import marshal
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sandbox.steps import Become, Command, Data, Preload, Seal, Step, Write
from sandbox.stream import CHUNK_BYTES


def encode(step: Step, talks: bool = False) -> Iterator[bytes]:
    match step:
        case Write(name, content):
            yield _request("write", name, content)
        case Become(program, env):
            yield _request("become", program, dict(env))
        case Preload(modules):
            yield _request("preload", modules)
        case Seal(most_files):
            yield _request("seal", most_files)
        case Command(argv, limits, stdin, env, start, files, results):
            usual = str(start), argv, dict(env), vars(limits), _size(stdin)
            if files or results or talks:
                sizes = [(name, _size(data)) for name, data in files.items()]
                request = _request("run equipped", *usual, sizes, results, talks)
            else:
                request = _request("run", *usual)
            chunks = (chunk for data in (stdin, *files.values()) for chunk in _chunks(data))
            yield request + next(chunks, b"")
            yield from chunks


def input_bytes(command: Command) -> int:
    return _size(command.stdin) + sum(map(_size, command.files.values()))


def _size(data: Data) -> int:
    if isinstance(data, bytes):
        return len(data)
    return data.stat().st_size if isinstance(data, Path) else data.seek(0, os.SEEK_END)


def _chunks(data: Data) -> Iterator[bytes]:
    if isinstance(data, bytes):
        yield data
        return
    with data.open("rb", buffering=0) if isinstance(data, Path) else contextlib.nullcontext(data) as file:
        if file is data:
            file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def _request(*fields: Any) -> bytes:
    data = marshal.dumps(fields, 2)  # a version that every CPython and PyPy reads, with no module to import
    return len(data).to_bytes(4, "big") + data
