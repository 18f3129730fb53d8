"""Text files as editors save them, read as the judge needs them."""

import codecs
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from typing import IO

CHUNK_BYTES = 1 << 20


def chunks(stream: IO[bytes]) -> Iterator[bytes]:
    while chunk := stream.read(CHUNK_BYTES):
        yield chunk


def normalised(stream: IO[bytes]) -> Iterator[bytes]:
    """UTF-8 with no byte order mark, and LF after every line. Bytes that are not UTF-8 stay as they are."""
    decoder: codecs.IncrementalDecoder
    chunk = stream.read(CHUNK_BYTES)
    if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decoder, encoding = codecs.getincrementaldecoder("utf-16")("replace"), "utf-8"
    else:
        # Latin-1 maps each byte to itself.
        decoder, encoding = codecs.getincrementaldecoder("latin-1")(), "latin-1"
        chunk = chunk.removeprefix(codecs.BOM_UTF8)
    lines = IncrementalNewlineDecoder(decoder, translate=True)
    last = "\n"
    while True:
        if text := lines.decode(chunk, final=not chunk):
            last = text[-1]
            yield text.encode(encoding)
        if not chunk:
            break
        chunk = stream.read(CHUNK_BYTES)
    if last != "\n":
        yield b"\n"


def storable(content: bytes) -> str:
    """Text that any database and page takes."""
    return content.decode(errors="replace").replace("\0", "\N{REPLACEMENT CHARACTER}")
