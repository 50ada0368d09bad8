"""The tabletop's picture, from the floor up."""

import math
from functools import lru_cache

from PIL import Image
from pygame import BLEND_RGB_ADD, Rect, Surface
from pygame.transform import smoothscale

from prop.rules.switches import SIDES
from prop.show.arena.layout import PODIUM_AFTER_MS, has_arena
from prop.show.lights.ring_looks import ring_colours
from prop.show.lights.timing import lively, next_frame
from prop.show.logo import inlaid
from prop.show.picture.art.floor import floor
from prop.show.picture.art.keepsakes import keepsake
from prop.show.picture.painter import to_surface
from prop.show.picture.top.canvas import Canvas
from prop.show.picture.top.contest import Contest
from prop.show.picture.top.dice import Dice
from prop.show.picture.top.glows import Glows, trimmed
from prop.show.picture.top.layout import FLOOR, RIM, Layout
from prop.show.picture.top.lettering import Lettering
from prop.show.picture.top.players import Players
from prop.show.picture.top.sparks import Sparks
from prop.show.scene import Blow, Overturned, Result, Scene, Tumble, Victory

_STUDS = 36
_IDLE_FRAME_MS = 200


class TopView:
    """Draws scenes on one surface of any size, which it expects to find as it left it."""

    def __init__(self, surface: Surface) -> None:
        self._layout = layout = Layout(surface.get_size())
        self._canvas = canvas = Canvas(surface, _fitted_floor(surface, layout))
        self._glows = glows = Glows(layout)
        self._sparks = sparks = Sparks(canvas, layout, glows)
        self._lettering = lettering = Lettering(canvas, layout)
        self._dice = Dice(canvas, layout, glows, sparks)
        self._players = Players(canvas, layout, glows, sparks, lettering)
        self._contest = Contest(canvas, layout, lettering)
        self._studs = [layout.round_rim(stud / _STUDS) for stud in range(_STUDS)]
        self._stud = lru_cache(300)(
            lambda r, g, b: trimmed(glows.get(0.05, (r * 52, g * 52, b * 52)))
        )
        self._keepsake = lru_cache(16)(
            lambda name: smoothscale(to_surface(keepsake(name)), (layout.px(0.22),) * 2)
        )

    def invalidate(self) -> None:
        self._canvas.invalidate()

    def draw(self, scene: Scene, now: float) -> list[Rect]:
        """Returns the areas that may have changed."""
        scene = scene.drawn()
        for thing in scene.objects:
            self._canvas.still(self._keepsake(thing.name), self._layout.above((*thing.place, 0)))
        self._rim(scene, now)
        if arena := has_arena(scene):
            self._contest.arena(scene, now)
        if not arena or (not scene.act and any(v.die != "resting" for v in scene.sides.values())):
            self._dice.draw(scene, now)
        self._act(scene, now)
        return self._canvas.finish()

    def next_frame(self, scene: Scene, now: float) -> float:
        scene = scene.drawn()
        if scene.act or (lively(scene, now) and not scene.attract):
            return next_frame(scene, now)
        return (math.floor(now / _IDLE_FRAME_MS) + 1) * _IDLE_FRAME_MS

    def _act(self, scene: Scene, now: float) -> None:
        act = scene.act
        match act:
            case Tumble():
                if not scene.look.calm:
                    self._sparks.impacts(act.bounce, now - act.at)
                if scene.ghost:
                    for side in SIDES:
                        self._lettering.sign(side, scene.ghost.stakes)
            case Result():
                for side in SIDES:
                    self._players.result(side, act, scene, now)
            case Blow() | Victory() | Overturned():
                self._contest.words(act, scene, now)
                cheering = isinstance(act, Victory) and now - act.at < PODIUM_AFTER_MS
                if cheering and not scene.look.calm:
                    self._sparks.fireworks(now - act.at)
            case None:
                for side in SIDES:
                    self._players.waiting(side, scene, now)

    def _rim(self, scene: Scene, now: float) -> None:
        """The studs show what the ring of lights does."""
        levels = [int(level) >> 5 for level in ring_colours(scene, now, _STUDS)]
        colours = zip(levels[::3], levels[1::3], levels[2::3], strict=True)
        for spot, colour in zip(self._studs, colours, strict=True):
            if any(colour):
                self._canvas.still(self._stud(*colour), spot, BLEND_RGB_ADD)


def _fitted_floor(surface: Surface, layout: Layout) -> Surface:
    size = layout.px(2 * layout.stretch), layout.px(2)
    stone = floor(FLOOR, RIM, _STUDS).resize(size, Image.Resampling.BILINEAR)
    middle = size[0] // 2, size[1] // 2
    table = to_surface(inlaid(stone, middle, layout.px(0.6), 0.3))
    fitted = Surface(surface.get_size(), 0, surface)
    fitted.blit(table, table.get_rect(center=fitted.get_rect().center))
    return fitted
