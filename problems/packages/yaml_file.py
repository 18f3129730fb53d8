"""Read a package's YAML file within bounds, and write one."""

import re
from typing import Any

import yaml

from problems.packages.text import storable
from problems.packages.tree import File, PackageError

MAX_YAML_BYTES = 64 << 10
MAX_YAML_DEPTH = 10
MAX_YAML_VALUES = 500_000
NOTHING = ("", "~", "null")


def read_yaml(file: File, *, as_written: bool = False) -> dict[str, Any]:
    """Values come as text, so a problem may be called `No` or `007`.

    Keys come in lower case and empty values are dropped, unless `as_written`.
    """
    return _tidied(_load(file, MAX_YAML_BYTES, yaml.BaseLoader), as_written)


def read_typed_yaml(file: File, limit_bytes: int) -> dict[str, Any]:
    """Gives back exactly what `yaml_bytes` was given."""
    return _load(file, limit_bytes, yaml.CSafeLoader, exact=True)


def _load(file: File, limit_bytes: int, loader: Any, *, exact: bool = False) -> dict[str, Any]:
    text = file.text(limit_bytes)
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_DEPTH:
                raise PackageError(f"{file.path}: is nested more than {MAX_YAML_DEPTH} levels deep.")
            if count > MAX_YAML_VALUES:
                raise PackageError(f"{file.path}: holds more than {MAX_YAML_VALUES:,} values.")
            if isinstance(event, yaml.AliasEvent):
                raise PackageError(f"{file.path}: YAML aliases (*{event.anchor}) are not read. Write the value out.")
            if exact and (getattr(event, "tag", None) or "\0" in getattr(event, "value", "")):
                raise PackageError(f"{file.path}: holds a YAML tag (!) or a NUL, which are not read.")
        content = yaml.load(text, loader) or {}
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise PackageError(f"{file.path}{line}: is not valid YAML ({error.problem}).") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise PackageError(f"{file.path}: is not valid YAML ({str(error).splitlines()[0]}).") from error
    if not isinstance(content, dict):
        raise PackageError(f"{file.path}: must consist of `key: value` lines.")
    return content


def _tidied(value: Any, as_written: bool) -> Any:
    if isinstance(value, dict):
        items = {_tidied(key, as_written): _tidied(item, as_written) for key, item in value.items()}
        return items if as_written else {key.lower(): item for key, item in items.items() if item not in NOTHING}
    if isinstance(value, list):
        return [_tidied(item, as_written) for item in value]
    return storable(value.encode(errors="replace")).strip()  # YAML's escapes can spell NUL and lone surrogates


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Only double quotes keep every character. They also keep 1e-6 a string in YAML 1.2, which other tools read.
        plain = text.isprintable() and not re.match(r"[-+.]?\d", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def yaml_bytes(content: dict[str, Any]) -> bytes:
    return yaml.dump(content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=120).encode()
