"""Turn one submission of a request into an order, or name all that is wrong with it."""

from collections.abc import Collection, Mapping
from typing import Any

from django.core.exceptions import ValidationError

from judge import intake
from judge.engine.code import Code
from judge.engine.exact import TAKE_COMPILER_OPTIONS, Terms
from judge.exact_runs import Order
from ojsite.judge0 import callback_hosts, options, values
from ojsite.judge0.languages import OURS

REQUIRED = ("source_code", "language_id")
ECHOED = ("compiler_options", "command_line_arguments")
MOST_FIELDS = 100
URL_CHARS = 2048


class Invalid(Exception):
    def __init__(self, errors: dict[str, list[str]]) -> None:
        self.errors = errors


def read_order(given: object, offered: Collection[int], *, encoded: bool) -> Order:
    if not isinstance(given, Mapping) or len(given) > MOST_FIELDS:
        raise Invalid({"submission": [f"must be an object of at most {MOST_FIELDS} fields"]})
    # Forms and generated clients send what is unset as empty. Only an empty answer means something.
    sent = {name: it for name, it in given.items() if it is not None and (it != "" or name == "expected_output")}
    errors = {name: ["can't be blank"] for name in REQUIRED if name not in sent}
    found: dict[str, Any] = {}
    for name, value in sent.items():
        try:
            found[name] = _read(name, value, offered, encoded)
        except ValueError as error:
            errors[name[:100].encode(errors="replace").decode()] = [str(error)]
        except ValidationError as error:
            errors[name] = error.messages
    language = OURS.get(found.get("language_id", 0), "")
    if found.get("compiler_options") and language and language not in TAKE_COMPILER_OPTIONS:
        errors["compiler_options"] = ["setting compiler options is only allowed for C and C++"]
    if errors:
        raise Invalid(errors)
    return Order(
        Code(language, found["source_code"]),
        Terms(**{term: found[name] for name, (term, _) in options.TERMS.items() if name in found}),
        found.get("stdin", b""),
        found.get("expected_output"),
        found.get("callback_url", ""),
        {"language_id": found["language_id"]} | {name: str(sent[name]) for name in ECHOED if name in sent},
    )


def _read(name: str, value: object, offered: Collection[int], encoded: bool) -> Any:
    match name:
        case "source_code":
            return _source(values.data(value, encoded=encoded))
        case "language_id":
            if (number := values.whole(value, -(2**31), 2**31)) not in offered:
                raise ValueError(f"language with id {number} doesn't exist")
            return number
        case "stdin" | "expected_output":
            return values.data(value, encoded=encoded)
        case "callback_url":
            callback_hosts.allowed_url(text := values.line(value, URL_CHARS))
            return text
        case "additional_files":
            raise ValueError("setting additional files is not allowed")
        case _ if name in options.TERMS:
            return options.TERMS[name][1](value)
        case _ if name in options.FIXED:
            return options.check_fixed(name, value)
    raise ValueError("is not an option that this site supports")


def _source(data: bytes) -> str:
    if not data.strip():
        raise ValueError("can't be blank")
    try:
        return intake.clean_source(data.decode())
    except UnicodeDecodeError:
        raise ValueError("is not UTF-8 text") from None
