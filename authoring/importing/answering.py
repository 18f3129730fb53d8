"""Get a test's answer from a reference solution, and let the problem's checker look at it."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from judge.engine.assessing import Assessment
from judge.engine.cases import Case
from judge.engine.checkers import MESSAGE_BYTES, Arbiter
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.interaction import Interaction
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance
from judge.engine.rules import Rules
from judge.engine.tools import Tool, open_tool
from problems.packages.text import normalised
from sandbox.steps import Data


def write_text(stream: IO[bytes], path: Path) -> None:
    """As the store will keep it, so that programs meet here what they will meet later."""
    with path.open("wb") as file:
        file.writelines(normalised(stream))


class _Keeper(Arbiter):
    """A checker for which the output, or the file that an interactor wrote, first becomes the answer."""

    def check(self, case: Case, output: Data) -> Assessment:
        assert case.answer
        assert not isinstance(output, Path)
        write_text(BytesIO(output) if isinstance(output, bytes) else output, case.answer)
        return super().check(case, case.answer)


@contextlib.contextmanager
def answering(
    sandboxes: Sandboxes, solution: Code, rules: Rules, allowance: Allowance
) -> Iterator[Callable[[Case], None]]:
    """Yields a function that writes a case's answer file, or raises ProblemFault. The rules must have a checker."""
    assert rules.checker
    with contextlib.ExitStack() as stack:
        tool = stack.enter_context(open_tool(sandboxes, solution))
        keeper = _Keeper(sandboxes, rules.checker, "checker", stack)
        if rules.interactor:
            interaction = Interaction(Arbiter(sandboxes, rules.interactor, "interactor", stack), keeper)
            yield partial(_converse, tool, allowance, interaction)
        else:
            yield partial(_run, tool, allowance, keeper)


def _run(tool: Tool, allowance: Allowance, keeper: _Keeper, case: Case) -> None:
    command = tool.command((), case.input, allowance, None, ())
    for run in tool.box.execute([command]):
        if (ran := tool.ran(run, command, 0)).failure:
            raise ProblemFault(
                _("“{name}” failed. {failure}\n{stderr}")
                .format(name=tool.code.name, failure=ran.failure, stderr=ran.stderr[:MESSAGE_BYTES])
                .strip()
            )
        _insist(tool, keeper.check(case, run.stdout))


def _converse(tool: Tool, allowance: Allowance, interaction: Interaction, case: Case) -> None:
    command = tool.command((), b"", allowance, None, ())
    _insist(tool, interaction.attempt(tool.box, command, LANGUAGES[tool.code.language], case, 0).assessment)


def _insist(tool: Tool, said: Assessment) -> None:
    if not said.accepted and said.points is said.fraction is None:
        raise ProblemFault(
            _("“{name}” is not accepted. {note}\n{remark}")
            .format(name=tool.code.name, note=said.note, remark=said.remark)
            .strip()
        )
