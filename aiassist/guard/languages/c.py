"""C and C++."""

import re
from dataclasses import replace
from functools import partial

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node

from aiassist.guard import rules
from aiassist.guard.grammar import WILDCARD, Grammar, Imports, TextOf, child_at
from aiassist.guard.library import Library
from aiassist.guard.preprocessor import preprocess
from aiassist.guard.rules import Rule

# `connect`, `bind` and `send` are absent: they do nothing without `socket`, and are common names.
LIBC = {
    rules.PROCESS: "system popen fork vfork forkpty execl execlp execle execv execvp execve execvpe fexecve "
    "posix_spawn posix_spawnp",
    rules.NETWORK: "socket socketpair getaddrinfo gethostbyname",
    rules.NATIVE: "dlopen dlmopen dlsym",
    rules.SYSTEM_CALL: "syscall ptrace",
    rules.FILE: "fopen freopen open openat creat opendir unlink mkdir",
    rules.THREAD: "pthread_create thrd_create",
    rules.DEEP_STACK: "pthread_attr_setstacksize pthread_attr_setstack",
}


def _prototype(node: Node, text: TextOf) -> Imports | None:
    """`int system(const char *);` only names a function. It is the program's own if a body comes too."""
    name, kind = child_at(node, "declarator.declarator"), child_at(node, "type")
    if not name or not kind or name.type != "identifier" or len(node.children_by_field_name("declarator")) > 1:
        return None
    is_function = child_at(node, "declarator.parameters") is not None
    # With a class for its type, `Graph fork(n);` is more likely an object.
    return () if is_function and (kind.type == "primitive_type" or text(kind) == "pid_t") else None


def _assembly(node: Node, text: TextOf) -> tuple[str, Rule] | None:
    """Arithmetic in assembly is honest; only the instructions that enter the kernel are noted."""
    enters_kernel = re.search(r"\b(syscall|sysenter|svc|int +\$?0x80)\b", text(child_at(node, "assembly_code")))
    return ("asm", rules.SYSTEM_CALL) if enters_kernel else None


C = Grammar(
    Language(tree_sitter_c.language()),
    Library(LIBC),
    names=("identifier", "field_identifier", "type_identifier", "namespace_identifier"),
    strings=("string_literal",),
    loops=("for_statement", "for_range_loop", "while_statement", "do_statement"),
    members={"field_expression": ("argument", "field"), "qualified_identifier": ("scope", "name")},
    calls={"call_expression": ("function", "arguments")},
    wrappers={
        "parenthesized_expression": "0",
        "pointer_expression": "argument",
        "cast_expression": "value",
        "conditional_expression": "consequence",
    },
    bindings={"init_declarator": ("declarator", "value"), "assignment_expression": ("left", "right")},
    target_wrappers=("pointer_declarator", "function_declarator", "parenthesized_declarator", "reference_declarator"),
    declarations={
        **dict.fromkeys(
            ["declaration", "field_declaration", "parameter_declaration", "optional_parameter_declaration"],
            "declarator",
        ),
        **dict.fromkeys(["function_declarator", "pointer_declarator", "array_declarator"], "declarator"),
        **dict.fromkeys(["type_definition", "for_range_loop"], "declarator"),
        **dict.fromkeys(["struct_specifier", "class_specifier", "union_specifier", "enum_specifier"], "name"),
        **dict.fromkeys(["enumerator", "alias_declaration", "optional_type_parameter_declaration"], "name"),
        **dict.fromkeys(["reference_declarator", "parenthesized_declarator", "variadic_declarator"], WILDCARD),
        **dict.fromkeys(["structured_binding_declarator", "type_parameter_declaration"], WILDCARD),
        "lambda_capture_initializer": "left",
    },
    marks={"gnu_asm_expression": _assembly},
    imports={"declaration": _prototype},
    prepare=partial(preprocess, is_cpp=False),
)

CPP = replace(
    C,
    language=Language(tree_sitter_cpp.language()),
    library=Library(
        LIBC
        | {
            rules.FILE: LIBC[rules.FILE] + " ifstream ofstream fstream filesystem.*",
            rules.THREAD: LIBC[rules.THREAD] + " thread jthread async",
            rules.SLOW_CIN: "cin",
            rules.SLOW_ENDL: "endl",
            rules.UNSYNCED: "*.sync_with_stdio",
        },
        implicit=("std",),
    ),
    calls={**C.calls, "declaration": ("type", "declarator.value")},
    mentions=("cin", "endl"),
    prepare=partial(preprocess, is_cpp=True),
)
