"""Lists and tables."""

import re
from collections.abc import Callable

from problems.packages import markdown
from problems.packages.latex.nodes import Node, argument, macro_name, source, split
from problems.packages.markdown import Block, Piece

Convert = Callable[[list[Node]], list[Piece]]
ALIGNMENTS = {"c": ":-:", "r": "--:"}


def itemised(node: Node, convert: Convert, numbered: Callable[[int], None]) -> Block:
    items = []
    for number, (item, nodes) in enumerate(split(node.nodelist, lambda child: macro_name(child) == "item")[1:], 1):
        marker = "- "
        if "enum" in node.environmentname:
            marker = f"{number}. "
            numbered(number)
        term = markdown.styled("strong", convert(argument(item)))
        items.append(markdown.indented(marker, markdown.as_blocks([*term, " ", *convert(nodes)])))
    return Block("\n".join(items))


def table(node: Node, convert: Convert) -> Block:
    lines = [nodes for _, nodes in split(node.nodelist, lambda child: macro_name(child) in ("\\", "tabularnewline"))]
    rows = [row for row in (_cells(line, convert) for line in lines) if any(row)]
    if not rows:
        return Block()
    width = max(map(len, rows))
    columns = re.findall("[lcrpmbX]", re.sub(r"\{[^{}]*\}", "", source(argument(node))))
    rule = [ALIGNMENTS.get(column, "---") for column in columns + ["l"] * width][:width]
    # Markdown demands a header. The first row is one if a line is drawn under it.
    has_header = len(lines) > 1 and any(macro_name(child) in ("hline", "midrule", "cline") for child in lines[1])
    header = rows.pop(0) if has_header else []
    header += [""] * (width - len(header))
    return Block("\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows]))


def _cells(line: list[Node], convert: Convert) -> list[str]:
    cells = []
    for _, nodes in split(line, lambda child: getattr(child, "specials_chars", None) == "&"):
        cells.append(markdown.as_line(convert(nodes)))
        for span in (source(argument(child, 0)) for child in nodes if macro_name(child) == "multicolumn"):
            cells += [""] * (int(span) - 1 if re.fullmatch("[0-9]{1,2}", span) else 0)
    return cells
