"""Turn parsed LaTeX into Markdown."""

import re
from collections import Counter
from urllib.parse import quote

from pylatexenc import latex2text, latexwalker

from problems.packages import markdown
from problems.packages.latex import formulas, structures
from problems.packages.latex.figures import Figures, caption, figure
from problems.packages.latex.nodes import DROPPED, TRANSPARENT, Node, argument, from_literal, macro_name, names, source
from problems.packages.markdown import Block, Piece, as_blocks, as_line, escaped, styled

STYLES = {
    **{"emph": "em", "textit": "em", "textsl": "em", "textbf": "strong", "texttt": "code"},
    **{"underline": "u", "uline": "u", "sout": "s", "textsuperscript": "sup", "textsubscript": "sub"},
}
SWITCHES = names({"em": "em it itshape sl slshape", "strong": "bf bfseries", "code": "tt ttfamily"})
HEADINGS = {"section": "##", "subsection": "###", "subsubsection": "####", "paragraph": "####"}
SYMBOLS = {
    **{"": " ", "\n": " ", "\t": " ", "hfill": " ", ",": "\N{NARROW NO-BREAK SPACE}", "LaTeX": "LaTeX", "TeX": "TeX"},
    **{"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textunderscore": "_", "textbar": "|"},
    **{"textless": "<", "textgreater": ">", "textquotesingle": "'", "textquotedbl": '"', "slash": "/"},
}
SPECIALS = {"~": "\N{NO-BREAK SPACE}", "--": "–", "---": "—", "``": "“", "''": "”"}
TYPOGRAPHIC_QUOTES = str.maketrans("`'", "‘’")
DROPPED_NAMES, TRANSPARENT_NAMES = names(DROPPED), names(TRANSPARENT)
PLAIN_TEXT = latex2text.LatexNodes2Text()
REFERENCE = "\0"  # encloses a label's name until all labels are known; a statement holds no NUL


