"""What an export holds. Rows are found by the visibility rule and shown by the API's serializers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from rest_framework import serializers

from accounts.models import User
from aiassist import usage
from aiassist.models import Appeal, Conversation, Referral
from aiassist.profile import profile_of as learning_profile_of
from aiassist.study.progress import progress_of
from aiassist.visibility import why_withheld
from contests.models import Contest, Course, Membership
from contests.standpoint import seat_of
from judge.models import EarlierVerdict, Run, Submission, Trial
from ojsite.api.courses import grade_shapes
from ojsite.api.courses.appeal_shapes import AppealSerializer
from ojsite.api.courses.clarifications import ClarificationSerializer, with_names
from ojsite.api.courses.comments import CommentSerializer
from ojsite.api.courses.members import MemberSerializer
from ojsite.api.courses.replays import EarlierVerdictSerializer
from ojsite.api.courses.work_shapes import SeatSerializer
from ojsite.api.explanations import ExplanationSerializer
from ojsite.api.me_shapes import MeSerializer
from ojsite.api.profile import ProfileSerializer
from ojsite.api.referrals import ReferralSerializer
from ojsite.api.results import RunSerializer, SubmissionSerializer, TrialSerializer
from ojsite.api.solves import SolveSerializer
from ojsite.api.study.chat_shapes import ConversationSerializer, TurnSerializer
from ojsite.api.study.plans import PlanSerializer
from ojsite.api.usage import OwnUsageSerializer
from ojsite.api.users import UserProfileSerializer
from ojsite.judge0.showing import FIELDS, Shape
from teaching.grades.own import own_grades
from teaching.models import Comment
from teaching.ratings.profiles import profile_of
from teaching.work.clarifying import clarifications_for


@dataclass(frozen=True)
class Rows:
    """A list that may be long."""

    find: Callable[[User], QuerySet[Any]]
    shape: type[serializers.Serializer]
    typed: tuple[str, ...] = ()  # columns that the user gave, and the API does not send back
    hides: Callable[[Any], object] = lambda row: False


class RunWithOptions(RunSerializer):
    def to_representation(self, run: Run) -> dict[str, Any]:
        as_judge0 = {"judge0": Shape(list(FIELDS), encoded=True).of(run)} if run.token else {}
        return super().to_representation(run) | as_judge0


def submissions(user: User) -> QuerySet[Submission]:
    return Submission.objects.visible_to(user).filter(user=user)


def _of_problem(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.prefetch_related("user", "problem")


ROWS = {
    "submissions": Rows(lambda user: _of_problem(submissions(user)).prefetch_related("contest"), SubmissionSerializer),
    "earlier_verdicts": Rows(
        lambda user: EarlierVerdict.objects.visible_to(user).filter(submission__user=user),
        EarlierVerdictSerializer,
        ("submission_id",),
    ),
    "trials": Rows(
        lambda user: _of_problem(Trial.objects.visible_to(user).filter(user=user, purpose=Trial.Purpose.SAMPLES)),
        TrialSerializer,
    ),
    "runs": Rows(lambda user: _of_problem(Run.objects.filter(user=user)), RunWithOptions, ("source", "stdin")),
    "comments": Rows(lambda user: Comment.objects.visible_to(user).filter(submission__user=user), CommentSerializer),
    "appeals": Rows(lambda user: Appeal.objects.visible_to(user).filter(user=user).for_lists(), AppealSerializer),
    "explanations": Rows(
        lambda user: (
            user.explanation_set.filter(submission__in=Submission.objects.visible_to(user))
            .select_related("submission", "inquiry")
            .prefetch_related("submission__problem", "submission__contest")
        ),
        ExplanationSerializer,
        hides=why_withheld,
    ),
    "solves": Rows(lambda user: _of_problem(user.solve_set.all()), SolveSerializer, ("draft",), why_withheld),
    "conversations": Rows(lambda user: Conversation.objects.visible_to(user), ConversationSerializer),
    "turns": Rows(lambda user: user.turn_set.for_reading(), TurnSerializer, ("source", "stdin")),
    "referrals": Rows(
        lambda user: (
            Referral.objects.visible_to(user)
            .filter(solve__user=user)
            .select_related("solve__user", "solve__problem", "answered_by")
        ),
        ReferralSerializer,
    ),
}


def _courses(user: User, context: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for member in user.memberships.filter(course__in=Course.objects.visible_to(user)).select_related("course"):
        yield _about(member) | MemberSerializer(member).data


def _grades(user: User, context: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for member in user.memberships.select_related("course"):
        if member.course.students().filter(pk=user.pk).exists():
            own = own_grades(user, member.course)
            yield _about(member) | {"total": own.total, "works": [grade_shapes.own_work(it) for it in own.works]}


def _work(user: User, context: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for contest in Contest.objects.visible_to(user).filter(participations__user=user):
        yield {"contest": contest.pk, "title": contest.title} | SeatSerializer(seat_of(user, contest)).data


def _clarifications(user: User, context: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for contest in Contest.objects.visible_to(user).filter(pk__in=user.questions.values("contest")):
        asked = with_names(clarifications_for(user, contest).filter(asker=user))
        for shown in ClarificationSerializer(asked, many=True, context=context | {"is_staff": False}).data:
            yield {"contest": contest.pk} | shown


def _about(member: Membership) -> dict[str, Any]:
    return {"course": member.course_id, "course_name": str(member.course)}


def _account(user: User, context: dict[str, Any]) -> dict[str, Any]:
    return MeSerializer(user).data | {
        "sign_on": list(user.socialaccount_set.values("provider", "uid")),  # type: ignore[attr-defined]
        "tokens": list(user.auth_token_set.values("created")),  # type: ignore[attr-defined]
    }


SMALL: dict[str, Callable[[User, dict[str, Any]], Any]] = {
    "account": _account,
    "memberships": _courses,
    "work": _work,
    "plans": lambda user, context: PlanSerializer(progress_of(user, list(user.plans.all())), many=True).data,
    "grades": _grades,
    "clarifications": _clarifications,
    "ratings": lambda user, _: UserProfileSerializer(profile_of(user, user)).data,
    "editorials_read": lambda user, _: list(user.editorial_readings.values("created_at", slug=F("problem__slug"))),
    "learning_profile": lambda user, _: ProfileSerializer(learning_profile_of(user, user)).data,
    "document_readings": lambda user, _: list(user.document_readings.values("document", "created_at")),
    "ai_use": lambda user, _: OwnUsageSerializer(usage.own_report(user, usage.MOST_DAYS)).data,
}
