"""Take over a statement in another judge's Markdown."""

import re
from functools import partial

from bs4 import BeautifulSoup

from problems.packages.markdown import escaped
from problems.packages.prose.from_html import MAX_TEXT_CHARS, html_to_markdown
from problems.packages.prose.pictures import Pictures
from problems.packages.text import storable
from problems.packages.tree import File, PackageError

MAX_STATEMENT_BYTES = 16 << 20  # images may be embedded
# Code and maths come first, so that nothing in them is taken for a link.
PART = re.compile(
    r"""
      ^(?P<fence>`{3,}+|~{3,}+) (?s:.*?) (?: ^(?P=fence) | \Z ) | `[^`\n]++` | \$[^$\n<]{1,500}+\$ | \\.
    | (?P<mark> ! | @ | (?<![]A-Za-z0-9]) ) \[ (?P<text>[^][\n]*+) \]
      \( [ ]*+ (?: <(?P<bracketed>[^<>\n]++)> | (?P<address>(?:[^()\s]|\([^()\s]*+\))++) )
         (?: [ ]++=(?P<width>\d*+)%?x\d*+%? )? (?: [ ]++"[^"\n]*+" )? [ ]*+ \)
    | (?P<img> <img\s[^<>]*+> )
    | (?P<layout> </?(?:center|font)\b[^<>]*+> )
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
HTML_START = re.compile(r"\s*<(?:h\d|p|div)[\s>]", re.IGNORECASE)
MARKDOWN_BLOCK = re.compile(r"^(?:#+ |```)", re.MULTILINE)


def statement_text(file: File) -> str:
    content = file.content(MAX_STATEMENT_BYTES)
    if (text := storable(content)).encode() != content:
        raise PackageError(f"{file.path}: has characters that are not UTF-8. Save it as UTF-8.")
    return text


def adapted_markdown(markdown: str, pictures: Pictures) -> str:
    if HTML_START.match(markdown) and not MARKDOWN_BLOCK.search(markdown):
        return html_to_markdown(markdown, pictures)
    if len(re.sub(r";base64,[\w+/=]*+", "", markdown)) > MAX_TEXT_CHARS:
        raise PackageError(f"{pictures.place}: the statement has over {MAX_TEXT_CHARS:,} characters.")
    return PART.sub(partial(_adapted, pictures), markdown).strip("\n").rstrip()


def sections(parts: dict[str, str]) -> str:
    """Markdown by its heading. The first may have none, and those without text are left out."""
    written = (f"## {heading}\n\n{text}" if heading else text for heading, text in parts.items() if text.strip())
    return "\n\n".join(written) + "\n"


def _adapted(pictures: Pictures, found: re.Match[str]) -> str:
    if found["layout"]:
        return ""
    if found["img"] and (image := BeautifulSoup(found["img"], "html.parser").img):
        markdown = pictures.image(*(str(image.get(name, "")) for name in ("src", "alt", "width")))
        # It may stand within other HTML, where Markdown is not read.
        return re.sub(r"\A!\[.*\]\((.*)\)\Z", r'<img src="\1" alt="">', markdown)
    address = found["bracketed"] or found["address"]
    if not address:
        return found[0]
    if found["mark"] == "!":
        return pictures.image(address, found["text"], found["width"] or "")
    text = f"Open the {escaped(found['text'].upper())}" if found["mark"] == "@" else found["text"]  # @[pdf](…)
    target = pictures.target(address)
    return f"[{text}]({target})" if target else text
