"""The page on which the staff read an appeal's case, and a teacher takes its steps."""

import json
from collections.abc import Iterator
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache

from aiassist.appeals import deciding, remedies, starting
from aiassist.appeals.dossier import Dossier, dossier_for
from aiassist.appeals.pointers import conflicts_of, pointers_of
from aiassist.appeals.records import STEPS
from aiassist.appeals.shapes import REMEDIES, Action, Cause
from aiassist.appeals.showing import actions_for
from aiassist.llm.providers import providers
from aiassist.models import Appeal
from contests.names import name_in
from judge import availability
from judge.engine.languages import LANGUAGES
from judge.errors import TooMany, Unavailable
from judge.wording import verdict_names
from ojsite.pages.account import SignedInRequest
from problems.testdata import preview
from teaching.replay import reports

SHOWN_ROWS = 50
SHOWN_BYTES = 2000
STAGES = {
    pgettext_lazy("appeal stage", "Evidence"): ("gather",),
    pgettext_lazy("appeal stage", "Cause"): ("attribute",),
    pgettext_lazy("appeal stage", "Remedy"): ("rejudge", "draft", "replay", "approve", "apply"),
    pgettext_lazy("appeal stage", "Decision"): ("decide",),
}
ROLES = {
    "code": pgettext_lazy("who takes a step", "code"),
    "model": pgettext_lazy("who takes a step", "model"),
    "teacher": pgettext_lazy("who takes a step", "teacher"),
}
INPUTS = {
    "approval": pgettext_lazy("input of a step", "approval"),
    "brief": pgettext_lazy("input of a step", "brief"),
    "case": pgettext_lazy("input of a step", "case"),
    "cause": pgettext_lazy("input of a step", "cause"),
    "challenge": pgettext_lazy("input of a step", "challenge"),
    "defence": pgettext_lazy("input of a step", "defence"),
    "disclosure": pgettext_lazy("input of a step", "disclosure"),
    "draft": pgettext_lazy("input of a step", "draft"),
    "evidence": pgettext_lazy("input of a step", "evidence"),
    "problem": pgettext_lazy("input of a step", "problem"),
    "proposal": pgettext_lazy("input of a step", "proposal"),
    "recommendation": pgettext_lazy("input of a step", "recommendation"),
    "replay": pgettext_lazy("input of a step", "replay"),
    "results": pgettext_lazy("input of a step", "results"),
    "terms": pgettext_lazy("input of a step", "terms"),
}


@login_required
@never_cache
def case(request: SignedInRequest, pk: int) -> HttpResponse:
    appeal = get_object_or_404(Appeal.objects.visible_to(request.user), pk=pk)
    dossier, errors = dossier_for(request.user, appeal), []
    if request.method == "POST":
        try:
            _act(request, dossier)
            return redirect("appeal", pk)
        except ValidationError as error:
            errors = error.messages
        except (TooMany, Unavailable) as error:
            errors = [str(error)]
    context = _context(dossier) | {"errors": errors, "typed": request.POST}
    return render(request, "courses/appeal.html", context, status=400 if errors else 200)


@transaction.atomic
def _act(request: SignedInRequest, dossier: Dossier) -> None:
    on, posted = (request.user, dossier.appeal), request.POST.get
    match do := posted("do"):
        case "gather":
            starting.gather_evidence(*on)
        case "opinions":
            starting.ask_for_opinions(*on, bool(posted("send_hidden")))
        case "cause":
            deciding.attribute(*on, posted("cause", ""))
        case "rejudge":
            remedies.approve_rejudge(*on)
        case Action.REFERENCE_ANSWER | Action.DROP_TEST:
            deciding.attribute(*on, Cause.TEST)
            remedies.draft_change(*on, action=do)
        case "draft":
            given = {name: posted(name) for name in ("action", "limit", "text", "language") if posted(name)}
            remedies.draft_change(request.user, dossier.appeal, **given)
        case "model-draft":
            starting.ask_for_draft(*on, bool(posted("send_hidden")))
        case "replay":
            remedies.replay_again(*on)
        case "approve":
            remedies.approve(*on, posted("draft_hash", ""), posted("replay_hash", ""))
        case "apply":
            remedies.apply(*on, posted("approval_hash", ""))
        case "uphold" | "reject":
            deciding.decide(*on, do == "uphold", posted("words", ""))
        case _:
            raise BadRequest(_("The form is not as the page sends it."))


def _context(dossier: Dossier) -> dict[str, Any]:
    appeal, job, replay, step = dossier.appeal, dossier.job, dossier.replay, dossier.next_step
    running = job if job and not job.done and appeal.is_open else None
    context = dossier.results | {
        "dossier": dossier,
        "appeal": appeal,
        "submission": appeal.submission,
        "author_name": name_in(appeal.submission.contest, appeal.user),
        "problem": dossier.problem,
        "verdict_name": verdict_names()[dossier.results["case"].verdict],
        "acts": appeal.is_open and Appeal.objects.managed_by(dossier.user).filter(pk=appeal.pk).exists(),
        "step": step,
        "stages": [(name, step in steps) for name, steps in STAGES.items()],
        "running": running,
        "waiting": bool(running or (step == "replay" and replay and not replay.done)),
        "failed": dossier.failed_job,
        "models": ", ".join(provider.model for provider in providers()),
        "trouble": availability.trouble(),
        "languages": LANGUAGES.values(),
        "words_chars": deciding.WORDS_CHARS,
        "records": list(_records(dossier)),
    }
    if "evidence" in dossier.results:
        context |= _of_evidence(dossier)
    if replay and (report := reports.report_for(replay, dossier.user)):
        own = next((move for move in report.moves if move.submission == appeal.submission_id), None)
        context |= {"report": report, "own_move": own, "moves": reports.named_moves(report.moves[:SHOWN_ROWS])}
        context |= {"grades": reports.named_grades(report.grades[:SHOWN_ROWS]), "shown_rows": SHOWN_ROWS}
    return context


def _of_evidence(dossier: Dossier) -> dict[str, Any]:
    frozen, evidence, advice = (
        dossier.results["case"],
        dossier.results["evidence"],
        dossier.results.get("recommendation"),
    )
    pointers, cause = pointers_of(frozen, evidence), dossier.cause
    pointed = [it for pointer in pointers for it in pointer.causes]
    # One click, where the test is plainly at fault. An answer is worth nothing on an input that is not valid.
    fixes = actions_for(Cause.TEST, evidence) if Cause.TEST in pointed else []
    return {
        "pointers": pointers,
        "causes": [(it, it in pointed, bool(advice and advice.cause == it)) for it in Cause],
        "likely": cause or (pointed[0] if pointed else None),
        "conflicts": conflicts_of(cause, frozen, evidence) if cause else [],
        "fixes": fixes[-1:] if evidence.validation and not evidence.validation.valid else fixes,
        "actions": actions_for(cause, evidence) if cause else [],
        "problem_at_fault": cause in REMEDIES,
        "new_answer": preview(evidence.reference_answer, SHOWN_BYTES) if evidence.reference_answer else None,
        "stale": dossier.appeal.is_open and not dossier.is_applied and not starting.evidence_is_current(dossier),
    }


def _records(dossier: Dossier) -> Iterator[dict[str, Any]]:
    for record in dossier.records:
        result = json.dumps(record.result, indent=2, ensure_ascii=False) if dossier.may_read(record) else None
        kind, inputs = STEPS[record.step], {str(INPUTS.get(name, name)): it for name, it in record.inputs.items()}
        yield {"record": record, "kind": kind, "role": ROLES[kind.role], "inputs": inputs, "result": result}
