import contextlib
import time
from dataclasses import replace

import pytest

from aiassist.evidence.faulty_line import prove_line
from aiassist.evidence.faulty_line.ranking import suspicion_by
from aiassist.evidence.faulty_line.slips import SLIPS
from aiassist.evidence.faulty_line.trials import passes
from benchmarks.scenes import judged_scene
from judge.engine.code import Code
from judge.engine.edits.edit import Kind
from judge.engine.verdicts import Outcome, Verdict
from problems import store
from problems.models import Problem, Program
from problems.models import Test as Row

on_one_back_end = pytest.mark.parametrize("backend", ["local"], indirect=True)

SUMS = [(f"{n}\n", f"{n * (n + 1) // 2}\n") for n in (3, 1, 10, 77)]
SUM = "n = int(input())\ntotal = 0\nfor i in range(n):\n    total += i\nprint(total)\n"
C_SUM = '#include <stdio.h>\nint main() {\nint n, total = 0; scanf("%d", &n);\nfor (int i = 0; i < n; i++)\n'
C_SUM += 'total += i;\nprintf("%d", total); }'


@pytest.fixture
def scene_of(sandboxes):
    """The first test is a sample. Further programs are given by their roles."""
    with contextlib.ExitStack() as stack:

        def judge(source, pairs=SUMS, language="python", programs=(), **fields):
            hashes = ([store.put([text.encode()]) for text in pair] for pair in pairs)
            tests = [Row(is_sample=not at, input_hash=a, answer_hash=b) for at, (a, b) in enumerate(hashes)]
            rows = [Program(role=role, language="python", source=it) for role, it in dict(programs).items()]
            problem = Problem(**{"time_limit_ms": 200} | fields)
            return stack.enter_context(judged_scene(sandboxes, problem, tests, rows, Code(language, source), 30))

        yield judge


@on_one_back_end
@pytest.mark.parametrize(("language", "source", "line"), [("python", SUM, 3), ("c", C_SUM, 4)], ids=["python", "c"])
def test_the_faulty_line_is_proved_and_the_edit_is_not_told(scene_of, language, source, line):
    proof = prove_line(scene_of(source, language=language))
    assert (proof.clue.line, proof.clue.from_hidden_test) == (line, True)
    assert (proof.clue.message.split(" With a small")[0], proof.clue.hint) in {slip[1:] for slip in SLIPS.values()}
    assert scene_of(proof.mended_source, language=language).verdict == "AC"


@on_one_back_end
def test_no_build_starts_once_the_time_is_up(scene_of, monkeypatch):
    scene, refused = scene_of(f"int assay_edit;\n{C_SUM}", language="c"), []  # so no two edits compile as one
    monkeypatch.setattr("judge.engine.edits.builds.Refused.__init__", lambda *_, **__: refused.append(True))
    for name in ("invalid", "unswitchable"):
        monkeypatch.setattr(f"judge.engine.edits.builds.Refused.{name}", set(), raising=False)
    monkeypatch.setattr(type(scene), "seconds_left", property(lambda _: 0 if refused else 30))
    assert (prove_line(scene), len(refused)) == (None, 1)


@on_one_back_end
def test_an_endless_loop_is_mended(scene_of):
    source = "n = int(input())\ntotal = 0\nwhile n > 0:\n    total += n\nn -= 1\nprint(total)\n"
    scene = scene_of(source)
    assert (scene.verdict, prove_line(scene).mended_source) == ("TLE", source.replace("\nn -=", "\n    n -="))


@on_one_back_end
def test_a_function_is_mended_and_with_no_hidden_test_its_line_is_free(scene_of):
    scene = scene_of("def gap(n):\n    print(n * n)\n", [("7\n", "49\n")], signature="gap(n: int) -> int")
    proof = prove_line(scene)
    assert (proof.clue.line, proof.clue.from_hidden_test, "return n * n" in proof.mended_source) == (2, False, True)


@on_one_back_end
@pytest.mark.parametrize(
    "generator", [{}, {"generator": "import sys\nprint(int(sys.argv[1]) - 9)"}], ids=["none", "one"]
)
def test_the_reference_tells_a_repair_from_an_edit_that_fits_by_accident(scene_of, generator):
    source, pairs = "n = int(input())\ngap = n - 5\nprint(gap + 0)\n", [("4\n", "1\n")]
    programs = {"solution": "print(abs(int(input()) - 5))", **generator}
    more = [*pairs, ("-30\n", "35\n"), ("9\n", "4\n")]
    assert scene_of(prove_line(scene_of(source, pairs)).mended_source, more).verdict == "WA"
    assert scene_of(prove_line(scene_of(source, pairs, programs=programs)).mended_source, more).verdict == "AC"


@on_one_back_end
def test_a_generator_that_fails_at_a_small_size_costs_no_proof(scene_of):
    generator = "import random, sys\nprint(random.randint(3, int(sys.argv[2])))"
    programs = {"solution": "print(sum(range(int(input()) + 1)))", "generator": generator}
    assert prove_line(scene_of(SUM, programs=programs)).clue.line == 3


@on_one_back_end
def test_an_edit_that_passes_only_as_a_variant_is_no_proof(scene_of):
    source = "import sys\nprint(sys._getframe().f_back and 6)\n"  # only a variant has a caller
    assert prove_line(scene_of(source, [("", "7\n")])) is None


@on_one_back_end
def test_a_copied_slip_is_mended_in_all_its_places(scene_of):
    source = "a, b = map(int, input().split())\nprint(a > 5)\nprint(b > 5)\n"
    proof = prove_line(scene_of(source, [("5 5", "True True"), ("4 6", "False True"), ("6 4", "True False")]))
    assert (proof.clue.line, proof.mended_source) == (2, source.replace(">", ">="))
    assert "further down" in proof.clue.message


@on_one_back_end
def test_there_is_no_proof_where_no_edit_passes_or_no_time_is_left(scene_of):
    assert prove_line(scene_of("print(5)\n")) is None
    assert prove_line(replace(scene_of(SUM), deadline=time.monotonic())) is None


def test_a_line_is_suspect_where_every_failing_test_runs_it_and_passing_ones_do_not():
    suspicion = suspicion_by(failing=[{1, 2, 3}, {1, 2}], passing=[{1, 3}])
    assert suspicion(2) > suspicion(1) > suspicion(3) > 0


def test_every_kind_of_edit_is_worded_for_a_student():
    assert set(SLIPS) == set(Kind)


@pytest.mark.parametrize(
    ("said", "proves"), [({"fraction": 1}, True), ({"fraction": 0.5}, False), ({"points": 1}, False)]
)
def test_an_accepted_output_with_part_of_the_score_proves_nothing(said, proves):
    assert passes(Outcome(Verdict.AC, 1, 1, **said)) == proves
