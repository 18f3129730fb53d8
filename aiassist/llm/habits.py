"""What this process has learnt of a provider, so that it pays for each lesson once."""

import functools
from dataclasses import dataclass

from aiassist.llm.providers import Provider


@dataclass
class Habits:
    limit_name: str = "max_tokens"
    thinks: bool = False
    needs_schema: bool = False
    streams: bool = True
    takes_stream_options: bool = True
    streams_tools: bool = True
    refuses_tools_until: float = 0  # by the monotonic clock: a passing fault can look like a refusal
    thinks_unmarked: bool = False  # as the last whole reply did: a student can have a model write the tag once
    rests_until: float = 0  # by the monotonic clock, as its Retry-After asked


@functools.cache
def habits_of(provider: Provider) -> Habits:
    return Habits()
