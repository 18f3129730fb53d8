"""Images and their captions."""

import posixpath
import re

from problems.packages.attachments import Attachments
from problems.packages.markdown import Block, escaped
from problems.packages.tree import File

BITMAP_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
TEXT_WIDTH_PX = 680
PIXELS = {"cm": 38, "mm": 3.8, "in": 96, "pt": 1.33}
WIDTH = re.compile(r"\bwidth *= *(\d{0,4}\.?\d{1,6})? *(cm|mm|in|pt|\\[a-z]*width)")


class Figures:
    def __init__(self, attachments: Attachments, typeset: File | None) -> None:
        self.notes: list[str] = []
        self._attachments = attachments
        self._typeset = typeset

    def image(self, path: str, options: str) -> str:
        path = re.sub(r'[{}"]', "", path)
        # Browsers show no PDF as an image, but authors often keep the same picture as a bitmap beside it.
        # An SVG beside it comes last: that tends to be a drawing program's own file, which shows as a blank.
        stem = path.removesuffix(".pdf").removesuffix(".eps")
        file = self._attachments.find(stem, BITMAP_SUFFIXES) or self._attachments.find(
            path, ("", ".pdf", ".svg", ".eps")
        )
        if file is None:
            return self.missing(f"the image {path} is not in the package")
        address = self._attachments.add(file)
        suffix = posixpath.splitext(file.path)[1].lower()
        if suffix not in (*BITMAP_SUFFIXES, ".svg"):
            self.notes.append(f"{path} became a link. To show it in the page, put a PNG of that name beside it")
            return f"[Open the figure ({escaped(suffix[1:].upper())})]({address})"
        if width := WIDTH.search(options):
            pixels = round(float(width[1] or 1) * PIXELS.get(width[2], TEXT_WIDTH_PX))
            return f'<img src="{address}" alt="" width="{pixels}">'
        return f"![]({address})"

    def missing(self, reason: str) -> str:
        self.notes.append(reason)
        if self._typeset:
            return f"[See this figure in the typeset statement (PDF)]({self._attachments.add(self._typeset)})"
        return "(A figure is missing here.)"


def figure(markdown: str, beside_text: bool) -> Block:
    markdown = re.sub(r"\A<figure>\n\n(.*?)\n\n</figure>", r"\1", markdown, flags=re.DOTALL)  # centred within a figure
    opening = '<figure class="illustration">' if beside_text else "<figure>"
    return Block(f"{opening}\n\n{markdown}\n\n</figure>" if markdown else "")


def caption(markdown: str) -> Block:
    return Block(f"<figcaption>\n\n{markdown}\n\n</figcaption>" if markdown else "")
