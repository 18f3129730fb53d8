"""A program looks through its own sandbox for what only the checker or the interactor should have."""

import pytest

from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.marking import grading
from judge.engine.plan import Allowance
from judge.engine.referees import open_referee
from judge.engine.rules import Rules

SEARCH = r"""
import ctypes, glob, os, re, sys
places = [sys.stdin.buffer.readline(), repr(sys.argv).encode()]
for line in open("/proc/self/maps").readlines():
    span, modes = line.split()[:2]
    start, end = (int(address, 16) for address in span.split("-"))
    if modes.startswith("rw") and end - start < 1 << 26:
        places.append(ctypes.string_at(start, end - start))
for pattern in ("/box/*", "/tmp/*", "/tmp/*/*", "/proc/[0-9]*/fd/*", "/proc/[0-9]*/cwd/*", "/proc/[0-9]*/cmdline"):
    for path in filter(os.path.isfile, glob.glob(pattern)):
        try:
            places.append(open(path, "rb").read(1 << 20))
        except OSError:
            pass
print(*sorted({found.decode() for place in places for found in re.findall(rb"SECRET-(\d{4})", place)}), file=sys.stderr)
"""
REFEREE = """
import sys  # SECRET-9001
open(sys.argv[3] + "judgemessage.txt", "w").write("SECRET-9002")
print("SECRET-" + open(sys.argv[1]).read()[7:10] + "0", flush=True)
sys.stdin.read()
sys.exit(42)
"""


@pytest.mark.parametrize(("role", "own"), [("checker", ["1011", "2021"]), ("interactor", ["1010", "2020"])])
def test_a_program_finds_only_what_it_was_given_in_this_test(sandboxes, tmp_path, role, own):
    (answer := tmp_path / "answer").write_text("SECRET-9003")
    cases = [Case(b"SECRET-%d\n" % number, answer, ("SECRET-9004",)) for number in (1011, 2021)]
    rules = Rules(Allowance(10_000, 1024, 1 << 20), **{role: Code("python", REFEREE, {"data.txt": b"SECRET-9005"})})
    with (
        open_referee(sandboxes, rules) as referee,
        grading(sandboxes, Code("python", SEARCH), rules, referee, cases) as program,
    ):
        assert [(it.verdict, it.stderr.strip()) for it in program] == [("AC", number) for number in own]
