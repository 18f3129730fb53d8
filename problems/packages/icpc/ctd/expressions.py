"""Checktestdata's expressions and tests, as Python expressions."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from problems.packages.icpc.ctd import ctd_values
from problems.packages.icpc.ctd.ctd_input import FLOAT, Number, exact
from problems.packages.icpc.ctd.names import Names
from problems.packages.icpc.ctd.tokens import Tokens

MAX_NESTING = 30
MAX_BRACKETS = 100  # in the Python expression, whose compiler has a limit too
MAX_FOLDED_BITS = 4000
COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
OPERATORS: dict[str, tuple[str, Callable[[Any, Any], Number]]] = {
    "+": ("({} + {})", operator.add),
    "-": ("({} - {})", operator.sub),
    "*": ("({} * {})", operator.mul),
    "/": ("divide({}, {})", ctd_values.divide),
    "%": ("remainder({}, {})", ctd_values.remainder),
    "^": ("power({}, {})", partial(ctd_values.power, max_bits=MAX_FOLDED_BITS)),
}


@dataclass(frozen=True)
class Term:
    code: str = ""
    is_test: bool = False
    constant: Number | bytes | None = None  # in place of code
    brackets: int = 0


class Expressions:
    """Tests and values share one grammar here, since an opening bracket may start either."""

    def __init__(self, tokens: Tokens, names: Names) -> None:
        self._tokens, self._names, self._nesting = tokens, names, 0

    def value(self) -> str:
        return self._code(self._logical())

    def test(self) -> str:
        return self._code(self._logical(), is_test=True)

    def string(self, check: Callable[[bytes], object] = bytes) -> str:
        """As bytes. `check` may raise ValueError for a literal."""
        first, term = self._tokens.ahead, self._logical()
        if term.constant is None:
            return f"{self._code(term)}.content"
        if not isinstance(term.constant, bytes):
            first.refuse("expected a string, not a number")
        try:
            check(term.constant)
        except ValueError as error:
            first.refuse(str(error)[:1].lower() + str(error)[1:])
        return repr(term.constant)

    def variable(self, *, is_written: bool = False) -> Term:
        token = self._tokens.name()
        if not self._tokens.skip("["):
            return Term(self._names.variable(token, is_array=False, is_written=is_written))
        indices = [self._logical()]
        while self._tokens.need(",", "]") == ",":
            indices.append(self._logical())
        name = self._names.variable(token, is_array=True, is_written=is_written)
        return self._joined(f"{name}[{', '.join(['{}'] * len(indices))}]", *indices)

    def _code(self, term: Term, *, is_test: bool = False) -> str:
        if term.is_test != is_test:
            self._tokens.ahead.refuse("expected a test, not a value" if is_test else "expected a value, not a test")
        if term.constant is None or isinstance(term.constant, int):
            return term.code or f"{term.constant}"
        return self._names.constant(
            f"Text({term.constant!r})" if isinstance(term.constant, bytes) else repr(term.constant)
        )

    def _joined(self, form: str, *parts: Term, of_tests: bool = False, is_test: bool = False) -> Term:
        if (brackets := 1 + max(part.brackets for part in parts)) > MAX_BRACKETS:
            self._tokens.ahead.refuse(f"an expression has more than {MAX_BRACKETS} operators in a row")
        code = form.format(*(self._code(part, is_test=of_tests) for part in parts))
        return Term(code, is_test or of_tests, brackets=brackets)

    def _nested(self, parse: Callable[[], Term]) -> Term:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            self._tokens.ahead.refuse(f"an expression is nested more than {MAX_NESTING} deep")
        term = parse()
        self._nesting -= 1
        return term

    def _logical(self) -> Term:
        parts, form = [self._nested(self._comparison)], "{}"
        while self._tokens.ahead.text in ("&&", "||"):
            # The specification gives these no precedence, and only in this order does it matter.
            if (token := self._tokens.take()).text == "&&" and form.endswith(" or {}"):
                token.refuse("&& after || is ambiguous without brackets")
            form += " and {}" if token.text == "&&" else " or {}"
            parts.append(self._nested(self._comparison))
        return self._joined(f"({form})", *parts, of_tests=True) if parts[1:] else parts[0]

    def _comparison(self) -> Term:
        if self._tokens.skip("!"):
            return self._joined("(not {})", self._nested(self._comparison), of_tests=True)
        left = self._sum()
        if self._tokens.ahead.text not in COMPARISONS:
            return left
        return self._joined(f"({{}} {self._tokens.take().text} {{}})", left, self._sum(), is_test=True)

    def _sum(self) -> Term:
        term = self._product()
        while self._tokens.ahead.text in ("+", "-"):
            term = self._operation(self._tokens.take().text, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while self._tokens.ahead.text in ("*", "/", "%"):
            term = self._operation(self._tokens.take().text, term, self._factor())
        return term

    def _factor(self) -> Term:
        if self._tokens.skip("-"):
            return self._operation("-", Term(constant=0), self._nested(self._factor))
        term = self._atom()
        if self._tokens.skip("^"):
            term = self._operation(
                "^", term, self._nested(self._factor) if self._tokens.ahead.text == "-" else self._atom()
            )
        if self._tokens.ahead.text == "^":
            self._tokens.ahead.refuse("a power of a power is ambiguous without brackets")
        return term

    def _operation(self, sign: str, left: Term, right: Term) -> Term:
        form, calculate = OPERATORS[sign]
        if isinstance(left.constant, bytes) or isinstance(right.constant, bytes):
            self._tokens.ahead.refuse(f"{sign} does not work on strings")
        if left.constant is not None and right.constant is not None:
            # What fails here is left to fail when it runs, since it may be in a branch that is never taken.
            with suppress(ValueError, ZeroDivisionError):
                if ctd_values.bits_of(result := calculate(left.constant, right.constant)) <= MAX_FOLDED_BITS:
                    return Term(constant=result)
        return self._joined(form, left, right)

    def _atom(self) -> Term:
        tokens = self._tokens
        if tokens.ahead.kind == "name":
            return self.variable()
        if tokens.ahead.kind == "string":
            return Term(constant=tokens.take().unescaped())
        if tokens.ahead.kind == "number":
            return Term(constant=self._number())
        if tokens.skip("ISEOF"):
            return Term("read.is_at_end()", is_test=True)
        if tokens.ahead.text not in ("(", "STRLEN", "MATCH", "UNIQUE", "INARRAY"):
            tokens.expected("a value")
        if (word := tokens.take().text) != "(":
            tokens.need("(")
        term = self._logical() if word == "(" else self._call(word)
        tokens.need(")")
        return term

    def _number(self) -> Number:
        token = self._tokens.take()
        if re.fullmatch("0|[1-9][0-9]*", token.text):
            return int(token.text)
        written = FLOAT(token.text.encode())
        if not written or abs(int(written[3] or 0)) > 1000:
            token.refuse("a number's exponent is beyond 1,000")
        return exact(written)

    def _call(self, word: str) -> Term:
        if word == "UNIQUE":
            arrays = [self._array()]
            while self._tokens.skip(","):
                arrays.append(self._array())
            return Term(f"unique({', '.join(arrays)})", is_test=True)
        argument = self._logical()
        if word == "INARRAY":
            self._tokens.need(",")
            self._names.searched.add(array := self._array())
            return self._joined(array + ".holds({})", argument, is_test=True)
        if not isinstance(argument.constant, bytes | None):
            self._tokens.ahead.refuse(f"{word} needs a string")
        form = "len({}.content)" if word == "STRLEN" else "read.is_at_one_of({}.content)"
        return self._joined(form, argument, is_test=word == "MATCH")

    def _array(self) -> str:
        return self._names.variable(self._tokens.name(), is_array=True)
