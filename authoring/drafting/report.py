"""A draft as its teacher sees it, on the page and in the API."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from authoring.drafting.drafts import is_outdated
from authoring.drafting.sheet import Candidate, Part, Sheet, State
from authoring.drafting.trust import objection_to
from authoring.models import Draft
from problems.testdata import preview

SHOWN_BYTES = 4096


@dataclass(frozen=True)
class ShownProgram:
    part: str
    title: str
    language: str
    source: str
    tries: int
    objection: str


@dataclass(frozen=True)
class ShownOutput:
    program: str
    output: str | None
    note: str
    differs: bool
    is_reference: bool


@dataclass(frozen=True)
class ShownTest:
    name: str
    state: State | None
    reason: str
    input: str
    answer: str | None
    truncated: bool
    groups: list[str]
    outputs: list[ShownOutput]


@dataclass(frozen=True)
class DraftReport:
    outdated: bool
    validated_by: str
    notes: list[str]
    programs: list[ShownProgram]
    tests: list[ShownTest]


def report_of(draft: Draft) -> DraftReport:
    sheet = Sheet.model_validate(draft.sheet)
    return DraftReport(
        is_outdated(draft),
        "model" if Part.VALIDATOR in sheet.programs else "problem",
        [_("There are no edge cases. {edges_fault}").format(edges_fault=sheet.edges_fault), *sheet.notes]
        if sheet.edges_fault
        else sheet.notes,
        [
            ShownProgram(part, it.title, it.language, it.source, it.tries, objection_to(part, sheet))
            for part in Part
            if (it := sheet.programs.get(part))
        ],
        [_test(candidate) for state in State for candidate in sheet.in_state(state)],
    )


def _test(candidate: Candidate) -> ShownTest:
    outputs = candidate.outputs if candidate.state == State.DISAGREEMENT else []
    answer_hash = candidate.answer_hash if candidate.state == State.KEPT else ""
    previews = {
        it: preview(it, SHOWN_BYTES) for it in (candidate.input_hash, answer_hash, *(it.hash for it in outputs)) if it
    }
    texts = {content_hash: shown.text for content_hash, shown in previews.items()}
    return ShownTest(
        candidate.name,
        candidate.state,
        candidate.reason,
        texts[candidate.input_hash],
        texts.get(answer_hash),
        any(shown.truncated for shown in previews.values()),
        list(filter(None, candidate.groups)),
        [ShownOutput(it.program, texts.get(it.hash), it.note, it.differs, not it.part) for it in outputs],
    )
