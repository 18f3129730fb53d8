"""Names in the Python program. They are numbered, so that no word of the file becomes code."""

from problems.packages.icpc.ctd.tokens import Token


class Names:
    def __init__(self) -> None:
        self.searched: set[str] = set()  # the arrays of INARRAY
        self._numbers: dict[str, int] = {}
        self._constants: dict[str, str] = {}
        self._arrays: set[str] = set()
        self._written: set[str] = set()
        self._read: dict[str, Token] = {}

    def both(self, token: Token) -> tuple[str, str]:
        """One name may stand for a plain variable and for an array."""
        number = self._numbers.setdefault(token.text, len(self._numbers))
        self._arrays.add(f"array_{number}")
        return f"value_{number}", f"array_{number}"

    def variable(self, token: Token, *, is_array: bool, is_written: bool = False) -> str:
        name = f"{'array' if is_array else 'value'}_{self._numbers.setdefault(token.text, len(self._numbers))}"
        if is_array:
            self._arrays.add(name)
        if is_written:
            self._written.add(name)
        else:
            self._read.setdefault(name, token)
        return name

    def constant(self, code: str) -> str:
        """For a value that should not be built again in each turn of a loop."""
        return self._constants.setdefault(code, f"constant_{len(self._constants)}")

    def declarations(self) -> list[str]:
        for name, token in self._read.items():
            if name not in self._written:
                token.refuse(f"the {'array' if name in self._arrays else 'variable'} {token.text[:40]} is never set")
        arrays = [f"{name} = {'Searchable()' if name in self.searched else '{}'}" for name in sorted(self._arrays)]
        return arrays + [f"{name} = {code}" for code, name in self._constants.items()]
