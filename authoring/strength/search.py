"""Look for inputs that tell the survivors from the reference, or reach a limit that no test does."""

import hashlib
import time
from collections.abc import Iterator, Sequence

from authoring.snapshot import Snapshot
from authoring.strength.answering import Answered, Answering
from authoring.strength.edges import Edges
from authoring.strength.findings import Catch, Edge, Findings, Survivor
from authoring.strength.inputs import Candidate, Inputs
from authoring.strength.triage import loses_marks
from judge.engine.code import Sandboxes
from judge.engine.edits.edit import Edit
from judge.engine.edits.variants import OPEN_ALONE, Variants
from judge.engine.verdicts import Verdict
from problems import store
from problems.testdata import store_test_text

SMALL_ENOUGH_BYTES = 200
MUCH_SMALLER = 3
MOST_TIMEOUTS = 2  # each costs the whole time limit


class Search:
    def __init__(
        self,
        findings: Findings,
        snapshot: Snapshot,
        sandboxes: Sandboxes,
        edits: Sequence[Edit],
        variants: Variants,
        inputs: Inputs,
        answering: Answering,
    ) -> None:
        self._findings, self._sandboxes, self._edits = findings, sandboxes, edits
        self._variants, self._inputs, self._answering = variants, inputs, answering
        self._tests = {test.input_hash for test in snapshot.tests}
        self._seen = set(self._tests)
        paths = [store.path(content_hash) for content_hash in sorted(self._tests)]
        self._edges = Edges(findings, paths, inputs.limits, bool(snapshot.problem.signature))

    def steps(self) -> Iterator[None]:
        """Until the sources have run dry."""
        if self._inputs.lack:
            self._findings.notes["lack"] = self._inputs.lack
        yield from self._edges.read_tests()
        while (wanted := self._wanted(0)) or not self._findings.edges_searched:
            started = time.monotonic()
            if not (taken := self._inputs.take()):
                self._end_round([self._findings.survivors[mutant] for mutant in wanted])
                continue
            source, candidate = taken
            if candidate and (content_hash := hashlib.sha256(candidate.text).hexdigest()) not in self._seen:
                self._seen.add(content_hash)
                yield from self._try(candidate)
            source.seconds += time.monotonic() - started
            yield

    def _end_round(self, wanted: list[Survivor]) -> None:
        """Those that joined late get a round of their own."""
        most = max((survivor.inputs_tried for survivor in wanted), default=0)
        for survivor in wanted:
            survivor.searched = 2 * survivor.inputs_tried >= most
        self._findings.edges_searched = True
        self._findings.sources.clear()
        self._seen = set(self._tests)

    def _wanted(self, input_bytes: int) -> list[int]:
        """The survivors that nothing catches yet, or only a much larger input."""
        settled = {
            mutant
            for catch in self._findings.catches
            if catch.input_bytes <= max(SMALL_ENOUGH_BYTES, input_bytes * MUCH_SMALLER)
            for mutant in catch.verdicts
        }
        left = [mutant for mutant, it in self._findings.survivors.items() if mutant not in settled and not it.searched]
        # More would be compiled again for each input.
        waiting = [mutant for mutant in left if self._variants.needs_own_build(self._edits[mutant])][OPEN_ALONE:]
        return [mutant for mutant in left if mutant not in waiting]

    def _is_new(self, edge: Edge, input_bytes: int) -> bool:
        return not any(
            edge.falls_short_of(other) or (edge == other and catch.input_bytes < 1.5 * input_bytes)
            for catch in self._findings.catches
            for other in catch.edges
        )

    def _try(self, candidate: Candidate) -> Iterator[None]:
        findings, size = self._findings, len(candidate.text)
        wanted, edges = self._wanted(size), self._edges.reached_by(candidate.text)
        reaches_further = any(self._is_new(edge, size) for edge in edges)
        if not (wanted or reaches_further):
            return
        with self._answering.answered(candidate) as answered:
            if not answered:
                return
            findings.inputs += 1
            self._inputs.keep(candidate)
            catch = None
            if reaches_further and not (catch := self._catch(candidate, answered, edges)):
                return
            # Once it is worth keeping, it may stand in for inputs that were found before.
            cheap = [it for it in findings.survivors if not self._variants.needs_own_build(self._edits[it])]
            for mutant in dict.fromkeys([*wanted, *cheap]):
                if mutant not in wanted and not catch:
                    break
                if verdict := self._failure(mutant, answered):
                    if not (catch := catch or self._catch(candidate, answered, edges)):
                        return
                    catch.verdicts[mutant] = verdict
                yield

    def _failure(self, mutant: int, answered: Answered) -> Verdict | None:
        survivor, edit, case = self._findings.survivors[mutant], self._edits[mutant], answered.case
        self._findings.tries += 1
        outcome = self._variants.quick_outcome(edit, case)
        if outcome is None and survivor.timeouts < MOST_TIMEOUTS:
            survivor.timeouts += 1
            outcome = self._variants.outcome(edit, case)
        survivor.inputs_tried += outcome is not None
        return outcome.verdict if outcome and loses_marks(outcome, self._variants.original(case)) else None

    def _catch(self, candidate: Candidate, answered: Answered, edges: list[Edge]) -> Catch | None:
        if not (groups := self._answering.groups_for(candidate, answered, self._sandboxes)):
            return None
        assert answered.case.answer
        with answered.case.answer.open("rb") as answer:
            hashes = {"input_hash": store.put([candidate.text]), "answer_hash": store_test_text(answer)}
        catch = Catch(
            **hashes, input_bytes=len(candidate.text), origin=candidate.origin, groups=groups, verdicts={}, edges=edges
        )
        self._findings.catches.append(catch)
        return catch
