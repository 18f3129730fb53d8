"""A submission or a trial, as lines of text."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from judge.engine.verdicts import VERDICT_NAMES, Verdict
from terminal.blocks import block, difference

Job = dict[str, Any]

MOST_FAILURES = 5
MESSAGE_LINES = 40


def heading(job: Job, url: str | None) -> Text:
    what = f"{job['problem']} ({job['language']})"
    if not url:
        return Text(f"Trying {what} on its samples. This does not count.", "dim")
    if job["contest"]:
        return Text(f"Submitted {what} to contest {job['contest']}: {url}", "dim")
    return Text(f"Submitted {what}: {url}", "dim")


def stage(job: Job) -> str:
    if job["status"] == "queued":
        return f"Number {place} in the queue" if (place := job.get("queue_place")) else "In the queue"
    return f"Judging: {len(job['tests'])} of {job['test_count']} tests" if job["tests"] else "Starting"


def test_marks(job: Job, fancy: bool) -> Text:
    passed, failed, not_run = "✓✗·" if fancy else "+x."
    verdicts, marks = {test["number"]: test["verdict"] for test in job["tests"]}, Text()
    for number in range(1, job["test_count"] + 1):
        verdict = verdicts.get(number)
        marks.append(*((not_run, "dim") if not verdict else (passed, "green") if verdict == "AC" else (failed, "red")))
    return marks


def result(job: Job, fancy: bool) -> Iterator[Text]:
    if job["withheld"]:
        yield Text("Handed in. The result is withheld until your teacher releases it.", "bold cyan")
        return
    yield _verdict_line(job)
    if tests := job["tests"]:
        passed = sum(test["verdict"] == Verdict.AC for test in tests)
        yield Text.assemble(test_marks(job, fancy), f"  {passed} of {job['test_count']} tests passed")
    for group in job["groups"]:
        ending = verdict_name(group["verdict"]) if group["verdict"] else Text("A group that it needs failed", "dim")
        yield Text.assemble(f"  Group {group['name']}: {group['score']:g} of {group['points']:g}  ", ending)
    if job["verdict"] == Verdict.SE:
        yield Text("The fault is the site's or the problem's, and does not count against you.")
    yield from block("The compiler says:" if job["verdict"] == Verdict.CE else "Note:", job["message"], MESSAGE_LINES)
    yield from block("For the problem's teachers:", job["fault"])
    for finding in job["findings"] if job["verdict"] == Verdict.RJ else ():
        yield Text(f"  Line {finding['line']}: {finding['message']}" if finding["line"] else f"  {finding['message']}")
    yield from _failures([test for test in tests if test["verdict"] != Verdict.AC])


def verdict_name(verdict: str) -> Text:
    names: dict[Any, str] = VERDICT_NAMES
    return Text(names.get(verdict, verdict), {"AC": "bold green", "SE": "bold yellow"}.get(verdict, "bold red"))


def _verdict_line(job: Job) -> Text:
    parts = [verdict_name(job["verdict"])]
    if job["score"] is not None and job["max_score"]:
        parts.append(Text(f"{job['score']:g} of {job['max_score']:g} points"))
    if job["time_ms"] is not None and job["tests"]:
        parts.append(Text(f"{job['time_ms']:,} ms  {job['memory_kb'] / 1024:.0f} MiB", "dim"))
    return Text("  ").join(parts)


def _failures(failed: list[Job]) -> Iterator[Text]:
    shown = next((test for test in failed if test["input"] is not None), None)
    others = [test for test in failed if test is not shown]
    if shown:
        yield from (Text(), _test_line(shown))
        if shown["note"]:
            yield Text(shown["note"])
        yield from block("Input:", shown["input"])
        if shown["verdict"] == Verdict.WA and shown["expected"]:
            yield from difference(shown["expected"], shown["output"] or "", truncated=shown["truncated"])
        else:
            yield from block("Your output:", shown["output"])
        yield from block("Standard error:", shown["stderr"], keep_end=True)
        if others:
            yield Text()
    yield from map(_test_line, others[:MOST_FAILURES])
    if len(others) > MOST_FAILURES:
        yield Text(f"(Further failed tests: {len(others) - MOST_FAILURES:,})", "dim")


def _test_line(test: Job) -> Text:
    kind = " (sample)" if test["sample"] else "" if test["visible"] else " (hidden)"
    exception = f", {test['exception']}" if test["exception"] else ""
    return Text.assemble(f"Test {test['number']}{kind}: ", verdict_name(test["verdict"]), exception)
