"""Plans for a program that is built once, and is told before each run which edit to be."""

from dataclasses import replace

from judge.engine.code import Code
from judge.engine.edits import switching
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from sandbox.steps import Command, Data, Step

PRELUDE_FILE = "assay_edit.h"
# Only the places of errors are kept: their explanations would crowd most of them out of the message.
ERROR_PLACES = (
    '"$@" >all-errors 2>&1; code=$?; '
    "grep -oE '^[^ :]+:[0-9]+:([0-9]+:)? +(error|required from here)' all-errors | uniq; "
    "rm all-errors; exit $code"
)
C_OPTIONS = ("-include", PRELUDE_FILE, "-w", "-fmax-errors=0", "-fno-diagnostics-show-caret")
JAVAC_OPTIONS = ("-Xmaxerrs", "2000", "-nowarn")
JVM_OPTIONS = ("-XX:-DontCompileHugeMethods",)

# Many variants crash, and a traceback and a shutdown take longer than the rest of a try. Only the name is kept.
LOADER = """
__import__("sys").excepthook = lambda kind, *_, os=__import__("os"): (
    os.write(2, f"\\n{kind.__name__}\\n".encode()), os._exit(1))
__import__("_signal").setitimer(__import__("_signal").ITIMER_PROF, int(__import__("sys").argv.pop()) / 1000)
exec(compile(__import__("sys").argv.pop(), __file__, "exec"))"""


class SwitchedPlan(Plan):
    """For the result of `switching.switched`."""

    number = 0

    def __init__(self, code: Code, allowance: Allowance) -> None:
        self._is_java = code.language == "java"
        source = code.source + switching.JAVA_CLASS * self._is_java
        files = {**code.files, PRELUDE_FILE: switching.C_PRELUDE.encode()}
        super().__init__(LANGUAGES[code.language], source, allowance, files)

    def build_steps(self) -> list[Step]:
        options = JAVAC_OPTIONS if self._is_java else C_OPTIONS
        return [
            replace(it, argv=("sh", "-c", ERROR_PLACES, "sh", *it.argv, *options)) if isinstance(it, Command) else it
            for it in super().build_steps()
        ]

    def run_step(self, stdin: Data, answer_bytes: int = 0, allowance: Allowance | None = None) -> Command:
        step = super().run_step(stdin, answer_bytes, allowance)
        argv = (step.argv[0], *JVM_OPTIONS, *step.argv[1:]) if self._is_java else step.argv
        return replace(step, argv=argv, env={**step.env, switching.VARIABLE: str(self.number)})


def loader_of(source: str) -> str:
    """A Python program that runs the source that it is given, and leaves no name behind.

    It quotes the original, in which a plan looks for what to import ahead, and a harness for the function's name.
    """
    quoted = source.replace("\\", " ").replace("'", " ")
    return f"{LOADER}\n'''\n{quoted}\n'''\n"


class LoaderPlan(Plan):
    """For the result of `loader_of`."""

    source = ""
    cut_ms = 0

    def __init__(self, code: Code, allowance: Allowance) -> None:
        super().__init__(LANGUAGES[code.language], code.source, allowance, code.files)

    def run_step(self, stdin: Data, answer_bytes: int = 0, allowance: Allowance | None = None) -> Command:
        return replace(super().run_step(stdin, answer_bytes, allowance), argv=("", self.source, str(self.cut_ms)))
