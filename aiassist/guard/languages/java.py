"""Java."""

import tree_sitter_java
from tree_sitter import Language, Node

from aiassist.guard import rules
from aiassist.guard.grammar import WILDCARD, Grammar, Imports, TextOf, child_at
from aiassist.guard.library import Library
from aiassist.guard.rules import Rule

LIBRARY = Library(
    {
        rules.PROCESS: "Runtime.getRuntime().exec ProcessBuilder ProcessBuilder.startPipeline",
        rules.NETWORK: """
            java.net.Socket java.net.ServerSocket java.net.DatagramSocket java.net.MulticastSocket
            java.net.InetAddress.get*ByName java.net.UR*().openConnection java.net.UR*().openStream
            java.net.http.HttpClient.new* java.nio.channels.*SocketChannel.open java.nio.channels.DatagramChannel.open
        """,
        rules.NATIVE: """
            System.load System.loadLibrary Runtime.getRuntime().load Runtime.getRuntime().loadLibrary
            foreign.Linker.nativeLinker foreign.SymbolLookup.libraryLookup
        """,
        rules.FILE: """
            java.io.File java.io.FileReader java.io.FileWriter java.io.FileInputStream java.io.FileOutputStream
            java.io.RandomAccessFile java.nio.file.Files.*
        """,
        rules.THREAD: "Thread Thread.startVirtualThread Thread.of* java.util.concurrent.Executors.new*",
        rules.EVAL: "Class.forName java.net.URLClassLoader *.setAccessible",
        rules.SLOW_SCANNER: "java.util.Scanner",
    },
    implicit=("java.lang",),
)


def _import(node: Node, text: TextOf) -> Imports:
    full = text(child_at(node, "0"))
    return [(WILDCARD if text(child_at(node, "-1")) == "*" else full.rpartition(".")[2], full)]


def _sized_thread(node: Node, text: TextOf) -> tuple[str, Rule] | None:
    """Only the constructor with four arguments takes a stack size."""
    is_thread = text(child_at(node, "type")) in ("Thread", "java.lang.Thread")
    return ("Thread", rules.DEEP_STACK) if is_thread and child_at(node, "arguments.3") else None


JAVA = Grammar(
    Language(tree_sitter_java.language()),
    LIBRARY,
    names=("identifier", "type_identifier"),
    strings=("string_literal",),
    loops=("for_statement", "enhanced_for_statement", "while_statement", "do_statement"),
    members={
        "field_access": ("object", "field"),
        "method_invocation": ("object", "name"),
        "method_reference": ("0", "1"),
        "scoped_type_identifier": ("0", "-1"),
    },
    calls={
        "method_invocation": ("", "arguments"),
        "method_reference": ("", "arguments"),
        "object_creation_expression": ("type", "arguments"),
    },
    wrappers={"parenthesized_expression": "0", "cast_expression": "value", "generic_type": "0"},
    bindings={"variable_declarator": ("name", "value"), "assignment_expression": ("left", "right")},
    declarations={
        **dict.fromkeys(
            ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"], "name"
        ),
        **dict.fromkeys(["method_declaration", "formal_parameter", "enhanced_for_statement", "resource"], "name"),
        "lambda_expression": "parameters",
        "inferred_parameters": WILDCARD,
    },
    imports={"import_declaration": _import},
    marks={"object_creation_expression": _sized_thread},
    slow_append=rules.SLOW_APPEND,
)
