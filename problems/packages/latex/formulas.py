"""Hand maths on to KaTeX, changing only what it does not know."""

import re

from problems.packages.latex.nodes import from_literal
from problems.packages.markdown import Block

# Each display environment, and the one that KaTeX sets the same way without numbers.
DISPLAYS = {
    **dict.fromkeys(["equation", "displaymath"], ""),
    **dict.fromkeys(["align", "flalign"], "aligned"),
    **dict.fromkeys(["gather", "multline"], "gathered"),
    "alignat": "alignedat",
    "eqnarray": "array",
}


def inline(tex: str) -> str:
    tex = _for_katex(tex)
    if not tex:
        return ""
    return f"\\({tex}\\)" if "$" in tex or "`" in tex else f"${tex}$"


def display(tex: str, environment: str = "equation") -> Block:
    tex = _for_katex(tex)
    if inner := DISPLAYS[environment]:
        tex = f"\\begin{{{inner}}}{'{rcl}' if inner == 'array' else ''} {tex} \\end{{{inner}}}"
    return Block(f"$$\n{tex}\n$$" if tex else "")


def _for_katex(tex: str) -> str:
    tex = re.sub(r"\\label\{[^{}]*\}|\\(?:nonumber|notag|xspace|ensuremath)(?![a-zA-Z])", "", tex)
    tex = re.sub(r"\\(?:mbox|textsc|textsl)(?![a-zA-Z])", r"\\text", tex)
    tex = re.sub(r"\\CodeSpan\{(\w*)\}", lambda found: _typewriter(from_literal(found[1])), tex)
    return re.sub(r"\s+", " ", tex).strip()


def _typewriter(text: str) -> str:
    return "\\texttt{" + re.sub(r"[^a-zA-Z0-9]", lambda found: f"{{\\char{ord(found[0])}}}", text) + "}"
