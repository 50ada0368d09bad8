"""A flash and a spray of sparks at each impact, and a blocked hand's ripple."""

import math
from functools import cache, lru_cache
from random import Random

from prop.show.lights.canvas import ease
from prop.show.lights.timing import THUD_MS
from prop.show.palette import like
from prop.show.picture.colours import GOLD, Colour, blend, shade
from prop.show.picture.geometry import CENTRE, RADIUS, Spot, project
from prop.show.picture.painter import Painter
from prop.show.scene import Result, Scene, Thud, Tumble

_FLASH_MS, _SPRAY_MS = 150, 520
_WHITE, _EMBER = like("spark", (255, 252, 236)), like("dome", (226, 150, 50))
_BLUE = (170, 225, 255)
_FALL = 0.0005  # units per ms²


def draw_sparks(painter: Painter, scene: Scene, now: float) -> None:
    if scene.look.dark:
        return
    if scene.thud:
        _ripple(painter, scene.thud, (now - scene.thud.at) / THUD_MS)
    if scene.look.calm:
        return
    match scene.act:
        case Tumble(at=at, bounce=bounce):
            for impact in bounce.impacts:
                hue = _BLUE if impact.surface == "dome" else GOLD
                _burst(painter, project(impact.place), now - at - impact.t, impact.force, hue)
        case Result(verdict="black" | "white" as winner) as result:
            _motes(painter, project(result.rests[winner]), now - result.at)


@lru_cache(64)
def _spray(spot: Spot, force: float) -> list[tuple[float, float, float]]:
    """Each spark's speed across and down, and its life. Most fly towards the dome's middle."""
    random, sparks = Random(hash(spot)), []
    inward = math.atan2(CENTRE[1] - 90 - spot[1], CENTRE[0] - spot[0])
    for _ in range(int(7 + 17 * force)):
        turn, speed = random.gauss(inward, 1.05), random.uniform(0.1, 0.22 + 0.45 * force)
        life = random.uniform(0.4, 1) * _SPRAY_MS
        sparks.append((speed * math.cos(turn), speed * math.sin(turn), life))
    return sparks


@cache
def _cooling(hue: Colour, spent: float) -> Colour:
    return blend(_WHITE, blend(hue, _EMBER, spent**2), min(1.0, 2.5 * spent))


def _burst(painter: Painter, spot: Spot, age: float, force: float, hue: Colour) -> None:
    if not 0 <= age < _SPRAY_MS:
        return
    (x, y), young = spot, max(0.0, age - 55)
    head, tail = (230 * (1 - math.exp(-ms / 230)) for ms in (age + 12, young))  # the air's drag
    for across, down, life in _spray(spot, force):
        if age < life:
            end = x + across * head, y + down * head + _FALL * age * age / 2
            if math.dist(end, CENTRE) < RADIUS + 6:
                start = x + across * tail, y + down * tail + _FALL * young * young / 2
                spent = int(10 * age / life)
                painter.line(start, end, _cooling(hue, spent / 10), 2 if spent < 4 else 1)
                if spent < 5:
                    painter.glow(end, 9, hue)
    if age < _FLASH_MS:
        level = 1 - age / _FLASH_MS
        painter.glow(spot, 40 + 20 * round(3 * force), shade(hue, level * 0.9))
        painter.glow(spot, 30, shade(_WHITE, level * 1.5))
        for radius, squash in ((70, 0.07), (5, 11)):
            painter.glow(spot, radius, shade(_WHITE, level * (0.4 + force)), squash)


def _motes(painter: Painter, spot: Spot, age: float) -> None:
    for mote in range(14):
        if (lives := age / 1700 - mote / 14) > 0:
            part, turn = lives % 1, mote * 2.4 + age / 700
            at = spot[0] + (50 - 16 * part) * math.sin(turn), spot[1] + 14 - 105 * part
            painter.glow(at, 9, shade(GOLD, 1.6 * math.sin(math.pi * part)))


def _ripple(painter: Painter, thud: Thud, part: float) -> None:
    """A glow spreads along the glass, outwards from where it was struck."""
    if not 0 <= part < 1:
        return
    struck = {"black": math.pi - 0.33, "white": 0.33, None: math.pi / 2}[thud.side]
    for step in range(-9, 10):
        turn = struck + step / 9 * 0.6 * ease(0.2 + part)
        if 0 <= turn <= math.pi:
            spot = CENTRE[0] + RADIUS * math.cos(turn), CENTRE[1] - RADIUS * math.sin(turn)
            painter.glow(
                spot, 26, shade(like("dome", (255, 200, 96)), (1 - part) * (1 - abs(step) / 11))
            )
