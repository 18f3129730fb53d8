"""Stand in for the queues' workers, one job at a time and in the test's own thread."""

from django.utils import translation

from aiassist import explaining, inquiring
from judge.queue.job import Priority
from problems.models import Program

READ = "a, b = map(int, input().split())\n"
SUBTRACTS = f"{READ}print(a - b)\n"
ADDS = f"{READ}print(a + b)\n"


def add_reference(problem):
    problem.programs.create(
        role=Program.Role.SOLUTION, name="right.py", language="python", source=ADDS, expected_verdict="AC"
    )


def claim_inquiry():
    return inquiring.KIND.claim(Priority.BACKGROUND)


def run_inquiry():
    inquiring.work(claim_inquiry())


def run_explanation():
    lease = explaining.KIND.claim(Priority.LIVE)
    with translation.override(lease.job.locale):
        explaining.work(lease)
