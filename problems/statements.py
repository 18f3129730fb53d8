"""Turn Markdown, written by a teacher or by a model, into HTML that is safe to show."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from html import escape
from typing import Any
from urllib.parse import quote, unquote

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES

from problems.maths import maths_plugin

MAX_MARKDOWN_CHARS = 100_000  # longer text is shown as it is
MAX_HIGHLIGHTED_CHARS = 10_000  # for one text: some lexers take quadratic time on odd code
HIGHLIGHTED = {"python", "py", "python3", "c", "cpp", "c++", "java", "javascript", "js", "go", "rust", "diff"}

TAGS = {
    *("p", "br", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "div", "span", "pre"),
    *("a", "b", "i", "u", "s", "em", "strong", "sub", "sup", "small", "code", "kbd", "details", "summary"),
    *("table", "thead", "tbody", "tr", "th", "td", "img", "figure", "figcaption"),
}
ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"src", "alt", "title", "width"},
    "ol": {"start"},
    "th": {"align", "colspan", "rowspan"},
    "td": {"align", "colspan", "rowspan"},
}
CLASSES = {
    "span": {"math", "inline", *filter(None, STANDARD_TYPES.values())},
    "div": {"math", "block"},
    "pre": {"highlight"},
    "figure": {"illustration"},
}
# "vector<int>" and "a<b and c>d" are prose, though CommonMark takes both for tags.
NOT_A_TAG = re.compile(rf"<(?!!--|/?(?:{'|'.join(sorted(TAGS))})(?:\s*/?>|\s+[\w-]+\s*=))", re.IGNORECASE)
# Markdown's own images always get an `alt`. Without one, a screen reader spells out the file's address.
IMAGE_WITHOUT_ALT = re.compile(r"<img(?![^<>]*\salt\s*=)", re.IGNORECASE)
RELATIVE_ADDRESS = re.compile(r"(?!/)(?:[^:?#\\]*/)?(?P<name>[^:?#\\/]+)(?P<fragment>#.*)?")


@lru_cache(maxsize=256)
def render_statement(markdown: str, slug: str | None = None) -> SafeString:
    """Relative addresses name attachments of the problem `slug`. No other image is ever loaded."""
    markdown = markdown.encode(errors="replace").decode()  # nh3 refuses lone surrogates
    if len(markdown) > MAX_MARKDOWN_CHARS:
        return mark_safe(f"<pre>{escape(markdown)}</pre>")
    return sanitised(PARSER.render(markdown, {"highlight_chars": MAX_HIGHLIGHTED_CHARS}), slug)


def sanitised(rendered: str, slug: str | None = None) -> SafeString:
    """What is safe to show of `PARSER`'s HTML."""
    html = nh3.clean(
        rendered,
        tags=TAGS,
        attributes=ATTRIBUTES,
        allowed_classes=CLASSES,
        attribute_filter=partial(_address, slug),
        url_schemes={"http", "https", "mailto"},
        link_rel="noopener noreferrer nofollow",
    )
    return mark_safe(html)


def _address(slug: str | None, _tag: str, attribute: str, value: str) -> str | None:
    if attribute not in ("src", "href"):
        return value
    folder = f"/problems/{slug}/files/"
    if relative := RELATIVE_ADDRESS.fullmatch(value.strip().removeprefix(folder)):
        name = unquote(relative["name"])
        return folder + quote(name, safe="") + (relative["fragment"] or "") if slug and name.strip(".") else None
    return value if attribute == "href" else None


def _render_fence(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, int]) -> str:
    code = tokens[index].content
    language = tokens[index].info.strip().partition(" ")[0].lower()
    if language in HIGHLIGHTED and len(code) <= env["highlight_chars"]:
        env["highlight_chars"] -= len(code)
        html = highlight(code, get_lexer_by_name(language, stripnl=False), HtmlFormatter(nowrap=True))
    else:
        html = escape(code)
    return f'<pre class="highlight"><code>{html}</code></pre>\n'


def _render_html(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, _env: Any) -> str:
    return IMAGE_WITHOUT_ALT.sub('<img alt=""', NOT_A_TAG.sub("&lt;", tokens[index].content))


def _render_cell(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, _env: Any) -> str:
    """The content security policy forbids the style attribute that markdown-it would write."""
    side = str(tokens[index].attrs.get("style", "")).removeprefix("text-align:")
    return f'<{tokens[index].tag} align="{side}">' if side else f"<{tokens[index].tag}>"


PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(maths_plugin)
PARSER.add_render_rule("fence", _render_fence)
PARSER.add_render_rule("html_block", _render_html)
PARSER.add_render_rule("html_inline", _render_html)
PARSER.add_render_rule("th_open", _render_cell)
PARSER.add_render_rule("td_open", _render_cell)
