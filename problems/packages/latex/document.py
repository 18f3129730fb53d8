"""Convert a LaTeX statement to Markdown. No TeX is run."""

import re

from problems.packages.attachments import Attachments
from problems.packages.latex.converter import REFERENCE, Converter, plain_text
from problems.packages.latex.figures import Figures
from problems.packages.latex.nodes import from_literal, parse
from problems.packages.latex.source import MAX_STATEMENT_BYTES, Expander, LatexError
from problems.packages.markdown import Block, as_blocks
from problems.packages.schema import Report
from problems.packages.tree import File, PackageError


def latex_to_markdown(file: File, attachments: Attachments, typeset: File | None, report: Report) -> tuple[str, str]:
    """Return the title and the text. Figures that cannot be shown link to `typeset`, the statement as a PDF."""
    figures = Figures(attachments, typeset)
    converter = Converter(figures)
    try:
        pieces = converter.convert(parse(Expander(attachments.find).expand(file.text(MAX_STATEMENT_BYTES))))
    except LatexError as error:
        raise PackageError(f"{file.path}: {error}.") from error
    except RecursionError as error:
        raise PackageError(f"{file.path}: its groups are nested too deeply.") from error
    if converter.footnotes:
        pieces.append(Block("---"))
        pieces += [Block(f"<sup>{number}</sup> {text}") for number, text in enumerate(converter.footnotes, 1)]
    text = re.sub(
        f"{REFERENCE}(\\w*){REFERENCE}",
        lambda found: converter.labels.get(from_literal(found[1]), "?"),
        as_blocks(pieces),
    )
    report.notes += [f"{file.path}: {note}." for note in dict.fromkeys(figures.notes)]
    if converter.unknown:
        commands = ", ".join(f"\\{name}" for name in sorted(converter.unknown))
        report.notes.append(f"{file.path}: these commands are unknown, and are shown as written: {commands}.")
    return plain_text(converter.title).strip(), text + "\n"
