"""An explanation, as lines of text."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from terminal.blocks import block, clipped, difference
from terminal.results import verdict_name

Job = dict[str, Any]


def explanation(job: Job, source: str, site: str) -> Iterator[Text]:
    yield Text()
    yield Text("Explanation, written by a model" if job["written_by"] == "model" else "Explanation", "bold")
    yield Text(job["summary"])
    for issue in job["issues"]:
        yield from _issue(issue, source.split("\n"))
    if example := job["counterexample"]:
        yield from (
            Text(),
            Text.assemble(("An input that your program fails: ", "bold"), verdict_name(example["verdict"])),
        )
        if not example["validated"]:
            yield Text("No validator has checked that the problem allows it.", "dim")
        yield from block("Input:", example["input"])
        if example["verdict"] == "WA":
            yield from difference(example["expected"], example["output"])
        else:
            yield from block("Expected:", example["expected"])
    if citations := job["citations"]:
        yield from (Text(), Text("To read", "bold"))
        for citation in citations:
            yield from _citation(citation, site)
    if notices := [job[name] for name in ("notice", "evidence_notice", "fix_note") if job[name]]:
        yield Text("\n".join(["", *notices]), "dim")


def _issue(issue: Job, lines: list[str]) -> Iterator[Text]:
    number = issue["line"]
    guess = ("A model's guess: ", "magenta") if issue["origin"] == "model" else ""
    yield Text()
    if number and 0 < number <= len(lines):
        yield Text.assemble((f"Line {number} | ", "dim"), (clipped(lines[number - 1].strip()), "cyan"))
    yield Text.assemble(("Proved: ", "bold yellow") if issue["proved"] else guess, issue["message"])
    if issue["proof"]:
        yield Text(issue["proof"], "dim")
    if issue["hint"]:
        yield Text.assemble(("Hint: ", "bold"), issue["hint"])


def _citation(citation: Job, site: str) -> Iterator[Text]:
    title = ": ".join(filter(None, [citation["title"], citation["heading"]]))
    credit = ", ".join(filter(None, [citation["credit"], citation["licence"]]))
    yield Text.assemble(f"  {title}", (f" ({credit})" if credit else "", "dim"))
    yield Text(f"    {site}{citation['url']}", "dim")
