"""A language is offered only if it can judge a small program of its own."""

from judge.engine.cases import Case
from judge.engine.grade import Grading
from judge.engine.languages import Language
from judge.engine.plan import Allowance, Plan
from sandbox.pool import NoSandbox, Pool
from sandbox.steps import SandboxError


def fault_of(language: Language, pool: Pool) -> str:
    """Why the language does not work, or an empty string."""
    try:
        with pool.box() as box:
            allowance = Allowance(time_ms=10_000, memory_mb=128, output_bytes=1024)
            grading = Grading(box, Plan(language, language.self_test, allowance), [Case(b"0 0\n"), Case(b"3 4\n")])
            if not grading.compiled:
                return f"It did not compile: {grading.message}"
            quiet, loud = grading
    except NoSandbox:
        raise
    except SandboxError as error:
        return str(error)
    if (quiet.stdout.strip(), quiet.note, loud.stdout.strip()) == ("0", "", "7") and "exit code 7" in loud.note:
        return ""
    return f"It printed {loud.stdout!r}. {loud.note} {loud.stderr}".strip()
