"""The small part of Django's template language that prompts are written in, and the bounds on running it."""

import functools
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from django.template import Context, Engine, Library, Node, Template, TemplateSyntaxError, defaultfilters, defaulttags
from django.template.base import Parser, TextNode, Token, VariableNode
from django.template.loader_tags import do_include
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.prompting.data import Quoted, numbered

TEMPLATE_LIMIT_CHARS = 8000
PROMPT_LIMIT_CHARS = 100_000
SEPARATOR_LIMIT_CHARS = 20
MOST_STEPS = 20_000
MOST_CPU_SECONDS = 1
TOO_LONG = gettext_noop("The prompt grows past {most:,} characters.")

register = Library()
register.tags |= {name: defaulttags.register.tags[name] for name in ("if", "for", "with", "comment")}
# None of these can cut a fence off, or make much out of little.
register.filters |= {
    name: defaultfilters.register.filters[name] for name in ("default", "length", "lower", "pluralize", "yesno")
}


class BrokenPrompt(Exception):
    def __init__(self, name: str, line: int | None, reason: str) -> None:
        super().__init__(_("Line {line}: {message}").format(line=line, message=reason) if line else reason)
        self.name, self.line = name, line


@dataclass
class Run:
    """One rendering, with all that it includes."""

    template_of: Callable[[str], Template]
    steps: int = 0
    chars: int = 0
    began: float = field(default_factory=time.thread_time)

    def render(self, name: str, data: dict[str, Any]) -> str:
        context = Context(data, autoescape=False, use_l10n=False)
        vars(context)["run"] = self  # a template reaches a context's items, but not its attributes
        return self.template_of(name).render(context)


@dataclass(frozen=True)
class Included:
    """Stands where Django would look for a file."""

    name: str

    def resolve(self, context: Any) -> Template:
        return context.run.template_of(self.name)


@register.tag
def include(parser: Parser, token: Token) -> Node:
    node: Any = do_include(parser, token)
    if not isinstance(node.template.var, str) or node.template.filters:
        raise TemplateSyntaxError(_('Name what is included in quotes, such as "problem.txt".'))
    node.template = Included(node.template.var.removesuffix(".txt"))
    return node


@register.filter
def quote(value: object, limit_chars: object) -> Quoted:
    """It can lower the default's limit, but not raise it."""
    if not isinstance(limit_chars, int) or limit_chars < 1:
        raise ValueError(_("quote needs a number of characters, as in quote:500."))
    if isinstance(value, Quoted):
        return replace(value, _limit_chars=min(limit_chars, value._limit_chars))
    return Quoted("" if value is None else str(value), limit_chars)


@register.filter("numbered")
def with_numbers(value: object) -> object:
    return replace(value, _numbered=True) if isinstance(value, Quoted) else _bounded(numbered(str(value)))


@register.filter
def join(items: object, separator: object) -> str:
    if not isinstance(separator, str) or len(separator) > SEPARATOR_LIMIT_CHARS:
        raise ValueError(_('join needs a short text, as in join:", ".'))
    return _bounded(separator.join(map(str, items))) if isinstance(items, list) else ""


@functools.lru_cache(256)
def compiled(name: str, text: str) -> Template:
    if len(text) > TEMPLATE_LIMIT_CHARS:
        raise BrokenPrompt(
            name, None, _("A template may have up to {most:,} characters.").format(most=TEMPLATE_LIMIT_CHARS)
        )
    try:
        template = Template(text, name=name, engine=_Engine(autoescape=False))
        nodes = template.nodelist.get_nodes_by_type(Node)
    except RecursionError:
        raise BrokenPrompt(name, None, _("The template is nested too deeply.")) from None
    except Exception as error:  # Django's tags raise more kinds than TemplateSyntaxError
        reason = str(error).replace(" Did you forget to register or load this tag?", "")
        raise BrokenPrompt(name, getattr(getattr(error, "token", None), "lineno", None), reason[:300]) from None
    for node in nodes:
        vars(node)["render_annotated"] = functools.partial(_metered, name, node)
    return template


class _Engine(Engine):
    default_builtins = [__name__]


def _metered(name: str, node: Any, context: Any) -> str:
    run = context.run
    try:
        run.steps += 1
        if run.steps > MOST_STEPS or time.thread_time() - run.began > MOST_CPU_SECONDS:
            raise ValueError(_("The template takes too many steps."))
        text = node.render(context)
        run.chars += len(text) if isinstance(node, TextNode | VariableNode) else 0
        if run.chars > PROMPT_LIMIT_CHARS:
            raise ValueError(_(TOO_LONG).format(most=PROMPT_LIMIT_CHARS))
    except BrokenPrompt:
        raise
    except Exception as error:
        raise BrokenPrompt(name, node.token.lineno, str(error)[:300]) from None
    return text


def _bounded(text: str) -> str:
    if len(text) > PROMPT_LIMIT_CHARS:
        raise ValueError(_(TOO_LONG).format(most=PROMPT_LIMIT_CHARS))
    return text
