"""Light that flies: each impact's flash and sparks, a charging die, lightning, and fireworks."""

import math
from functools import lru_cache
from random import Random

from pygame import BLEND_RGB_ADD, Surface
from pygame.transform import rotozoom, smoothscale

from prop.show.bounce import Bounce
from prop.show.palette import like
from prop.show.picture.colours import GOLD, Colour, shade
from prop.show.picture.geometry import Spot
from prop.show.picture.top.canvas import Blit, Canvas
from prop.show.picture.top.glows import Glows, black, trimmed
from prop.show.picture.top.layout import FLOOR, Layout

FLASH_MS, SPRAY_MS = 140, 480
WHITE = like("spark", (255, 252, 236))
_HEADINGS = 32
_DRAG_MS = 210
_FIREWORK_MS = 190  # from one to the next
# A spark as it cools: its colour, and its length.
_COOLING: tuple[tuple[Colour, float], ...] = (
    (like("spark", (255, 250, 210)), 0.15),
    (like("dome", (255, 225, 120)), 0.12),
    (like("dome", (255, 190, 60)), 0.085),
    (like("dome", (240, 150, 36)), 0.055),
    (like("dome", (170, 96, 22)), 0.035),
)
_FLASHES = (0.3, 0.23, 0.17, 0.11)  # a flash's radius as it fades

Streak = tuple[Surface, float, float]  # with its corner, from its middle
Spark = tuple[float, float, float, list[Streak]]  # pixels a ms across and down; life; sprites


