import contextlib
from html import unescape
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.packages.attachments import Attachments
from problems.packages.latex.document import latex_to_markdown
from problems.packages.schema import Report
from problems.packages.tree import File, PackageError, Tree
from problems.statements import render_statement


def convert(latex, report=None, **others):
    files = {"main.tex": latex, "a.png": "", "b.pdf": "", "b.svg": "", "c.pdf": "", "c.png": ""}
    files |= {f"{name}.tex": text for name, text in others.items()}
    tree = Tree({f"s/{name}": File(name, len(t), lambda t=t: BytesIO(t.encode())) for name, t in files.items()})
    return latex_to_markdown(tree.get("s/main.tex"), Attachments(tree, "s"), None, report or Report())[1].strip()


@pytest.mark.parametrize(
    ("latex", "markdown"),
    [
        ("\\section*{Input}\nOne\nline.\n\nTwo.", "## Input\n\nOne line.\n\nTwo."),
        ("a \\\\\nb \\\\\n", "a <br> b"),
        (r"\epigraph{Less.}{Anon}\nextsample", "> Less.\n> \n> — Anon"),
        (r"\begin{Output}Yes\end{Output}", "## Output\n\nYes"),
        (r"\emph{a} {\bf b} \texttt{--c} \verb|%d|", "*a* **b** `--c` `%d`"),
        (r"``It's'' 1--2 --- \"u\'{e} Stra\ss e\ldots", "“It’s” 1–2 — üé Straße…"),
        ("a% gone\n  b 5\\% c% gone\n\nd", "ab 5% c\n\nd"),
        (r"$a_i<b$ \(x\) \[ y \label{e} \]", "$a_i<b$ $x$\n\n$$\ny\n$$"),
        (r"\begin{align*}a&=\mbox{b}\end{align*}", "$$\n\\begin{aligned} a&=\\text{b} \\end{aligned}\n$$"),
        (r"\newcommand{\m}{10^9}\def\p#1{\le#1}$x\p{n}\m$", r"$x\le n10^9$"),
        (r"\newcommand\hi[2][you]{#2, #1}\hi{Hi} \hi[me]{Bye}", "Hi, you Bye, me"),
        (r"\begin{enumerate}\item a\begin{itemize}\item[k] b\end{itemize}\end{enumerate}", "1. a\n\n   - **k** b"),
        ("\\begin{verbatim}\n %a\n\n\\b\n\\end{verbatim}", "```\n %a\n\n\\b\n```"),
        (r"\begin{tabular}{c|r}a&b\\\hline 1&2\\\end{tabular}", "| a | b |\n| :-: | --: |\n| 1 | 2 |"),
        (r"\href{https://example.org/a%20b_(c)}{d}", "[d](https://example.org/a%20b_%28c%29)"),
        (r"a\footnote{b}", "a<sup>1</sup>\n\n---\n\n<sup>1</sup> b"),
        (r"\includegraphics[width=.5\textwidth]{a}", '<img src="a.png" alt="" width="340">'),
        (r"\includegraphics{b}", "[Open the figure (PDF)](b.pdf)"),
        (r"\includegraphics{c.pdf}", "![](c.png)"),
        (r"\includegraphics{../../a.png}", "(A figure is missing here.)"),
        (r"a\iffalse hidden\fi{} b", "a b"),
        (r"\CodeSpan{00}", "`\ufffd`"),
        ("1. Not a list", "1\\. Not a list"),
    ],
)
def test_latex_becomes_plain_markdown(latex, markdown):
    assert convert(latex) == markdown


@pytest.mark.parametrize(
    ("latex", "html"),
    [
        (r"$x$2", '<span class="math inline">x</span>2'),
        (r"a\emph{(b)}c\emph{d}\emph{e}", "a<em>(b)</em>c<em>d</em><em>e</em>"),
        (r"\verb+a_[i]|<b>\n+", "<code>a_[i]|&lt;b&gt;\\n</code>"),
        (r"$\text{if $x$}$", '<span class="math inline">\\text{if $x$}</span>'),
        (r"\illustration{0.3}{a.png}{By $X$}", '<figure class="illustration">\n<img src="/problems/p/files/a.png"'),
    ],
)
def test_awkward_neighbours_survive_rendering(latex, html):
    assert html in render_statement(convert(latex), "p")


def test_a_reference_gets_the_number_of_a_later_figure():
    figures = (rf"\begin{{figure}}\caption{{C}}\label{{f_{name}}}\end{{figure}}" for name in "ab")
    markdown = convert(r"See \ref{f_b}." + "".join(figures))
    assert markdown.startswith("See 2.")
    assert "Figure 2: C" in markdown


def test_an_included_file_can_define_macros():
    assert convert(r"\input{limits}$\most$", limits=r"\newcommand{\most}{7}") == "$7$"


def test_an_unknown_command_is_shown_and_reported():
    report = Report()
    assert unescape(convert(r"At most \mostcases cases", report)) == r"At most \mostcases cases"
    assert r"\mostcases" in report.notes[0]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\def\a{\a\a}\a", "without end"),
        (r"\def\a#1{\a{#1#1#1#1}}\a{x}", "too large"),
        (r"\input{main}", "without end"),
        (r"\input{../../outside}", "not in the package"),
        ("{" * 5000 + "}" * 5000, "nested too deeply"),
        (r"\begin{itemize}\item a", "near"),
        (r"\begin{verbatim}", "is missing"),
    ],
    ids=lambda value: value[:25],
)
def test_broken_latex_is_refused_with_its_cause(latex, cause):
    with pytest.raises(PackageError, match=f"main.tex: .*{cause}"):
        convert(latex)


@given(st.text("ab1 *_#$&%<>[]()!|+-.=:/\\", min_size=1).filter(lambda text: "--" not in text))
def test_ordinary_characters_come_out_as_they_went_in(text):
    latex = "".join({"\\": r"\textbackslash{}"}.get(char, "\\" * (char in "_#$&%") + char) for char in text)
    html = render_statement(convert(latex)).strip().removeprefix("<p>").removesuffix("</p>")
    assert unescape(html).split() == text.split()


COMMANDS = r"emph item verb def newcommand href frac ' \ caption input ref includegraphics multicolumn CodeSpan bf [ ("
ENVIRONMENTS = [rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("itemize", "tabular", "align")]


@given(st.lists(st.sampled_from([*"{}[]$&%#a \n", *ENVIRONMENTS, *(f"\\{name}" for name in COMMANDS.split())])))
def test_any_latex_is_converted_or_refused_but_never_crashes(parts):
    with contextlib.suppress(PackageError):
        assert "\0" not in convert("".join(parts))