class Converter:
    def __init__(self, figures: Figures) -> None:
        self.title: list[Node] = []
        self.footnotes: list[str] = []
        self.labels: dict[str, str] = {}
        self.unknown: set[str] = set()
        self._figures = figures
        self._counts: Counter[str] = Counter()
        self._float = "Figure"
        self._last_number = "?"
        self._in_code = False

    def convert(self, nodes: list[Node]) -> list[Piece]:
        pieces: list[Piece] = []
        for index, node in enumerate(nodes):
            if (name := macro_name(node)) in SWITCHES:
                return pieces + self._styled(SWITCHES[str(name)], nodes[index + 1 :])
            pieces += self._node(node)
        return pieces

    def _node(self, node: Node) -> list[Piece]:
        match node:
            case latexwalker.LatexCharsNode():
                return self._text(node.chars)
            case latexwalker.LatexSpecialsNode(specials_chars=chars):
                # In code, "--" is two hyphens.
                return [escaped(chars if self._in_code and chars[0] == "-" else SPECIALS.get(chars, chars))]
            case latexwalker.LatexGroupNode():
                return self.convert(node.nodelist)
            case latexwalker.LatexMathNode():
                tex = node.latex_verbatim()[len(node.delimiters[0]) : -len(node.delimiters[1])]
                return [formulas.inline(tex) if node.displaytype == "inline" else formulas.display(tex)]
            case latexwalker.LatexMacroNode():
                return self._macro(node, node.macroname)
            case latexwalker.LatexEnvironmentNode():
                return self._environment(node, node.environmentname.removesuffix("*"))
        return []

    def _text(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        for paragraph in re.split(r"\n[ \t]*+\n", text if self._in_code else text.translate(TYPOGRAPHIC_QUOTES)):
            pieces += [Block(), escaped(re.sub(r"[ \t\n]+", " ", paragraph))]
        return pieces[1:]

    def _styled(self, tag: str, nodes: list[Node]) -> list[Piece]:
        outside, self._in_code = self._in_code, self._in_code or tag == "code"
        pieces = styled(tag, self.convert(nodes))
        self._in_code = outside
        return pieces

    def _number(self, number: int) -> None:
        self._last_number = str(number)

    def _macro(self, node: Node, name: str) -> list[Piece]:
        last = argument(node)
        match name:
            case _ if name in DROPPED_NAMES:
                return [" "] if name == "hspace" else []
            case _ if name in TRANSPARENT_NAMES:
                return self.convert(last)
            case _ if name in STYLES:
                return self._styled(STYLES[name], last)
            case _ if name in HEADINGS:
                return [Block(f"{HEADINGS[name]} {as_line(self.convert(last))}")]
            case "problemname":
                self.title = last
            case "par" | "smallskip" | "medskip" | "bigskip":
                return [Block()]
            case "\\" | "newline" | "linebreak":
                return [markdown.BREAK]
            case "ensuremath":
                return [formulas.inline(source(last))]
            case "CodeSpan":
                return styled("code", [escaped(from_literal(source(last)).replace("  ", " \N{NO-BREAK SPACE}"))])
            case "CodeBlock":
                return [markdown.fenced(re.sub(r"\A[ \t]*\n", "", from_literal(source(last))).rstrip())]
            case "url" | "href":
                address = from_literal(source(argument(node, 0))).strip()
                text = escaped(address) if name == "url" else as_line(self.convert(last))
                return [f"[{text}]({quote(address, safe=':/?#@&=+,;%')})"]
            case "footnote":
                self.footnotes.append(as_line(self.convert(last)))
                return [f"<sup>{len(self.footnotes)}</sup>"]
            case "label":
                self.labels[source(last)] = self._last_number
            case "ref" | "eqref" | "autoref" | "cref" | "Cref":
                return [REFERENCE + source(last).encode().hex() + REFERENCE]
            case "includegraphics":
                return [self._figures.image(source(last), source(argument(node, 1)))]
            case "Drawing":
                return [self._figures.missing("a drawing made in LaTeX cannot be shown. Include it as a PNG or SVG")]
            case "illustration":
                image = self._figures.image(source(argument(node, 1)), f"width={source(argument(node, 0))}\\textwidth")
                return [figure(as_blocks([image, caption(as_blocks(self.convert(last)))]), beside_text=True)]
            case "epigraph":
                return [_quoted([*self.convert(argument(node, 0)), Block(), "— ", *self.convert(last)])]
            case "caption" | "captionof":
                self._counts[self._float] += 1
                self._number(self._counts[self._float])
                return [caption(as_blocks([f"{self._float} {self._last_number}: ", *self.convert(last)]))]
            case _:
                return self._symbol(node, name)
        return []

    def _symbol(self, node: Node, name: str) -> list[Piece]:
        if name in SYMBOLS:
            return [escaped(SYMBOLS[name])]
        if name in ("^", "~") and not argument(node):
            return [escaped(name)]
        if PLAIN_TEXT.latex_context.get_macro_spec(name):
            return [escaped(plain_text([node]))]
        # Shown, not dropped: it may stand for a bound or a name that the task depends on.
        self.unknown.add(name)
        return [escaped(re.sub(r"\s+", " ", node.latex_verbatim()))]

    def _environment(self, node: Node, name: str) -> list[Piece]:
        match name:
            case _ if name in formulas.DISPLAYS:
                body = node.latex_verbatim().partition("}")[2].rpartition("\\end")[0]
                return [formulas.display(body, name)]
            case "math":
                return [formulas.inline(source(node.nodelist))]
            case "itemize" | "enumerate" | "description" | "compactitem" | "compactenum":
                return [structures.itemised(node, self.convert, self._number)]
            case "tabular" | "tabularx" | "longtable":
                return [structures.table(node, self.convert)]
            case "Input" | "Output" | "Interaction":
                return [Block(f"## {name}"), *self.convert(node.nodelist), Block()]
            case "quote" | "quotation" | "verse":
                return [_quoted(self.convert(node.nodelist))]
            case "figure" | "wrapfigure" | "table" | "wraptable":
                self._float = "Table" if name.endswith("table") else "Figure"
                return [figure(as_blocks(self.convert(node.nodelist)), beside_text=name.startswith("wrap"))]
            case "center" if re.search(r"\\includegraphics", node.latex_verbatim()):
                return [figure(as_blocks(self.convert(node.nodelist)), beside_text=False)]
        return [Block(), *self.convert(node.nodelist), Block()]


def _quoted(pieces: list[Piece]) -> Block:
    return Block("> " + as_blocks(pieces).replace("\n", "\n> "))


def plain_text(nodes: list[Node]) -> str:
    try:
        text = PLAIN_TEXT.nodelist_to_text(nodes)
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # pylatexenc, when arguments are missing
        text = source(nodes)
    return re.sub(r"[ \t\n]+", " ", text)
