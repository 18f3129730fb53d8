"""An FPS item's samples and tests, scored as HUSTOJ scores them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from problems.packages import exports
from problems.packages.fps.items import Item, Part
from problems.packages.rules import MAX_GROUPS, Group
from problems.packages.schema import Case
from problems.packages.tree import File, PackageError

DEFAULT_MARKS = 10
MAX_SAMPLE_BYTES = 64 << 10


def read_cases(item: Item, place: str, has_referee: bool) -> tuple[list[Case], list[Group]]:
    inputs, answers = ([part.text for part in item.all(tag)] for tag in ("sample_input", "sample_output"))
    samples = exports.shown_samples(zip_longest(inputs, answers, fillvalue=""))
    tests = _tests(item, place, has_referee)
    shown = {_tokens(sample) for sample in samples}
    # Some tools copy the sample as the only test.
    if any(_tokens(test) is None or _tokens(test) not in shown for test in tests):
        tests, groups = _scored(tests)
        return samples + tests, groups
    if not any(sample.answer.size_bytes for sample in samples):
        remote = f" It is judged on another site, {item.text('remote_oj')[:40]}." if item.text("remote_oj") else ""
        raise PackageError(f"{place}: has no tests, and no sample to test with.{remote}")
    return samples, []


def _tokens(test: Case) -> tuple[str, ...] | None:
    if test.input.size_bytes + test.answer.size_bytes > MAX_SAMPLE_BYTES:
        return None
    return (*test.input.text(MAX_SAMPLE_BYTES).split(), "", *test.answer.text(MAX_SAMPLE_BYTES).split())


def _tests(item: Item, place: str, has_referee: bool) -> list[Case]:
    inputs, answers = item.all("test_input"), item.all("test_output")
    names = [_name(part) for part in inputs]
    if inputs and not answers and not has_referee and len(inputs) % 2 == 0 and names[::2] == names[1::2]:
        inputs, answers = inputs[::2], inputs[1::2]  # one version of HUSTOJ tagged both as inputs
    by_name = [_keyed(inputs), _keyed(answers)]
    errors = [f"{place}: the test_output {key} has no test_input." for key in by_name[1] if key not in by_name[0]]
    unanswered = [key for key in by_name[0] if key not in by_name[1]]
    # Without names, nothing tells which of the inputs the answers belong to.
    if unanswered and (not has_referee or (answers and not all(names))):
        errors.append(f"{place}: has {len(inputs)} test_input and {len(answers)} test_output, which do not pair up.")
    if errors:
        raise PackageError(*errors)
    return [Case(key, False, file, by_name[1].get(key, exports.NOTHING)) for key, file in by_name[0].items()]


def _name(part: Part) -> str:
    return part.attributes.get("name", "").strip()[:150]


def _keyed(parts: list[Part]) -> dict[str, File]:
    files: dict[str, File] = {}
    for number, part in enumerate(parts, 1):
        key = _name(part) or str(number)
        key = f"{key} ({number})" if key in files else key
        files[key] = replace(part.file or exports.NOTHING, path=f"{part.tag} {key}")
    return files


def _scored(tests: list[Case]) -> tuple[list[Case], list[Group]]:
    """A name such as big[30] gives a test's marks. Names that agree up to their first dot are one subtask."""
    marks = [int(it[1]) if (it := re.search(r"\[([0-9]{1,6})]", test.name)) else DEFAULT_MARKS for test in tests]
    subtasks: Counter[str] = Counter()
    for test, mark in zip(tests, marks, strict=True):
        subtasks[_subtask(test)] += mark
    if len(subtasks) == len(tests) or len(subtasks) > MAX_GROUPS or not sum(marks):
        weighted = [replace(test, group="tests", weight=mark) for test, mark in zip(tests, marks, strict=True)]
        return weighted, [Group("tests", 100, "sum")]
    groups = [Group(name, 100 * mark / sum(marks)) for name, mark in subtasks.items()]
    return [replace(test, group=_subtask(test)) for test in tests], groups


def _subtask(test: Case) -> str:
    return test.name.partition(".")[0] or test.name
