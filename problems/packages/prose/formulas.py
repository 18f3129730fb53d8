"""Get TeX back from formulas that were pasted into a statement already typeset."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement

# Each MathML element with its children in place of the numbers. Any other stands for its children.
MATHML = {
    "msup": "{{{0}}}^{{{1}}}",
    "msub": "{{{0}}}_{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munder": "\\underset{{{1}}}{{{0}}}",
    "mover": "\\overset{{{1}}}{{{0}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
    "mfrac": "\\frac{{{0}}}{{{1}}}",
    "mroot": "\\sqrt[{1}]{{{0}}}",
}
MATHML_TAGS = {*MATHML, "math", "semantics", "annotation", "msqrt", "mrow", "mi", "mn", "mo", "mtext", "mstyle"}


def restore_formulas(soup: BeautifulSoup) -> None:
    """Each becomes an element `tex` or `tex-block` that holds its source."""
    for formula in (*soup.find_all("span", class_="katex"), *soup.find_all("math")):
        if not any(parent is soup for parent in formula.parents):
            continue
        is_block = formula.get("display") == "block" or formula.find_parent(class_="katex-display")
        if tex := " ".join(_tex_of(formula).split()):
            formula.replace_with(soup.new_tag("tex-block" if is_block else "tex", string=tex))


def _tex_of(formula: Tag) -> str:
    if annotation := formula.find("annotation"):
        return annotation.get_text()
    if math := formula if formula.name == "math" else formula.find("math"):
        return _from_mathml(math)
    hidden, shown = formula.find(class_="katex-mathml"), formula.find(class_="katex-html")
    if hidden is None or shown is None:
        return ""
    # An editor took out the MathML tags, and left the formula's characters with its source right behind them.
    count = len(re.sub(r"[\s\u200b]", "", shown.get_text()))
    return re.sub(rf"\A(?:[\s\u2061]*+\S){{{count}}}", "", hidden.get_text())


def _from_mathml(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return re.sub(r"[{}%#&$_]", r"\\\g<0>", str(node).strip())
    parts = list(filter(None, map(_from_mathml, node.children)))
    if node.name in MATHML:
        return MATHML[node.name].format(*parts, "", "", "")
    return f"\\sqrt{{{' '.join(parts)}}}" if node.name == "msqrt" else " ".join(parts)
