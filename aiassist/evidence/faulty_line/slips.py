"""Each kind of edit as the slip that it mends: how common that is, and what a student is told."""

from typing import NamedTuple

from aiassist.evidence.findings import Clue
from aiassist.wording import phrase as _
from aiassist.wording import sentences
from judge.engine.edits.edit import Edit, Kind


class Slip(NamedTuple):
    weight: float  # low for a rare slip, and for a kind of edit that often passes by accident
    message: str
    hint: str


_BY_HAND = _("Work through a small input by hand, and compare each value with what you meant.")
_ENDS = _("Check the first and the last value that it has to cover.")

SLIPS = {
    Kind.BOUNDARY: Slip(
        10, _("A comparison goes wrong at its boundary."), _("What should happen when both sides are equal?")
    ),
    Kind.COMPARISON: Slip(
        9, _("A comparison tests the wrong thing."), _("Say in words when it should hold, then read it.")
    ),
    Kind.ARITHMETIC: Slip(7, _("An operator is not the one that you need."), _BY_HAND),
    Kind.LOGIC: Slip(9, _("Conditions are combined in the wrong way."), _("Must all of them hold, or is one enough?")),
    Kind.CONSTANT: Slip(9, _("A number is not quite right."), _("Where does each number on this line come from?")),
    Kind.BOUND: Slip(9, _("A bound or an index is not quite right."), _ENDS),
    Kind.OPPOSITE: Slip(
        9, _("A function or a value is not the one that you need."), _("Read the line aloud. Is it meant?")
    ),
    Kind.NARROWER: Slip(
        1, _("A type or a rounding does not suit the value."), _("What exactly does the task ask for?")
    ),
    Kind.WIDER: Slip(9, _("A value does not fit its type."), _("How large, or how precise, must it be at the limits?")),
    Kind.STATEMENT: Slip(
        4, _("A statement does something that is not wanted."), _("What is it for, and when does it run?")
    ),
    Kind.CONDITION: Slip(4, _("A condition gets in the way."), _("Find a valid input that it sends the wrong way.")),
    Kind.OPERAND: Slip(
        8, _("An expression holds more than it should."), _("Explain to yourself what each part is for.")
    ),
    Kind.CALL: Slip(
        4, _("A call changes a value in a way that is not wanted."), _("Print the value before and after it.")
    ),
    Kind.MODULUS: Slip(2, _("A remainder loses something that you need."), _BY_HAND),
    Kind.NEGATION: Slip(4, _("A sign or a condition is the wrong way round."), _BY_HAND),
    Kind.JUMP: Slip(6, _("A loop is left or continued wrongly."), _("What should happen to the remaining rounds?")),
    Kind.ORDER: Slip(5, _("Values are in the wrong order."), _("Check what each position stands for.")),
    Kind.NAME: Slip(7, _("A name is not the one that you need."), _("What does each variable hold at this point?")),
    Kind.MISSING_CALL: Slip(4, _("A value is used before it is ready: a step is missing."), _BY_HAND),
    Kind.CONVERSION: Slip(
        2.5, _("A value has the wrong type."), _("Which type does each value have, and which is needed?")
    ),
    Kind.MISSING_CONDITION: Slip(0.8, _("A condition is missing."), _("Is this right in every case that gets here?")),
    Kind.MISSING_TERM: Slip(1, _("A calculation leaves something out."), _BY_HAND),
    Kind.MISSING_STATEMENT: Slip(
        1.5, _("A step is missing next to this line."), _("Follow each variable past this point.")
    ),
    Kind.RETURN: Slip(5, _("A result does not get to where it is needed."), _("Follow the result. Who receives it?")),
    Kind.INITIAL: Slip(
        3, _("A variable starts with the wrong value."), _("What should it hold before anything is done?")
    ),
    Kind.FUNCTION: Slip(
        4, _("A function or a method is not the one that you need."), _("Look up what exactly it does.")
    ),
    Kind.ARGUMENT: Slip(
        3, _("A call does not get the arguments that it needs."), _("Look up what it takes, and its defaults.")
    ),
    Kind.VALUE: Slip(3, _("A value is not the one that you need."), _("Compare it with the statement.")),
    Kind.TEXT: Slip(5, _("A piece of text is not right."), _("Compare it with the statement, character by character.")),
    Kind.FORMAT: Slip(
        7, _("Input or output is not in the right format."), _("Compare it with the samples, sign by sign.")
    ),
    Kind.INDENTATION: Slip(
        6, _("A statement is in the wrong block."), _("How often should it run, and how often does it?")
    ),
    Kind.PLACE: Slip(
        2, _("A statement runs at the wrong moment."), _("What must have happened before it, and what not yet?")
    ),
    Kind.BRANCH: Slip(3, _("A branch or a loop does not run when it should."), _("Follow a small input through it.")),
    Kind.BRACKETS: Slip(
        3, _("An expression is not grouped as you meant."), _("Check its brackets, and what binds first.")
    ),
    Kind.ASSIGNMENT: Slip(6, _("A variable is not updated as you meant."), _("Print it before and after this line.")),
    Kind.EXPRESSION: Slip(1, _("An expression stands for the wrong thing."), _BY_HAND),
    Kind.PART: Slip(2.5, _("The wrong part of a sequence is used."), _ENDS),
    Kind.OFFSET: Slip(2, _("A value is slightly off."), _BY_HAND),
    Kind.SPECIAL_CASE: Slip(
        2, _("A special case is not handled by this point."), _("Try the smallest inputs there are.")
    ),
}


def clue_for(edit: Edit, source: str, from_hidden_test: bool) -> Clue:
    slip = SLIPS[edit.kind]
    if "\n" in source[edit.start : edit.end].strip():
        proved = _("With a small change at this line and further down, your program passes every test.")
    else:
        proved = _("With a small change at this line, your program passes every test.")
    return Clue(sentences(slip.message, proved), slip.hint, edit.line, from_hidden_test)
