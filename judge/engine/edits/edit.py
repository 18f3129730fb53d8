"""One small change to a program's text."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from judge.engine.phrases import gettext_noop


class Kind(StrEnum):
    BOUNDARY = "boundary"
    COMPARISON = "comparison"
    ARITHMETIC = "arithmetic"
    LOGIC = "logic"
    CONSTANT = "constant"
    BOUND = "bound"
    OPPOSITE = "opposite"
    NARROWER = "narrower"
    WIDER = "wider"
    STATEMENT = "statement"
    CONDITION = "condition"
    OPERAND = "operand"
    CALL = "call"
    MODULUS = "modulus"
    NEGATION = "negation"
    JUMP = "jump"
    ORDER = "order"
    NAME = "name"
    # These mend programs, and are seldom of use in breaking one.
    MISSING_CALL = "missing_call"
    CONVERSION = "conversion"
    MISSING_CONDITION = "missing_condition"
    MISSING_TERM = "missing_term"
    MISSING_STATEMENT = "missing_statement"
    RETURN = "return"
    INITIAL = "initial"
    FUNCTION = "function"
    ARGUMENT = "argument"
    VALUE = "value"
    TEXT = "text"
    FORMAT = "format"
    INDENTATION = "indentation"
    PLACE = "place"
    BRANCH = "branch"
    BRACKETS = "brackets"
    ASSIGNMENT = "assignment"
    EXPRESSION = "expression"
    PART = "part"
    OFFSET = "offset"
    SPECIAL_CASE = "special_case"


# These name the kind of change, and never the change itself.
DESCRIPTIONS = {
    Kind.BOUNDARY: gettext_noop("A comparison treats equal values the other way"),
    Kind.COMPARISON: gettext_noop("Another comparison"),
    Kind.ARITHMETIC: gettext_noop("Another arithmetic operator"),
    Kind.LOGIC: gettext_noop("“And” and “or” are mixed up"),
    Kind.CONSTANT: gettext_noop("A constant is off by one"),
    Kind.BOUND: gettext_noop("A bound or an index is off by one"),
    Kind.OPPOSITE: gettext_noop("A function or a value gives way to its counterpart"),
    Kind.NARROWER: gettext_noop("A type that holds less"),
    Kind.WIDER: gettext_noop("A type that holds more"),
    Kind.STATEMENT: gettext_noop("A statement is left out"),
    Kind.CONDITION: gettext_noop("A condition is left out"),
    Kind.OPERAND: gettext_noop("An operand is left out"),
    Kind.CALL: gettext_noop("A call is left out"),
    Kind.MODULUS: gettext_noop("A remainder is not taken"),
    Kind.NEGATION: gettext_noop("A negation is left out"),
    Kind.JUMP: gettext_noop("“Break” and “continue” are mixed up"),
    Kind.ORDER: gettext_noop("Two operands change places"),
    Kind.NAME: gettext_noop("Another variable"),
    Kind.MISSING_CALL: gettext_noop("A call is added"),
    Kind.CONVERSION: gettext_noop("A value is converted"),
    Kind.MISSING_CONDITION: gettext_noop("A condition is added"),
    Kind.MISSING_TERM: gettext_noop("An operand is added"),
    Kind.MISSING_STATEMENT: gettext_noop("A statement is added"),
    Kind.RETURN: gettext_noop("A result is returned"),
    Kind.INITIAL: gettext_noop("Another initial value"),
    Kind.FUNCTION: gettext_noop("Another function"),
    Kind.ARGUMENT: gettext_noop("An argument is added or left out"),
    Kind.VALUE: gettext_noop("Another constant"),
    Kind.TEXT: gettext_noop("Another text"),
    Kind.FORMAT: gettext_noop("Another format of input or output"),
    Kind.INDENTATION: gettext_noop("A statement moves into or out of a block"),
    Kind.PLACE: gettext_noop("Two statements change places"),
    Kind.BRANCH: gettext_noop("Another kind of branch or loop"),
    Kind.BRACKETS: gettext_noop("Other brackets"),
    Kind.ASSIGNMENT: gettext_noop("Assignment and comparison are mixed up"),
    Kind.EXPRESSION: gettext_noop("Another expression"),
    Kind.PART: gettext_noop("Another part of a sequence"),
    Kind.OFFSET: gettext_noop("A value is off by one"),
    Kind.SPECIAL_CASE: gettext_noop("A special case is added"),
}


class Span(NamedTuple):
    """In characters."""

    start: int
    end: int


class Host(NamedTuple):
    """The statement or whole expression around an edit, of which a compiled program can hold several copies."""

    start: int
    end: int
    form: str  # a key of `switching.FORMS`


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    replacement: str
    line: int
    kind: Kind
    host: Host | None = None  # none in Python, and where the compiler must see the edit: in a type or a constant

    @property
    def description(self) -> str:
        return DESCRIPTIONS[self.kind]

    def apply(self, source: str) -> str:
        return self.within(source, 0, len(source))

    def within(self, source: str, start: int, end: int) -> str:
        return source[start : self.start] + self.replacement + source[self.end : end]

    def surroundings(self, source: str) -> Span:
        """The whole lines that it touches."""
        end = source.find("\n", self.end)
        return Span(source.rfind("\n", 0, self.start) + 1, len(source) if end < 0 else end)


class NotEditable(Exception):
    """The program cannot be parsed, or not within the limits. The message says which, in a sentence."""
