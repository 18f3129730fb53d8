"""Read a package's YAML file within bounds."""

from typing import Any

import yaml

from problems.packages.text import storable
from problems.packages.tree import File, PackageError

MAX_YAML_BYTES = 64 << 10
MAX_YAML_DEPTH = 10


def read_yaml(file: File) -> dict[str, Any]:
    """Keys come in lower case and values as text, so a problem may be called `No` or `007`. Empty ones are dropped."""
    text = file.text(MAX_YAML_BYTES)
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_DEPTH:
                raise PackageError(f"{file.path}: is nested more than {MAX_YAML_DEPTH} levels deep.")
            if isinstance(event, yaml.AliasEvent):
                raise PackageError(f"{file.path}: YAML aliases (*{event.anchor}) are not read. Write the value out.")
        content = yaml.load(text, yaml.BaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise PackageError(f"{file.path}{line}: is not valid YAML ({error.problem}).") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise PackageError(f"{file.path}: is not valid YAML ({str(error).splitlines()[0]}).") from error
    if not isinstance(content, dict):
        raise PackageError(f"{file.path}: must consist of `key: value` lines.")
    return _tidied(content)


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {_tidied(key).lower(): _tidied(item) for key, item in value.items() if item not in ("", "~", "null")}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return storable(value.encode(errors="replace")).strip()  # YAML's escapes can spell NUL and lone surrogates
