"""Have the model write edge inputs and a brute force, for a near miss that the problem itself has no input against."""

import functools
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist import prompting
from aiassist.edge_inputs import read_inputs
from aiassist.llm.client import ask, asking_step
from aiassist.llm.errors import ModelFailed
from aiassist.llm.replies import Reply
from aiassist.models import Solve
from aiassist.repair.attempts import Attempt
from aiassist.repair.examining import can_be_examined
from aiassist.repair.writing import program_reader
from aiassist.steps import Step, StepTimedOut, run_steps
from judge.engine.verdicts import Verdict
from problems.models import Comparison
from problems.samples import samples_of

BRUTE_FORCE_TOKENS = 1500
INPUTS_TOKENS = 500
NO_WITNESS = gettext_noop("The model wrote no edge inputs and brute force that could be compared with this program.")


def calls_for_witness(job: Solve, attempt: Attempt) -> bool:
    """A brute force has nothing to say of slowness, and without samples nothing can screen it."""
    is_a_riddle = attempt.passes_samples and not attempt.examples and attempt.verdict in (Verdict.WA, Verdict.RE)
    if attempt.compared or not is_a_riddle or job.problem.comparison == Comparison.INTERACTOR:
        return False
    return job.witness != {} and bool(samples_of(job.problem)) and can_be_examined(attempt)


def write_witness(job: Solve) -> dict[str, Any]:
    """Empty unless both parts came. The solve can do without them, so a failure here does not end it."""

    def step(name: str, template: str, read: Callable[[Reply], Any], tokens: int) -> Step:
        messages = prompting.messages_for(template, job.problem, job.language)
        return asking_step(name, lambda: ask(job.user, messages, read, tokens))

    inputs_reader = functools.partial(read_inputs, json_lines=bool(job.problem.signature))
    steps = {
        "inputs": step(_("Thinking of edge cases"), "draft/edges", inputs_reader, INPUTS_TOKENS),
        "brute_force": step(_("Writing a brute force"), "draft/brute_force", program_reader(job), BRUTE_FORCE_TOKENS),
    }
    results = run_steps(job, *steps.values())
    for result in results.values():
        if isinstance(result, ModelFailed | StepTimedOut):
            return {}
        if isinstance(result, Exception):
            raise result
    return {part: results[step] for part, step in steps.items()}
