"""What the problem's own programs say of an input that is none of its tests."""

from dataclasses import replace

from aiassist.evidence.scene import KnownTest, Scene
from authoring.strength.inputs import as_stored
from authoring.strength.witnesses import is_by_a_model
from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.framing import framed
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance
from judge.engine.tools import TOOL_ALLOWANCE, Ran
from judge.engine.verdicts import Verdict

FIRST_SEED = 700_001  # far from those with which authors make their tests
GENERATING_MS = 2000


def generated(scene: Scene, generator: Code, attempt: int, size: int, most_bytes: int) -> bytes | None:
    """None where it fails or prints more, as a generator may at a size that its author never asked for."""
    allowance = replace(TOOL_ALLOWANCE, time_ms=GENERATING_MS, output_bytes=most_bytes)
    ran = scene.bench.tool(generator).run([str(FIRST_SEED + attempt), str(size)], allowance=allowance)
    return None if ran.failure or not ran.stdout else as_stored(ran.stdout)


def peer_of(scene: Scene, given: bytes) -> KnownTest | None:
    """A test with whose validator arguments the input is valid. It is to be judged with that test's settings."""
    failed = [test for test in scene.tests if test.verdict not in (None, Verdict.AC)]
    # The last group is usually the widest.
    tests = [*scene.tests[-1:], *failed[:1]] or [KnownTest(Case(given), visible=False, verdict=None)]
    peers = {test.validator_args: test for test in tests}
    return next((test for args, test in peers.items() if not scene.bench.objection(given, args)), None)


def references_of(scene: Scene) -> list[Code]:
    """The most trusted first, and among those the quickest to start."""
    distinct = {code.source: code for code in scene.bench.references if scene.bench.offers(code.language)}
    return sorted(
        distinct.values(),
        key=lambda it: (is_by_a_model(it.name), it.language in ("java", "pypy"), not LANGUAGES[it.language].forks),
    )


def run_reference(scene: Scene, reference: Code, given: bytes, allowance: Allowance) -> Ran:
    return scene.bench.tool(framed(reference, scene.bench.rules).code).run(stdin=given, allowance=allowance)
