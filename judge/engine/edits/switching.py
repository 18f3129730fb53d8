"""Write many edits into one C, C++ or Java source, of which a number chooses one at run time.

Each edit gets its own copy of the statement or whole expression around it. So it keeps the types and the precedence
that it would have alone, and a compiler's error in its lines is about that edit.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from judge.engine.edits.edit import Edit, Host

VARIABLE = "ASSAY_EDIT"  # in the environment: the edit's place in the list, from 1
C_PRELUDE = f"""extern char *assay_getenv(const char *) __asm__("getenv");
static int assay_edit;
__attribute__((constructor(101))) static void assay_choose(void) {{
    const char *digit;
    for (digit = assay_getenv("{VARIABLE}"); *digit; digit++) assay_edit = 10 * assay_edit + *digit - '0';
}}
"""
# The field is a constant to the just-in-time compiler, which then drops all other copies.
JAVA_CLASS = f"""
final class AssayEdit {{ static final int NUMBER = java.lang.Integer.parseInt(java.lang.System.getenv("{VARIABLE}")); }}
"""


class Form(NamedTuple):
    """Unless one of its own edits is on, a host costs one test."""

    opening: str
    closing: str
    copy: str
    last_copy: str
    end: str


def _expression(around: str) -> Form:
    before, after = around.split("_")
    return Form(f"({{off}} ? {before}", f"{after} :", f"{{on}} ? {before}{{}}{after} :", f"{before}{{}}{after}", ")")


FORMS = {
    "statement": Form("{{ if ({off}) {{ ", " }", "else if ({on}) {{ {} }}", "else {{ {} }}", "}"),
    "value": _expression("(_)"),
    "test": _expression("!!(_)"),
    "step": _expression("(void)(_)"),
}
# Java has no conditional expression that is a statement, but does have a call.
JAVA_FORMS = FORMS | {
    "step": _expression("(_)")._replace(opening="java.util.Objects.isNull({off} ? (", end=")"),
    "test": _expression("(_)"),
}


@dataclass(frozen=True)
class Switched:
    source: str
    numbers: dict[Edit, int]
    copies: dict[int, Edit]  # by each line that a copy fills
    hosts: dict[int, Host]  # by each other line of a host: the innermost


def switched(language: str, source: str, edits: Sequence[Edit], probe: str = "") -> Switched:
    """Every edit must have a host.

    A `probe` is a function that is called, with the number of a host's first edit, whenever that host is reached.
    Where it gives true, the host runs as it was written.
    """
    forms, number = (JAVA_FORMS, "AssayEdit.NUMBER") if language == "java" else (FORMS, "assay_edit")
    guests: dict[Host, list[Edit]] = defaultdict(list)
    for edit in edits:
        assert edit.host
        guests[edit.host].append(edit)
    numbers = {edit: place for place, edit in enumerate((it for its in guests.values() for it in its), 1)}
    texts: list[str] = []
    copies: dict[int, Edit] = {}
    hosts: dict[int, Host] = {}
    open_hosts: list[Host] = []
    line, position = 1, 0

    def write(text: str, edit: Edit | None = None) -> None:
        nonlocal line
        lines = range(line, (line := line + text.count("\n")) + 1)
        texts.append(text)
        if edit:
            copies.update(dict.fromkeys(lines[1:], edit))
        elif open_hosts:
            hosts.update(dict.fromkeys(lines, open_hosts[-1]))

    def advance(to: int) -> None:
        nonlocal position
        while open_hosts and (host := open_hosts[-1]).end <= to:
            form = forms[host.form]
            write(source[position : host.end] + form.closing)
            for edit in guests[host]:
                shape = form.last_copy if edit is guests[host][-1] else form.copy
                write("\n" + shape.format(edit.within(source, *host[:2]), on=f"{number} == {numbers[edit]}"), edit)
            write("\n" + form.end)
            position = open_hosts.pop().end
        write(source[position:to])
        position = to

    for host in sorted(guests, key=lambda host: (host.start, -host.end)):
        advance(host.start)
        open_hosts.append(host)
        first, last = numbers[guests[host][0]], numbers[guests[host][-1]]
        off = f"{probe}({first})" if probe else f"({number} < {first} || {number} > {last})"
        write(forms[host.form].opening.format(off=off))
    advance(len(source))
    return Switched("".join(texts), numbers, copies, hosts)
