"""Turn a package's test code into tests, by running it against the reference solution in a sandbox."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from judge.engine.code import Code, Sandboxes
from judge.engine.functions.assertions import TOLERANCE, pins_results
from judge.engine.functions.calls import Call, as_line, floats_in, inferred, needs_python
from judge.engine.functions.examples import examples_in, told_in_words
from judge.engine.functions.python import conversions
from judge.engine.functions.wrapping import harness_file
from judge.engine.tools import Tool, open_tool
from problems.packages.humaneval import parsed
from problems.packages.rules import Frame
from problems.packages.schema import Case, Package, Report, Source
from problems.packages.signature import Signature, parse_signature
from problems.packages.tree import File, PackageError

TIME_MARGIN = 3  # over the solution's slowest call
Ask = Callable[..., dict[str, Any]]


def with_recorded_tests(package: Package, sandboxes: Sandboxes, report: Report) -> Package:
    """The result counts only if the report has no errors."""
    with report.collecting():
        solutions = [it for it in package.programs if (it.role, it.expected_verdict) == ("solution", "AC")]
        if not (solution := next((it for it in solutions if it.language == "python"), None)):
            raise PackageError("Test code needs a reference solution in Python.")
        recorder = Code("python", harness_file("record.py"), {"call.py": harness_file("call.py").encode()})
        try:
            hints = parse_signature(package.judging.signature)
            with open_tool(sandboxes, recorder) as tool:
                return _recorded(package, hints, solution.source, partial(_ask, tool, hints, solution), report)
        except (ValueError, RecursionError) as error:
            raise PackageError(f"The calls cannot be recorded. {error}") from error
    return package


def _recorded(package: Package, hints: Signature, solution: str, ask: Ask, report: Report) -> Package:
    prompt = package.judging.frames.get("python", Frame()).starter
    examples = examples_in(prompt, hints.name)
    record = partial(ask, test=package.test_code, examples=[example.arguments for example in examples])
    reply = record()
    calls = {call.input: call for call in (Call(*pair) for pair in reply["calls"])}
    results = [call.result for call in calls.values()]
    if all(result is None for result in results):
        raise PackageError("The test code gets no result from the function, so there is nothing to compare.")
    pinned = pins_results(parsed(package.test_code, "The test code"), hints.name, results)
    samples: dict[bytes, Call] = {}
    for at, arguments, result in reply["examples"]:
        if (call := Call(arguments, result)).input in calls or (pinned and examples[at].shows(result)):
            samples[call.input] = call
    samples = samples or {call.input: call for call in told_in_words(prompt, list(calls.values()))}
    calls = samples | calls
    signature = _signature(hints, list(calls.values()), ask)
    limit_ms = max(package.judging.time_limit_ms, 1000 * math.ceil(TIME_MARGIN * reply["seconds"]))
    judging, programs = replace(package.judging, signature=str(signature), time_limit_ms=limit_ms), package.programs
    if not pinned:
        if record()["calls"] != reply["calls"]:
            raise PackageError("The test code accepts several results, and makes other calls each time that it runs.")
        judging = replace(judging, comparison="checker")
        programs = [*programs, _checker(hints.name, solution, package.test_code)]
        report.notes.append("The test code may accept several results of a call, so it has become the checker.")
    elif floats_in([call.result for call in calls.values()]):
        judging = replace(judging, absolute_tolerance=TOLERANCE, relative_tolerance=TOLERANCE)
    if needs_python(signature, list(calls.values())):
        judging = replace(judging, languages=["python"])
        report.notes.append("Only Python is allowed: the tests tell 1.0 from 1, which JavaScript cannot.")
    tests = [_case(number, call, given in samples) for number, (given, call) in enumerate(calls.items(), 1)]
    return replace(package, judging=judging, tests=tests, programs=programs, test_code="")


def _signature(hints: Signature, calls: list[Call], ask: Ask) -> Signature:
    """The most exact one under which the solution, given its arguments as a student's is, has the same results."""
    for widen in (True, False):
        signature = inferred(hints, calls, widen=widen)
        reply = ask(shapes=conversions(signature), arguments=[call.arguments for call in calls])
        if reply["results"] == [call.result for call in calls]:
            return signature
    raise PackageError("The solution gives other results when it is called again with the arguments as JSON.")


def _ask(tool: Tool, hints: Signature, solution: Source, **request: object) -> dict[str, Any]:
    ran = tool.run(stdin=json.dumps({"name": hints.name, "solution": solution.source, **request}).encode())
    if ran.failure:
        said = ran.stderr[ran.stderr.rfind('  File "') :][-1000:] if '  File "' in ran.stderr else ran.failure
        raise PackageError(f"The test code fails with {solution.name}: {' '.join(said.split())}")
    reply = json.loads(ran.stdout, object_hook=_untagged)
    if "refusal" in reply:
        raise PackageError(reply["refusal"].encode(errors="replace").decode())
    return dict(reply)


def _untagged(item: dict[str, Any]) -> Any:
    return tuple(item["tuple"]) if "tuple" in item else dict(item.get("dict", item))


def _checker(name: str, solution: str, test: str) -> Source:
    template = harness_file("check.py").partition("\n")[2]
    return Source("checker", "check.py", "python", f"{template}\n\nsys.exit(check({name!r}, {solution!r}, {test!r}))\n")


def _case(number: int, call: Call, is_sample: bool) -> Case:
    return Case(
        str(number), is_sample, File.of(f"{number}.in", call.input), File.of(f"{number}.ans", as_line(call.result))
    )
