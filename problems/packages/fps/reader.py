"""Free Problem Set: the XML file in which HUSTOJ and its kin exchange problems."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from html import unescape

from problems.packages import exports
from problems.packages.fps.cases import read_cases
from problems.packages.fps.items import MAX_ITEM_CHARS, Item, items_in
from problems.packages.fps.programs import REFEREES, read_frames, read_referee, read_solutions
from problems.packages.prose.from_html import html_to_markdown
from problems.packages.prose.from_markdown import adapted_markdown, sections
from problems.packages.prose.pictures import Pictures
from problems.packages.rules import Group
from problems.packages.schema import Case, Collection, Entry, Judging, Package, Report, Statement
from problems.packages.tree import MAX_ENTRIES, File, PackageError, Tree

START = re.compile(rb"\s*+(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+)*+<(?:!DOCTYPE\s+)?fps[\s>/\[]", re.DOTALL | re.IGNORECASE)
HEADINGS = {"description": "", "input": "Input", "output": "Output", "hint": "Hint"}
MARKDOWN = re.compile(r"""\[md](.*?)(?:\[/md]|\Z)|<(?:span|div) class=["']md\b[^<>]*+>(.*)""", re.DOTALL)
# The first unit is meant where none is given.
MILLISECONDS: dict[str, float] = {"s": 1000, "ms": 1}
MEBIBYTES = {"mb": 1, "kb": 1 / 1024}


def _entries(file: File) -> Iterator[Entry]:
    seen: Counter[str] = Counter()
    for number, item in enumerate(items_in(file), 1):
        title = " ".join(unescape(item.text("title")[:1000]).split())
        name = title[:200] or str(number)
        seen[name] += 1
        place = f"{file.path}, item {number} ({title[:60]})"
        yield Entry(name if seen[name] == 1 else f"{name} ({seen[name]})", partial(_read, item, title, place))


def _read(item: Item, title: str, place: str, report: Report) -> Package:
    if item.is_too_large:
        raise PackageError(
            f"{place}: has over {MAX_ENTRIES:,} parts, or over {MAX_ITEM_CHARS >> 20} MiB apart from its tests."
        )
    statement, referee = Statement(), None
    tests: list[Case] = []
    groups: list[Group] = []
    with report.collecting():
        statement = _statement(item, place, report)
    with report.collecting():
        referee = read_referee(item, place)
    with report.collecting():
        tests, groups = read_cases(item, place, bool(item.filled(*REFEREES)))
    frames = read_frames(item)
    judging = Judging(
        exports.time_limit_ms(_amount(item, "time_limit", MILLISECONDS, place, report), place, report),
        exports.memory_limit_mb(_amount(item, "memory_limit", MEBIBYTES, place, report), place, report),
        exports.output_limit_mb(tests),
        comparison=exports.comparison_by(referee),
        case_sensitive=True,
        groups=groups,
        frames=frames,
    )
    programs = [*filter(None, [referee]), *read_solutions(item, frames, report)]
    tests = exports.with_shares(tests, referee)
    return Package(title, statement, judging, tests, programs, credit=unescape(item.text("source")[:2000]))


def _amount(item: Item, tag: str, units: dict[str, float], place: str, report: Report) -> float:
    part = next(iter(item.filled(tag)), None)
    unit = (part.attributes.get("unit", "").strip().lower() if part else "") or next(iter(units))
    if part and unit in units and re.fullmatch(r"[0-9]{0,12}\.?[0-9]{1,20}", part.text.strip()):
        return float(part.text) * units[unit]
    report.errors.append(f"{place}: {tag} must be a number such as 2 or 1.5, with the unit {' or '.join(units)}.")
    return 1000


def _statement(item: Item, place: str, report: Report) -> Statement:
    addresses = (part.text.strip() for part in item.all("src"))
    embedded = dict(zip(addresses, (part.text for part in item.all("base64")), strict=False))
    embedded |= {address.replace("&amp;", "&"): content for address, content in embedded.items()}
    pictures = Pictures(Tree({}), "", place, report, embedded)
    texts = {heading: _markdown(item.text(tag), pictures) for tag, heading in HEADINGS.items()}
    return Statement(sections(texts), attachments=pictures.attachments.files)


def _markdown(html: str, pictures: Pictures) -> str:
    """HUSTOJ reads Markdown between [md] and [/md], and in an element of the class md."""
    parts: list[str] = []
    at = 0
    for found in MARKDOWN.finditer(html):
        if len(parts) > 200:
            raise PackageError(f"{pictures.place}: the statement has over 100 pieces of Markdown.")
        markdown = found[1] or re.sub(r"</(?:span|div)>\Z", "", found[2] or "")
        parts += [html_to_markdown(html[at : found.start()], pictures), adapted_markdown(markdown, pictures)]
        at = found.end()
    return "\n\n".join(filter(None, [*parts, html_to_markdown(html[at:], pictures)]))


FPS = Collection(lambda start: bool(START.match(start)), _entries)
