"""A markdown-it plugin that takes TeX out of the text before Markdown can misread it. KaTeX typesets it later."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# Each form gives up at the next opener of its own kind, so that unclosed ones cost linear time.
MATHS = re.compile(
    r"""
      \$\$ (?P<block_dollars> (?: [^\\$] | \\. | \$(?!\$) )++ ) \$\$
    | \\\[ (?P<block_brackets> (?: [^\\] | \\[^][] )++ ) \\\]
    | \\\( (?P<inline_brackets> (?: [^\\] | \\[^()] )++ ) \\\)
    | (?<!\\) \$
      (?! [^\s$] [^$]*+ (?: \$\d | (?<=\s)\$[\w$] ) | (?<=\d\$)\s )  # prices: "$5 or $6", "$5 for $n$", "5$ or 6$"
      (?P<inline_dollars> (?: [^\\$`] | \\. )++ ) \$
    """,
    re.VERBOSE | re.DOTALL,
)
HIDDEN_PIPE = "\0"  # markdown-it has replaced any NUL of the text's own


def maths_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("block", "hide_pipes", _hide_pipes)
    parser.core.ruler.after("block", "restore_pipes", _restore_pipes)
    parser.block.ruler.before("fence", "maths", _block_rule, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "maths", _inline_rule)
    parser.add_render_rule("maths", _render)


def _hide_pipes(state: StateCore) -> None:
    """Keep the bars of `$|x|$` from splitting a table's cell."""
    lines = state.src.split("\n")
    state.src = "\n".join(MATHS.sub(lambda found: found[0].replace("|", HIDDEN_PIPE), line) for line in lines)


def _restore_pipes(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(HIDDEN_PIPE, "|")


def _inline_rule(state: StateInline, silent: bool) -> bool:
    found = MATHS.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        _fill(state.push("maths", "", 0), found)
    state.pos = found.end()
    return True


def _block_rule(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Display maths on lines of its own, which may begin with `-` or `>` without starting a list or a quotation."""

    def text(line: int) -> str:
        return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()

    opener = text(first)[:2]
    if opener not in ("$$", "\\[") or state.is_code_block(first):
        return False
    closer = "$$" if opener == "$$" else "\\]"
    last, rest = first, text(first)[2:]
    while closer not in rest:
        last += 1
        if last == end or state.isEmpty(last) or text(last).startswith("\\["):
            return False
        rest = text(last)
    found = MATHS.fullmatch("\n".join(map(text, range(first, last + 1))))
    if found is None:
        return False
    if not silent:
        _fill(token := state.push("maths", "", 0), found)
        token.map = [first, last + 1]
        state.line = last + 1
    return True


def _fill(token: Token, found: re.Match[str]) -> None:
    token.info = found.lastgroup or ""
    # A final "\ " is a space of TeX's, and a backslash alone would be an error.
    token.content = re.sub(r"(?<!\\)((?:\\\\)*+)\\\Z", r"\1", found[token.info].strip())


def _render(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, _env: Any) -> str:
    tex = escape(tokens[index].content, quote=False)
    if tokens[index].info.startswith("block"):
        return f'<div class="math block">{tex}</div>\n'
    return f'<span class="math inline">{tex}</span>'
