"""Where each die is, and which way up. A tumble is worked out backwards from its result."""

import math
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from prop.rules.switches import Side
from prop.show.bounce import DIE_RADIUS, HOME, Flight, Point
from prop.show.lights.canvas import ease, mix
from prop.show.picture.dodecahedron import Pose, showing, spun
from prop.show.picture.geometry import OUTWARD
from prop.show.scene import Result, Scene, Tumble

_SPIN = 2.2  # radians for each dome's radius flown
_FOLLOW_MS = 60
_CLATTER_MS = 650
_TWIST: dict[Side, float] = {"black": 0.12, "white": -0.15}


class Placement(NamedTuple):
    """Where a die is in one frame, how it is turned, and how clear its numerals are."""

    place: Point
    pose: Pose
    ink: float = 1  # the uppermost numeral's opacity
    others: float = 0.4  # that of the other numerals
    at_rest: bool = False


def in_hand(side: Side) -> Point:
    return 0.56 * OUTWARD[side], 0, 0.36


def easing_fraction(elapsed_ms: float, lag_ms: float) -> float:
    """The part of the way to its target that an eased thing covers in one frame."""
    return 1 - math.exp(-max(0, elapsed_ms) / lag_ms)


class Die:
    """Follows one die from frame to frame, and remembers the number that it last showed."""

    def __init__(self, side: Side, lying: Callable[[int], Pose] | None = None) -> None:
        """`lying` gives its pose at rest on a number, for a view other than the usual one."""
        self._side, self._number = side, 12
        self._lying = cache(lying or (lambda number: showing(number, _TWIST[side])))
        self._place, self._last_frame_at = HOME[side], 0.0

    def placement(self, scene: Scene, now: float) -> Placement:
        part, self._last_frame_at = easing_fraction(now - self._last_frame_at, _FOLLOW_MS), now
        if isinstance(scene.act, Tumble):
            placed = self._tumbling(scene.act, max(0.0, now - scene.act.at), scene.look.calm)
        else:
            placed = self._wanted(scene, now)
            if math.dist(self._place, placed.place) > 0.002:
                placed = placed._replace(place=mix(self._place, placed.place, part))
        self._place = placed.place
        return placed

    def _wanted(self, scene: Scene, now: float) -> Placement:
        side, view, act = self._side, scene.sides[self._side], scene.act
        age, (x, y, z) = max(0.0, now - view.since), HOME[side]
        if isinstance(act, Result):
            self._number = act.rolls[side]
        if view.die != "resting":
            place = (0.42 * OUTWARD[side], 0, 0.42) if view.die == "thrown" else in_hand(side)
            pace = 0.0006 if scene.look.calm else 0.002 if view.die == "held" else 0.014
            return Placement(place, spun(self._rest, (0.5, 1, 0.3), age * pace), 0.8, 0.8)
        if clatter := scene.clatters.get(side):
            self._number, left = clatter.number, 1 - min(1, (now - clatter.at) / _CLATTER_MS)
            hop = 0.25 * left * abs(math.sin(3 * math.pi * left))
            pose = spun(self._rest, (1, 0.6, 0), -7 * left**2)
            return Placement((0.8 * x, -0.15, z + hop), pose, at_rest=not left)
        if isinstance(act, Result):
            return Placement(act.rests[side], self._rest, 1, 0.22, at_rest=True)
        ink, others = (0, 0) if scene.contest else (1, 0.4)
        return Placement((x, y, z), self._rest, ink, others, at_rest=True)

    def _tumbling(self, tumble: Tumble, age: float, calm: bool) -> Placement:
        bounce, side = tumble.bounce, self._side
        part = min(1.0, age / max(1.0, bounce.duration_ms))
        settled = max(0.0, part * 8 - 7)
        if tumble.rolls:
            self._number = tumble.rolls[side]
            inks = 1.0, 1 - 0.78 * settled
        else:  # a contest's throw, or a slow disk: no number may be read off the dice
            inks = 1 - settled, 1 - settled
        if calm:
            x, y, z = mix(in_hand(side), bounce.place(side, bounce.duration_ms), ease(part))
            place = x, y, max(DIE_RADIUS, z + 0.3 * math.sin(math.pi * part))
            return Placement(place, spun(self._rest, (1, 0.5, 0.2), -6 * (1 - ease(part))), *inks)
        flights = bounce.flights[side]
        at = max(0, bisect_right(flights, age, key=lambda flight: flight.t) - 1)
        axis, pace, ends, pose = _spins(flights, self._rest)[at]
        return Placement(bounce.place(side, age), spun(pose, axis, pace * (age - ends)), *inks)

    @property
    def _rest(self) -> Pose:
        return self._lying(self._number)


@lru_cache(4)
def _spins(flights: tuple[Flight, ...], rest: Pose) -> list[tuple[Point, float, float, Pose]]:
    """For each flight: its axis, its radians a millisecond, when it ends, and the pose then."""
    random, spins = Random(len(flights)), []
    pose, ends = rest, flights[-1].t
    for flight in reversed(flights):
        speed, (x, y, _) = math.hypot(*flight.velocity), flight.velocity
        rolling = (-y, x, random.uniform(-speed, speed) / 2) if x or y else (1.0, 0.0, 0.0)
        spins.append((rolling, _SPIN * speed, ends, pose))
        pose, ends = spun(pose, rolling, _SPIN * speed * (flight.t - ends)), flight.t
    return spins[::-1]
