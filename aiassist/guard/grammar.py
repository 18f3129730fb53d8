"""How the shared walker reads one tree-sitter grammar. Keys are node types; values are paths, as `child_at` takes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from tree_sitter import Language, Node

from aiassist.guard.library import Library
from aiassist.guard.reading import Reading
from aiassist.guard.rules import Rule

WILDCARD = "*"

TextOf = Callable[[Node | None], str]
Imports = Iterable[tuple[str, str]]  # a local name or WILDCARD, and the full name that it stands for


@dataclass(frozen=True)
class Grammar:
    language: Language
    library: Library
    names: tuple[str, ...]  # identifiers
    strings: tuple[str, ...]
    loops: tuple[str, ...]
    members: Mapping[str, tuple[str, str]]  # owner, member
    calls: Mapping[str, tuple[str, str]]  # callee, argument list
    wrappers: Mapping[str, str]  # the child whose value the node has
    bindings: Mapping[str, tuple[str, str]]  # target, value
    declarations: Mapping[str, str]  # the field with the declared names, or WILDCARD for every child
    # A reader returns None where the node turns out to be no import, and is then walked as usual.
    imports: Mapping[str, Callable[[Node, TextOf], Imports | None]] = field(default_factory=dict)
    patterns: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # destructuring: member, target
    target_wrappers: tuple[str, ...] = ()  # what may stand around the name that a binding sets
    # Syntax that breaks a rule by itself: a reader gives the name to show, and the rule.
    marks: Mapping[str, Callable[[Node, TextOf], tuple[str, Rule] | None]] = field(default_factory=dict)
    mentions: tuple[str, ...] = ()  # names that count without being called
    evaluators: tuple[str, ...] = ()  # functions that run their argument as code
    slow_append: Rule | None = None
    prepare: Callable[[str, Reading], str] = lambda source, reading: source  # must keep every line in its place


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]


def child_at(node: Node, path: str) -> Node | None:
    """Follow field names and positions, as in `declarator.value` or `-1`. The empty path is the node itself."""
    found: Node | None = node
    for step in path.split(".") if path else ():
        if found is None:
            break
        if step.lstrip("-").isdigit():
            found = next(iter(parts(found)[int(step) :]), None)
        else:
            found = found.child_by_field_name(step)
    return found
