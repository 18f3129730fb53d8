"""Write an HTML table as a Markdown table or, where that cannot say it, as HTML with Markdown in its cells."""

import re
from collections.abc import Callable

from bs4 import Tag

from problems.packages.markdown import BREAK


def table(element: Tag, convert: Callable[[Tag], str]) -> str:
    captions = [convert(caption) for caption in element.find_all("caption", recursive=False)]
    has_blocks = element.find(("table", "ul", "ol", "pre", "blockquote", "dl", "hr", re.compile(r"h\d")))
    rows = [
        [(cell.name, _spans(cell), convert(cell)) for cell in row.find_all(("td", "th"), recursive=False)]
        for row in element.find_all("tr", recursive=False)
    ]
    cells = [cell for row in rows for cell in row]
    if len(cells) < 2:  # a frame around the text
        return "\n\n".join([*captions, *(text for _, _, text in cells)])
    if len(set(map(len, rows))) == 1 and not has_blocks and not any(spans for _, spans, _ in cells):
        lines = [" | ".join(re.sub(r"\n+", BREAK, text) for _, _, text in row) for row in rows]
        lines.insert(1, " | ".join("---" for _ in rows[0]))
        return "\n\n".join([*captions, "\n".join(f"| {line} |" for line in lines)])
    # Markdown is read again only after an empty line.
    lines = ["".join(f"<{name}{spans}>\n\n{text}\n\n</{name}>" for name, spans, text in row) for row in rows]
    return "\n\n".join([*captions, "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"])


def _spans(cell: Tag) -> str:
    counts = {name: str(cell.get(name, "1")) for name in ("colspan", "rowspan")}
    return "".join(f' {name}="{count}"' for name, count in counts.items() if count.isdecimal() and count != "1")
