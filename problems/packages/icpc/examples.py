"""Samples that a package wants shown in another way than as their input and answer."""

import posixpath
from collections import defaultdict
from html import escape
from itertools import groupby

from problems.packages.icpc.settings import name_in_data
from problems.packages.tree import File, PackageError, Tree

MAX_EXAMPLE_BYTES = 64 << 10
MAX_EXAMPLES = 50
SUFFIXES = (".interaction", ".in.statement", ".ans.statement", ".in", ".ans", ".out")


def read_examples(tree: Tree, comparison: str) -> dict[str, str]:
    """Markdown for each such sample, by its name."""
    samples: dict[str, dict[str, File]] = defaultdict(dict)
    for path, file in tree.under("data/sample").items():
        for suffix in (suffix for suffix in SUFFIXES if path.lower().endswith(suffix)):
            samples[name_in_data(posixpath.join("sample", path[: -len(suffix)]))][suffix] = file
    examples: dict[str, str] = {}
    for name, files in sorted(samples.items()):
        # Only a checker's .ans can be anything other than a right output.
        replaced = {".in.statement", ".ans.statement"} & files.keys() or (
            comparison == "checker" and {".ans", ".out"} <= files.keys()
        )
        if ".interaction" in files and files[".interaction"].size_bytes:
            examples[name] = _table("Sample interaction", len(examples), "Read", "Write", _turns(files[".interaction"]))
        elif replaced:
            row = _first(files, ".in.statement", ".in"), _first(files, ".ans.statement", ".out", ".ans")
            examples[name] = _table("Sample", len(examples), "Input", "Output", [row])
        if len(examples) > MAX_EXAMPLES:
            raise PackageError(f"data/sample: a statement can show at most {MAX_EXAMPLES} samples of this kind.")
    return examples


def _first(files: dict[str, File], *suffixes: str) -> str:
    return next((files[suffix].text(MAX_EXAMPLE_BYTES).rstrip("\n") for suffix in suffixes if suffix in files), "")


def _turns(file: File) -> list[tuple[str, str]]:
    lines = [line for line in file.text(MAX_EXAMPLE_BYTES).split("\n") if line.strip()]
    if odd := [line for line in lines if line[0] not in "<>" and line != "---"]:
        raise PackageError(f"{file.path}: each line must start with < or >, unlike {odd[0][:40]!r}.")
    turns = [(mark, "\n".join(line[1:] for line in run)) for mark, run in groupby(lines, lambda line: line[0])]
    return [(text, "") if mark == "<" else ("", text) for mark, text in turns if mark != "-"]


def _table(title: str, index: int, left: str, right: str, rows: list[tuple[str, str]]) -> str:
    def cell(text: str) -> str:
        # An empty line would end Markdown's block of HTML.
        return "<td><pre>" + escape(text).replace("\n", "&#10;") + "</pre></td>" if text else "<td></td>"

    body = "".join(f"<tr>{cell(given)}{cell(written)}</tr>\n" for given, written in rows)
    return f"\n## {title} {index + 1}\n\n<table>\n<tr><th>{left}</th><th>{right}</th></tr>\n{body}</table>\n"
