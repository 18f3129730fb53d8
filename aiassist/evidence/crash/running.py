"""Build the program once more, within the time that is left, and run it on one case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aiassist.evidence.scene import Scene
from judge.engine.cases import Case
from judge.engine.framing import framed
from judge.engine.grade import BY_TOKENS, Grading
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from judge.engine.verdicts import Outcome
from sandbox.steps import Command, Data, Limits, Step

SHORTEST_MS = 100


@dataclass(frozen=True)
class Recipe:
    """What differs from a submission's build and run."""

    options: Sequence[str] = ()
    launcher: Sequence[str] = ()
    env: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Rerun:
    message: str  # the compiler's. As in the outcome, lines are the student's own
    outcome: Outcome


def rerun(scene: Scene, case: Case, recipe: Recipe, only_if: re.Pattern[str] | None = None) -> Rerun | None:
    """None where it could not be built in time, or the compiler's message does not hold `only_if`."""
    if scene.seconds_left <= 0:
        return None
    rules, language = scene.bench.rules, scene.code.language
    whole = framed(scene.code, rules)
    plan = _RecipePlan(LANGUAGES[language], whole.code.source, rules.allowance_for(language), whole.code.files)
    plan.recipe, plan.scene = recipe, scene
    # Whether the output is right is known already, so no checker is built.
    referee = scene.bench.referee if rules.interactor else BY_TOKENS
    with scene.sandboxes.box(language) as box:
        program = Grading(box, plan, (), referee, whole.own_lines)
        if not program.compiled or (only_if and not only_if.search(program.message)):
            return None
        return Rerun(program.message, program.outcome(case))


def allowance_of(scene: Scene, case: Case) -> Allowance:
    return case.allowance or scene.bench.rules.allowance_for(scene.code.language)


def in_time(limits: Limits, scene: Scene) -> Limits:
    left_ms = max(SHORTEST_MS, round(scene.seconds_left * 1000))
    return replace(limits, cpu_ms=min(limits.cpu_ms, left_ms), wall_ms=min(limits.wall_ms, left_ms), close_call_ms=0)


class _RecipePlan(Plan):
    recipe: Recipe
    scene: Scene

    def compile_steps(self, limits: Limits, dialect: str = "") -> list[Step]:
        return [
            replace(it, argv=(*it.argv, *self.recipe.options)) if isinstance(it, Command) else it
            for it in super().compile_steps(in_time(limits, self.scene), dialect)
        ]

    def run_step(self, stdin: Data, answer_bytes: int = 0, allowance: Allowance | None = None) -> Command:
        step = super().run_step(stdin, answer_bytes, allowance)
        argv, env = (*self.recipe.launcher, *step.argv), {**step.env, **self.recipe.env}
        return replace(step, argv=argv, env=env, limits=in_time(step.limits, self.scene))
