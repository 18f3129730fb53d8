"""For each language, a build that notes a program's stack every few milliseconds. It writes as it goes, and so loses
nothing when the program is stopped.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from judge.engine.plan import COMPILE_LIMITS, Plan
from sandbox.steps import Command, Data, Limits, Step, Write

SAMPLES = "assay-samples"  # the probes know this name too
MOST_ADDRESSES = 500

Ask = Callable[[Command], str]  # runs a command beside the built program, and gives its output


def probe(name: str) -> bytes:
    return Path(__file__).with_name("probes").joinpath(name).read_bytes()


class Sampler:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def build_steps(self, limits: Limits) -> list[Step]:
        raise NotImplementedError

    def run_step(self, given: Data) -> Command:
        return self._plan.run_step(given)

    def stacks(self, samples: str, ask: Ask) -> list[list[int]]:
        """For each sample, its lines in the program's file, from the innermost call outwards."""
        raise NotImplementedError

    def place(self, line: int) -> str:
        """As the language's own messages name it."""
        raise NotImplementedError

    def _compile_steps(self, limits: Limits, *more: str) -> list[Step]:
        steps = self._plan.compile_steps(limits)
        return [replace(it, argv=(*it.argv, *more)) if isinstance(it, Command) else it for it in steps]


class PythonSampler(Sampler):
    def build_steps(self, limits: Limits) -> list[Step]:
        *others, program = self._plan.writes()
        launcher = Write(program.name, b"%s\nrun(%r)\n" % (probe("launcher.py"), program.content))
        return [*others, launcher, *self._plan.compile_steps(limits)]

    def stacks(self, samples: str, ask: Ask) -> list[list[int]]:
        dumps = samples.split("(most recent call first")[1:]
        return [[int(line) for line in re.findall(r'File "<sampled>", line (\d{1,9}) ', dump)] for dump in dumps]

    def place(self, line: int) -> str:
        return f'  File "/box/main.py", line {line}\n'


class GccSampler(Sampler):
    def build_steps(self, limits: Limits) -> list[Step]:
        handler = Command(("gcc", "-O1", "-c", "assay-sampler.c"), limits, env={"TMPDIR": "/box"})
        return [*self._plan.writes(), Write("assay-sampler.c", probe("sampler.c")), handler, *self._program(limits)]

    def _program(self, limits: Limits) -> list[Step]:
        sampled = ("assay-sampler.o", "-g1", "-no-pie")  # at a fixed address, the samples can be looked up as they are
        if self._plan.language.id == "c":
            return self._compile_steps(limits, *sampled)
        # With -g the precompiled headers would not be used, so code and its line numbers are made only when linking.
        [usual] = self._plan.compile_steps(limits)
        assert isinstance(usual, Command)
        parse = ("main.o" if word == "main" else word for word in usual.argv)
        link = ("g++", *(word for word in usual.argv if word.startswith("@")), "-flto-partition=none", "main.o")
        return [replace(usual, argv=(*parse, "-flto", "-c")), replace(usual, argv=(*link, *sampled, "-o", "main"))]

    def stacks(self, samples: str, ask: Ask) -> list[list[int]]:
        stacks = [re.findall(r"0x[0-9a-f]{1,16}", row) for row in samples.splitlines()]
        addresses = list(dict.fromkeys(address for stack in stacks for address in stack))[:MOST_ADDRESSES]
        if not addresses:
            return []
        said = ask(Command(("addr2line", "--addresses", "--inlines", "--exe=/box/main", *addresses), COMPILE_LIMITS))
        parts = re.split(r"(?m)^0x[0-9a-f]+$", said)[1:]
        lines = {
            address: [int(line) for line in re.findall(r"(?m)^/box/main\.c(?:pp)?:(\d{1,9})", part)]
            for address, part in zip(addresses, parts, strict=False)
        }
        return [[line for address in stack for line in lines.get(address, ())] for stack in stacks]

    def place(self, line: int) -> str:
        return f"main.c:{line}:"


class JavaSampler(Sampler):
    def build_steps(self, limits: Limits) -> list[Step]:
        sampler = Write("AssaySampler.java", probe("AssaySampler.java"))
        return [*self._plan.writes(), sampler, *self._compile_steps(limits, sampler.name)]

    def run_step(self, given: Data) -> Command:
        command = super().run_step(given)
        *start, main_class = command.argv
        # A stack is read only at a safe point, and the serial collector leaves those out of counted loops.
        safe_points = ("-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=100")
        return replace(command, argv=(*start, *safe_points, "AssaySampler", main_class))

    def stacks(self, samples: str, ask: Ask) -> list[list[int]]:
        frame = re.compile(rf" {re.escape(self._file)}:(\d{{1,9}})")
        return [[int(line) for line in frame.findall(row)] for row in samples.splitlines()]

    def place(self, line: int) -> str:
        return f"\n\tat main({self._file}:{line})"

    @property
    def _file(self) -> str:
        return self._plan.writes()[-1].name


SAMPLERS: dict[str, type[Sampler]] = {"python": PythonSampler, "c": GccSampler, "java": JavaSampler}
