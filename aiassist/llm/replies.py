"""Read a server's response, trusting nothing about its shape."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.llm.errors import BadReply, ModelAway, ModelFailed
from aiassist.llm.tool_calls import ARGUMENTS_LIMIT_CHARS, CallReader, ToolCall
from aiassist.wording import CHINESE
from problems.packages.text import storable

TEXT_LIMIT_CHARS = 64_000
MENDED_LIMIT_CHARS = 4000
CUT_OFF = gettext_noop("The model's answer was cut off before its end.")

_TOO_BUSY = gettext_noop("The model's server is busy, or the site's allowance there is used up.")
_REPORTED = gettext_noop("The model's server reported an error.")
_OTHER_ERROR = gettext_noop("The model's server answered with error {status}.")
_WRONG_KEY = gettext_noop("The model's server refused the site's key. The operator should check OJ_LLM_API_KEY.")
_REFUSALS = {
    401: _WRONG_KEY,
    403: _WRONG_KEY,
    402: _TOO_BUSY,
    429: _TOO_BUSY,
    404: gettext_noop(
        "The model was not found. The operator should check OJ_LLM_MODEL and OJ_LLM_BASE_URL (often ending in /v1)."
    ),
}
_WORD = re.compile(rf"[{CHINESE}]{{1,2}}|[^\s{CHINESE}]+")  # most Chinese words have two characters
_THOUGHT_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    thought: bool = False  # tokens went on reasoning that is not in the text
    thought_unmarked: bool = False  # nothing but its end told the reasoning from the answer
    written: str = field(default="", repr=False, compare=False)  # with the reasoning; only to be counted
    usage: object = field(default=None, repr=False, compare=False)  # whatever the server sent under that name
    calls: tuple[ToolCall, ...] = ()
    said: dict[str, str] = field(default_factory=dict, repr=False, compare=False)  # to send back with their results
    tools_refused: bool = False  # the server takes none, so nothing was written

    def whole(self) -> str:
        if self.cut_off:
            raise BadReply(_(CUT_OFF))
        return self.text


def read_response(status: int, body: bytes) -> Reply:
    if status != 200:
        kind = ModelAway if status in (408, 429) or status >= 500 else ModelFailed
        raise kind(_(_REFUSALS.get(status, _OTHER_ERROR)).format(status=status))
    document = read_json(body)
    refuse_errors(document)
    match document:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            (reader := CallReader()).take(message, whole=True)
            reply = reply_of(*said_in(message), choice.get("finish_reason"), document.get("usage"))
            return with_calls(reply, reader, said_in(message)[1], reasoning_name_in(message))
    raise ModelFailed(_("The model's server sent something other than an answer."))


def read_json(body: bytes) -> Any:
    try:
        return json.loads(body.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError):
        return None


def refuse_errors(document: object) -> None:
    """Those that come with status 200: as the body, or in a chunk of a stream."""
    match document:
        case {"error": {"code": 429 | "429" | "rate_limit_exceeded"}}:
            raise ModelAway(_(_TOO_BUSY))
        case {"error": {"code": 500 | 502 | 503 | 504} | {"type": "server_error" | "overloaded_error"}}:
            raise ModelAway(_(_REPORTED))
        case {"error": error} | {"choices": [{"finish_reason": "error" as error}, *_]} if error:
            raise ModelFailed(_(_REPORTED))
        case {"object": "error"}:
            raise ModelFailed(_(_REPORTED))
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            raise ModelFailed(_("The model's server withheld the answer."))


def storable_text(text: str) -> str:
    """Without NUL and lone surrogates, which JSON can carry and a database cannot."""
    return storable(text.replace("\0", "").encode(errors="ignore"))


def objects_in(text: str) -> list[dict[str, Any]]:
    """The JSON objects in a text, mended if need be. Bound the text: mending takes more than linear time."""
    import json_repair  # a site with no model does not pay for the import

    try:
        found = json_repair.loads(text)
    except (ValueError, RecursionError):
        return []
    return [it for it in (found if isinstance(found, list) else [found]) if isinstance(it, dict)]


def arguments_of(call: ToolCall, *, mend: bool = True) -> dict[str, Any] | None:
    """None if they are no object. Do not mend those of a reply that was cut off: they would look whole."""
    if len(text := call.arguments.strip() or "{}") > ARGUMENTS_LIMIT_CHARS:
        return None
    found = read_json(text.encode(errors="replace"))
    if isinstance(found, str):  # encoded twice
        found = read_json(found.encode(errors="replace"))
    if found is None and mend and len(text) <= MENDED_LIMIT_CHARS:
        found = next(iter(objects_in(text)), None)
    return found if isinstance(found, dict) else None


def refuse_circling(prose: str) -> None:
    """A small model gets caught saying one phrase over and over, and a schema's length limit makes that look whole."""
    words = _WORD.findall(prose.lower())
    phrases = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    if len(phrases) > 20 and len(set(phrases)) < len(phrases) * 0.4:
        raise BadReply(_("The model's answer went round in circles."))


def said_in(message: dict[str, Any]) -> tuple[str, str]:
    """The content of a message or of a stream's delta, and its reasoning, which is never shown."""
    content, reasoning = message.get("content"), message.get("reasoning") or message.get("reasoning_content")
    if isinstance(content, list):
        parts = [part.get("text") for part in content if isinstance(part, dict) and part.get("type") == "text"]
        content = "".join(part for part in parts if isinstance(part, str))
    return content if isinstance(content, str) else "", reasoning if isinstance(reasoning, str) else ""


def reasoning_name_in(message: dict[str, Any]) -> str:
    return next((name for name in ("reasoning", "reasoning_content") if message.get(name)), "")


def with_calls(reply: Reply, reader: CallReader, reasoning: str, reasoning_name: str) -> Reply:
    """DeepSeek refuses the results of calls without the reasoning that led to them."""
    if not (calls := reader.calls()):
        return reply
    said = {"content": reply.text} | ({reasoning_name: storable_text(reasoning)} if reasoning else {})
    written = reply.written + "".join(call.name + call.arguments for call in calls)
    return replace(reply, calls=calls, said=said, written=written, thought=bool(reasoning) or reply.thought_unmarked)


def reply_of(content: str, reasoning: str, finish_reason: object = None, usage: object = None) -> Reply:
    content = storable_text(content).replace("\r\n", "\n")
    # Some chat templates write the opening tag themselves, and a model that is cut off writes no closing one.
    tags = list(_THOUGHT_TAG.finditer(content))
    answer_starts = max((tag.end() for tag in tags if tag[1]), default=0)
    text = _THOUGHT_TAG.split(content[answer_starts:], maxsplit=1)[0]
    cut_off = finish_reason in ("length", "max_tokens", "model_length", "insufficient_system_resource")
    return Reply(
        text[:TEXT_LIMIT_CHARS].strip("\n"),
        cut_off or len(text) > TEXT_LIMIT_CHARS,
        # Some servers hide the reasoning altogether: the tokens are gone, and there is no text.
        thought=bool(tags or reasoning) or not text.strip(),
        thought_unmarked=bool(tags and tags[0][1]),
        written=reasoning + content,
        usage=usage,
    )
