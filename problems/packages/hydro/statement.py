"""A Hydro problem's statement, and the samples that are written in it."""

import re

from problems.packages import exports
from problems.packages.hydro.config import Metadata
from problems.packages.prose.from_markdown import adapted_markdown, sections, statement_text
from problems.packages.prose.pictures import Pictures
from problems.packages.schema import Case, Report, Statement
from problems.packages.tree import Tree

STATEMENT = re.compile(r"problem(?:[_.](?P<language>[\w-]+))?\.md", re.IGNORECASE)
BODY = r"[ \t]*+\n((?:(?!```)[^\n]*+\n)*+)```[ \t]*+$"
SAMPLE = re.compile(rf"^``` ?input(\d+){BODY}\s*+``` ?output\1{BODY}", re.MULTILINE)
LABEL = re.compile(r"^``` ?(in|out)put(\d+)[ \t]*+$", re.MULTILINE)
LAST_HEADING = re.compile(r"^#+ (?>[^\n]*(?:sample|example|样例|示例))[^\n]*+\s*+\Z", re.MULTILINE | re.IGNORECASE)


def read_statement(
    tree: Tree, metadata: Metadata, is_interactive: bool, report: Report
) -> tuple[Statement, list[Case]]:
    names = sorted(filter(None, map(STATEMENT.fullmatch, tree.files)), key=_rank)
    texts = ((name[0], statement_text(tree.files[name[0]])) for name in names)
    place, text = next((it for it in texts if it[1].strip()), ("problem.yaml", metadata.content))
    if not text:
        report.notes.append("problem.md: there is no statement. Write one in the editor.")
    pictures = Pictures(tree, "additional_file", place, report)
    markdown = adapted_markdown(text, pictures)
    found = [] if is_interactive else list(SAMPLE.finditer(markdown))[:100]
    # The page shows the samples itself. They also stay in place where the text explains them one by one.
    if found and not SAMPLE.sub("", markdown[found[0].start() : found[-1].end()]).strip():
        before, after = markdown[: found[0].start()], markdown[found[-1].end() :].strip("\n")
        before = LAST_HEADING.sub("", before) if after[:1] in ("", "#") else before
        markdown = f"{before.rstrip()}\n\n{after}".strip("\n")
    markdown = LABEL.sub(lambda label: f"**{label[1].title()}put {label[2]}**\n\n```", markdown)
    # Hydro offers these to students, whether the statement names them or not.
    unnamed = [
        file for file in tree.under("additional_file").values() if file not in pictures.attachments.files.values()
    ]
    links = "\n".join(f"- {pictures.attachments.link(file)}" for file in unnamed)
    statement = Statement(sections({"": markdown, "Attachments": links}), attachments=pictures.attachments.files)
    return statement, exports.shown_samples((sample[2], sample[3]) for sample in found)


def _rank(name: re.Match[str]) -> tuple[bool, str]:
    language = (name["language"] or "").lower()
    return language not in ("", "en"), language
