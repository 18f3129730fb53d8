"""The editorial in solution/. In LaTeX it is mostly the slides that a jury shows after its contest."""

import re

from problems.packages.editorials import read_editorial
from problems.packages.icpc.statement import rank_of
from problems.packages.schema import Report
from problems.packages.tree import Tree

FILE_NAME = re.compile(r"solution(?:\.(?P<language>[a-z-]+))?\.(?P<kind>md|tex|pdf)", re.IGNORECASE)
SLIDE_MACROS = (
    r"\def\frametitle#1{}\def\problemtitle{}\def\solvestats{}\def\pause{}"
    r"\def\only#1{#1}\def\uncover#1{#1}\def\visible#1{#1}\def\alert#1{\emph{#1}}"
)
# A slide's frame with its title, the title of a block, and the steps in which a slide is shown, as in \item<2->.
SLIDE_PARTS = re.compile(
    r"\\begin\{frame\}(?:\[[^]\n]{0,200}\])?(?:\{[^{}\n]{0,200}\})?|\\end\{(?:frame|block)\}"
    r"|\\begin\{block\}\{(?P<heading>[^{}\n]{0,200})\}"
    r"|(?P<command>\\(?:item|only|uncover|visible|alert|includegraphics))<[\d,+. -]{1,20}>"
)


def read_solution_folder(tree: Tree, report: Report) -> str:
    if not (names := sorted(filter(None, map(FILE_NAME.fullmatch, files := tree.under("solution"))), key=rank_of)):
        return ""
    file = files[names[0][0]]
    if names[0]["kind"].lower() == "pdf":
        report.notes.append(f"{file.path}: an editorial is read only from Markdown or LaTeX, so it is left out.")
        return ""
    return read_editorial(tree, file, report, _without_slides)


def _without_slides(latex: str) -> str:
    def plain(found: re.Match[str]) -> str:
        if found["command"]:
            return found["command"] + " " * (found["command"] == r"\item")
        return rf"\subsection{{{found['heading']}}}" if found["heading"] else "\n\n"

    body = latex.partition(r"\begin{document}")[2].partition(r"\end{document}")[0] or latex
    return SLIDE_MACROS + SLIDE_PARTS.sub(plain, body)
