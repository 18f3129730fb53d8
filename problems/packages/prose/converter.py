"""markdownify, taught our maths and to write only what Markdown reads back the same, also in Chinese."""

import re
from typing import Any

from bs4 import Tag
from markdownify import MarkdownConverter

from problems.maths import MATHS
from problems.packages.markdown import BREAK, escaped, fenced, indented, styled
from problems.packages.prose.pictures import Pictures
from problems.packages.prose.tables import table

STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "var": "em", "del": "s", "strike": "s"}
STYLES |= {"tt": "code", "code": "code", "kbd": "code", "samp": "code", "s": "s", "u": "u", "sub": "sub", "sup": "sup"}
BLOCK_MARKER = re.compile(r"\A( *+(?:\d+(?=[.)])|(?![.)])))([-+>#.)=])")


class Converter(MarkdownConverter):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__(heading_style="atx", bullets="-")
        self._pictures = pictures

    def process_text(self, el: Any, parent_tags: Any = None) -> str:
        if "pre" in parent_tags:
            return str(el)
        text = super().process_text(el, parent_tags).replace("\n", " ")  # type: ignore[misc]
        if "_noformat" in parent_tags:
            return escaped(text)
        return BLOCK_MARKER.sub(r"\1\\\2", text)

    def escape(self, text: str, parent_tags: Any) -> str:
        pieces, at = [], 0
        for formula in MATHS.finditer(text):
            pieces += [escaped(text[at : formula.start()]), formula[0].replace("\N{NO-BREAK SPACE}", " ")]
            at = formula.end()
        return "".join([*pieces, escaped(text[at:])])

    def get_conv_fn(self, tag_name: str) -> Any:
        return self._convert_style if tag_name in STYLES else super().get_conv_fn(tag_name)  # type: ignore[misc]

    def _convert_style(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags or not text.strip():
            return text
        # Markdown's marks would fuse with those of a neighbour.
        if any(isinstance(it, Tag) and it.name in STYLES for it in (el.previous_sibling, el.parent)):
            return f"<{STYLES[el.name]}>{text}</{STYLES[el.name]}>"
        return str(styled(STYLES[el.name], [text])[0])

    def convert_tex(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "pre" in parent_tags else f"\\({el.get_text()}\\)"

    def convert_tex_block(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\\[{el.get_text()}\\]"

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" if "pre" in parent_tags else BREAK

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return f"{text}\n"
        return text if "_inline" in parent_tags else f"\n\n{_trimmed(text)}\n\n"

    convert_div = convert_center = convert_section = convert_p

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Markdown counts the items itself. markdownify would count them anew for each.
        start = str(el.parent.get("start", "1")) if el.parent and el.parent.name == "ol" else None
        marker = "- " if start is None else f"{start if re.fullmatch('[0-9]{1,9}', start) else 1}. "
        return indented(marker, _trimmed(text) or "&nbsp;") + "\n"

    def convert_ul(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    convert_ol = convert_ul

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Hydro marks its samples as languages.
        mark = re.search(
            r"language-((?:in|out)put\d+)", " ".join(el.code.get_attribute_list("class")) if el.code else ""
        )
        code = fenced(text.strip("\n").replace("\N{NO-BREAK SPACE}", " ")).markdown
        code = code.replace("\n", f"{mark[1]}\n", 1) if mark else code
        images = [self.convert_img(image, "", set()) for image in el.find_all("img")]
        return "\n\n".join(["", *([code] if text.strip() else []), *images, ""])

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return ""
        return self._pictures.image(*(str(el.get(name, "")) for name in ("src", "alt", "width")))

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags or "\n" in text or "](" in text or not text.strip():
            return text
        address = self._pictures.target(str(el.get("href", "")))
        return f"[{text}]({address})" if address else text

    def process_tag(self, node: Tag, parent_tags: Any = None) -> str:
        if node.name == "table":  # its cells are converted one by one
            return f"\n\n{table(node, self._cell)}\n\n"
        return super().process_tag(node, parent_tags)  # type: ignore[misc]

    def _cell(self, cell: Tag) -> str:
        cell.name = "div"
        return self.process_tag(cell, set()).strip()


def _trimmed(text: str) -> str:
    pieces = text.split(BREAK)
    filled = [index for index, piece in enumerate(pieces) if piece.strip()]
    return BREAK.join(pieces[filled[0] : filled[-1] + 1]).strip() if filled else ""
