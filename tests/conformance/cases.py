"""Requests for one operation. schemathesis makes them, and lines of routes.txt lend them ids that exist."""

import copy
import re
from dataclasses import dataclass
from unittest import SkipTest
from urllib.parse import parse_qsl, quote, urlsplit

import hypothesis
from schemathesis import GenerationMode
from schemathesis.core.parameters import ParameterLocation

# What JSON can carry and a database may not, which schemathesis seldom or never makes.
AWKWARD_TEXTS = ["a\0b", "a\ud800b", "a" * 300, "a" * 70_000, " ", "²", "9" * 30]
AWKWARD_TIMES = ["0001-01-01T00:00:00+23:59", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"]
AWKWARD_NUMBERS = [-1, 2**15, 2**31 - 1, 2**31, 2**63, -(2**63) - 1, 10**400, 1e308, "nan", "inf"]
JSON = "application/json"
A_TIME = re.compile(r"\d{4}-\d\d-\d\dT")


@dataclass(frozen=True)
class Example:
    """A request that serves somebody."""

    path_parameters: dict
    query: dict
    body: dict

    def case(self, operation, **changed):
        kinds = sorted(it.media_type for it in operation.body)  # JSON first
        body = {"body": self.body, "media_type": kinds[0]} if kinds else {}
        return operation.Case(
            **copy.deepcopy({"path_parameters": self.path_parameters, "query": self.query} | body | changed)
        )


def examples_by_operation(operations, rows):
    """In the order of the rows."""
    found = {}
    for row in rows:
        address = urlsplit(row.address)
        for operation in sorted(operations, key=lambda it: it.path.count("{")):
            pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", operation.path)
            if operation.method.upper() == row.method and (match := re.fullmatch(pattern, address.path)):
                example = Example(match.groupdict(), dict(parse_qsl(address.query)), row.body)
                found.setdefault(operation.label, []).append(example)
                break
    return found


def boundary_cases(operation):
    """Its coverage phase: each parameter and field in turn, at and beyond its limits."""
    config = operation.schema.config.generation
    return list(
        operation.schema.iter_coverage_cases(operation, generation_modes=list(GenerationMode), generation_config=config)
    )


def random_cases(operation, count, seed):
    """Its fuzzing phase: so many that obey the schema, and so many that break it."""
    found = []
    for mode in GenerationMode:

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=count, phases=["generate"], suppress_health_check=list(hypothesis.HealthCheck)
        )
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            found.append(case)

        try:
            collect()
        except (hypothesis.errors.Unsatisfiable, SkipTest):  # it takes nothing that could be wrong
            assert mode == GenerationMode.NEGATIVE
    return found


def grounded(case, example):
    """The example's values take the place of made-up ones, but for the one that the case is about."""
    about = case.meta.phase.data
    varied = {
        about.parameter,
        *(getattr(about, "location", None) or "").split("/"),
        *re.findall(r"\w+", about.description),
    }
    path = case.meta.components.get(ParameterLocation.PATH)
    if path and path.mode.is_positive:
        case.path_parameters = dict(example.path_parameters)
    if isinstance(case.body, dict) and case.media_type == JSON:
        case.body = case.body | {name: it for name, it in example.body.items() if name in case.body.keys() - varied}
    return case


def as_read(value, shape, shapes):
    """After the conversions between text, numbers and booleans that the API makes."""
    shape = shape.get("allOf", [shape])[0]
    shape = shapes[shape["$ref"].split("/")[-1]] if "$ref" in shape else shape
    match shape.get("type"), value:
        case "object", dict():
            return {name: as_read(it, shape.get("properties", {}).get(name, {}), shapes) for name, it in value.items()}
        case "array", list():
            return [as_read(it, shape["items"], shapes) for it in value]
        case "string", int() | float() if not isinstance(value, bool):
            return str(value)
        case "integer" | "number", str() if re.fullmatch(r"-?[0-9]{1,20}", value):
            return int(value)
        case "boolean", 0 | 1 | "0" | "1" | "false" | "true":
            return value in (1, "1", "true")
    return value


def awkward_cases(operation, example, boundaries):
    for where in ("path_parameters", "query"):
        for parameter in getattr(operation, where):
            for value in (*AWKWARD_TEXTS, 2**31, 10**18 - 1, *(AWKWARD_NUMBERS + AWKWARD_TIMES) * (where == "query")):
                sent = str(value)[:5000].encode(errors="surrogatepass")
                sent = quote(sent) if where == "path_parameters" else sent
                yield example.case(operation, **{where: getattr(example, where) | {parameter.name: sent}})
    seen = set()
    bodies = [it.body for it in boundaries if it.meta.generation.mode.is_positive and it.media_type == JSON]
    for body in (example.body, *(it for it in bodies if isinstance(it, dict))) if bodies else ():
        for path, leaf in _leaves(body):
            if path and path not in seen and leaf is not None and not isinstance(leaf, bool):
                seen.add(path)
                texts = AWKWARD_TEXTS + AWKWARD_TIMES * bool(A_TIME.match(str(leaf)))
                for value in texts if isinstance(leaf, str) else AWKWARD_NUMBERS:
                    field = _replaced(body[path[0]], path[1:], value)
                    yield example.case(operation, body=example.body | {path[0]: field})


def _leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:1]):
        yield from _leaves(inner, (*path, key))


def _replaced(value, path, leaf):
    if not path:
        return leaf
    value = copy.copy(value)
    value[path[0]] = _replaced(value[path[0]], path[1:], leaf)
    return value
