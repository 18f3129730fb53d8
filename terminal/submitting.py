"""`assay submit`: hand a program in, follow it to its verdict, and ask why it failed."""

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from terminal.addresses import NamedProblem, named_problem
from terminal.exits import Exit, Failure, exit_for
from terminal.finding import slug_for
from terminal.inert import tell
from terminal.logins import find_login
from terminal.programs import read_program
from terminal.site import Refused, Site

if TYPE_CHECKING:
    from terminal.screen import Screen

Job = dict[str, Any]
TRIAL = "It was only a trial, so nothing was submitted."


class Unseen:
    """Stands for the screen under --json."""

    def show_judging(self, states: Iterator[Job], url: str | None) -> Job:
        return deque(states, maxlen=1)[0]

    def await_explanation(self, states: Iterator[Job]) -> Job:
        return deque(states, maxlen=1)[0]

    def show_explanation(self, explanation: Job, source: str, site: str) -> None:
        pass


def submit(options: Namespace, outcome: dict[str, Any]) -> Exit:
    """`outcome` is filled as things become known, so that it holds what there is if they go wrong."""
    program = read_program(options.file, options.language)
    problem = named_problem(options.problem) if options.problem else NamedProblem(options.file.stem)
    site, screen = Site(find_login(problem.site), options.retry), _screen(options)
    body: Job = {"problem": problem.name, "language": program.language, "source": program.source}
    if not options.samples:
        body["contest"] = options.contest or problem.contest
    route = "trials" if options.samples else "submissions"
    doubt = f"It may have arrived. Look at {site.url}/submissions/ before you submit it again."
    with _if_cut_off(lambda: doubt if site.in_doubt and not options.samples else ""):
        outcome["result"] = job = _hand_in(site, route, body)
    outcome["url"] = url = None if options.samples else f"{site.url}/submissions/{job['id']}/"
    with _if_cut_off(lambda: f"The site has your submission. Its result will be at {url}" if url else TRIAL):
        outcome["result"] = job = screen.show_judging(site.follow(route, job), url)
    if (code := exit_for(job)) == Exit.REJECTED and options.explain and not options.samples:
        try:
            asked = site.post(f"submissions/{int(job['id'])}/explanation/")
            explanation = screen.await_explanation(site.follow("explanations", asked))
            outcome["explanation"] = explanation
            screen.show_explanation(explanation, job["source"], site.url)
        except Failure as failure:
            tell(f"There is no explanation. {failure}")
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"The explanation will be at {url}")
            raise
    return code


@contextmanager
def _if_cut_off(whereabouts: Callable[[], str]) -> Iterator[None]:
    """Says what became of the program. Once the site may have it, no failure counts as the user's mistake."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(whereabouts() or "Nothing was submitted.")
        raise
    except Failure as failure:
        if whereabouts():
            raise Failure(f"{failure} {whereabouts()}") from None
        raise


def _screen(options: Namespace) -> "Screen | Unseen":
    if options.json:
        return Unseen()
    from terminal.screen import Screen  # a script does not wait for rich to load

    return Screen()


def _hand_in(site: Site, route: str, body: Job) -> Job:
    try:
        return site.post(f"{route}/", body)
    except Refused as refusal:
        if "problem" not in refusal.fields or (slug := slug_for(site, body["problem"])) == body["problem"]:
            raise
    return site.post(f"{route}/", body | {"problem": slug})
