"""Images and their captions."""

import posixpath
import re
import time
from io import BytesIO

from problems.packages.attachments import Attachments
from problems.packages.latex.pdf_page import MAX_PDF_BYTES, draw_first_page
from problems.packages.markdown import Block, escaped
from problems.packages.tree import File

BITMAP_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
TEXT_WIDTH_PX = 680
DRAWING_SECONDS = 30  # for all of a statement's PDF figures
PIXELS = {"cm": 38, "mm": 3.8, "in": 96, "pt": 1.33}
WIDTH = re.compile(r"\bwidth *= *(\d{0,4}\.?\d{1,6})? *(cm|mm|in|pt|\\[a-z]*width)")


class Figures:
    def __init__(self, attachments: Attachments, typeset: File | None) -> None:
        self.notes: list[str] = []
        self._attachments = attachments
        self._typeset = typeset
        self._drawn: dict[File, tuple[File, int | None]] = {}
        self._deadline = time.monotonic() + DRAWING_SECONDS

    def image(self, path: str, options: str) -> str:
        path = re.sub(r'[{}"]', "", path)
        # Browsers show no PDF or EPS as an image, but authors often keep the same picture as a bitmap beside it.
        # An SVG beside it comes last: that tends to be a drawing program's own file, which shows as a blank.
        stem = path.removesuffix(".pdf").removesuffix(".eps")
        file = self._attachments.find(stem, BITMAP_SUFFIXES) or self._attachments.find(
            path, ("", ".pdf", ".svg", ".eps")
        )
        if file is None:
            return self.missing(f"the image {path} is not in the package")
        if file not in self._drawn:
            self._drawn[file] = self._as_bitmap(file)
        file, pixels = self._drawn[file]
        address = self._attachments.add(file)
        suffix = posixpath.splitext(file.path)[1].lower()
        if suffix not in (*BITMAP_SUFFIXES, ".svg"):
            self.notes.append(
                f"{path} cannot be drawn, and became a link. To show it, put a PNG of that name beside it"
            )
            return f"[Open the figure ({escaped(suffix[1:].upper())})]({address})"
        if width := WIDTH.search(options):
            pixels = round(float(width[1] or 1) * PIXELS.get(width[2], TEXT_WIDTH_PX))
        return f"![]({address})" if pixels is None else f'<img src="{address}" alt="" width="{pixels}">'

    def _as_bitmap(self, file: File) -> tuple[File, int | None]:
        """A PDF's picture and its width in pixels. Any other file, and a PDF that cannot be drawn, stays as it is."""
        stem, suffix = posixpath.splitext(file.path)
        seconds = self._deadline - time.monotonic()
        if suffix.lower() != ".pdf" or file.size_bytes > MAX_PDF_BYTES or seconds <= 0:
            return file, None
        with file.open() as stream:
            picture = draw_first_page(stream.read(MAX_PDF_BYTES), seconds)
        if picture is None:
            return file, None
        png = File(f"{stem}.png", len(picture.png), lambda: BytesIO(picture.png))
        return png, min(picture.printed_width_px, TEXT_WIDTH_PX)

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
