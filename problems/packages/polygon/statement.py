"""A Polygon package's statement, from its pieces in LaTeX."""

import posixpath
import re
from itertools import zip_longest
from xml.etree.ElementTree import Element

from problems.packages.attachments import Attachments
from problems.packages.editorials import read_editorial
from problems.packages.latex.document import latex_to_markdown
from problems.packages.markdown import fenced
from problems.packages.prose.from_markdown import sections, statement_text
from problems.packages.schema import Report, Statement
from problems.packages.tree import File, Tree

HEADINGS = {"input": "Input", "output": "Output", "interaction": "Interaction", "scoring": "Scoring", "notes": "Note"}
# What Polygon's own style defines.
MACROS = (
    r"\def\t#1{\texttt{#1}}\def\s#1{\sout{#1}}\def\epigraph#1#2{\begin{quote}#1\par #2\end{quote}}"
    + "".join(
        rf"\def\{name}{{\section{{{heading}}}}}"
        for name, heading in {"InputFile": "Input", "OutputFile": "Output", "Notes": "Note", "Note": "Note"}.items()
    )
    + r"\def\Interaction{\section{Interaction}}\def\Scoring{\section{Scoring}}\def\Example{}\def\Examples{}"
)
HABITS = {"<<": "«", ">>": "»", '"---': "---", r"\bf{": r"\textbf{", r"\it{": r"\textit{", r"\tt{": r"\texttt{"}
HABIT = re.compile(
    "|".join(map(re.escape, HABITS))
    + r"|\\(?:t|texttt)\{[^{}]*+\}|\\begin\{(?:lstlisting|verbatim)\}.*?(?:\\end\{|\Z)|\\.|\$\$?[^$]*+\$\$?",
    re.DOTALL,
)
FRAME = re.compile(r"\\begin\{problem\}[^\n]*|\\end\{problem\}|\\begin\{example\}.*?(?:\\end\{example\}|\Z)", re.DOTALL)
MOST_TUTORIALS = 6
TUTORIAL = re.compile(r"statement(?:s|-sections)/(?P<language>[^/]+)/tutorial\.tex", re.IGNORECASE)
TUTORIAL_FRAME = re.compile(r"\\begin\{tutorial\}(?:\{(?:[^{}\n]|\{[^{}\n]*+\})*+\})?|\\end\{tutorial\}")


def read_statement(tree: Tree, root: Element, is_interactive: bool, report: Report) -> Statement:
    titles = {name.get("language", ""): name.get("value", "") for name in root.findall("names/name")}
    written = [statement.get("language", "") for statement in root.findall("statements/statement")] or [*titles, ""]
    language = "english" if "english" in written else written[0]
    title = titles.get(language) or next(iter(titles.values()), "")
    folder, latex = _latex(tree, language)
    attachments = Attachments(tree, folder)
    typeset = tree.get(f"statements/.pdf/{language}/problem.pdf")
    if latex:
        _, markdown = latex_to_markdown(File.of(folder, _plain_latex(latex).encode()), attachments, typeset, report)
    elif typeset:
        markdown = f"[Read the statement (PDF)]({attachments.add(typeset)})"
    else:
        markdown = ""
        report.notes.append("statement-sections: there is no statement. Write one in the editor.")
    examples = _examples(tree, folder) if is_interactive else ""
    return Statement(sections({"": markdown.strip(), "Example": examples}), title, attachments.files)


def read_tutorial(tree: Tree, report: Report) -> str:
    """English first. Polygon also writes empty ones, which are passed over."""
    names = sorted(filter(None, map(TUTORIAL.fullmatch, tree.files)), key=lambda it: it["language"] != "english")
    texts = (
        read_editorial(tree, tree.files[name[0]], report, lambda latex: _plain_latex(TUTORIAL_FRAME.sub("", latex)))
        for name in names[:MOST_TUTORIALS]
    )
    return next(filter(None, texts), "")


def _plain_latex(latex: str) -> str:
    return MACROS + HABIT.sub(lambda found: HABITS.get(found[0], found[0]), latex)


def _latex(tree: Tree, language: str) -> tuple[str, str]:
    folder = f"statement-sections/{language}"
    files = {name: tree.get(f"{folder}/{name}.tex") for name in ("legend", *HEADINGS)}
    texts = {name: text for name, file in files.items() if file and (text := statement_text(file)).strip()}
    if texts:
        return folder, "\n\n".join(
            rf"\section{{{HEADINGS[name]}}}" + "\n" + text if name in HEADINGS else text for name, text in texts.items()
        )
    whole = tree.get(f"statements/{language}/problem.tex")
    return (posixpath.dirname(whole.path), FRAME.sub("", statement_text(whole))) if whole else (folder, "")


def _examples(tree: Tree, folder: str) -> str:
    """The two sides of a conversation. Authors leave a line empty where the other side speaks."""
    parts = []
    files = tree.under(folder)
    for name in [name for name in files if re.fullmatch(r"example\.\d+", name) and f"{name}.a" in files][:20]:
        read, written = (statement_text(files[path]).splitlines() for path in (name, f"{name}.a"))
        turns = list(zip_longest(read, written, fillvalue=""))
        if any(given.strip() and answer.strip() for given, answer in turns):
            parts += ["**Read**", fenced("\n".join(read)).markdown, "**Write**", fenced("\n".join(written)).markdown]
        else:
            lines = [f"read   {a}" if a.strip() else f"write  {b}" for a, b in turns if (a + b).strip()]
            parts.append(fenced("\n".join(lines)).markdown)
    return "\n\n".join(parts)
