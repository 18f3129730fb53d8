"""Read a note from a Markdown file that a teacher uploads."""

import re
from pathlib import PurePath
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from problems.packages.tree import File, PackageError
from problems.packages.yaml_file import read_yaml
from problems.topics import find_topic

FILE_LIMIT_KB = 1024
SUFFIXES = (".md", ".markdown", ".txt")
CHINESE_SHARE = 0.05  # of its characters: much of a Chinese note is code and formulas

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+[ \t]*:)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_TITLE = re.compile(r" {0,3}#[ \t]+(.+)(?:\n|\Z)|(.+)\n=+[ \t]*(?:\n|\Z)")


def read_note(file: UploadedFile) -> dict[str, Any]:
    """Its title, body, language and topics. The title is that of its front matter, its first line or its name."""
    path = PurePath(file.name or "")
    if path.suffix.lower() not in SUFFIXES:
        raise ValidationError(_("It is not a Markdown file. Its name must end in .md, .markdown or .txt."))
    if (file.size or 0) > FILE_LIMIT_KB * 1024:
        raise ValidationError(_("It is larger than the limit of {limit} KiB.").format(limit=FILE_LIMIT_KB))
    try:
        text = file.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise ValidationError(_("It is not text in UTF-8. Save it again, and choose UTF-8 as the encoding."))
    text, stated = _trimmed(re.sub(r"\r\n?", "\n", text)), {}
    if front := _FRONT_MATTER.match(text):
        text, stated = _trimmed(text[front.end() :]), _stated_in(front[1])
    title = stated.get("title") if isinstance(stated.get("title"), str) else ""
    if first := _TITLE.match(text):
        heading = _heading(first)
        if (title := title or heading) == heading:
            text = text[first.end() :]
    return {
        "title": title or path.stem.replace("_", " "),
        "body": _trimmed(text),
        "language": language_of(text),
        "topics": [topic.name for name in _names_in(stated) if (topic := find_topic(name))],
    }


def language_of(text: str) -> str:
    return "zh" if len(re.findall("[\u3400-\u9fff]", text)) > len(text) * CHINESE_SHARE else "en"


def _trimmed(text: str) -> str:
    """The first line keeps its indentation, which may make it code."""
    return text[text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1 :].rstrip()


def _heading(line: re.Match[str]) -> str:
    return re.sub(r" #+$", "", " ".join((line[1] or line[2]).split()))


def _stated_in(front_matter: str) -> dict[str, Any]:
    try:
        return read_yaml(File.of("Its front matter", front_matter.encode()))
    except PackageError as error:
        raise ValidationError(str(error)) from None


def _names_in(stated: dict[str, Any]) -> list[str]:
    """Other tools' tags are mostly no topics of ours, so an unknown one is no fault."""
    names = stated.get("topics") or stated.get("tags") or []
    return re.split("[,;，、]", names) if isinstance(names, str) else [name for name in names if isinstance(name, str)]
