"""Find the inputs in a model's reply. Any output that it states beside them is dropped, for it is only its word."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply, storable_text

MOST_INPUTS = 12
INPUT_CHARS = 10_000

_DATA_LABELS = {"", "text", "txt", "plain", "plaintext", "in", "input", "stdin", "json"}
_OUTPUT = r"(?:expected|output|answer|result|returns?|explanation)\b"
# Such as "Input:", "**Sample input 2:**" or "1. Expected output:".
_HEADING = r"(?im)^[ *#>\d.)-]{{0,12}}(?:(?:sample|example|test) )?{}(?: output)?[ \d*]{{0,8}}:\**[ \t]*".format
_INPUT_HEADING, _OUTPUT_HEADING = re.compile(_HEADING("(?:input|arguments)")), re.compile(_HEADING(_OUTPUT))
_ANNOUNCES_OUTPUT = re.compile(rf"(?i)[\W\d]*(?:(?:sample|example|the|its) )?{_OUTPUT}")


def read_inputs(reply: Reply, *, json_lines: bool = False) -> list[str]:
    """Where an input is itself made of `json_lines`, a list in a block is an argument, and not several inputs."""
    blocks = list(_blocks(reply))
    pieces = [piece for block in blocks for piece in _pieces(block, json_lines) or [_OUTPUT_HEADING.split(block)[0]]]
    if not blocks:
        pieces = _pieces(reply.text, json_lines)[: -1 if reply.cut_off else None]
    tidy = (storable_text(piece).strip("\n").rstrip() for piece in pieces)
    if not (inputs := list(dict.fromkeys(f"{text}\n" for text in tidy if 0 < len(text) <= INPUT_CHARS))):
        raise BadReply(_("The model's answer held no inputs."))
    return inputs[:MOST_INPUTS]


def _blocks(reply: Reply) -> Iterator[str]:
    tokens, before = MarkdownIt().disable("inline").parse(reply.text), ""
    fences = [token for token in tokens if token.type == "fence"]
    unfinished = fences[-1] if fences and reply.cut_off and len(re.findall("`{3,}", reply.text)) % 2 else None
    for token in tokens:
        if token.type == "inline":
            before = token.content.rpartition("\n")[2]
        elif token.type == "fence":
            is_data = token.info.strip().lower() in _DATA_LABELS and not _ANNOUNCES_OUTPUT.match(before[:100])
            if is_data and token is not unfinished:
                yield token.content
            before = ""


def _pieces(text: str, json_lines: bool) -> list[str]:
    """The inputs that are listed in it, as JSON or under headings."""
    if not json_lines and (listed := _listed(text)):
        return listed
    sections = (_OUTPUT_HEADING.split(section)[0] for section in _INPUT_HEADING.split(text)[1:])
    return [section.strip("\n").partition("\n\n")[0].strip().strip("`") for section in sections]


def _listed(text: str) -> list[str]:
    try:
        document: Any = json.loads(text)
    except (ValueError, RecursionError):
        return []
    if isinstance(document, dict):
        document = next((value for value in document.values() if isinstance(value, list)), [document])
    items = (it.get("input") if isinstance(it, dict) else it for it in document) if isinstance(document, list) else ()
    return [item for item in items if isinstance(item, str)]
