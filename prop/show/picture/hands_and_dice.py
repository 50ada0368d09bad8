"""What moves under the dome: two hands and two dice."""

from functools import cache, lru_cache

import pygame
from PIL import Image
from pygame import Surface

from prop.rules.switches import SIDES, Side
from prop.show.lights.canvas import ease
from prop.show.lights.timing import CHARGE_MS
from prop.show.palette import like
from prop.show.picture.art import hands
from prop.show.picture.colours import GOLD, HUE, shade
from prop.show.picture.dodecahedron import Pose, draw_die
from prop.show.picture.geometry import CENTRE, OUTWARD, SQUASH, Spot, project
from prop.show.picture.motion import Die, Placement, easing_fraction, in_hand
from prop.show.picture.painter import Painter, to_surface
from prop.show.scene import Result, Scene, SideView, Tumble

_DIE = 42  # from a die's middle to a corner
_FOLLOW_MS = 55
_SKIN = {"black": (222, 168, 128), "white": (164, 112, 78)}
_CLOTH = {"black": (78, 54, 122), "white": (150, 182, 204)}
_OUT, _STOPPED, _CLEAR, _INSIDE = 262, 216, 186, 158  # fingertips to the table's middle


@cache
def _arm(side: Side, closed: bool) -> Image.Image:
    arm = hands.arm(closed, _SKIN[side], _CLOTH[side])
    return arm if side == "black" else arm.transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def port(side: Side) -> Spot:
    """Where a hand passes through the glass."""
    return CENTRE[0] + 211 * OUTWARD[side], project(in_hand(side))[1]


class HandsAndDice:
    """Draws both hands and both dice, easing each from where it was in the last frame."""

    def __init__(self, painter: Painter) -> None:
        self._painter, self._last_frame_at = painter, 0.0
        self._dice = {side: Die(side) for side in SIDES}
        self._reach: dict[Side, float] = dict.fromkeys(SIDES, _OUT)
        self._arms = {
            (side, closed): painter.fitted(_arm(side, closed), hands.SIZE)
            for side in SIDES
            for closed in (False, True)
        }
        self._sprite = lru_cache(4)(self._make_sprite)

    def draw(self, scene: Scene, now: float) -> None:
        placements = {side: die.placement(scene, now) for side, die in self._dice.items()}
        for placed in placements.values():
            x, y, z = placed.place
            self._painter.shadow(project((x, y - 0.06, 0)), 70, int(190 * (1 - z) ** 2), SQUASH)
        for side in SIDES:
            self._hand(side, scene, now)
        for side in sorted(SIDES, key=lambda side: -placements[side].place[1]):
            self._die(side, placements[side], scene, now)
        self._last_frame_at = now

    def _hand(self, side: Side, scene: Scene, now: float) -> None:
        painter, view = self._painter, scene.sides[side]
        part = easing_fraction(now - self._last_frame_at, _FOLLOW_MS)
        self._reach[side] += (_wanted_reach(side, view, scene) - self._reach[side]) * part
        reach, y = self._reach[side], port(side)[1]
        arm = self._arms[side, view.die == "held"]
        arm.set_alpha(round(255 - 150 * max(0.0, (reach - _STOPPED) / (_OUT - _STOPPED))))
        left = hands.TIP[0] if side == "black" else hands.SIZE[0] - hands.TIP[0]
        x = CENTRE[0] + reach * OUTWARD[side] - left
        painter.surface.blit(arm, painter.at((x, y - hands.TIP[1])))
        if view.hand != "out" and not scene.look.dark:
            hue = HUE[side] if view.hand == "admitted" else like("dome", (255, 190, 70))
            painter.glow(port(side), 20, shade(hue, 0.9), 3.2)

    def _die(self, side: Side, placed: Placement, scene: Scene, now: float) -> None:
        painter, view, act = self._painter, scene.sides[side], scene.act
        spot = project(placed.place)
        if scene.look.dark:
            pass
        elif isinstance(act, Tumble):
            painter.glow(spot, 76, shade(HUE[side], 0.55))
        elif view.die != "resting":
            charge = ease((now - view.since) / CHARGE_MS)
            painter.glow(spot, 96, shade(HUE[side], 0.4 + 0.6 * charge))
        elif isinstance(act, Result) and act.verdict in (side, "tie"):
            painter.glow(spot, 110, shade(GOLD, ease((now - act.at) / 500)))
        painter.centre(self._sprite(side, placed.pose, placed.ink, placed.others), spot)

    def _make_sprite(self, side: Side, pose: Pose, ink: float, others: float) -> Surface:
        # A large window stretches a smaller die, which keeps a tumble within its frames.
        radius = max(4, min(self._painter.px(_DIE), 64))
        sprite = to_surface(draw_die(side, pose, radius, ink, others))
        if radius < self._painter.px(_DIE):
            size = sprite.get_width() * self._painter.px(_DIE) // radius
            return pygame.transform.smoothscale(sprite, (size, size))
        return sprite


def _wanted_reach(side: Side, view: SideView, scene: Scene) -> float:
    if view.hand != "admitted":
        return _OUT if view.hand == "out" else _STOPPED
    if view.die == "held":
        return abs(project(in_hand(side))[0] - CENTRE[0])
    return _CLEAR if scene.act else _INSIDE
