"""The images and files that a statement in HTML or Markdown names. Nothing is ever fetched."""

import base64
import posixpath
import re
from collections.abc import Mapping
from html import escape
from io import BytesIO
from urllib.parse import quote, unquote

from PIL import Image

from problems.packages.attachments import Attachments
from problems.packages.markdown import escaped
from problems.packages.schema import Report
from problems.packages.tree import File, Tree

REMOTE = re.compile(r"(?:https?:)?//|mailto:", re.IGNORECASE)
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg")


class Pictures:
    def __init__(
        self, tree: Tree, folder: str, place: str, report: Report, embedded: Mapping[str, str] | None = None
    ) -> None:
        """`embedded` holds images in Base64, by the addresses that they once had."""
        self.attachments = Attachments(tree, folder)
        self.place = place
        self._report, self._embedded = report, embedded or {}
        self._decoded: dict[str, File | None] = {}

    def image(self, address: str, alt: str = "", width: str = "") -> str:
        address, alt = address.strip(), " ".join(alt.split())
        if file := self._find(address):
            local = self.attachments.add(file)
            if pixels := re.fullmatch(r"([0-9]{1,4})(?:px)?", width):
                return f'<img src="{local}" alt="{escape(alt).replace("|", "&#124;")}" width="{pixels[1]}">'
            return f"![{escaped(alt)}]({local})"
        if REMOTE.match(address):
            self._note(f"the image {address[:200]} is on another site, and became a link. To show it, attach it")
            return f"[Open the image{escaped(alt and f': {alt}')}]({self.target(address)})"
        self._note(f"the image {address[:60]} is not in the package, or is damaged")
        return f"(An image is missing here{escaped(alt and f': {alt}')}.)"

    def target(self, address: str) -> str | None:
        """Where a link is to lead. Only a file that is meant for students is attached, never a test or a solution."""
        address = address.strip()
        if REMOTE.match(address):
            return quote(re.sub("^//", "https://", address), safe=":/?#@&=+,;%")
        if address.startswith("file://") and (file := self._find(address)):
            return self.attachments.add(file)
        if address[:1] not in ("", "#"):
            self._note(f"the link to {address[:60]} was taken out, as it leads to no attachment")
        return None

    def _find(self, address: str) -> File | None:
        encoded = address.partition(";base64,")[2] if address.startswith("data:") else self._embedded.get(address)
        if encoded:
            if encoded not in self._decoded:
                self._decoded[encoded] = _decoded(encoded, f"image-{len(self._decoded) + 1}")
            return self._decoded[encoded]
        path = unquote(address.partition("?")[0])
        if path.startswith("file://"):  # Hydro's name for a file in additional_file/
            file = self.attachments.find(path.removeprefix("file://"))
            return file if file and file.path.lower().startswith("additional_file/") else None
        if REMOTE.match(path) or not path.lower().endswith(IMAGE_SUFFIXES):
            return None
        return self.attachments.find(path.lstrip("/")) or self.attachments.find(posixpath.basename(path))

    def _note(self, text: str) -> None:
        if (note := f"{self.place}: {text}.") not in self._report.notes[-100:]:
            self._report.notes.append(note)


def _decoded(encoded: str, stem: str) -> File | None:
    try:
        content = base64.b64decode(unquote(encoded) + "==")
        if b"<svg" in content[:1024]:
            return File.of(f"{stem}.svg", content)
        with Image.open(BytesIO(content), formats=FORMATS) as image:  # reads only the header
            return File.of(f"{stem}.{str(image.format).lower()}", content)
    except (ValueError, OSError, Image.DecompressionBombError):
        return None
