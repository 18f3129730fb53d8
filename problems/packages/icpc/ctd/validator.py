"""A Checktestdata file as an ordinary validator."""

from functools import cache
from importlib.resources import files

from problems.packages.icpc.ctd.commands import INDENT, statements_of
from problems.packages.icpc.ctd.tokens import Untranslatable
from problems.packages.sources import MAX_SOURCE_BYTES, Code
from problems.packages.tree import File, PackageError

MAX_GRAMMAR_BYTES = 64 << 10
RUNTIME = ("ctd_input.py", "ctd_regex.py", "ctd_values.py")
PROGRAM = '''"""Translated from Checktestdata. The comments name the lines of the original."""

from fractions import Fraction

from ctd_input import exact, main
from ctd_regex import matcher
from ctd_values import Searchable, Text, count, divide, power, remainder, unique


def validate(read):
{body}


if __name__ == "__main__":
    main(validate)
'''


def translated(file: File) -> Code:
    try:
        statements = statements_of(file.text(MAX_GRAMMAR_BYTES))
    except Untranslatable as reason:
        raise PackageError(f"{file.path}: {reason}") from reason
    source = PROGRAM.format(body="\n".join(INDENT + statement for statement in statements))
    if len(source) > MAX_SOURCE_BYTES:
        raise PackageError(f"{file.path}: is larger than {MAX_SOURCE_BYTES >> 10} KiB once translated.")
    return Code("python", source, {name: _runtime_file(name) for name in RUNTIME})


@cache
def _runtime_file(name: str) -> File:
    return File.of(name, files("problems.packages.icpc.ctd").joinpath(name).read_bytes())
