"""Read a model's calls of tools, whole or in a stream's pieces, and write the messages that answer them."""

import json
import secrets
from dataclasses import dataclass, field
from typing import Any

MOST_CALLS = 16  # that are read of one reply
ARGUMENTS_LIMIT_CHARS = 64_000
LABEL_LIMIT_CHARS = 200


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # as written, which need not be JSON
    extra: object = field(default=None, repr=False)  # Gemini signs its reasoning here, and wants that back


@dataclass
class _Draft:
    index: object
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra: object = None


class CallReader:
    def __init__(self) -> None:
        self._drafts: list[_Draft] = []

    def take(self, message: dict[str, Any], *, whole: bool = False) -> None:
        """`message` is a reply's, or a stream's delta."""
        pieces = message.get("tool_calls")
        for piece in pieces if isinstance(pieces, list) else ():
            if isinstance(piece, dict) and isinstance(function := piece.get("function"), dict):
                self._add(piece, function, whole)

    def calls(self) -> tuple[ToolCall, ...]:
        found: dict[str, ToolCall] = {}
        for it in self._drafts[:MOST_CALLS]:
            # Mistral's templates take only nine letters and digits.
            name = it.id if it.id and it.id not in found else secrets.token_hex(5)[:9]
            found[name] = ToolCall(name, it.name, it.arguments, it.extra)
        return tuple(found.values())

    def _add(self, piece: dict[str, Any], function: dict[str, Any], whole: bool) -> None:
        index, given_id, name = piece.get("index"), _label(piece.get("id")), _label(function.get("name"))
        written = function.get("arguments")
        arguments = written if isinstance(written, str) else "" if written is None else json.dumps(written)
        draft = None if whole else next((it for it in reversed(self._drafts) if index in (it.index, None)), None)
        # Some servers leave the index out, or give 0 for every call. A new id or a second beginning tells them apart.
        if draft and given_id and draft.id:
            goes_on = given_id == draft.id
        else:
            goes_on = not (draft and name and draft.name and (name != draft.name or _is_whole(draft.arguments)))
        if not (draft and goes_on):
            self._drafts.append(draft := _Draft(index))
        draft.id, draft.name = draft.id or given_id, draft.name or name
        draft.extra = _plain(piece.get("extra_content")) or draft.extra
        draft.arguments = (draft.arguments + arguments)[: ARGUMENTS_LIMIT_CHARS + 1]
        del self._drafts[MOST_CALLS + 1 :]  # one more takes the pieces of those that are not read


def messages_after(said: dict[str, str], answered: list[tuple[ToolCall, dict[str, Any], str]]) -> list[dict[str, Any]]:
    """The model's own message, then one for each call, given its arguments as they were read and its result.

    Not the arguments as they were written: servers parse them again, and fail on broken JSON.
    """
    calls = [
        {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": json.dumps(arguments)}}
        | ({"extra_content": call.extra} if call.extra else {})
        for call, arguments, _ in answered
    ]
    results = [{"role": "tool", "tool_call_id": call.id, "content": result} for call, _, result in answered]
    return [{"role": "assistant", **said, "tool_calls": calls}, *results]


def _label(value: object) -> str:
    return value if isinstance(value, str) and value.isprintable() and len(value) <= LABEL_LIMIT_CHARS else ""


def _plain(value: object) -> object:
    """Only what can be sent back."""
    try:
        written = json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        return value if len(written) <= ARGUMENTS_LIMIT_CHARS else None
    except (ValueError, RecursionError):
        return None


def _is_whole(arguments: str) -> bool:
    try:
        return arguments.rstrip().endswith("}") and isinstance(json.loads(arguments), dict)
    except (ValueError, RecursionError):
        return False
