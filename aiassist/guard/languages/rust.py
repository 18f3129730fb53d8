"""Rust."""

import re

import tree_sitter_rust
from tree_sitter import Language, Node

from aiassist.guard import rules
from aiassist.guard.grammar import WILDCARD, Grammar, Imports, TextOf, child_at, parts
from aiassist.guard.languages.c import LIBC
from aiassist.guard.library import MAX_NAME_CHARS, Library

_STANDARD = {
    rules.PROCESS: "std.process.Command.new",
    rules.NETWORK: """
        std.net.TcpStream.connect* std.net.TcpListener.bind std.net.UdpSocket.bind
        std.os.unix.net.Unix*.connect std.os.unix.net.Unix*.bind
    """,
    rules.FILE: """
        std.fs.File.open std.fs.File.create std.fs.OpenOptions.new std.fs.read std.fs.read_to_string std.fs.read_dir
        std.fs.write std.fs.remove_file std.fs.remove_dir_all std.fs.create_dir
    """,
    rules.THREAD: "std.thread.spawn std.thread.scope std.thread.Builder.new",
    rules.DEEP_STACK: "*.stack_size",
}
LIBRARY = Library(
    {rule: " libc.".join([_STANDARD.get(rule, ""), *names.split()]) for rule, names in LIBC.items()},
)

# The grammar leaves a macro's arguments as bare tokens. These macros take expressions, so they are read as calls.
_EXPRESSION_MACRO = re.compile(r"\b(e?print(?:ln)?|write(?:ln)?|format|assert(?:_eq|_ne)?|dbg|panic)!(?=\()")


def _use(node: Node, text: TextOf) -> Imports:
    pending = [(child_at(node, "argument"), "")]
    while pending:
        part, prefix = pending.pop()
        if part is None or len(prefix) > MAX_NAME_CHARS:
            continue
        if part.type == "use_list":
            pending += [(child, prefix) for child in parts(part)]
            continue
        path = {"scoped_use_list": "path", "use_as_clause": "path", "use_wildcard": "0"}.get(part.type, "")
        full = (prefix + text(child_at(part, path)).replace("::", ".")).removesuffix(".self").strip(".")
        if part.type == "scoped_use_list":
            pending.append((child_at(part, "list"), f"{full}."))
        elif part.type == "use_wildcard":
            yield WILDCARD, full
        else:
            yield text(child_at(part, "alias")) or full.rpartition(".")[2], full


def _extern_block(node: Node, text: TextOf) -> Imports:
    body = child_at(node, "body")
    return [(name, f"libc.{name}") for item in (parts(body) if body else []) if (name := text(child_at(item, "name")))]


RUST = Grammar(
    Language(tree_sitter_rust.language()),
    LIBRARY,
    names=("identifier", "type_identifier", "shorthand_field_identifier"),
    strings=("string_literal", "raw_string_literal"),
    loops=(),
    members={"scoped_identifier": ("path", "name"), "field_expression": ("value", "field")},
    calls={"call_expression": ("function", "arguments")},
    wrappers={"parenthesized_expression": "0", "generic_function": "function", "reference_expression": "value"},
    bindings={"let_declaration": ("pattern", "value"), "const_item": ("name", "value")},
    declarations={
        **dict.fromkeys(["function_item", "struct_item", "enum_item", "trait_item", "type_item", "mod_item"], "name"),
        **dict.fromkeys(["parameter", "for_expression"], "pattern"),
        **dict.fromkeys(["closure_parameters", "tuple_pattern"], WILDCARD),
    },
    imports={"use_declaration": _use, "foreign_mod_item": _extern_block},
    prepare=lambda source, reading: _EXPRESSION_MACRO.sub(r"\1", source),
)
