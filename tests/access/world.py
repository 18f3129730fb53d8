"""One site with a row behind every address, someone in every role, and secrets planted where they belong."""

import uuid
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from knox.models import AuthToken

from accounts.tokens import issue_token
from aiassist.appeals.filing import file_appeal
from aiassist.models import Conversation, Document, Explanation, Referral, Solve, Trace
from aiassist.visibility import basis_of
from authoring.models import Draft, Import, Strength, Verification
from contests.invitations import fresh_link
from contests.join_codes import new_code
from contests.models import Invitation
from judge.models import Run, Trial
from judge.reports import report_for
from ojsite.admin.uploads import Upload
from problems import store
from teaching.models import SimilarityCheck
from teaching.replay import changes
from teaching.replay.amendments import Amendment
from tests.courses.building import HOUR, judged, make_contest, make_course, make_user, start

PASSWORD = "a long password"
DONE = {"status": "done"}

# Who may be shown each text, in the words of routes.txt.
SECRETS = {
    "input-of-a-hidden-test": "managers",
    "output-on-a-hidden-test": "managers",
    "reference-solution": "managers",
    "source-of-the-student": "student,staff",
    "source-of-the-classmate": "classmate,staff",
    "source-of-practice": "student,managers",
    "title-before-the-exam": "staff",
    "statement-before-the-exam": "staff",
    "statement-of-the-running-exam": "sitter,staff",
    "editorial-of-the-running-exam": "teachers",
    "editorial-of-a-problem": "users,-sitter",
    "title-of-a-draft": "staff",
    "73.37": "staff",  # a withheld score, which no time of day can spell
    "message-of-a-withheld-verdict": "staff",
    "comment-on-a-withheld-verdict": "staff",
    "rejudge-of-a-withheld-verdict": "staff",
    "reason-of-an-override": "staff",
    "reason-of-an-extension": "staff",
    "comment-on-homework": "student,staff",
    "private-question": "student,staff",
    "referred-question": "student,staff",
    "grounds-of-an-appeal": "student,staff",
    "output-of-a-run": "student",
    "summary-of-an-explanation": "student",
    "text-of-a-solve": "student",
    "text-of-a-turn": "student",
    "note-for-the-course": "members,-sitter",
    "draft-of-a-note": "teachers",
    "reply-in-a-trace": "teachers",
}


@dataclass(frozen=True)
class World:
    users: dict
    names: dict  # what stands for each $name in routes.txt
    secrets: dict
    running_exam: object


def build_world(make_problem):
    teacher, author, colleague = (make_user(name, role="teacher") for name in ("teacher", "author", "colleague"))
    course = make_course(teacher, join_code=new_code())
    student, classmate = make_user("student", course), make_user("classmate", course)
    users = {"student": student, "sitter": student, "classmate": classmate, "outsider": make_user("outsider")}
    users |= {"assistant": make_user("assistant", course, "assistant"), "teacher": teacher, "author": author}
    users |= {"colleague": colleague, "root": make_user("root", is_superuser=True)}
    for user in users.values():
        user.set_password(PASSWORD)
        user.save()
    make_course(colleague, users["outsider"], name="Another course").memberships.create(user=author, role="teacher")
    invited = make_user("invited", course, password="!")
    invitation = Invitation.objects.create(user=invited, course=course, **fresh_link())

    problem = make_problem(
        "sum", hidden=[("input-of-a-hidden-test\n", "3\n")], owner=author, editorial="editorial-of-a-problem"
    )
    closed = {"published": False, "owner": teacher}
    unopened = make_problem("unopened", title="title-before-the-exam", statement="statement-before-the-exam", **closed)
    for holder in (problem, unopened):
        holder.attachments.create(name="figure.png", content_hash=store.put([b"figure"]))
    live = make_problem(
        "live", statement="statement-of-the-running-exam", editorial="editorial-of-the-running-exam", **closed
    )
    past = make_problem("past", published=False, owner=author)
    work = {
        "homework": make_contest(course, "homework", problem, help_level="full"),
        "draft": make_contest(course, "homework", unopened, title="title-of-a-draft", published=False),
        "coming": make_contest(course, "exam", unopened, opens=1, due=2),
        "running": make_contest(course, "exam", live),
        "withheld": make_contest(course, "exam", past, opens=-3, due=-2),
        "frozen": make_contest(course, "contest", problem, opens=-3, due=-2, freeze_minutes=30),
        "open": make_contest(None, "contest", make_problem("public"), owner=colleague),
    }
    for name in ("withheld", "frozen"):
        start(student, work[name], work[name].opens_at)
    rows = work | {"course": course, "student": student, "member": course.memberships.get(user=invited)}
    rows |= _answers(users, problem, past, work)
    rows |= _teaching(users, problem, work, rows) | _help(student, problem, rows) | _authoring(author, problem)
    rows |= _documents(teacher, course)
    for tagged in (problem, unopened):
        tagged.tags.create(topic="loops")
    rows["plan"] = student.plans.create(topics=["loops"])
    rows["plan"].items.create(topic="loops", problem=unopened)

    issue_token(student)
    names = {name: row.pk for name, row in rows.items()} | {
        "code": course.join_code,
        "run_token": rows["run"].token,
        "invitation": invitation.token,
        "token": AuthToken.objects.get().token_key,
        "receipt": Upload("attachment", "figure.png", store.put([b"figure"])).receipt,
        "change_hash": rows["change"].content_hash,
        "program": "language: python, source: print(3)",
        "times": f"opens_at: '{timezone.now().isoformat()}', due_at: '{(timezone.now() + HOUR).isoformat()}'",
        "password": PASSWORD,
    }
    secrets = SECRETS | {course.join_code: "staff", invitation.token: "teachers"}
    return World(users, names, secrets, work["running"])


