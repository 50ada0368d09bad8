"""Turns raw edges into levels that carry the stamp of their first edge.

The pin libraries stamp the last bounce instead, so two switches that bounce differently would
seem to part at different times.
"""

from collections.abc import Iterable

from msgspec import Struct

from prop.rules.switches import FAULT_MS, SWITCHES, Switch, stamp

Turn = tuple[float, int]  # a stamp, and the order heard among equal stamps


class Level(Struct, frozen=True):
    switch: Switch
    on: bool


class Chatter(Struct, frozen=True):
    """A burst has gone on too long. The switch is unsound until its next `Level`."""

    switch: Switch


class Glitch(Struct, frozen=True):
    """A burst ended on the level that it began from."""

    switch: Switch


Debounced = Level | Chatter | Glitch


class _Burst(Struct):
    """Edges of one switch that have not settled yet."""

    first: Turn
    on: bool
    settles: float
    faulty: bool = False


class Debouncer:
    """Holds each switch's settled level, and the burst of edges that may yet change it."""

    def __init__(self) -> None:
        self.hold_ms: float = 0
        self.settled: list[tuple[Turn, Debounced]] = []  # for the referee to collect
        self._levels = dict.fromkeys(SWITCHES, False)
        self._bursts: dict[Switch, _Burst] = {}
        self._settled_at: dict[Switch, float] = {}

    @property
    def still(self) -> bool:
        return not self._bursts

    @property
    def raw_levels(self) -> dict[Switch, bool]:
        """After each switch's latest edge, settled or not."""
        return self._levels | {switch: burst.on for switch, burst in self._bursts.items()}

    @property
    def undecided(self) -> Turn | None:
        """The earliest burst that may yet count. Nothing after it can be judged."""
        if not self._bursts:
            return None
        return min((b.first for b in self._bursts.values() if not b.faulty), default=None)

    @property
    def next_settles(self) -> float | None:
        return min((burst.settles for burst in self._bursts.values()), default=None)

    def settled_at(self, switch: Switch) -> float:
        return self._settled_at.get(switch, 0)

    def reset(self, active: Iterable[Switch]) -> None:
        self._bursts.clear()
        self._levels = dict.fromkeys(SWITCHES, False) | dict.fromkeys(active, True)

    def edge(self, turn: Turn, switch: Switch, on: bool) -> None:
        """Call `settle` up to the edge's stamp first."""
        t = turn[0]
        burst = self._bursts.get(switch)
        if on == (burst.on if burst else self._levels[switch]):
            return
        if not burst:
            self._bursts[switch] = _Burst(turn, on, stamp(t + self.hold_ms))
            return
        burst.on, burst.settles = on, stamp(t + self.hold_ms)
        if not burst.faulty and stamp(t - burst.first[0]) > FAULT_MS:
            burst.faulty = True
            self.settled.append((burst.first, Chatter(switch)))

    def settle(self, quiet_to: float) -> None:
        """End each burst whose level has held long enough by `quiet_to`."""
        for switch, burst in list(self._bursts.items()):
            if burst.settles > quiet_to:
                continue
            del self._bursts[switch]
            self._settled_at[switch] = burst.settles
            if burst.faulty:
                # No edge has this stamp, so its turn must not hang on the order of delivery.
                turn = (burst.settles, SWITCHES.index(switch) - len(SWITCHES))
                self.settled.append((turn, Level(switch, burst.on)))
            elif burst.on != self._levels[switch]:
                self.settled.append((burst.first, Level(switch, burst.on)))
            else:
                self.settled.append((burst.first, Glitch(switch)))
            self._levels[switch] = burst.on
