"""Read a server's response, trusting nothing about its shape."""

import json
import re
from dataclasses import dataclass
from typing import Any

from aiassist.llm.errors import BadReply, ModelFailed
from problems.packages.text import storable

TEXT_LIMIT_CHARS = 64_000
CUT_OFF = "The model's answer was cut off before its end."

_TOO_BUSY = "The model's server is busy, or the site's allowance there is used up."
_WRONG_KEY = "The model's server refused the site's key. The operator should check OJ_LLM_API_KEY."
_REFUSALS = {
    401: _WRONG_KEY,
    403: _WRONG_KEY,
    402: _TOO_BUSY,
    429: _TOO_BUSY,
    404: "The model was not found. The operator should check OJ_LLM_MODEL and OJ_LLM_BASE_URL (often ending in /v1).",
}
_THOUGHT_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    thought: bool = False  # tokens went on reasoning that is not in the text

    def whole(self) -> str:
        if self.cut_off:
            raise BadReply(CUT_OFF)
        return self.text


def read_response(status: int, body: bytes) -> Reply:
    if status != 200:
        raise ModelFailed(_REFUSALS.get(status, f"The model's server answered with error {status}."))
    try:
        document = json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError):
        document = None
    match document:
        case {"error": {"code": 429}}:
            raise ModelFailed(_TOO_BUSY)
        case {"error": error} | {"choices": [{"finish_reason": "error" as error}, *_]} if error:
            raise ModelFailed("The model's server reported an error.")
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            raise ModelFailed("The model's server withheld the answer.")
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            return _read_message(message, choice.get("finish_reason"))
    raise ModelFailed("The model's server sent something other than an answer.")


def storable_text(text: str) -> str:
    """Without NUL and lone surrogates, which JSON can carry and a database cannot."""
    return storable(text.replace("\0", "").encode(errors="ignore"))


def refuse_circling(prose: str) -> None:
    """A small model gets caught saying one phrase over and over, and a schema's length limit makes that look whole."""
    words = prose.lower().split()
    phrases = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    if len(phrases) > 20 and len(set(phrases)) < len(phrases) * 0.4:
        raise BadReply("The model's answer went round in circles.")


def _read_message(message: dict[str, Any], finish_reason: object) -> Reply:
    content = message.get("content")  # `reasoning` and `reasoning_content` are never shown
    if isinstance(content, list):
        parts = [part.get("text") for part in content if isinstance(part, dict) and part.get("type") == "text"]
        content = "".join(part for part in parts if isinstance(part, str))
    content = storable_text(content).replace("\r\n", "\n") if isinstance(content, str) else ""
    text = _without_thoughts(content)
    cut_off = finish_reason in ("length", "max_tokens", "model_length", "insufficient_system_resource")
    # Some servers hide the reasoning altogether: the tokens are gone, and there is no text.
    thought = text != content or not text.strip() or bool(message.get("reasoning") or message.get("reasoning_content"))
    return Reply(text[:TEXT_LIMIT_CHARS].strip("\n"), cut_off or len(text) > TEXT_LIMIT_CHARS, thought)


def _without_thoughts(text: str) -> str:
    """Some chat templates write the opening tag themselves, and a model that is cut off writes no closing one."""
    answer_starts = max((tag.end() for tag in _THOUGHT_TAG.finditer(text) if tag[1]), default=0)
    return _THOUGHT_TAG.split(text[answer_starts:], maxsplit=1)[0]
