"""A package's editorial. One that cannot be read is a note and never a refusal, for the problem works without it."""

import posixpath
from collections.abc import Callable

from problems.packages.attachments import Attachments
from problems.packages.latex.document import latex_to_markdown
from problems.packages.prose.from_markdown import adapted_markdown, statement_text
from problems.packages.prose.pictures import REMOTE, Pictures
from problems.packages.schema import Report
from problems.packages.tree import File, PackageError, Tree

MAX_EDITORIAL_CHARS = 100_000
MAX_EDITORIAL_BYTES = 1 << 20


class _NoPictures(Pictures):
    """Every attachment is public, and a figure of the solution would give it away."""

    def image(self, address: str, alt: str = "", width: str = "") -> str:
        if REMOTE.match(address.strip()):
            return super().image(address, alt, width)
        self._note("the editorial's images are left out, since every student can open a problem's files")
        return "(A figure is left out here.)"


def read_editorial(tree: Tree, file: File | None, report: Report, adapt_latex: Callable[[str], str] = str) -> str:
    """From Markdown or, by the file's name, from LaTeX."""
    if file is None:
        return ""
    own = Report()
    with own.collecting():
        markdown = _markdown(tree, file, own, adapt_latex)
        report.notes += own.notes
        return markdown
    report.notes += [f"{error} The editorial is left out." for error in own.errors]
    return ""


def _markdown(tree: Tree, file: File, report: Report, adapt_latex: Callable[[str], str]) -> str:
    if file.size_bytes > MAX_EDITORIAL_BYTES:
        raise PackageError(f"{file.path}: is larger than {MAX_EDITORIAL_BYTES >> 10} KiB.")
    text = statement_text(file)
    if file.path.lower().endswith(".tex"):
        source = File.of(file.path, adapt_latex(text).encode())
        _, text = latex_to_markdown(source, Attachments(tree, posixpath.dirname(file.path)), None, report)
    text = adapted_markdown(text, _NoPictures(Tree({}), "", file.path, report))
    if len(text) >= MAX_EDITORIAL_CHARS:
        raise PackageError(f"{file.path}: is longer than {MAX_EDITORIAL_CHARS:,} characters.")
    return text + "\n" if text.strip() else ""
