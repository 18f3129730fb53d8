"""JavaScript, as Node runs it."""

import tree_sitter_javascript
from tree_sitter import Language, Node

from aiassist.guard import rules
from aiassist.guard.grammar import WILDCARD, Grammar, Imports, TextOf, child_at, parts
from aiassist.guard.library import Library

LIBRARY = Library(
    {
        rules.PROCESS: "child_process.exec* child_process.spawn* child_process.fork cluster.fork",
        rules.NETWORK: """
            net.connect net.create* net.Socket net.Server dgram.createSocket tls.connect http2.connect dns.lookup
            dns.resolve* http.get http.request http.createServer https.get https.request https.createServer
            fetch WebSocket
        """,
        rules.NATIVE: "process.dlopen",
        rules.INTERNALS: "process.binding process._linkedBinding *.constructor.constructor",
        rules.FILE: """
            fs.readFile* fs.writeFile* fs.appendFile* fs.open* fs.create*Stream fs.readdir* fs.unlink* fs.rm* fs.mkdir*
        """,
        rules.THREAD: "worker_threads.Worker",
        rules.EVAL: "eval Function vm.run* vm.Script",
    },
    implicit=("globalThis", "global"),
    importers=("require", "import", "module.createRequire()", "process.getBuiltinModule"),
    synonyms={
        "module.require": "require",
        "process.mainModule": "module",
        "require.main": "module",
        "fs/promises": "fs",
        "fs.promises": "fs",
    },
    forwarders=("call", "apply", "default"),
)


def _import(node: Node, text: TextOf) -> Imports:
    module, imports = text(child_at(node, "source"))[1:-1], []
    pending = parts(node)
    while pending:
        part = pending.pop()
        if part.type == "identifier":
            imports.append((text(part), module))
        elif part.type == "import_specifier":
            imports.append((text(child_at(part, "-1")), f"{module}.{text(child_at(part, 'name'))}"))
        else:
            pending += parts(part)
    return imports


JAVASCRIPT = Grammar(
    Language(tree_sitter_javascript.language()),
    LIBRARY,
    names=("identifier", "shorthand_property_identifier_pattern", "import"),
    strings=("string", "template_string"),
    loops=(),
    members={"member_expression": ("object", "property"), "subscript_expression": ("object", "index")},
    calls={"call_expression": ("function", "arguments"), "new_expression": ("constructor", "arguments")},
    wrappers={
        "parenthesized_expression": "0",
        "await_expression": "0",
        "sequence_expression": "-1",
        "ternary_expression": "consequence",
    },
    bindings={"variable_declarator": ("name", "value"), "assignment_expression": ("left", "right")},
    patterns={"pair_pattern": ("key", "value"), "shorthand_property_identifier_pattern": ("", "")},
    target_wrappers=("object_pattern",),
    declarations={
        **dict.fromkeys(["function_declaration", "function_expression", "class_declaration", "class"], "name"),
        **dict.fromkeys(["generator_function_declaration", "generator_function"], "name"),
        **dict.fromkeys(["formal_parameters", "array_pattern", "object_pattern", "rest_pattern"], WILDCARD),
        **dict.fromkeys(["assignment_pattern", "object_assignment_pattern", "for_in_statement"], "left"),
        **dict.fromkeys(["arrow_function", "catch_clause"], "parameter"),
        "pair_pattern": "value",
    },
    imports={"import_statement": _import},
    evaluators=("eval", "Function"),
)
