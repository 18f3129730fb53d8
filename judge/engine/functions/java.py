"""The harness for Java. It finds the method and the types that it takes by reflection."""

import json
import re

from judge.engine.functions.starters import java_head
from judge.engine.functions.wrapping import Harness, Task, bare_code, harness_file, named_in, outline, shape_of
from judge.engine.splicing import PACKAGE, split_opening
from problems.packages.signature import STR, optional

# Other sites import these for the student.
IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*;"
DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s++([\w$]++)")
OWN_FRAMES = re.compile(r"(?:\n\tat java\.base/(?:jdk\.internal\.|java\.lang\.).*)*+(\n\tat AssayCall\..*)?")


def harness(task: Task, language: str) -> Harness:
    parts = outline(bare_code(task.whole))
    in_class = not any(named_in(head, task.names) for head, _ in parts)
    classes = _classes([it for it in parts if named_in(it[1], task.names)]) if in_class else ["Solution"]
    shapes = json.dumps([shape_of(type_) for type_ in task.signature.types])[1:-1]
    arguments = [
        *(f"new String[] {{{json.dumps(names)[1:-1]}}}" for names in (classes, task.names)),
        f"new Object[][] {{{shapes.replace(']', '}').replace('[', 'new Object[] {')}}}",
        json.dumps(task.signature.result in (STR, optional(STR))),
        json.dumps(task.any_order),
        json.dumps(f"The method must be like: {java_head(task.signature)}"),
    ]
    call = f"AssayCall.call({', '.join(arguments)});"
    main = f"public class AssayMain {{ public static void main(String[] words) throws Throwable {{ {call} }} }}"
    return Harness(
        f"{IMPORTS}\n{main}",
        files={"AssayCall.java": harness_file("AssayCall.java").encode()},
        inner=("", "") if in_class else ("class Solution {", "}"),
        edit=_edited,
        tidy=lambda text: OWN_FRAMES.sub(lambda frames: "" if frames[1] else frames[0], text),
    )


def _classes(parts: list[tuple[str, str]]) -> list[str]:
    """Those in which to look for the method, by the JVM's names, with the likeliest first."""
    bodies = {name: body for head, body in parts for name in DECLARED.findall(head)[-1:]}
    nested = [
        f"{name}$Solution" for name, body in bodies.items() if re.search(r"\bstatic\s++class\s++Solution\b", body)
    ]
    return nested + sorted(bodies, key=lambda name: name != "Solution")


def _edited(source: str) -> str:
    """Java cannot redirect a descriptor, and a class in a package could not see the harness."""
    opening, rest = split_opening("java", source)
    return (PACKAGE.sub("", opening) + rest).replace("FileDescriptor.out", "FileDescriptor.err")
