"""Run the starter packages' Python programs. They are our own, so they need no sandbox.

They run in this process, as thousands of new interpreters would take minutes. The programs in other languages, and the
slow ones, are left to `verify_problems --starters`.
"""

import contextlib
import io
import json
import os
import shlex
import sys
import tempfile
import threading
from dataclasses import asdict
from functools import cache
from pathlib import Path

import pytest

from judge.rulebook import rules_of
from problems.models import Problem
from problems.packages.finding import find_packages
from problems.packages.schema import Report
from problems.packages.signature import parse_signature

STARTER = Path(__file__).parents[2] / "problems/starter"
SLUGS = sorted(path.parent.name for path in STARTER.glob("*/problem.yaml"))
VALID, INVALID = 42, 43
PATIENCE_SECONDS = 60

each_starter = pytest.mark.parametrize("slug", SLUGS)


@cache
def compiled(source):
    return compile(source, "program", "exec")


def execute(source):
    """The exit code."""
    try:
        exec(compiled(source), {"__name__": "__main__", "open": open_or_stdin})
    except SystemExit as stop:
        return stop.code or 0
    return 0


def open_or_stdin(file, mode="r", **options):
    if file == 0:
        return sys.stdin.buffer if "b" in mode else sys.stdin
    return open(file, mode, **options)


@contextlib.contextmanager
def standard_streams(stdin, stdout, args):
    before, depth = (sys.stdin, sys.stdout, sys.stderr, sys.argv), sys.getrecursionlimit()
    sys.stdin, sys.stdout, sys.stderr, sys.argv = stdin, stdout, io.StringIO(), ["program", *map(str, args)]
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, sys.argv = before
        sys.setrecursionlimit(depth)


def run(source, given="", args=()):
    """The exit code and the output."""
    stdin = io.TextIOWrapper(io.BytesIO(given.encode()), "utf-8")
    stdout = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with standard_streams(stdin, stdout, args):
        return execute(source), stdout.buffer.getvalue().decode()


class OwnStream(threading.local):
    """Each side of a conversation has a thread, and its own standard streams."""

    def __getattr__(self, name):
        return getattr(self.stream, name)

    def __iter__(self):
        return iter(self.stream)


def converse(source, interactor, args):
    """The exit codes of the program and the interactor. A side that crashes has the exception in its place."""
    stdin, stdout, codes = OwnStream(), OwnStream(), [None, None]

    def side(index, program, reading, writing):
        with contextlib.suppress(BrokenPipeError), open(reading) as stdin.stream, open(writing, "w") as stdout.stream:
            try:
                codes[index] = execute(program)
            except Exception as error:
                codes[index] = error

    asked, asking, answered, answering = *os.pipe(), *os.pipe()
    sides = [(0, source, answered, asking), (1, interactor, asked, answering)]
    threads = [threading.Thread(target=side, args=it, daemon=True) for it in sides]
    with standard_streams(stdin, stdout, args):
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(PATIENCE_SECONDS)
    assert not any(thread.is_alive() for thread in threads), "both sides wait: is an output not flushed?"
    return codes


def text_of(file):
    with file.open() as stream:
        return stream.read().decode()


class Starter:
    def __init__(self, slug):
        self.folder, self.report = STARTER / slug, Report()
        for found in find_packages(self.folder):
            self.package = found.read(self.report)
            self.tests = [(case, text_of(case.input), text_of(case.answer)) for case in self.package.tests]
        self.judging = self.package.judging
        self.rules = rules_of(Problem(**asdict(self.judging)))
        self.is_interactive = self.judging.comparison == "interactor"

    def source(self, pattern):
        [path] = self.folder.glob(pattern)
        return path.read_text()

    def in_role(self, role):
        return [program for program in self.package.programs if program.role == role]

    def validate(self, given, args=""):
        return run(self.in_role("validator")[0].source, given, shlex.split(args))[0]

    def generate(self, seed, size):
        code, given = run(self.in_role("generator")[0].source, args=(seed, size))
        assert code == 0
        return given

    def output(self, source, given):
        if self.judging.signature:
            scope = {"__name__": "solution"}
            with standard_streams(io.StringIO(), io.StringIO(), ()):
                exec(compiled(source), scope)
                result = scope[parse_signature(self.judging.signature).name](*map(json.loads, given.splitlines()))
            return json.dumps(result, default=list) + "\n"
        code, output = run(source, given)
        assert code == 0
        return output

    def passes(self, source, given, answer, args=""):
        if self.is_interactive:
            with referee_files(given, answer) as paths:
                return converse(source, self.in_role("interactor")[0].source, paths + shlex.split(args)) == [0, VALID]
        output = self.output(source, given)
        if self.judging.comparison != "checker":
            return self.rules.first_difference(io.BytesIO(answer.encode()), io.BytesIO(output.encode())) is None
        with referee_files(given, answer) as paths:
            code = run(self.in_role("checker")[0].source, output, paths + shlex.split(args))[0]
        assert code in (VALID, INVALID)
        return code == VALID


@contextlib.contextmanager
def referee_files(given, answer):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "input").write_text(given)
        Path(folder, "answer").write_text(answer)
        yield [f"{folder}/input", f"{folder}/answer", f"{folder}/"]


starter = cache(Starter)
