"""Judge one program on a draft, and compare that with what its submissions have."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from judge import judging
from judge.engine.assessing import Referee
from judge.engine.code import Code, ProblemFault
from judge.engine.marking import marking, marking_from
from judge.engine.rules import Rules
from judge.engine.scoring import max_score_of
from judge.engine.verdicts import Outcome, Verdict
from judge.models import NO_RESULT, Submission
from judge.publishing import meets, what_it_got
from judge.rulebook import items_of
from judge.station import STATION
from judge.workbench import runnable, site_offers
from problems.models import Program
from problems.versions import version_of
from teaching.models.changes import Change, Rerun
from teaching.replay.earlier import Precedent
from teaching.replay.editions import Edition, hash_of
from teaching.replay.results import Cause, Mark, Move, SolutionResult, Summary

TRIES = 3  # of a program whose result differs by timing
FAULT_CHARS = 500
Judging = dict[str, Any]  # a submission's fields


class Rerunner:
    def __init__(self, change: Change, draft: Edition, rules: Rules, referee: Referee) -> None:
        self._change, self._draft, self._rules, self._referee = change, draft, rules, referee
        self._tests = [test.row for test in draft.tests]
        self._items = items_of(self._tests)
        self._offers, self._precedent = site_offers(), cache(self._find_precedent)
        self._edition, self._is_present = cache(self._find_edition), cache(self._judges_like_base)
        self._base, self._runs = Edition.model_validate(change.base), 0

    def rerun(self, rerun: Rerun) -> tuple[Judging | None, Summary]:
        """What has been deleted or rejudged since the replay began is left out."""
        if rerun.solution:
            solution = self._change.problem.programs.filter(pk=rerun.solution).first()
            return None, self._of_solution(solution) if solution else Summary()
        attempts = dict(rerun.members)
        rows = Submission.objects.defer("source", "findings", "groups", "fault").in_bulk(attempts).values()
        members = sorted((row for row in rows if row.attempt == attempts[row.pk]), key=lambda row: -row.pk)
        return self._of_submissions(members) if members else (None, Summary())

    def _of_solution(self, solution: Program) -> Summary:
        if not self._offers((code := runnable(solution, self._offers)).language):
            told = _("is in a language that this site lacks")
            return Summary(solution=SolutionResult(name=str(solution), as_labelled=False, told=told))
        judged = self._judge(code, {})
        facts = solution.expected_verdict, judged["verdict"], judged["score"], judged["max_score"]
        found = {"as_labelled": meets(*facts), "told": what_it_got(*facts), "fault": judged["fault"][:FAULT_CHARS]}
        return Summary(ran=True, solution=SolutionResult(name=str(solution), **found))

    def _of_submissions(self, members: list[Submission]) -> tuple[Judging, Summary]:
        # Of the rows whose results can be read, the best: where equal programs differ, the worse was unlucky.
        readable = (row for row in members if row.results and self._precedent(row.problem_version))
        model = max(readable, key=lambda row: row.score or 0, default=members[0])
        precedent, runs = self._precedent(model.problem_version), self._runs
        code, known = Code(model.language, model.source), precedent.reusable(model.results) if precedent else {}
        for _try in range(TRIES):
            judged = self._judge(code, known, model.message)
            if not ((move := self._move(model, judged)) and move.cause == Cause.TIMING):
                break
        moves = [move for row in members if (move := self._move(row, judged))]
        return judged, Summary(digest=hash_of(judged), ran=self._runs > runs, submissions=len(members), moves=moves)

    def _judge(self, code: Code, known: Mapping[int, Outcome], message: str = "") -> Judging:
        """`message` is the compiler's, from the run that gave the known outcomes."""
        judged = NO_RESULT | {"test_count": len(self._tests), "max_score": max_score_of(self._rules.groups)}
        judged |= judging.screened(code.language, code.source, framed=bool(self._rules.frames))
        if judged["verdict"] == Verdict.RJ:
            return judged | {"score": 0}
        if marks := marking_from(known, self._rules, self._items, message):
            return judged | judging.ending_of(marks, self._tests)
        self._runs += 1
        try:
            with marking(STATION, code, self._rules, self._referee, self._items, known) as marks:
                return judged | judging.ending_of(marks, self._tests)
        except ProblemFault as fault:
            return judged | judging.ending_by(fault)

    def _move(self, row: Submission, judged: Judging) -> Move | None:
        before, after = (Mark(**{name: it[name] for name in Mark.model_fields}) for it in (vars(row), judged))
        if before == after:
            return None
        precedent = self._precedent(row.problem_version)
        if precedent and precedent.differs_by_timing(row.language, row.results, judged["results"]):
            cause = Cause.TIMING
        else:
            cause = Cause.CHANGE if self._is_present(row.problem_version) else Cause.OLDER
        fault = judged["fault"][:FAULT_CHARS]
        return Move(submission=row.pk, contest=row.contest_id, before=before, after=after, cause=cause, fault=fault)

    def _find_precedent(self, version: str) -> Precedent | None:
        return Precedent(old, self._draft, self._rules) if (old := self._edition(version)) else None

    def _judges_like_base(self, version: str) -> bool:
        return bool((old := self._edition(version)) and old.judges_like(self._base))

    def _find_edition(self, version: str) -> Edition | None:
        # Other allowed languages make another version, and do not outdate the change.
        if version in (self._change.base_version, version_of(self._change.problem)):
            return self._base
        base = self._change.problem.changes.filter(base_version=version).values_list("base", flat=True).first()
        return Edition.model_validate(base) if base else None
