"""Choose a package's statement, and gather the files that go with it."""

import re
from urllib.parse import unquote

from problems.packages.attachments import Attachments
from problems.packages.latex.document import latex_to_markdown
from problems.packages.latex.source import MAX_STATEMENT_BYTES
from problems.packages.schema import Report, Statement
from problems.packages.tree import File, PackageError, Tree

FILE_NAME = re.compile(r"problem(?:\.(?P<language>[a-z-]+))?\.(?P<kind>md|tex|pdf)", re.IGNORECASE)
KINDS = ["md", "tex", "pdf"]
MARKDOWN_ADDRESS = re.compile(
    r"""\]\(<([^<>\n]+)>|\]\(([^()\s#]+)|\b(?:src|href)=["']([^"'\n]+)|^\[[^]\n]+\]: *(\S+)""", re.MULTILINE
)
SAMPLE_COMMAND = re.compile(r"\{\{(?:nextsample|remainingsamples)\}\}")
FOOTNOTE = re.compile(r"^\[\^([\w-]+)\]:", re.MULTILINE)


def public_files(tree: Tree) -> list[File]:
    return [file for name, file in tree.under("attachments").items() if not name.lower().startswith("templates/")]


def addresses_in(markdown: str) -> set[str]:
    return {unquote("".join(groups)) for groups in MARKDOWN_ADDRESS.findall(markdown)}


def read_statement(tree: Tree, examples: str, report: Report) -> Statement:
    folder = "statement" if tree.under("statement") else "problem_statement"
    attachments = Attachments(tree, folder)
    for file in public_files(tree):
        attachments.add(file)
    candidates = [(found, file) for name, file in tree.under(folder).items() if (found := FILE_NAME.fullmatch(name))]
    candidates.sort(key=lambda candidate: rank_of(candidate[0]))
    # DOMjudge keeps the typeset statement beside problem.yaml.
    typeset = next((file for found, file in candidates if found["kind"].lower() == "pdf"), tree.get("problem.pdf"))
    kind = candidates[0][0]["kind"].lower() if candidates else "pdf"

    if kind == "md":
        title, markdown = _read_markdown(candidates[0][1], attachments, report)
    elif kind == "tex":
        title, markdown = latex_to_markdown(candidates[0][1], attachments, typeset, report)
    elif typeset:
        title, markdown = "", f"[Read the statement (PDF)]({attachments.add(typeset)})\n"
    else:
        raise PackageError(f"{folder}: there is no statement (problem.tex, problem.md or problem.pdf).")
    if not markdown.strip():
        report.notes.append(f"{folder}: the statement is empty.")
    if "\N{REPLACEMENT CHARACTER}" in markdown:
        raise PackageError(f"{folder}: the statement has characters that are not UTF-8. Save it as UTF-8.")
    markdown += examples
    # Files that the statement does not mention would otherwise be out of the students' reach.
    links = [attachments.link(file) for file in public_files(tree)]
    if unmentioned := [link for link in links if link.rpartition("(")[2].rstrip(")") not in markdown]:
        markdown += "\n## Attachments\n\n" + "".join(f"- {link}\n" for link in unmentioned)
    return Statement(markdown, title, attachments.files)


def rank_of(name: re.Match[str]) -> tuple[bool, bool, int]:
    """Text before PDF, and then English first. A file that names no language is English."""
    kind, language = name["kind"].lower(), (name["language"] or "en").lower()
    return kind == "pdf", language.partition("-")[0] != "en", KINDS.index(kind)


def _read_markdown(file: File, attachments: Attachments, report: Report) -> tuple[str, str]:
    markdown = file.text(MAX_STATEMENT_BYTES).lstrip("\n")

    def attach(found: re.Match[str]) -> str:
        address = next(filter(None, found.groups()))
        target = attachments.find(unquote(address))
        if target is None and re.fullmatch(r"[^:]+\.(png|jpe?g|gif|svg|webp)", address, re.IGNORECASE):
            report.notes.append(f"{file.path}: the image {address} is not in the package.")
        return found[0].replace(address, attachments.add(target)) if target else found[0]

    markdown = MARKDOWN_ADDRESS.sub(attach, _with_plain_footnotes(SAMPLE_COMMAND.sub("", markdown)))
    heading = re.match(r"# +(?!Input|Output|Description)(.+)\n+", markdown)
    if heading and "\n# " not in markdown:  # a lone top heading is the title, which the page shows already
        return heading[1].strip(), markdown[heading.end() :]
    return "", markdown


def _with_plain_footnotes(markdown: str) -> str:
    numbers = {label: f"<sup>{number}</sup>" for number, label in enumerate(FOOTNOTE.findall(markdown), 1)}
    markdown = FOOTNOTE.sub(lambda found: "\n" + numbers[found[1]], markdown)
    return re.sub(r"\[\^([\w-]+)\]", lambda found: numbers.get(found[1], found[0]), markdown)
