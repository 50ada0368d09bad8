"""A contest's end is not the start of a duel."""

import math

from prop.rules.dome import Dome
from prop.rules.switches import stamp


class VictoryPause:
    """Players cannot know that a blow was the last, so they throw again and mean no duel.

    The pause lasts until `victory_ms` have passed, and both ports have been empty together.
    """

    def __init__(self, dome: Dome) -> None:
        self._dome = dome
        self._until = -math.inf
        self._hands_stayed = False

    def begin(self, t: float) -> None:
        if victory_ms := self._dome.settings.victory_ms:
            self._until, self._hands_stayed = stamp(t + victory_ms), True

    def end(self) -> None:
        self._until, self._hands_stayed = -math.inf, False

    def watch_ports(self) -> None:
        self._hands_stayed = self._hands_stayed and not self._dome.empty

    def holds_at(self, t: float) -> bool:
        return self._hands_stayed or t < self._until