def _answers(users, problem, past, work):
    student, hidden = users["student"], problem.tests.get(is_sample=False)
    failure = {"verdict": "WA", "sample": False, "time_ms": 1, "memory_kb": 1, "note": "", "stderr": ""}
    failure |= {"input_hash": hidden.input_hash, "answer_hash": hidden.answer_hash, "stdout_truncated": False}
    wrong = {"results": [failure | {"stdout": "output-on-a-hidden-test"}], "time_ms": 1, "memory_kb": 1}
    in_exam = {"at": work["withheld"].opens_at + timedelta(minutes=1), "score": 73.37}
    program = {"user": student, "language": "python", "source": "source-of-the-student", "verdict": "AC", **DONE}
    return {
        "submission": judged(student, problem, "WA", work["homework"], source="source-of-the-student", **wrong),
        "copy": judged(users["classmate"], problem, "WA", work["homework"], source="source-of-the-classmate", **wrong),
        "practice": judged(student, problem, "WA", source="source-of-practice", **wrong),
        "unreleased": judged(student, past, "WA", work["withheld"], message="message-of-a-withheld-verdict", **in_exam),
        "run": Run.objects.create(stdout="output-of-a-run", token=uuid.uuid4(), as_sent={"language_id": 71}, **program),
        "trial": Trial.objects.create(problem=problem, purpose="samples", **program),
    }


def _teaching(users, problem, work, rows):
    student, homework, by_teacher = users["student"], work["homework"], {"author": users["teacher"]}
    rows["unreleased"].comments.create(text="comment-on-a-withheld-verdict", **by_teacher)
    rows["unreleased"].earlier_verdicts.create(
        verdict="AC", max_score=100, replaced_at=timezone.now(), reason="rejudge-of-a-withheld-verdict"
    )
    homework.participations.create(user=student, extra_minutes=5, reason="reason-of-an-extension")
    summary = {"problem": problem.pk, "title": "A", "compared": 2, "earlier": 0, "too_plain": 0, "cut": 0}
    check = SimilarityCheck.objects.create(user=users["teacher"], contest=homework, tasks=[summary], **DONE)
    for name in ("submission", "copy"):
        check.programs.create(submission=rows[name], group=0, lines=[])
    return {
        "comment": rows["submission"].comments.create(text="comment-on-homework", **by_teacher),
        "override": homework.overrides.create(user=student, problem=problem, points=5, reason="reason-of-an-override"),
        "question": homework.clarifications.create(asker=student, question="private-question"),
        "appeal": file_appeal(student, rows["submission"], "grounds-of-an-appeal"),
        "check": check,
        "match": check.matches.create(problem=problem, left=0, right=0, score=1, passages=[]),
    }


def _help(student, problem, rows):
    submission, homework = rows["submission"], rows["homework"]
    explanation = Explanation.objects.create(
        user=student,
        submission=submission,
        basis=basis_of(submission, report_for(submission, student)),
        summary="summary-of-an-explanation",
        mended_source="source-of-the-student",
        **DONE,
    )
    asked = {"user": student, "problem": problem, "language": "python", "level": "full", **DONE}
    solve, sent = Solve.objects.create(text="text-of-a-solve", **asked), Solve.objects.create(**asked)
    now = timezone.now()
    trace = Trace.objects.create(
        kind="aiassist.solve", job_id=solve.pk, user=student, problem=problem, contest=homework, created_at=now
    )
    step = trace.steps.create(
        job_key=solve.key, attempt=0, name="Asking", try_number=1, started_at=now, start_event=1, end_event=2
    )
    step.requests.create(model="model", reply="reply-in-a-trace", texts_kept=True, seconds=1)
    referral = Referral.objects.create(
        solve=sent, contest=homework, question="referred-question", source="source-of-the-student"
    )
    conversation = Conversation.objects.create(user=student)
    turn = conversation.turns.create(user=student, text="text-of-a-turn", **DONE)
    chat = {"conversation": conversation, "turn": turn}
    return chat | {"explanation": explanation, "solve": solve, "trace": trace, "referral": referral}


def _documents(teacher, course):
    def note(text, **fields):
        return Document.objects.create(title=text, body=f"On loops: {text}", owner=teacher, **fields)

    return {
        "note": note("open-note"),
        "class_note": note("note-for-the-course", course=course),
        "unpublished": note("draft-of-a-note", published=False),
    }


def _authoring(author, problem):
    job = {"user": author, "problem": problem, **DONE}
    solution = problem.programs.create(language="python", source="print('reference-solution')")
    change = changes.propose(author, problem, Amendment(time_limit_ms=2000))
    return {
        "problem": problem,
        "test": problem.tests.get(is_sample=False),
        "solution": solution,
        "change": change,
        "replay": change.replays.create(user=author, **DONE),
        "import": Import.objects.create(user=author, files=["sum.zip"], **DONE),
        "verification": Verification.objects.create(**job),
        "strength": Strength.objects.create(seconds=20, findings={"program_id": solution.pk}, **job),
        "drafted": Draft.objects.create(language="python", **job),
    }
