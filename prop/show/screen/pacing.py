"""The flash limit for a screen that cannot dim, and so must hold a frame back instead."""

import math
from collections import deque

_SWING = 0.09  # a little under the tenth of full luminance that makes half a flash
_SECOND_MS = 1050


class Pacer:
    """At most six swings of luminance touch any second, or one when calm."""

    def __init__(self) -> None:
        self._ends = deque([-math.inf] * 6, maxlen=6)  # of the latest swings
        self._extreme = 0.0
        self._rising = False

    def earliest(self, luminance: float, calm: bool) -> float:
        """The time from which a frame of this luminance may be shown."""
        if self._onward(luminance) > -_SWING:
            return -math.inf
        return self._ends[-1 if calm else 0] + _SECOND_MS

    def shown(self, luminance: float, now: float) -> None:
        onward = self._onward(luminance)
        if onward <= -_SWING:
            self._rising, self._extreme = not self._rising, luminance
            self._ends.append(now)
        elif onward > 0:
            self._extreme, self._ends[-1] = luminance, now

    def _onward(self, luminance: float) -> float:
        return luminance - self._extreme if self._rising else self._extreme - luminance
