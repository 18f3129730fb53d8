"""What each name stands for at one place in a Python program. The latest binding counts."""

import ast
from collections import ChainMap
from dataclasses import dataclass, replace

from aiassist.guard.library import UNKNOWN
from aiassist.guard.python_values import attribute
from aiassist.guard.reading import Reading


@dataclass(frozen=True)
class Place:
    reading: Reading
    names: ChainMap[str, str]
    enclosing: ChainMap[str, str]  # what a function defined here sees: not the names of a class body
    in_loop: bool = False
    eval_lines: tuple[int, ...] = ()  # where the strings that hold this code are run, outermost first

    def inner(self, names: dict[str, str]) -> "Place":
        scope = self.enclosing.new_child(names)
        return replace(self, names=scope, enclosing=scope)

    def visit(self, name: ast.Name) -> str:
        if isinstance(name.ctx, ast.Load):
            return next((scope[name.id] for scope in self.names.maps if name.id in scope), name.id)
        self.bind(name.id, UNKNOWN)
        return UNKNOWN

    def bind(self, name: str, value: str) -> None:
        self.names[name] = value
        self.reading.own_names.add(name)

    def bind_imports(self, node: ast.Import | ast.ImportFrom) -> None:
        named = self.reading.library.named
        for alias in node.names:
            if isinstance(node, ast.Import):
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                self.names[alias.asname or module] = named(module)
            elif alias.name == "*":
                self.reading.wildcards.add(named(node.module or UNKNOWN))
            else:
                self.names[alias.asname or alias.name] = attribute(named(node.module or UNKNOWN), alias.name)
