"""What the host has yet to say to the Pico. No I/O and no clock."""

import math
from binascii import b2a_base64

from firmware_bridge.wire import NUMBERS, Encoder, ahead

LAMPS_AGAIN_MS = 250  # which also shows the Pico that the host lives
RING_AGAIN_MS = 1000
_IN_FLIGHT = 8  # a Pico that cannot keep up misses frames, and never falls behind
_REMEMBERED = 64


class Outbox:
    def __init__(self, lamps: int) -> None:
        # Any thread may replace these two. Only the newest of each is sent.
        self.duties: tuple[int, ...] = (0,) * lamps
        self.pixels = b""
        self._encoder = Encoder()
        self._sent_at: dict[int, float] = {}
        self._heard = 0
        self._shown: dict[str, tuple[object, float]] = {}

    def say(self, now: float, kind: str, *fields: object) -> bytes:
        line = self._encoder.encode(kind, *fields)
        self._sent_at[self._encoder.number] = now
        self._sent_at.pop((self._encoder.number - _REMEMBERED) % NUMBERS, None)
        return line

    def heard(self, number: int) -> float | None:
        """The Pico has dealt with this message. Returns when it was sent, if that is known."""
        self._heard = number
        return self._sent_at.get(number)

    def restart(self) -> None:
        self._shown.clear()

    @property
    def behind(self) -> bool:
        """True while the Pico has yet to be sent the newest of something."""
        duties, pixels = self._last("lamps")[0], self._last("ring")[0]
        return duties != self.duties or bool(self.pixels and pixels != self.pixels)

    def frames(self, now: float) -> bytes:
        """Whatever is new. Each is repeated now and then, in case a line was lost."""
        duties, pixels = self.duties, self.pixels
        room = ahead(self._encoder.number, self._heard, NUMBERS) < _IN_FLIGHT
        lines = b""
        shown, at = self._last("lamps")
        if (room and duties != shown) or now - at >= LAMPS_AGAIN_MS:
            self._shown["lamps"] = duties, now
            lines += self.say(now, "lamps", *duties)
        shown, at = self._last("ring")
        if room and pixels and (pixels != shown or now - at >= RING_AGAIN_MS):
            self._shown["ring"] = pixels, now
            lines += self.say(now, "ring", b2a_base64(pixels, newline=False).decode())
        return lines

    def _last(self, kind: str) -> tuple[object, float]:
        return self._shown.get(kind, (None, -math.inf))
