"""Refuse a template that puts a fence of its own around data.

Data brings its fences along. Its first would close the template's, and leave it to be read as instructions.
"""

import re
from typing import Any

from django.template import Node, Template
from django.template.base import TextNode, VariableNode
from django.template.loader_tags import IncludeNode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.prompting.syntax import BrokenPrompt

_FENCE = re.compile(r"^ {0,3}(?:`{3,}[^`\n]*|~{3,}.*)$", re.MULTILINE)
_REASON = gettext_noop(
    "Close this fence before the next variable, or leave it out: statements, programs and output bring their own."
)


def refuse_open_fences(name: str, template: Template) -> None:
    opened_at = None
    for node in template.nodelist.get_nodes_by_type(Node):
        if isinstance(node, TextNode):
            for fence in _FENCE.finditer(node.s):
                opened_at = None if opened_at else _line_of(node) + node.s.count("\n", 0, fence.start())
        elif opened_at and _may_print_data(node):
            break
    if opened_at:
        raise BrokenPrompt(name, opened_at, _(_REASON))


def _line_of(node: Any) -> int:
    return node.token.lineno


def _may_print_data(node: Any) -> bool:
    is_our_word = node.token.contents in ("language.id", "language.name")
    return isinstance(node, VariableNode | IncludeNode) and not is_our_word
