"""The harness for JavaScript. All of it comes first, and calls the function once the student's script has run."""

import json
import re

from judge.engine import habits
from judge.engine.functions.starters import js_head
from judge.engine.functions.wrapping import Harness, Task, harness_file, shape_of
from problems.packages.signature import FLOAT

OWN_FRAMES = re.compile(
    r"(?m)^ ++at .{0,200}(?:/box/assay\.cjs:|node:internal/process/task_queues:).*\n?|^/box/assay\.cjs:\d+\n.*\n.*\n"
)


def harness(task: Task, language: str) -> Harness:
    settings = {
        "shapes": [shape_of(type_) for type_ in task.signature.types],
        "countsIntegers": FLOAT not in task.signature.result.parts(),
        "anyOrder": task.any_order,
        "head": js_head(task.signature),
    }
    finders = [_finder(name) for name in task.names]
    if habits.javascript(task.whole)["script"].endswith(".mjs"):
        start = 'import __assay__ from "./assay.cjs";\n__assay__'
    else:
        start = 'require.main = undefined;\nrequire("./assay.cjs")'
        finders += [f"() => module.exports.{name}" for name in task.names] + ["() => module.exports"]
    call = f"{start}({json.dumps(settings)}, [{', '.join(finders)}], {_finder('Solution')}, {task.names});"
    return Harness(
        call, files={"assay.cjs": harness_file("assay.cjs").encode()}, tidy=lambda it: OWN_FRAMES.sub("", it)
    )


def _finder(name: str) -> str:
    return f'() => typeof {name} === "undefined" ? undefined : {name}'
