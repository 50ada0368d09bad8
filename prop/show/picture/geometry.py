"""Where everything stands in a picture of 1280 by 720, and the camera that looks at the table."""

import math

from pygame import Rect

from prop.rules.switches import Side
from prop.show.bounce import Point

Spot = tuple[float, float]  # in the picture's units, across and down

WIDTH, HEIGHT = 1280, 720
CENTRE: Spot = (640, 312)  # of the table's top
RADIUS = 225  # the dome's, which is the bounce's unit
TABLE, RING = 1.22, 1.085  # radii, in domes
SQUASH, RISE = math.sin(math.radians(27)), math.cos(math.radians(27))
OUTWARD: dict[Side, int] = {"black": -1, "white": 1}

SHEET: dict[Side, Rect] = {"black": Rect(20, 16, 232, 250), "white": Rect(1028, 16, 232, 250)}
LIT_AREA = Rect(290, 30, 700, 630)  # all that the lights reach


def project(point: Point) -> Spot:
    x, y, z = point
    return CENTRE[0] + RADIUS * x, CENTRE[1] - RADIUS * (y * SQUASH + z * RISE)


def round_table(place: float, radius: float) -> Spot:
    """A place as the ring counts it: 0 faces black, and 0.25 is the far side."""
    turn = place * math.tau
    return project((-radius * math.cos(turn), radius * math.sin(turn), 0))


def lamp_spot(side: Side) -> Spot:
    return project((1.0 * OUTWARD[side], -0.6, 0.075))
