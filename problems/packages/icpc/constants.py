"""Put the values of problem.yaml's `constants` where the package names them."""

import re
from functools import partial
from io import BytesIO
from typing import IO

from problems.packages.icpc.metadata import metadata_file
from problems.packages.sources import MAX_HEADER_BYTES
from problems.packages.tree import File, PackageError, Tree
from problems.packages.yaml_file import read_yaml

MAX_GROWTH_BYTES = 64 << 10
IN_LATEX = re.compile(rb"\\constant\{([\w.]+)\}")
ELSEWHERE = re.compile(rb"\{\{([\w.]+)\}\}")
PLACES = re.compile(
    r"(?:(?:problem_)?statement|solution)/.*\.(?:md|tex)|(?:(?:in|out)put_validators?|submissions)/.*|data/.*\.yaml",
    re.IGNORECASE,
)


def with_constants(tree: Tree) -> Tree:
    values = _values(tree)
    if not values:
        return tree
    filled = {
        path: File(path, file.size_bytes, partial(_filled, file, values))
        for path, file in tree.files.items()
        if PLACES.fullmatch(path) and file.size_bytes <= MAX_HEADER_BYTES
    }
    return Tree(tree.files | filled)


def _values(tree: Tree) -> dict[bytes, bytes]:
    file = metadata_file(tree)
    content = read_yaml(file, as_written=True) if file else {}
    constants = next((value for key, value in content.items() if key.lower() == "constants"), None) or {}
    if not isinstance(constants, dict):
        raise PackageError("problem.yaml: constants must consist of `name: value` lines.")
    values: dict[str, str] = {}
    for name, constant in constants.items():
        variants = constant if isinstance(constant, dict) else {"value": constant}
        if "value" not in variants or not all(isinstance(value, str) for value in variants.values()):
            raise PackageError(f"problem.yaml: the constant {name} needs a value that is a number or text.")
        values |= {name: variants["value"]} | {f"{name}.{variant}": value for variant, value in variants.items()}
    return {name.encode(): value.encode() for name, value in values.items()}


def _filled(file: File, values: dict[bytes, bytes]) -> IO[bytes]:
    text = file.text(MAX_HEADER_BYTES).encode()
    pattern = IN_LATEX if file.path.lower().endswith(".tex") else ELSEWHERE
    if sum(len(values.get(name, b"")) for name in pattern.findall(text)) > MAX_GROWTH_BYTES:
        raise PackageError(f"{file.path}: its constants add more than {MAX_GROWTH_BYTES >> 10} KiB.")
    return BytesIO(pattern.sub(lambda found: values.get(found[1], found[0]), text))
