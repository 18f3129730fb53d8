"""HumanEval's JSON lines: a Python prompt, a solution that completes it, and code that tests the function."""

import ast
import inspect
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, Field, ValidationError

from problems.packages.rules import MAX_FRAME_CHARS, Frame
from problems.packages.schema import Collection, Entry, Judging, Package, Report, Source, Statement
from problems.packages.signature import ANY, Signature, Type, type_of
from problems.packages.text import normalised
from problems.packages.tree import File, PackageError

MAX_LINE_BYTES = 2 << 20
TIME_LIMIT_MS = 3000  # what HumanEval's own runner gives to all the calls of a problem
ANY_FAILURE = "WA RE TLE MLE OLE"
# From the first such line on, a docstring's layout matters.
LAID_OUT = r"(?im)^(?:[ \t]|>>>|[-*] |\d+[.)] |(?:for )?examples?\b|.*\b{name} ?\()"
TEXT = Field(max_length=MAX_FRAME_CHARS, pattern=r"^[^\x00]*$")


class Task(BaseModel):
    task_id: str | int
    prompt: str = TEXT
    canonical_solution: str = TEXT
    test: str = TEXT
    entry_point: str = Field(max_length=100)
    buggy_solution: str | None = Field(None, max_length=MAX_FRAME_CHARS, pattern=r"^[^\x00]*$")


def parsed(source: str, what: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise PackageError(f"{what} is not Python ({error}). Only Python tasks can be imported.") from None


def _recognises(start: bytes) -> bool:
    return start.lstrip().startswith((b"{", b"[")) and all(
        re.search(rb'"%s"\s*:' % key, start) for key in (b"task_id", b"prompt")
    )


def _entries(file: File) -> Iterator[Entry]:
    seen: set[str] = set()
    for number, line in enumerate(_lines(file), 1):
        if not line.strip():
            continue
        place = f"{file.path}, line {number}"
        if not seen and line.lstrip().startswith(b"["):
            raise PackageError(f"{place}: this is a JSON array. Save it as JSON lines, with one task on each.")
        try:
            task = Task.model_validate_json(line)
        except ValidationError as error:
            faults = [f"{place}: {': '.join([*map(str, it['loc'][:1]), it['msg']])}." for it in error.errors()]
            yield Entry(f"line-{number}", partial(_refuse, faults))
            continue
        name = re.sub(r"[^\w.]+", "-", str(task.task_id))[:100]
        if name in seen:
            yield Entry(f"line-{number}", partial(_refuse, [f"{place}: an earlier line has the task_id {name}."]))
        else:
            yield Entry(name, partial(_read, task, place))
        seen.add(name)


def _lines(file: File) -> Iterator[bytes]:
    rest = b""
    with file.open() as stream:
        for chunk in normalised(stream):
            *lines, rest = (rest + chunk).split(b"\n")
            if max(map(len, [*lines, rest])) > MAX_LINE_BYTES:
                raise PackageError(f"{file.path}: has a line of more than {MAX_LINE_BYTES >> 20} MiB.")
            yield from lines


def _refuse(faults: list[str], _report: Report) -> Package:
    raise PackageError(*faults)


def _read(task: Task, place: str, _report: Report) -> Package:
    name, solution = task.entry_point, task.prompt + task.canonical_solution
    functions = [it for it in parsed(solution, f"{place}: the solution").body if isinstance(it, ast.FunctionDef)]
    if not (function := next((it for it in reversed(functions) if it.name == name), None)):
        raise PackageError(f"{place}: the prompt defines no function called {name}.")
    if function.args.vararg or function.args.kwarg or function.args.kwonlyargs:
        raise PackageError(f"{place}: a function with * or ** among its parameters cannot be judged.")
    parameters = tuple((it.arg, _hint(it.annotation)) for it in (*function.args.posonlyargs, *function.args.args))
    first_line = min([function.lineno, *(node.lineno for node in function.decorator_list)])
    prelude = "\n".join(re.split(r"\r\n?|\n", task.prompt)[: first_line - 1]).strip()
    helpers = [ast.get_source_segment(solution, it) or "" for it in functions if it.lineno <= prelude.count("\n") + 1]
    programs = [Source("solution", "canonical.py", "python", solution)]
    if task.buggy_solution:
        programs.append(Source("solution", "buggy.py", "python", task.prompt + task.buggy_solution, ANY_FAILURE))
    judging = Judging(
        TIME_LIMIT_MS,
        memory_limit_mb=256,
        output_limit_mb=8,
        case_sensitive=True,
        frames={"python": Frame(starter=task.prompt.lstrip("\n"), before=prelude)},
        signature=str(Signature(name, parameters, _hint(function.returns))),
    )
    title = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).strip().capitalize()
    statement = Statement(_markdown(function, [it for it in helpers if not it.startswith(f"def {name}(")]))
    return Package(title, statement, judging, [], programs, str(task.task_id), test_code=_test_code(task, place))


def _hint(annotation: ast.expr | None) -> Type:
    """Recording the calls finds the types that the prompt does not give."""
    with suppress(ValueError):
        return type_of(annotation)
    return ANY


def _test_code(task: Task, place: str) -> str:
    """HumanEval leaves the call of `check` to its runner."""
    for statement in parsed(task.test, f"{place}: the test").body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"))):
                return task.test
    return f"{task.test}\n\ncheck({task.entry_point})\n"


def _markdown(function: ast.FunctionDef, helpers: list[str]) -> str:
    texts = (it.value.value for it in function.body if isinstance(it, ast.Expr) and isinstance(it.value, ast.Constant))
    docstring = inspect.cleandoc(next((text for text in texts if isinstance(text, str)), "")).strip()
    docstring = re.sub("[\0\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", docstring)
    end = found.start() if (found := re.search(LAID_OUT.format(name=function.name), docstring)) else len(docstring)
    parts = [re.sub(r"[\\`*_{}\[\]<>#$|~&=+-]", r"\\\g<0>", docstring[:end].strip()), _fenced(docstring[end:], "text")]
    if helpers:
        parts += ["In Python, this is already defined:", _fenced("\n\n\n".join(helpers), "python")]
    return "\n\n".join(filter(None, parts)) + "\n"


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return text and f"{fence}{language}\n{text}\n{fence}"


HUMANEVAL = Collection(_recognises, _entries)
