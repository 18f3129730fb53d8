"""Tell when a conversation is going nowhere.

The guest's own limits cannot: relaying takes far longer than what either side does, and is not the guest's time.
"""

import zlib

MOST_EXCHANGES = 300_000
MOST_IN_CIRCLES = 110_000
CIRCLING_EXCHANGES = 10_000  # with nothing new in them
STRETCH_EXCHANGES = 64  # so many in a row can be new, even where every single question and reply is old
WARNED_DIVISOR = 20
# The host's turns show what relaying costs just now. The guest's may take so many times that, and its wall-clock limit.
RELAY_MARGIN, WALL_MARGIN = 4, 5
LONGEST_NAP_SECONDS = 0.05  # its sandbox sees a longer silence, and knows whose it is


class Pace:
    def __init__(self, start: float) -> None:
        self.exchanges, self.last_exchange = 0, start  # how often the guest took the word, and when it last did
        self._guest_spoke, self._last_word = False, start
        self._guest_seconds = self._host_seconds = 0.0
        self._stretch = self._last_news = 0
        self._stretches: set[int] = set()

    def note(self, by_guest: bool, data: bytes, now: float) -> None:
        if by_guest:
            self._guest_seconds += min(now - self._last_word, LONGEST_NAP_SECONDS)
        else:
            self._host_seconds += now - self._last_word
        if by_guest and not self._guest_spoke:
            self.exchanges, self.last_exchange = self.exchanges + 1, now
            if not self.exchanges % STRETCH_EXCHANGES:
                self._end_stretch()
        self._stretch = zlib.crc32(data, self._stretch)
        self._guest_spoke, self._last_word = by_guest, now

    def is_endless(self, warned: bool) -> bool:
        """A guest that is `warned` was stopped in an earlier conversation, and gets less patience."""
        divisor = WARNED_DIVISOR if warned else 1
        circles = (self.exchanges - self._last_news) * divisor > CIRCLING_EXCHANGES
        return self.exchanges * divisor > (MOST_IN_CIRCLES if circles else MOST_EXCHANGES)

    def dawdles(self, wall_ms: int) -> bool:
        """Whether the guest's naps add up, though each is too short for its sandbox to see."""
        return self._guest_seconds > RELAY_MARGIN * self._host_seconds + WALL_MARGIN * wall_ms / 1000

    def _end_stretch(self) -> None:
        if self._stretch not in self._stretches:
            self._stretches.add(self._stretch)
            self._last_news = self.exchanges
        self._stretch = 0
