"""Parse expanded LaTeX with pylatexenc, and take its nodes apart."""

import re
from collections.abc import Callable
from typing import Any

from pylatexenc import latexwalker, macrospec

from problems.packages.latex.source import LatexError
from problems.packages.text import storable

Node = Any  # pylatexenc has no type annotations

# Commands that only matter on paper, by their arguments: "*" is a star, "[" an optional and "{" a required one.
DROPPED = {
    "*{": "vspace hspace enlargethispage",
    "{{": "setlength addtolength setcounter addtocounter",
    "[{": "usepackage documentclass color rowcolor cellcolor",
    "[{{": "rule",
    "{{{": "definecolor",
    "{": "cline cmidrule phantom vphantom hphantom index pagestyle thispagestyle graphicspath usetikzlibrary tikzset"
    " lstset captionsetup",
    "[": "pagebreak nopagebreak toprule midrule bottomrule",
    "": "centering raggedright raggedleft noindent indent newpage clearpage vfill hline protect relax xspace sloppy"
    " tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc normalfont rmfamily"
    " sffamily scshape upshape mdseries nobreak allowbreak strut displaystyle - / @ !"
    " nextsample remainingsamples",
}
# Commands that stand for their last argument.
TRANSPARENT = {
    "{": "mbox hbox fbox text textrm textsf textsc textup textmd textnormal centerline num",
    "[{{": "textcolor colorbox parbox rotatebox",
    "[[{": "makebox framebox subfloat subfigure",
    "{{": "scalebox raisebox",
    "{{{": "resizebox multicolumn multirow",
}
CONVERTED = {
    "{": "problemname footnote label ref eqref autoref cref Cref url ensuremath CodeSpan CodeBlock Drawing"
    " emph textit textsl textbf texttt underline uline sout textsuperscript textsubscript",
    "{{": "href epigraph",
    "{{{": "illustration",
    "*[{": "section subsection subsubsection paragraph caption includegraphics",
    "{[{": "captionof",
}
ENVIRONMENTS = {
    "[": "itemize enumerate description compactitem compactenum figure figure* table table*",
    "[{": "tabular longtable minipage subfigure",
    "{{": "tabularx tabular*",
    "[{[{": "wrapfigure wraptable",
    "{": "multicols",
}


def names(table: dict[str, str]) -> dict[str, str]:
    return {name: arguments for arguments, listed in table.items() for name in listed.split()}


CONTEXT = latexwalker.get_default_latex_context_db()
CONTEXT.add_context_category(
    "statements",
    macros=[macrospec.MacroSpec(*spec) for table in (DROPPED, TRANSPARENT, CONVERTED) for spec in names(table).items()],
    environments=[macrospec.EnvironmentSpec(*spec) for spec in names(ENVIRONMENTS).items()],
    prepend=True,
)


def parse(latex: str) -> list[Node]:
    try:
        # pylatexenc fails if the text ends while it looks for an optional argument, as after a last line break.
        return latexwalker.LatexWalker(latex + "\n{}", CONTEXT, tolerant_parsing=False).get_latex_nodes()[0]
    except latexwalker.LatexWalkerParseError as error:
        at = len(latex) if error.pos is None else error.pos
        raise LatexError(f"{error.msg}, near {latex[max(0, at - 40) : at + 20]!r}") from error
    except (latexwalker.LatexWalkerError, TypeError, IndexError) as error:
        # The last two are how pylatexenc fails where text ends in the middle of a command.
        raise LatexError("a command lacks an argument") from error


def macro_name(node: Node) -> str | None:
    return getattr(node, "macroname", None)


def argument(node: Node, index: int = -1) -> list[Node]:
    arguments = node.nodeargd.argnlist if node.nodeargd else []
    found = arguments[index] if arguments else None
    if found is None:
        return []
    return found.nodelist if isinstance(found, latexwalker.LatexGroupNode) else [found]


def source(nodes: list[Node]) -> str:
    return "".join(node.latex_verbatim() for node in nodes).strip()


def from_literal(digits: str) -> str:
    return storable(bytes.fromhex(digits)) if re.fullmatch("(?:[0-9a-f]{2})*+", digits) else digits


def split(nodes: list[Node], is_separator: Callable[[Node], bool]) -> list[tuple[Node, list[Node]]]:
    """Runs of nodes, each with the separator before it. The first has None."""
    runs: list[tuple[Node, list[Node]]] = [(None, [])]
    for node in nodes:
        if is_separator(node):
            runs.append((node, []))
        else:
            runs[-1][1].append(node)
    return runs