class Sparks:
    """Draws on the canvas's moving layer. Its sprites are made at the start, not in a tumble."""

    def __init__(self, canvas: Canvas, layout: Layout, glows: Glows) -> None:
        self._canvas, self._layout, self._glows = canvas, layout, glows
        streaks = [self._streak(colour, length) for colour, length in _COOLING]
        self._streaks = [
            [_turned(each, -360 * turn / _HEADINGS) for each in streaks]
            for turn in range(_HEADINGS)
        ]
        self._flashes = [self._flash(radius, 1 - age / 6) for age, radius in enumerate(_FLASHES)]
        self._spray = lru_cache(32)(self._make_spray)

    def impacts(self, bounce: Bounce, age: float) -> None:
        for impact in bounce.impacts:
            if 0 <= age - impact.t < SPRAY_MS:
                self.burst(self._layout.above(impact.place), age - impact.t, impact.force)

    def burst(self, spot: Spot, age: float, force: float) -> None:
        if not 0 <= age < SPRAY_MS:
            return
        x, y = spot
        flown = _DRAG_MS * (1 - math.exp(-(age + 14) / _DRAG_MS))
        blits: list[Blit] = []
        for across, down, life, streaks in self._spray(spot, force):
            if age < life:
                sprite, left, top = streaks[int(len(streaks) * age / life)]
                corner = int(x + across * flown + left), int(y + down * flown + top)
                blits.append((sprite, corner, None, BLEND_RGB_ADD))
        self._canvas.lights(blits)
        faded = int(len(_FLASHES) * age / FLASH_MS) + (1 if force < 0.45 else 0)
        if faded < len(_FLASHES):
            self._canvas.light(self._flashes[faded], spot)

    def gather(self, spot: Spot, age: float, hue: Colour) -> None:
        """Motes spiral in to a die that is held."""
        for mote in range(18):
            if (lives := age / 900 - mote / 18) > 0:
                part = lives % 1
                turn, reach = mote * 2.4 + 2.2 * part, self._layout.unit * (0.44 - 0.26 * part**2)
                at = spot[0] + reach * math.cos(turn), spot[1] + reach * math.sin(turn)
                self._canvas.light(self._glows.get(0.035, hue, 2 * part), at)

    def halo(self, spot: Spot, age: float) -> None:
        """Motes drift outwards from a winner."""
        for mote in range(22):
            if (lives := age / 2400 - mote / 22) > 0:
                part = lives % 1
                turn, reach = mote * 2.4 + 0.5 * part, self._layout.unit * (0.2 + 0.3 * part)
                at = spot[0] + 0.6 * reach * math.cos(turn), spot[1] + 1.5 * reach * math.sin(turn)
                self._canvas.light(self._glows.get(0.028, GOLD, 1.6 * math.sin(math.pi * part)), at)

    def lightning(self, start: Spot, end: Spot, now: float) -> None:
        """A thread of light that writhes. Its brightness is steady, so it is no flash."""
        bead, sway = self._glows.get(0.03, like("dome", (200, 170, 80))), 0.05 * self._layout.unit
        beads = int(math.dist(start, end) / self._layout.px(0.009))
        for number in range(beads):
            part = number / beads
            wave = math.sin(9 * part + now / 47) + 0.6 * math.sin(23 * part - now / 29)
            y = start[1] + sway * wave * math.sin(math.pi * part)
            self._canvas.light(bead, (start[0] + (end[0] - start[0]) * part, y))

    def fireworks(self, age: float) -> None:
        latest = int(age // _FIREWORK_MS)
        for number in range(max(0, latest - int(SPRAY_MS // _FIREWORK_MS) - 1), latest + 1):
            spot = self._layout.round_rim(number * 0.382, FLOOR * (0.72 + 0.12 * (number % 3)))
            self.burst(spot, age - number * _FIREWORK_MS, 0.9)

    def _make_spray(self, spot: Spot, force: float) -> list[Spark]:
        """From the rim they fly inwards, and from the floor every way."""
        layout, random, sparks = self._layout, Random(hash(spot)), []
        to_middle = (layout.middle[0] - spot[0]) / layout.stretch, layout.middle[1] - spot[1]
        scatter = 0.75 if math.hypot(*to_middle) > 0.7 * layout.unit else 3
        for _ in range(int(7 + 15 * force)):
            turn = random.gauss(math.atan2(to_middle[1], to_middle[0]), scatter)
            speed = random.uniform(0.5, 1.3 + 2.6 * force) * layout.unit / 1000
            sprites = self._streaks[round(turn / math.tau * _HEADINGS) % _HEADINGS]
            life = random.uniform(0.45, 1) * SPRAY_MS
            sparks.append((speed * math.cos(turn), speed * math.sin(turn), life, sprites))
        return sparks

    def _streak(self, colour: Colour, length: float) -> Surface:
        """It flies to the right, with its head in front."""
        px = self._layout.px
        sprite = black(px(length), px(0.03))
        glow = self._glows.get(0.1, colour)
        for part, thick in ((1, 0.013), (1, 0.013), (0.45, 0.03), (0.3, 0.018)):
            smear = smoothscale(glow, (px(max(length * part, thick)), px(thick)))
            place = smear.get_rect(midright=sprite.get_rect().midright)
            sprite.blit(smear, place, special_flags=BLEND_RGB_ADD)
        return sprite

    def _flash(self, radius: float, level: float) -> Surface:
        side = self._layout.px(2 * radius)
        sprite = black(side, side)
        warm, hot = self._glows.get(0.3, shade(GOLD, 0.8 * level)), self._glows.get(0.3, WHITE)
        rays = [(hot, (1, 0.06)), (hot, (0.06, 1)), (hot, (0.42, 0.42)), (hot, (0.3, 0.3))]
        for glow, (wide, tall) in [(warm, (1, 1)), *rays]:
            ray = smoothscale(glow, (max(1, int(side * wide)), max(1, int(side * tall))))
            sprite.blit(ray, ray.get_rect(center=sprite.get_rect().center), None, BLEND_RGB_ADD)
        return trimmed(sprite)


def _turned(streak: Surface, degrees: float) -> Streak:
    sprite = trimmed(rotozoom(streak, degrees, 1))
    return sprite, -sprite.get_width() / 2, -sprite.get_height() / 2
