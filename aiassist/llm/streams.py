"""Put a reply together from server-sent events, however they were cut on their way."""

import re

from django.utils.translation import gettext as _

from aiassist.llm.errors import ModelAway, ModelFailed
from aiassist.llm.replies import (
    TEXT_LIMIT_CHARS,
    Reply,
    read_json,
    reasoning_name_in,
    refuse_errors,
    reply_of,
    said_in,
    with_calls,
)
from aiassist.llm.tool_calls import CallReader

BEATS_FOR_USAGE = 4  # it follows the last of the text, if it comes at all
WRITTEN_LIMIT_CHARS = 8 * TEXT_LIMIT_CHARS


class Stream:
    def __init__(self) -> None:
        self.began = False  # it never does on a server that ignores `stream`
        self._unread = b""
        self._content: list[str] = []
        self._reasoning: list[str] = []
        self._calls, self._reasoning_name = CallReader(), ""
        self._finish_reason: object = None
        self._usage: object = None
        self._done, self._beats_since_finish, self._chars = False, 0, 0

    def hear(self, news: bytes) -> bool:
        """Whether there is no more to wait for. Some servers leave the connection open."""
        *lines, self._unread = re.split(rb"[\r\n]", self._unread + news)
        for line in lines:
            self._read(line)
        self._beats_since_finish += self.finished
        return self._done or self._beats_since_finish > BEATS_FOR_USAGE

    @property
    def finished(self) -> bool:
        return self._done or bool(self._finish_reason)

    def so_far(self) -> Reply:
        reasoning = "".join(self._reasoning)
        reply = reply_of("".join(self._content), reasoning, self._finish_reason, self._usage)
        return with_calls(reply, self._calls, reasoning, self._reasoning_name)

    def reply(self) -> Reply:
        if not self.finished:
            raise ModelAway(_("The model's answer broke off."))
        return self.so_far()

    def _read(self, line: bytes) -> None:
        # Comments and blank lines only keep the connection alive. Every known server sends a chunk as one line.
        name, _colon, data = line.removeprefix(b"\xef\xbb\xbf").partition(b":")
        if self._done or name not in (b"data", b"error") or not data.strip():
            return
        self.began = True
        if data.strip() == b"[DONE]":
            self._done = True
            return
        try:
            self._take(read_json(data) if name == b"data" else {"error": read_json(data) or True})
        except ModelFailed as failure:
            raise failure from ValueError(data.decode(errors="replace"))

    def _take(self, chunk: object) -> None:
        if not isinstance(chunk, dict):
            raise ModelAway(_("The model's answer came damaged."))  # to go on would leave a hole in the text
        refuse_errors(chunk)
        self._usage = chunk.get("usage") or self._usage
        match chunk:
            case {"choices": [dict(choice), *_]}:
                self._finish_reason = choice.get("finish_reason") or self._finish_reason
                delta = choice["delta"] if isinstance(choice.get("delta"), dict) else {}
                content, reasoning = said_in(delta)
                self._calls.take(delta)
                self._reasoning_name = self._reasoning_name or reasoning_name_in(delta)
                self._content.append(content)
                self._reasoning.append(reasoning)
                self._chars += len(content) + len(reasoning)
        if self._chars > WRITTEN_LIMIT_CHARS:
            raise ModelFailed(_("The model's reply was too large."))
