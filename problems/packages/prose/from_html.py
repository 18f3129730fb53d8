"""Convert a statement in HTML to Markdown, keeping its maths, images and tables."""

import re

import nh3
from bs4 import BeautifulSoup, Tag

from problems.packages.markdown import BREAK
from problems.packages.prose.converter import STYLES, Converter
from problems.packages.prose.formulas import MATHML_TAGS, restore_formulas
from problems.packages.prose.pictures import Pictures
from problems.packages.tree import PackageError

MAX_TAGS = 30_000
MAX_DEPTH = 150
MAX_TEXT_CHARS = 400_000  # apart from the tags, in which images may be embedded
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = (*HEADINGS, "p", "div", "center", "section", "pre", "blockquote", "ul", "ol", "li", "table", "hr")
KEPT = {
    *STYLES,
    *MATHML_TAGS,
    *BLOCKS,
    *("span", "br", "a", "img", "dl", "dt", "dd", "caption", "tr", "th", "td", "figcaption"),
}
UNWRAPPED = "html|head|body|meta|link|title|style|script|font|big|small|figure|article|label|nobr|wbr|ins|mark|x|col"
UNWRAPPED += r"|colgroup|thead|tbody|tfoot|main|header|footer|iframe|svg|path|button|input|mspace|\w+:\w+|mjx-[\w-]+"
ATTRIBUTES = {"*": {"class", "href", "src", "alt", "width", "start", "colspan", "rowspan", "display"}}
# Browsers take "1<n and m>2" for a tag, but its author did not mean one.
NOT_A_TAG = re.compile(
    rf"<(?![!?]|/?(?:{'|'.join(sorted(KEPT))}|{UNWRAPPED})(?:\s*+/?>|(?:(?<=\w\w)\s|\s+[\w:-]+\s*=)[^<>]*+>))", re.I
)
BREAKS = re.compile(rf"(?:<br/>\s*+)++(?=(?P<block><(?:{'|'.join(BLOCKS)})\b)?)")


def html_to_markdown(html: str, pictures: Pictures) -> str:
    html = html.replace("<x>", "")  # HUSTOJ puts this into words that it takes for dangerous
    if html.count("<") > MAX_TAGS or len(re.sub("<[^<>]*+>", "", html)) > MAX_TEXT_CHARS:
        raise PackageError(f"{pictures.place}: the statement has over {MAX_TAGS:,} tags or {MAX_TEXT_CHARS:,} letters.")
    html = NOT_A_TAG.sub("&lt;", html)
    if not re.search(r"<(?:p|br|div|pre|li|table)\b", html, re.IGNORECASE):  # typed as plain text
        html = re.sub(r"(<[^<>]*+>|\$\$[^$]*+\$\$)|\n", lambda found: found[1] or BREAK, html.strip())
    # This also closes and nests the tags as a browser would.
    html = nh3.clean(
        html,
        tags=KEPT,
        clean_content_tags={"script", "style", "title"},
        attributes=ATTRIBUTES,
        url_schemes={"http", "https", "mailto", "data", "file"},
        link_rel=None,
    )
    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    level: list[Tag] = [soup]
    for _ in range(MAX_DEPTH):
        level = [child for element in level for child in element.children if isinstance(child, Tag)]
    if level:
        raise PackageError(f"{pictures.place}: the statement's tags are nested more than {MAX_DEPTH} levels deep.")
    restore_formulas(soup)
    # Word processors split a formula over several spans.
    html = re.sub(r"</?span\b[^<>]*+>", "", str(soup))
    # On a line of its own, a break would make the block below it HTML.
    soup = BeautifulSoup(BREAKS.sub(lambda found: "" if found["block"] else found[0], html), "html.parser")
    _simplify(soup)
    return Converter(pictures).convert_soup(soup).strip()


def _simplify(soup: BeautifulSoup) -> None:
    """Markdown has no item outside a list, and no blocks within a heading or a style."""
    for element in soup.find_all(True):
        if element.name == "li" and element.parent and element.parent.name not in ("ul", "ol"):
            element.name = "p"
        elif (element.name in STYLES or element.name in HEADINGS) and element.find(BLOCKS):
            element.name = "div"
