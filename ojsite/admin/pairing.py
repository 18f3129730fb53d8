"""Pair uploaded input and answer files into tests, by their names."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from ojsite.admin.uploads import Upload
from problems.models import Test

# Windows hides the ".txt" that Notepad adds.
FILE_NAME = re.compile(r"(?P<stem>.+)\.(?P<suffix>in|ans|out)(?:\.txt)?", re.IGNORECASE)
MAX_ERRORS = 10


def paired(uploads: Iterable[Upload]) -> list[Test]:
    """Unsaved tests, in natural order: 2 comes before 10."""
    errors = []
    names: dict[str, str] = {}
    files: dict[str, tuple[list[Upload], list[Upload]]] = defaultdict(lambda: ([], []))
    for upload in dict.fromkeys(uploads):
        if not (match := FILE_NAME.fullmatch(upload.name)):
            errors.append(f"{upload.name} does not end in .in, .ans or .out.")
            continue
        key = match["stem"].casefold()
        names.setdefault(key, match["stem"])
        inputs, answers = files[key]
        (inputs if match["suffix"].lower() == "in" else answers).append(upload)

    tests = []
    for key in sorted(files, key=_natural):
        match files[key]:
            case [given], [answer]:
                hashes = {"input_hash": given.content_hash, "answer_hash": answer.content_hash}
                tests.append(Test(name=names[key], is_sample=key.startswith("sample"), **hashes))
            case [given], []:
                errors.append(f"{given.name} has no answer: add {names[key]}.ans or {names[key]}.out.")
            case [], [answer]:
                errors.append(f"{answer.name} has no input: add {names[key]}.in.")
            case inputs, answers:
                listed = ", ".join(upload.name for upload in (*inputs, *answers))
                errors.append(f"The test {names[key]} needs one input and one answer, but has {listed}.")
    if len(errors) > MAX_ERRORS:
        errors[MAX_ERRORS:] = [f"… and {len(errors) - MAX_ERRORS:,} more."]
    if errors:
        raise ValidationError(list(errors))
    return tests


def _natural(name: str) -> list[int | str]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]+)", name))]
