"""Go."""

import tree_sitter_go
from tree_sitter import Language, Node

from aiassist.guard import rules
from aiassist.guard.grammar import WILDCARD, Grammar, Imports, TextOf, child_at
from aiassist.guard.library import Library

LIBRARY = Library(
    {
        rules.PROCESS: """
            os/exec.Command os/exec.CommandContext os/exec.Cmd os.StartProcess
            syscall.Exec syscall.ForkExec syscall.StartProcess
        """,
        rules.NETWORK: """
            net.Dial* net.Listen* net.Lookup* net/http.Get net/http.Head net/http.Post* net/http.ListenAndServe*
            net/http.Client net/http.DefaultClient.* crypto/tls.Dial* syscall.Socket syscall.Socketpair
        """,
        rules.NATIVE: "plugin.Open C.*",
        rules.SYSTEM_CALL: "syscall.Syscall* syscall.RawSyscall*",
        rules.FILE: """
            os.Open os.OpenFile os.Create os.ReadFile os.WriteFile os.ReadDir os.Remove os.RemoveAll os.Mkdir*
            io/ioutil.ReadFile io/ioutil.WriteFile io/ioutil.ReadDir
        """,
        rules.SLOW_SCAN: "fmt.Scan fmt.Scanf fmt.Scanln",
    }
)


def _import(node: Node, text: TextOf) -> Imports:
    path = text(child_at(node, "path"))[1:-1]
    local = text(child_at(node, "name")) or path.rpartition("/")[2]
    return [(WILDCARD if local == "." else local, path)]


GO = Grammar(
    Language(tree_sitter_go.language()),
    LIBRARY,
    names=("identifier", "package_identifier", "type_identifier"),
    strings=("interpreted_string_literal", "raw_string_literal"),
    loops=("for_statement",),
    members={"selector_expression": ("operand", "field"), "qualified_type": ("package", "name")},
    calls={"call_expression": ("function", "arguments"), "composite_literal": ("type", "body")},
    wrappers={"parenthesized_expression": "0"},
    bindings={
        **dict.fromkeys(["short_var_declaration", "assignment_statement"], ("left.0", "right.0")),
        **dict.fromkeys(["var_spec", "const_spec"], ("name", "value.0")),
    },
    declarations={
        **dict.fromkeys(["function_declaration", "type_spec", "type_alias", "var_spec", "const_spec"], "name"),
        **dict.fromkeys(["parameter_declaration", "variadic_parameter_declaration"], "name"),
        # Lists hold the further names of `a, b := ...` and of `range`. A package alone is never in one.
        "expression_list": WILDCARD,
    },
    imports={"import_spec": _import},
    marks={"go_statement": lambda node, text: ("go", rules.THREAD)},
    prepare=lambda source, reading: source + "\n",  # the grammar wants the last line ended
)
