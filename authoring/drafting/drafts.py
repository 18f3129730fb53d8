"""Tell whether a draft still fits its problem, and add what the teacher approves of it."""

import hashlib
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from authoring.adding import add_tests
from authoring.drafting.desk import PROTOCOLS
from authoring.drafting.sheet import PREFIX, SOLUTIONS, Candidate, Part, Proposal, Sheet, State
from authoring.drafting.trust import objection_to
from authoring.models import Draft
from authoring.snapshot import Snapshot
from authoring.starting import locked_problem
from problems.holding import Hold, holding
from problems.models import Program

CHANGED = gettext_noop("The problem has changed since this draft was started. Draft again.")


def basis_of(snapshot: Snapshot) -> str:
    return hashlib.sha256(f"{snapshot.basis}{snapshot.problem.statement}".encode()).hexdigest()


def is_outdated(draft: Draft) -> bool:
    """Approving changes the problem, but that is no news."""
    return not draft.approved_at and draft.basis != basis_of(Snapshot.of(draft.problem))


@transaction.atomic
def approve(
    user: User, draft: Draft, tests: Collection[str] = (), programs: Collection[str] = (), group: str = ""
) -> Hold:
    """Tests are given by name, and programs by their part. Whether the problem is published stays as it is."""
    problem = locked_problem(user, draft.problem_id, _("approve a draft"))
    if not (present := problem.drafts.filter(pk=draft.pk).first()) or not present.done or present.error:
        raise ValidationError(_("This draft is not finished."))
    if present.approved_at:
        raise ValidationError(_("This draft has already been approved."))
    if is_outdated(present):
        raise ValidationError(_(CHANGED))
    if not (tests or programs):
        raise ValidationError(_("Choose at least one test or program."))
    sheet, prefix = Sheet.model_validate(present.sheet), f"{PREFIX}{draft.pk}-"
    chosen, proposals = _chosen_tests(sheet, tests), _chosen_programs(sheet, programs)
    hold = Hold()
    if chosen:
        with holding(user, problem, "edit") as hold:
            add_tests(Snapshot.of(problem), [(prefix + it.name, it.input_hash, it.answer_hash) for it in chosen], group)
        # Only now is the group known to exist. A refusal undoes the transaction.
        if unfit := [candidate.name for candidate in chosen if group not in candidate.groups]:
            raise ValidationError(
                {
                    "group": _("For the group {group}, a validator rejects {names}.").format(
                        group=group, names=", ".join(unfit)
                    )
                }
            )
    for proposal in proposals:
        problem.programs.create(
            name=prefix + proposal.part,
            role=Program.Role.SOLUTION if proposal.part in SOLUTIONS else proposal.part,
            language=proposal.language,
            source=proposal.source,
            expected_verdict="AC TLE RE" if proposal.part == Part.BRUTE_FORCE else "AC",
            protocol=PROTOCOLS.get(proposal.part, Program.Protocol.ICPC),
        )
    problem.save(update_fields=["updated_at"])
    draft.approved_at = present.approved_at = timezone.now()
    present.save(update_fields=["approved_at"])
    return hold


def _chosen_tests(sheet: Sheet, names: Collection[str]) -> list[Candidate]:
    kept = sheet.in_state(State.KEPT)
    if others := sorted(set(names) - {candidate.name for candidate in kept}):
        raise ValidationError(
            {"tests": _("{name!r} is not among the tests that were kept.").format(name=others[0][:40])}
        )
    return [candidate for candidate in kept if candidate.name in names]


def _chosen_programs(sheet: Sheet, parts: Collection[str]) -> list[Proposal]:
    for part in parts:
        if part not in sheet.programs:
            raise ValidationError({"programs": _("This draft has no program {part!r}.").format(part=part[:40])})
        if objection := objection_to(Part(part), sheet):
            raise ValidationError(
                {
                    "programs": _("The {title} cannot be added. {objection}").format(
                        title=sheet.programs[Part(part)].title, objection=objection
                    )
                }
            )
    return [proposal for proposal in sheet.programs.values() if proposal.part in parts]
