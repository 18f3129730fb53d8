"""Checktestdata's commands, as the statements of a Python function."""

from problems.packages.icpc.ctd import ctd_regex
from problems.packages.icpc.ctd.expressions import Expressions
from problems.packages.icpc.ctd.names import Names
from problems.packages.icpc.ctd.tokens import Token, Tokens

MAX_NESTING = 16  # Python compiles at most 20 nested loops
INDENT = "    "
PLAIN = {"SPACE": "read.space()", "NEWLINE": "read.newline()", "EOF": "read.end()"}
BLOCKS = ("REP", "REPI", "WHILE", "WHILEI", "IF")


def statements_of(text: str) -> list[str]:
    """Raises Untranslatable."""
    tokens, names = Tokens(text), Names()
    if not tokens.ahead.text:
        tokens.expected("a command")  # or else it would reject every test
    statements = Commands(tokens, names).block(0, "")
    return names.declarations() + statements


def _indented(statements: list[str]) -> list[str]:
    return [INDENT + statement for statement in statements]


def _marked(token: Token, *statements: str) -> list[str]:
    # Test strength takes the numbers in a validator for limits, so the line's number must not stand alone.
    return [f"{statement}  # line_{token.line}" for statement in statements]


class Commands:
    def __init__(self, tokens: Tokens, names: Names) -> None:
        self._tokens, self._names, self._parse = tokens, names, Expressions(tokens, names)

    def block(self, depth: int, *ends: str) -> list[str]:
        statements = []
        while (token := self._tokens.ahead).text not in ends:
            if not token.text:
                self._tokens.expected("END")
            if token.text not in BLOCKS:
                statements += self._simple()
                continue
            if depth == MAX_NESTING:
                token.refuse(f"commands are nested more than {MAX_NESTING} deep")
            self._tokens.take()
            self._tokens.need("(")
            statements += self._choice(token, depth) if token.text == "IF" else self._loop(token, depth)
            self._tokens.need("END")
        return statements or ["pass"]

    def _choice(self, token: Token, depth: int) -> list[str]:
        statements = _marked(token, f"if {self._parse.test()}:")
        self._tokens.need(")")
        statements += _indented(self.block(depth + 1, "ELSE", "END"))
        if self._tokens.skip("ELSE"):
            statements += ["else:", *_indented(self.block(depth + 1, "END"))]
        return statements

    def _loop(self, token: Token, depth: int) -> list[str]:
        turn, turns = f"turn_{depth}", f"turns_{depth}"
        counter = self._target() if token.text.endswith("I") else ""
        if counter:
            self._tokens.need(",")
        is_counted = token.text.startswith("REP")
        control = self._parse.value() if is_counted else self._parse.test()
        body = [f"if {turn}:", *_indented(self._simple())] if self._tokens.skip(",") else []
        self._tokens.need(")")
        body += self.block(depth + 1, "END")

        def store(value: str) -> list[str]:
            return _marked(token, f"{counter} = {value}") if counter else []

        if is_counted:
            head = _marked(token, f"for {turn} in range({turns} := count({control})):")
            return head + _indented(store(turn) + body) + store(turns)
        head = [f"{turn} = 0", *store(turn), *_marked(token, f"while {control}:")]
        return head + _indented([*body, f"{turn} += 1", *store(turn)])

    def _simple(self) -> list[str]:
        readers = {"INT": self._integer, "FLOAT": self._float, "FLOATP": self._float, "STRING": self._string}
        readers |= {"REGEX": self._regex, "ASSERT": self._assert, "SET": self._set, "UNSET": self._unset}
        if self._tokens.ahead.text in PLAIN:
            return _marked(token := self._tokens.take(), PLAIN[token.text])
        if self._tokens.ahead.text not in readers:
            self._tokens.expected("a command without END" if self._tokens.ahead.text in BLOCKS else "a command")
        token = self._tokens.take()
        self._tokens.need("(")
        statements = readers[token.text](token)
        self._tokens.need(")")
        return _marked(token, *statements)

    def _target(self) -> str:
        return self._parse.variable(is_written=True).code

    def _optional_target(self) -> str:
        return self._target() if self._tokens.skip(",") else ""

    def _pair(self) -> tuple[str, str]:
        low = self._parse.value()
        self._tokens.need(",")
        return low, self._parse.value()

    def _integer(self, token: Token) -> list[str]:
        call, target = f"read.integer({', '.join(self._pair())})", self._optional_target()
        return [f"{target} = {call}" if target else call]

    def _float(self, token: Token) -> list[str]:
        arguments = [*self._pair()]
        if token.text == "FLOATP":
            self._tokens.need(",")
            arguments.append("(count({}), count({}))".format(*self._pair()))
        target = self._optional_target()
        if self._tokens.skip(","):
            arguments.append(f"notation={self._tokens.need('FIXED', 'SCIENTIFIC')!r}")
        call = f"read.floating({', '.join(arguments)})"
        return [f"{target} = exact({call})" if target else call]

    def _string(self, token: Token) -> list[str]:
        return [f"read.string({self._parse.string()})"]

    def _regex(self, token: Token) -> list[str]:
        call, target = f"read.regex(matcher, {self._parse.string(ctd_regex.parse)})", self._optional_target()
        return [f"{target} = Text({call})" if target else call]

    def _assert(self, token: Token) -> list[str]:
        first, test = self._tokens.ahead, self._parse.test()
        message = f"Expected that {self._tokens.text_from(first)[:200]}"
        return [f"if not {test}:", f"{INDENT}raise ValueError({message!a})"]

    def _set(self, token: Token) -> list[str]:
        statements: list[str] = []
        while not statements or self._tokens.skip(","):
            target = self._target()
            self._tokens.need("=")
            statements.append(f"{target} = {self._parse.value()}")
        return statements

    def _unset(self, token: Token) -> list[str]:
        statements: list[str] = []
        while not statements or self._tokens.skip(","):
            value, array = self._names.both(self._tokens.name())
            statements += [f"{value} = None", f"del {value}", f"{array}.clear()"]
        return statements
