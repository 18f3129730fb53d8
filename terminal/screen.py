"""Show jobs: live and in colour on a terminal, and as plain lines in a pipe.

All that the site sends passes `inert` here, and reaches rich only as `Text`, which it does not read as markup.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from terminal import explanations, results
from terminal.inert import inert

Job = dict[str, Any]


class Screen:
    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console()
        self._fancy = self._console.is_terminal and not self._console.options.ascii_only

    def show_judging(self, states: Iterator[Job], url: str | None) -> Job:
        """Returns the last state, as the site sent it."""
        first = next(states)
        self._print([results.heading(inert(first), inert(url))])
        job = self._watch(first, states, self._progress)
        self._print(results.result(inert(job), self._fancy))
        return job

    def await_explanation(self, states: Iterator[Job]) -> Job:
        return self._watch(next(states), states, self._explaining)

    def show_explanation(self, explanation: Job, source: str, site: str) -> None:
        self._print(explanations.explanation(inert(explanation), inert(source), site))

    def _watch(self, job: Job, later: Iterator[Job], draw: Callable[[Job, Spinner], RenderableType]) -> Job:
        if not self._console.is_interactive or job["status"] == "done":
            return [job, *later][-1]
        spinner = Spinner("dots" if self._fancy else "line", style="cyan")
        with Live(draw(inert(job), spinner), console=self._console, transient=True, refresh_per_second=12) as live:
            for job in later:
                live.update(draw(inert(job), spinner))
        return job

    def _progress(self, job: Job, spinner: Spinner) -> RenderableType:
        spinner.update(text=Text(results.stage(job)))
        return Group(spinner, results.test_marks(job, self._fancy))

    def _explaining(self, explanation: Job, spinner: Spinner) -> RenderableType:
        spinner.update(text=Text(explanation["stage"] or "Looking for the cause"))
        return Group(Text(), Text(explanation["summary"]), spinner)

    def _print(self, lines: Iterable[Text]) -> None:
        self._console.print(Text("\n").join(lines), soft_wrap=True)
