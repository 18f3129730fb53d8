"""The harness for C++. It reads each argument into the type that the student's function takes."""

import json
import re

from judge.engine.functions.starters import cpp_head, cpp_type
from judge.engine.functions.wrapping import Harness, Task, bare_code, harness_file, named_in, outline
from problems.packages.signature import FLOAT, Type

EVERYTHING = "#include <bits/stdc++.h>\nusing namespace std;"  # as other sites give to a student who includes nothing
OWN_MAIN = "assay_own_main"
# A `main` may end without a return, but not under another name.
NO_RETURN = re.compile(rf"(?m)^.*{OWN_MAIN}.*\n.*\[-Wreturn-type\](?:\n[ \d]*\|.*)*\n?")
SOLUTION = re.compile(r"\b(?:class|struct)\s++Solution\b")
HEADERS = {"str": "string", "list": "vector", "dict": "map", "tuple": "tuple", "optional": "optional"}
CALLER = """
namespace assay {{
struct Exactly {{
    template <class R{classes}> static Types<{types}> of(R (*)({types}));
    template <class R, class C{classes}> static Types<{types}> of(R (C::*)({types}));
    template <class R, class C{classes}> static Types<{types}> of(R (C::*)({types}) const);
}};
struct Leading {{  // further parameters may have defaults
    template <class R{classes}, class... M> static Types<{types}> of(R (*)({leading}));
    template <class R, class C{classes}, class... M> static Types<{types}> of(R (C::*)({leading}));
    template <class R, class C{classes}, class... M> static Types<{types}> of(R (C::*)({leading}) const);
}};
template <class E, class> auto taken(int) -> decltype(E::of(&{address}));
template <class, class L> auto taken(long) -> decltype(L::of(&{address}));
template <class, class> Types<{usual}> taken(...);  // for a template, or overloads
template <class R{classes}> void run(Types<{types}>) {{
    {declarations}
    if constexpr (!requires {{ {call}; }})
        static_assert(never<R>, "It is private, or takes other parameters. " ASSAY_EXPECTED);
    else if constexpr (std::is_void_v<decltype({call})>) static_assert(never<R>, "It returns nothing. " ASSAY_EXPECTED);
    else {{ {reads} finish({call}, R{{}}); }}
}}
}}
int main() {{ assay::run<{result}>(decltype(assay::taken<assay::Exactly, assay::Leading>(0)){{}}); }}
"""


def harness(task: Task, language: str) -> Harness:
    code = bare_code(task.whole)
    before = "" if re.search(r"#[ \t]*include", code) else EVERYTHING
    if code.count("{") != code.count("}") and not re.search(r'#[ \t]*(?:if|define)|R"|\\\n', task.whole):
        return Harness(before)  # the compiler says best what is wrong where nothing follows
    parts = [part for type_ in task.signature.types for part in type_.parts()]
    macros = {"main", *re.findall(r"#[ \t]*define[ \t]+(\w+)", code)}
    lines = [
        *(f"#undef {macro}" for macro in sorted(macros)),
        *(f"#include <{header}>" for header in sorted({HEADERS[it.kind] for it in parts if it.kind in HEADERS})),
        "#define ASSAY_FLOATS" if FLOAT in (*parts, *task.signature.result.parts()) else "",
        f"#define ASSAY_EXPECTED {json.dumps(f'The function must be like: {cpp_head(task.signature)}')}",
        '#include "assay.hpp"',
        _caller(task, code),
    ]
    files = {"assay.hpp": harness_file("assay.hpp").encode()}
    return Harness(before, "\n".join(lines), files, (f"#define main {OWN_MAIN}", ""), tidy=_tidied)


def _caller(task: Task, code: str) -> str:
    parts, types = outline(code), task.signature.types
    members = "".join(body for head, body in parts if SOLUTION.search(head.rpartition(";")[2]))
    if name := named_in(members, task.names):
        address, function = f"::Solution::{name}", f"(new ::Solution())->{name}"
    else:
        name = named_in("".join(head for head, _ in parts), task.names, "[(=]") or task.names[0]
        address = function = f"::{name}"
    numbers = range(len(types))
    return CALLER.format(
        classes="".join(f", class A{at}" for at in numbers),
        types=", ".join(f"A{at}" for at in numbers),
        leading=", ".join([*(f"A{at}" for at in numbers), "M..."]),
        address=address,
        usual=", ".join(f"{cpp_type(type_, 'std::')}&" for type_ in types),
        declarations=" ".join(f"Plain<A{at}> a{at}{{}};" for at in numbers),
        reads=" ".join(f"Json::read(a{at}, {_shape(type_)}{{}});" for at, type_ in enumerate(types)),
        call=f"{function}({', '.join(f'static_cast<A{at}&&>(a{at})' for at in numbers)})",
        result=_shape(task.signature.result),
    )


def _shape(type_: Type) -> str:
    return f"assay::{type_.kind.title()}" + (f"<{', '.join(map(_shape, type_.items))}>" if type_.items else "")


def _tidied(text: str) -> str:
    text = NO_RETURN.sub("", text).replace(OWN_MAIN, "main").replace("static assertion failed: ", "")
    rows = text.split("\n")
    first = next((row for row in rows if row.startswith("hidden code: ")), None)  # the others follow from it
    return "\n".join(row for row in rows if row is first or not row.startswith("hidden code: "))
