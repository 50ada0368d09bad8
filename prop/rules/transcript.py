"""Puts what the referee heard, and the dice it rolled, in an order that replays alike."""

import math
from collections.abc import Callable

from prop.rules.commands import Command, LoadDice
from prop.rules.debounce import Turn
from prop.rules.switches import SWITCHES

_BEFORE_ALL = -1 - len(SWITCHES)


class Transcript:
    """Holds each line until its stamp is judged, since rolls must precede their cause."""

    def __init__(self, write: Callable[[float, Command], None]) -> None:
        self._write = write
        self._lines: list[tuple[Turn, Command]] = []
        self._rolls: dict[tuple[float, int], list[int]] = {}
        self._earliest = math.inf  # of the stamps of both

    @property
    def pending(self) -> bool:
        return bool(self._lines or self._rolls)

    def heard(self, turn: Turn, command: Command) -> None:
        if not isinstance(command, LoadDice):  # the rolls really made are written instead
            self._lines.append((turn, command))
            self._earliest = min(self._earliest, turn[0])

    def rolled(self, t: float, sides: int, face: int) -> None:
        self._rolls.setdefault((t, sides), []).append(face)
        self._earliest = min(self._earliest, t)

    def write_before(self, t: float) -> None:
        if t <= self._earliest:
            return
        ready = [line for line in self._lines if line[0][0] < t]
        self._lines = [line for line in self._lines if line[0][0] >= t]
        for when, sides in [key for key in self._rolls if key[0] < t]:
            faces = tuple(self._rolls.pop((when, sides)))
            ready.append(((when, _BEFORE_ALL), LoadDice(sides, faces)))
        self._earliest = t if self.pending else math.inf
        for (when, _), command in sorted(ready, key=lambda line: line[0]):
            self._write(when, command)
