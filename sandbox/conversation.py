"""Let two programs in two sandboxes talk: what one prints is the other's input.

A program learns of the other's end only from here, so what caused what is known, and is not left to a race.
"""

import contextlib
import select
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from sandbox.box import Box, patience_seconds
from sandbox.pace import Pace
from sandbox.reading import Reading
from sandbox.steps import Command, Measurement, SandboxError
from sandbox.stream import NO_ANSWER, Stream

INPUT, END_OF_INPUT, GOODBYE = b"i", b"z", b"."
DEADLOCK_MS = 500  # for which both must have been reading
AFTERWORD_MS = 300  # for which a host that may not be reading must have been idle, to have no more to say
MOST_SECONDS = 600


@dataclass(frozen=True)
class Conversation:
    """Neither measurement has its output. One that was stopped from here was stopped for "request"."""

    guest: Measurement
    host: Measurement
    opening: list[tuple[bool, bytes]]  # whether the guest spoke, and what was said
    said_bytes: int
    exchanges: int  # how often the guest took the word
    lively: bool  # whether it still did so in the last quarter of the time
    stopped_for: str  # "deadlock", "silence", "sleeping host", "exchanges", "dawdling", "time", or empty


class _Side:
    def __init__(self, stream: Stream, command: Command) -> None:
        self.stream, self.reading = stream, Reading()
        self.limits, self.patience_seconds, self.heard_at = command.limits, patience_seconds(command), time.monotonic()
        self.result: Measurement | None = None
        self.given_frames = self.said_bytes = self.idle_ms = 0
        self.doing = ""  # known only while it is silent and still, and has got all that it was given
        self._told = INPUT

    def give(self, data: bytes) -> None:
        if self._told == INPUT:
            self._send(INPUT, data)

    def tell(self, kind: bytes) -> None:
        if self._told not in (kind, GOODBYE):
            self._told = kind
            self._send(kind, b"")

    def _send(self, kind: bytes, data: bytes) -> None:
        self.given_frames, self.doing = self.given_frames + 1, ""
        self.stream.send([kind + len(data).to_bytes(4, "big") + data])


@contextlib.contextmanager
def converse(
    guest: tuple[Box, Command],
    host: tuple[Box, Command],
    went_well: tuple[Callable[[Measurement], bool], Callable[[Measurement], bool]],
    opening_bytes: int,
    warned: bool = False,
) -> Iterator[Conversation]:
    """After a side that `went_well`, the other's input ends. After one that did not, the other is stopped.

    The host is stopped only once it has dealt with all that the guest said. See `Pace` for `warned`.
    """
    with contextlib.ExitStack() as files:
        with guest[0].talking(guest[1]) as to_guest, host[0].talking(host[1]) as to_host:
            relay = _Relay(_Side(to_guest, guest[1]), _Side(to_host, host[1]), went_well, opening_bytes)
            for side in (relay.guest, relay.host):
                files.callback(side.reading.close)
            conversation = relay.run(warned)
        yield conversation


class _Relay:
    def __init__(
        self, guest: _Side, host: _Side, went_well: tuple[Callable[[Measurement], bool], ...], opening_bytes: int
    ) -> None:
        self.guest, self.host, self._went_well, self._opening_bytes = guest, host, went_well, opening_bytes
        self._opening: list[tuple[bool, bytes]] = []
        self._start = time.monotonic()
        self._pace = Pace(self._start)
        self._stopped_for, self._guest_failed = "", False

    def run(self, warned: bool) -> Conversation:
        guest, host, pace, poll = self.guest, self.host, self._pace, select.poll()
        sides = {side.stream.fileno(): (side, other) for side, other in ((guest, host), (host, guest))}
        while True:
            for descriptor, (side, _) in sides.items():
                poll.register(descriptor, select.POLLIN | select.POLLOUT * side.stream.send_some())
            if guest.result and host.result:
                break
            ready, now = poll.poll(1000), time.monotonic()
            for descriptor, _ in ready:
                side, other = sides[descriptor]
                side.heard_at = now
                side.stream.receive_some()
                while side.stream.has_frame():
                    self._take(side, other, *side.stream.frame(now))
            if pace.is_endless(warned):
                self._stop("exchanges")
            elif pace.dawdles(guest.limits.wall_ms):
                self._stop("dawdling")
            elif now - self._start > MOST_SECONDS:
                self._stop("time")
            for side in (guest, host):
                if not side.result and now - side.heard_at > side.patience_seconds:
                    raise SandboxError(NO_ANSWER)
        lively = 4 * (now - pace.last_exchange) < now - self._start
        said_bytes = guest.said_bytes + host.said_bytes
        return Conversation(
            guest.result, host.result, self._opening, said_bytes, pace.exchanges, lively, self._stopped_for
        )

    def _take(self, side: _Side, other: _Side, kind: bytes, data: bytes) -> None:
        if kind == b"o":
            other.give(data)
            self._note(side, data)
        elif kind == b"s":
            received_frames, idle_ms, has_closed_output, doing = data.decode().split()
            is_still = int(received_frames) == side.given_frames and doing != "running"
            side.idle_ms, side.doing = int(idle_ms), doing if is_still else ""
            # Not sooner: a program also closes its output on the way to a crash, which must be known first.
            if side.doing == "reading" and int(has_closed_output):
                other.tell(END_OF_INPUT)
            self._look_at_silence()
        elif result := side.reading.take(kind, data):
            side.result = replace(result, output_bytes=side.said_bytes)
            side.tell(GOODBYE)
            if self._went_well[side is self.host](side.result):
                other.tell(END_OF_INPUT)
            elif side is self.host:
                other.tell(GOODBYE)
            else:
                self._guest_failed = True

    def _note(self, side: _Side, data: bytes) -> None:
        if (room := self._opening_bytes - self.guest.said_bytes - self.host.said_bytes) > 0:
            self._opening.append((side is self.guest, data[:room]))
        side.said_bytes += len(data)
        side.doing = ""
        self._pace.note(side is self.guest, data, side.heard_at)

    def _look_at_silence(self) -> None:
        guest, host = self.guest, self.host
        if self._guest_failed:
            if host.doing == "reading" or (host.doing and host.idle_ms > AFTERWORD_MS):
                host.tell(GOODBYE)
        elif guest.doing and host.doing and not (guest.result or host.result):
            idle_ms = min(guest.idle_ms, host.idle_ms)
            if guest.doing == host.doing == "reading" and idle_ms > DEADLOCK_MS:
                self._stop("deadlock")
            elif host.doing == "sleeping" and guest.doing != "sleeping":
                if idle_ms > host.limits.wall_ms:
                    self._stop("sleeping host")
            elif idle_ms > guest.limits.wall_ms:
                self._stop("silence")

    def _stop(self, reason: str) -> None:
        self._stopped_for = self._stopped_for or reason
        self.guest.tell(GOODBYE)
        self.host.tell(GOODBYE)
