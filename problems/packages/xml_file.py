"""Parse a package's XML file piece by piece. No entity is expanded, and no DTD or other file is read."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from problems.packages.text import normalised
from problems.packages.tree import File, PackageError

MAX_XML_BYTES = 4 << 20  # of a file that is read whole
MAX_MARKUP_BYTES = 1 << 20  # of one tag or comment, which the parser keeps in memory until it ends
STEP_BYTES = 64 << 10


def parse_in_steps(file: File, target: Any) -> Iterator[None]:
    """Tell the target, which is like a TreeBuilder, of a further part of the file for each step."""
    parser = DefusedXMLParser(target=target, encoding="utf-8")
    expat = parser.parser
    fed_bytes = 0
    try:
        with file.open() as stream:
            for chunk in normalised(stream):
                chunk = chunk if fed_bytes else chunk.lstrip()
                for start in range(0, len(chunk), STEP_BYTES):
                    parser.feed(step := chunk[start : start + STEP_BYTES])
                    fed_bytes += len(step)
                    if fed_bytes - expat.CurrentByteIndex > MAX_MARKUP_BYTES:
                        raise PackageError(f"{file.path}: has a tag or comment of over {MAX_MARKUP_BYTES >> 20} MiB.")
                    yield
        parser.close()
    except DefusedXmlException:
        raise PackageError(f"{file.path}: declares XML entities, which are not read. Write their text out.") from None
    except ParseError as error:
        yield  # what came before the fault is sound
        raise PackageError(f"{file.path}: is not valid XML in UTF-8 ({error}).") from None
    yield


def read_xml(file: File) -> Element:
    if file.size_bytes > MAX_XML_BYTES:
        raise PackageError(f"{file.path}: is larger than {MAX_XML_BYTES >> 20} MiB.")
    builder = TreeBuilder()
    for _ in parse_in_steps(file, builder):
        pass
    return builder.close()
