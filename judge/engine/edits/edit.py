"""One small change to a program's text."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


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
    Kind.BOUNDARY: "A comparison treats equal values the other way",
    Kind.COMPARISON: "Another comparison",
    Kind.ARITHMETIC: "Another arithmetic operator",
    Kind.LOGIC: "“And” and “or” are mixed up",
    Kind.CONSTANT: "A constant is off by one",
    Kind.BOUND: "A bound or an index is off by one",
    Kind.OPPOSITE: "A function or a value gives way to its counterpart",
    Kind.NARROWER: "A type that holds less",
    Kind.WIDER: "A type that holds more",
    Kind.STATEMENT: "A statement is left out",
    Kind.CONDITION: "A condition is left out",
    Kind.OPERAND: "An operand is left out",
    Kind.CALL: "A call is left out",
    Kind.MODULUS: "A remainder is not taken",
    Kind.NEGATION: "A negation is left out",
    Kind.JUMP: "“Break” and “continue” are mixed up",
    Kind.ORDER: "Two operands change places",
    Kind.NAME: "Another variable",
    Kind.MISSING_CALL: "A call is added",
    Kind.CONVERSION: "A value is converted",
    Kind.MISSING_CONDITION: "A condition is added",
    Kind.MISSING_TERM: "An operand is added",
    Kind.MISSING_STATEMENT: "A statement is added",
    Kind.RETURN: "A result is returned",
    Kind.INITIAL: "Another initial value",
    Kind.FUNCTION: "Another function",
    Kind.ARGUMENT: "An argument is added or left out",
    Kind.VALUE: "Another constant",
    Kind.TEXT: "Another text",
    Kind.FORMAT: "Another format of input or output",
    Kind.INDENTATION: "A statement moves into or out of a block",
    Kind.PLACE: "Two statements change places",
    Kind.BRANCH: "Another kind of branch or loop",
    Kind.BRACKETS: "Other brackets",
    Kind.ASSIGNMENT: "Assignment and comparison are mixed up",
    Kind.EXPRESSION: "Another expression",
    Kind.PART: "Another part of a sequence",
    Kind.OFFSET: "A value is off by one",
    Kind.SPECIAL_CASE: "A special case is added",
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
