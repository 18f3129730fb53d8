"""How judged programs look in the API."""

from typing import Any

from rest_framework import serializers

from judge.engine.screening import Risk
from judge.engine.verdicts import Verdict
from judge.models import Graded, Run, Submission, Trial
from judge.queue.places import place_of
from judge.reports import as_seen_by, report_for, rounded_use
from judge.wording import worded, worded_finding

JOB_FIELDS = ["id", "status", "created_at", "finished_at"]


class FindingSerializer(serializers.Serializer):
    line = serializers.IntegerField(allow_null=True)
    risk = serializers.ChoiceField(list(Risk))
    rule = serializers.CharField()
    message = serializers.CharField()

    def to_representation(self, finding: Any) -> dict[str, Any]:
        shown = super().to_representation(finding)
        return shown | {"message": worded_finding(shown["message"])}


class TestSerializer(serializers.Serializer):
    """One test that ran. A hidden test has only its verdict and a built-in exception's name; the rest is null."""

    __test__ = False  # not for pytest to collect

    number = serializers.IntegerField()
    verdict = serializers.ChoiceField(list(Verdict))
    exception = serializers.CharField()
    sample = serializers.BooleanField()
    group = serializers.CharField()
    visible = serializers.BooleanField()
    time_ms = serializers.IntegerField(allow_null=True)
    memory_kb = serializers.IntegerField(allow_null=True)
    note = serializers.CharField(allow_null=True)
    input = serializers.CharField(allow_null=True)
    expected = serializers.CharField(allow_null=True)
    output = serializers.CharField(allow_null=True)
    stderr = serializers.CharField(allow_null=True)
    remark = serializers.CharField(allow_null=True, help_text="The checker's, for the problem's teachers alone.")
    truncated = serializers.BooleanField()


class GroupScoreSerializer(serializers.Serializer):
    name = serializers.CharField()
    points = serializers.FloatField()
    score = serializers.FloatField()
    verdict = serializers.ChoiceField(list(Verdict), allow_null=True, help_text="Null where a group it needs failed.")


class ExecutionSerializer(serializers.ModelSerializer):
    problem: Any = serializers.SlugRelatedField(slug_field="slug", read_only=True)
    verdict = serializers.ChoiceField(list(Verdict), allow_null=True, read_only=True)
    queue_place = serializers.SerializerMethodField(help_text="1 is next. Null unless it is queued, and in a rejudge.")

    def get_queue_place(self, job: Any) -> int | None:
        return place_of(job)

    def to_representation(self, job: Any) -> dict[str, Any]:
        shown = super().to_representation(job) | {"verdict": job.verdict or None}
        return shown | {"message": worded(job.message)} if "message" in shown else shown


class SubmissionSummarySerializer(ExecutionSerializer):
    user: Any = serializers.SlugRelatedField(slug_field="username", read_only=True)
    contest = serializers.IntegerField(source="contest_id", allow_null=True, read_only=True)
    withheld = serializers.BooleanField(read_only=True, help_text="It then has no result until the teacher's release.")

    class Meta:
        model: type[Graded] = Submission
        fields = [*JOB_FIELDS, "user", "problem", "language", "verdict", "score", "max_score", "time_ms", "memory_kb"]
        fields += ["contest", "withheld", "queue_place"]

    def to_representation(self, job: Graded) -> dict[str, Any]:
        time_ms, memory_kb = rounded_use(job := as_seen_by(job, self.context["request"].user))
        return super().to_representation(job) | {"time_ms": time_ms, "memory_kb": memory_kb}


class SubmissionSerializer(SubmissionSummarySerializer):
    findings = FindingSerializer(many=True, read_only=True)
    tests = TestSerializer(many=True, read_only=True)
    groups = GroupScoreSerializer(many=True, read_only=True)
    fault = serializers.CharField(read_only=True, help_text="What is wrong with the problem, for its teachers alone.")

    class Meta(SubmissionSummarySerializer.Meta):
        fields = [*SubmissionSummarySerializer.Meta.fields, "source", "message", "findings", "test_count", "tests"]
        fields += ["groups", "fault"]

    def to_representation(self, job: Graded) -> dict[str, Any]:
        report = report_for(job, self.context["request"].user)
        tests = [vars(test) | {"note": test.note and worded(test.note)} for test in report.tests]
        return super().to_representation(job) | vars(report) | {"tests": tests}


class TrialSerializer(SubmissionSerializer):
    class Meta(SubmissionSerializer.Meta):
        model = Trial


class RunSerializer(ExecutionSerializer):
    problem = serializers.SlugRelatedField(slug_field="slug", read_only=True, allow_null=True)
    findings = FindingSerializer(many=True, read_only=True)

    class Meta:
        model = Run
        fields = [*JOB_FIELDS, "problem", "language", "verdict", "time_ms", "memory_kb", "message", "findings"]
        fields += ["stdout", "stdout_truncated", "stderr", "queue_place"]
