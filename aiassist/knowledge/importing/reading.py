"""Read a copy into documents. Nothing is saved here, so a bad copy changes nothing."""

import posixpath
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from aiassist.knowledge.importing.dialect import ATTRIBUTES, Converter, section_of
from aiassist.knowledge.importing.folder import CopyError, Folder, NotInCopy
from aiassist.knowledge.importing.inline import convert_inline
from aiassist.knowledge.importing.sites import Entry, Site, pages_of, recognise
from aiassist.knowledge.spotting import topics_in
from aiassist.models import Document
from aiassist.models.knowledge import MAX_BODY_CHARS
from problems.topics import TOPICS, find_topic, lineage

MAX_PATH_CHARS = 200
FRONT_MATTER = re.compile(
    r"\s*(?:--- *\n(?:.*\n)*?--- *(?:\n|\Z)|(?:(?:author|title|disqus|pagetime):.*(?:\n|\Z))+)", re.IGNORECASE
)
AUTHORS = re.compile(r"^authors?: *(\S.*)", re.MULTILINE | re.IGNORECASE)
TITLE = re.compile(r"\A\s*# +(.*)")


@dataclass
class Copy:
    site: Site
    documents: dict[str, Document] = field(default_factory=dict)  # by path, without ".md"
    notes: list[str] = field(default_factory=list)  # of what was left out


def read_copy(path: Path) -> Copy:
    site, pages = recognise(path)
    copy, folder = Copy(site), Folder(pages)
    for entry in pages_of(site, pages):
        origin = posixpath.normpath(entry.file).removesuffix(".md")
        if origin in copy.documents:
            continue
        try:
            text = folder.read(entry.file)
        except NotInCopy as error:
            copy.notes.append(str(error))
            continue
        try:
            document = _document(copy, folder, entry, text)
        except CopyError as error:
            raise CopyError(f"{entry.file}: {error}") from error
        if document.body:
            copy.documents[origin] = document
    if not copy.documents:
        raise CopyError("Its table of contents names no page that is there.")
    return copy


def _document(copy: Copy, folder: Folder, entry: Entry, text: str) -> Document:
    def include(snippet: str) -> str:
        name, _, section = snippet.partition(":")
        try:
            found = section_of(folder.read(name.removeprefix(f"{folder.path.name}/")), section)
        except NotInCopy:
            found = None
        if found is None:
            copy.notes.append(f"{entry.file} includes {snippet}, which is not in the copy.")
        return f"({snippet} was not in the imported copy.)" if found is None else found

    site, front = copy.site, found[0] if (found := FRONT_MATTER.match(text)) else ""
    body = Converter(include, partial(convert_inline, site, entry.file)).convert(text[len(front) :])
    own_title = heading[1] if (heading := TITLE.match(body)) else ""
    body = TITLE.sub("", body).strip()
    if len(body) > MAX_BODY_CHARS or len(entry.file) > MAX_PATH_CHARS:
        raise CopyError(f"A page may have {MAX_BODY_CHARS:,} characters, and its path {MAX_PATH_CHARS}.")
    # A title is shown as plain text, so one with a formula gives way to that in the table of contents.
    titles = (own_title if "$" not in own_title else "", entry.title, entry.file)
    title = ATTRIBUTES.sub("", next(filter(None, titles))).strip()
    authors = AUTHORS.findall(front)
    return Document(
        title=_storable(title, 200),
        category=_storable(" / ".join(entry.sections), 200),
        body=body,
        language=site.language,
        topics=_topics(entry, title),
        source_url=site.url_of(entry.file),
        licence=site.licence,
        credit=f"{site.credit}: {authors[0].strip()}"[:2000] if authors else site.credit,
    )


def _topics(entry: Entry, title: str) -> list[str]:
    """Those that the titles name; failing that, the file's name; failing that, the nearest section's."""
    if topic := find_topic(title):
        return [topic.name]
    filed_under = [topic.name for section in reversed(entry.sections) if (topic := find_topic(section))][:1]

    def fits(name: str, spelling: str) -> bool:
        # "Sqrt tree" is not about the category of trees, nor "Strong orientation", among graphs, about geometry.
        is_one_word = spelling.isalpha() and (spelling.isascii() or len(spelling) <= 2)
        is_astray = any(lineage(name)[-1] != lineage(it)[-1] for it in filed_under)
        return bool(TOPICS[name].parent) and not (is_one_word and is_astray)

    for words in (f"{title} . {entry.title}", Path(entry.file).stem):
        if named := [name for name, spelling in topics_in(words).items() if fits(name, spelling)]:
            return named
    return filed_under


def _storable(text: str, max_chars: int) -> str:
    """YAML's escapes can spell what a database refuses."""
    return text.replace("\0", "").encode(errors="replace").decode()[:max_chars]
