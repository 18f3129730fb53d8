"""The two sites: how to tell a copy of each, and where it lists its pages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import yaml

from aiassist.knowledge.importing.folder import CopyError, Folder

MAX_ENTRIES = 10_000  # of a table of contents
NAVIGATION_LINE = re.compile(r"(?P<indent> *)[-*+] +(?:\[(?P<title>.+)\]\((?P<file>[^()]+)\)|(?P<section>.+))")


@dataclass(frozen=True)
class Entry:
    title: str
    sections: tuple[str, ...]  # outermost first
    file: str  # empty for a section


@dataclass(frozen=True)
class Site:
    collection: str
    language: str
    url: str
    page_ending: str  # what stands for ".md" in a page's address
    licence: str
    credit: str
    about_itself: re.Pattern[str]  # files that are no study material
    entries: Callable[[Path], Iterator[Entry]]

    def url_of(self, file: str) -> str:
        if not file.endswith(".md"):
            return self.url + file
        return self.url + re.sub(r"(^|/)index/$", r"\1", file.removesuffix(".md") + self.page_ending)


def _entries_in_mkdocs(pages: Path) -> Iterator[Entry]:
    def walk(node: object, titles: tuple[str, ...]) -> Iterator[Entry]:
        if isinstance(node, str):
            yield Entry(titles[-1] if titles else "", titles[:-1], node)
            return
        yield Entry("", titles, "")  # these count too, as aliases can make a small file endless
        for item in node if isinstance(node, list) else ():
            yield from walk(item, titles)
        for title, item in node.items() if isinstance(node, dict) else ():
            yield from walk(item, (*titles, title))

    try:
        # The file names Python objects. This loader builds nothing but strings, lists and maps.
        settings = yaml.load(Folder(pages.parent).read("mkdocs.yml"), yaml.BaseLoader)
        yield from walk(settings.get("nav") if isinstance(settings, dict) else None, ())
    except (yaml.YAMLError, RecursionError) as error:
        raise CopyError(f"mkdocs.yml is not YAML that can be read: {error}") from error


def _entries_in_navigation(pages: Path) -> Iterator[Entry]:
    above: list[tuple[int, str]] = []
    for line in Folder(pages).read("navigation.md").splitlines():
        if found := NAVIGATION_LINE.fullmatch(line.expandtabs(4).rstrip()):
            above = [it for it in above if it[0] < len(found["indent"])]
            if found["file"]:
                yield Entry(found["title"], tuple(name for _, name in above), found["file"])
            else:
                above.append((len(found["indent"]), found["section"]))


OI_WIKI = Site(
    "oi-wiki",
    "zh",
    "https://oi-wiki.org/",
    "/",
    "CC BY-SA 4.0 and SATA",
    "OI Wiki Team",
    re.compile(r"index\.md|intro/.*"),
    _entries_in_mkdocs,
)
CP_ALGORITHMS = Site(
    "cp-algorithms",
    "en",
    "https://cp-algorithms.com/",
    ".html",
    "CC BY-SA 4.0",
    "cp-algorithms contributors",
    re.compile(r"[^/]*"),
    _entries_in_navigation,
)


def recognise(path: Path) -> tuple[Site, Path]:
    """The site, and the folder of its pages. Any other MkDocs site is refused, or it would get a wrong licence."""
    if not path.is_dir():
        raise CopyError("This is not a folder. Clone or unpack the repository first.")
    for pages in (path.resolve() / "docs", path.resolve() / "src", path.resolve()):
        if not (pages.is_dir() and (pages.parent / "mkdocs.yml").is_file()) or pages.name not in ("docs", "src"):
            continue
        settings = Folder(pages.parent).read("mkdocs.yml").lower()
        for site, name in ((OI_WIKI, "docs"), (CP_ALGORITHMS, "src")):
            if pages.name == name and site.url.removeprefix("https://").rstrip("/") in settings:
                return site, pages
    raise CopyError(
        "This is not a copy of OI Wiki or cp-algorithms. Give the repository's root, with its mkdocs.yml, "
        "or the docs or src folder in it."
    )


def pages_of(site: Site, pages: Path) -> list[Entry]:
    entries = list(islice(site.entries(pages), MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        raise CopyError(f"The table of contents has more than {MAX_ENTRIES:,} entries.")
    return [it for it in entries if it.file.endswith(".md") and not site.about_itself.fullmatch(it.file)]
