"""The two d12: where each lies or flies on the panel, with its shadow and its aura."""

import math
from functools import partial

from pygame import BLEND_RGB_ADD, BLEND_RGB_SUB

from prop.rules.switches import SIDES, Side
from prop.show.bounce import DIE_RADIUS
from prop.show.lights.canvas import ease
from prop.show.lights.timing import CHARGE_MS
from prop.show.picture.colours import HUE
from prop.show.picture.dodecahedron import Pose, showing
from prop.show.picture.geometry import Spot
from prop.show.picture.motion import Die, Placement, easing_fraction
from prop.show.picture.top.canvas import Canvas
from prop.show.picture.top.d12 import D12
from prop.show.picture.top.glows import Glows
from prop.show.picture.top.layout import BESIDE, DICE_ROW, Layout
from prop.show.picture.top.lettering import TURN
from prop.show.picture.top.sparks import Sparks
from prop.show.scene import Result, Scene, Tumble

RADIUS = 0.195
LANDED_MS, GLIDE_MS = 350, 300  # a die lies where it landed, and then slides to its player
_REACH = 1 - DIE_RADIUS
_FOLLOW_MS = 70


def lying(side: Side, number: int) -> Pose:
    """Flat on the table, with its numeral upright for its player."""
    return showing(number, math.radians(TURN[side]), tilt=0)


class Dice:
    """Draws both dice, and eases each from where it was in the last frame."""

    def __init__(self, canvas: Canvas, layout: Layout, glows: Glows, sparks: Sparks) -> None:
        self._canvas, self._layout, self._glows, self._sparks = canvas, layout, glows, sparks
        self._dice = {side: Die(side, partial(lying, side)) for side in SIDES}
        self._d12 = {side: D12(side, layout.px(RADIUS)) for side in SIDES}
        self._spots = {side: layout.before(side, DICE_ROW) for side in SIDES}
        self._last_frame_at = -math.inf

    def draw(self, scene: Scene, now: float) -> None:
        placements = {side: die.placement(scene, now) for side, die in self._dice.items()}
        for side, placed in placements.items():
            self._spots[side] = self._spot(side, placed, scene, now)
            self._light(side, scene, now)
        ready = all(view.die != "resting" for view in scene.sides.values())
        if ready and not (scene.look.calm or scene.act or scene.countdown is not None):
            self._sparks.lightning(self._spots["black"], self._spots["white"], now)
        for side in sorted(SIDES, key=lambda side: placements[side].place[2]):
            placed, d12, spot = placements[side], self._d12[side], self._spots[side]
            if placed.at_rest:
                self._canvas.still(d12.at_rest(placed.pose, placed.ink, placed.others), spot)
            else:
                size = 1 + 0.42 * (placed.place[2] - DIE_RADIUS)
                self._canvas.drawing(partial(d12.in_motion, spot, placed.pose, size, placed.ink))
        self._last_frame_at = now

    def _spot(self, side: Side, placed: Placement, scene: Scene, now: float) -> Spot:
        layout, act = self._layout, scene.act
        if isinstance(act, Tumble):
            return layout.above(placed.place, _REACH)
        aside = act or scene.contest or side in scene.clatters
        home = layout.before(side, DICE_ROW, -BESIDE if aside else 0)
        if isinstance(act, Result):
            slid = ease((now - act.at - LANDED_MS) / GLIDE_MS)
            return _between(layout.above(act.rests[side], _REACH), home, slid)
        if math.dist(self._spots[side], home) < 2:
            return home
        part = easing_fraction(now - self._last_frame_at, _FOLLOW_MS)
        return _between(self._spots[side], home, part)

    def _light(self, side: Side, scene: Scene, now: float) -> None:
        canvas, glows, view, spot = self._canvas, self._glows, scene.sides[side], self._spots[side]
        if isinstance(scene.act, Tumble):
            return
        if view.die != "resting":
            charge = ease((now - view.since) / CHARGE_MS) if view.die == "held" else 1
            canvas.still(glows.get(0.42, HUE[side], 0.5 + 0.6 * charge), spot, BLEND_RGB_ADD)
            if not scene.look.calm:
                self._sparks.gather(spot, now - view.since, HUE[side])
        elif view.hand == "admitted" and not scene.act:
            canvas.still(glows.get(0.42, HUE[side], 0.6), spot, BLEND_RGB_ADD)
        else:
            offset = self._layout.px(0.025)
            under = spot[0] + offset, spot[1] + offset
            canvas.still(glows.get(0.3, (150, 150, 150)), under, BLEND_RGB_SUB)


def _between(start: Spot, end: Spot, part: float) -> Spot:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
