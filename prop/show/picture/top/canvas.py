"""Composes a frame from sprites, and touches only the pixels that change."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from pygame import BLEND_RGB_ADD, Rect, Surface

from prop.show.picture.geometry import Spot

Blit = tuple[Surface, tuple[int, int], Any, int]  # as `Surface.blits` takes it, with no area
Drawing = Callable[[Surface], Rect]  # returns the area that it covered
_WIDTH = attrgetter("width")
_AREA_COST = 500  # one more area costs about as much as this many more pixels


class Canvas:
    """Collects one frame's sprites in two layers, and remembers the last frame's.

    The still layer is redrawn only where it differs from the last frame, so its sprites must be
    the same objects from one frame to the next. The moving layer lies over it.
    """

    def __init__(self, surface: Surface, floor: Surface) -> None:
        self._surface, self._floor, self._base = surface, floor, floor.copy()
        self._still: list[Blit] = []
        self._moving: list[Blit] = []
        self._drawings: list[tuple[list[Blit], Drawing]] = []  # each after the sprites below it
        self._last_still: list[Blit] = []
        self._stale: list[Rect] = []
        self.invalidate()

    def still(self, sprite: Surface, spot: Spot, flags: int = 0) -> None:
        self._still.append(_centred(sprite, spot, flags))

    def moving(self, sprite: Surface, spot: Spot, flags: int = 0) -> None:
        self._moving.append(_centred(sprite, spot, flags))

    def light(self, sprite: Surface, spot: Spot) -> None:
        """Adds to the moving layer's light."""
        self._moving.append(_centred(sprite, spot, BLEND_RGB_ADD))

    def lights(self, blits: list[Blit]) -> None:
        """Many at once, each placed by its corner."""
        self._moving += blits

    def drawing(self, draw: Drawing) -> None:
        """For a moving thing that is new in each frame, and so not worth a sprite."""
        self._drawings.append((self._moving, draw))
        self._moving = []

    def invalidate(self) -> None:
        """Something else has drawn on the surface."""
        self._stale = [self._surface.get_rect()]

    def finish(self) -> list[Rect]:
        """Draw what was collected, and return the areas that may have changed."""
        surface, base, erased = self._surface, self._base, self._stale
        if self._still != self._last_still:
            boxes = [sprite.get_rect(topleft=corner) for sprite, corner, _, _ in self._still]
            changed = set(self._still) ^ set(self._last_still)
            for box in merged([sprite.get_rect(topleft=at) for sprite, at, _, _ in changed]):
                base.set_clip(box)
                if area := base.blit(self._floor, box, box):
                    base.blits([self._still[at] for at in area.collidelistall(boxes)], False)
                    erased.append(area)
            base.set_clip(None)
        surface.blits([(base, area, area) for area in erased], False)
        covered: list[Rect] = []
        for below, draw in self._drawings:
            covered += [*(surface.blits(below) or []), draw(surface)]
        self._stale = merged(covered + (surface.blits(self._moving) or []))
        self._drawings = []
        self._last_still, self._still, self._moving = self._still, [], []
        return merged(self._stale + erased)


def merged(areas: list[Rect]) -> list[Rect]:
    """Fewer areas that cover the same pixels. Two that overlap are joined if that costs less."""
    joined: list[Rect] = []
    for area in sorted(filter(None, areas), key=_WIDTH, reverse=True):  # large ones absorb small
        if (at := area.collidelist(joined)) >= 0:
            other = joined[at]
            both = other.union(area)
            if both.w * both.h <= other.w * other.h + area.w * area.h + _AREA_COST:
                joined[at] = both
                continue
        joined.append(area)
    return joined


def _centred(sprite: Surface, spot: Spot, flags: int) -> Blit:
    width, height = sprite.get_size()
    return sprite, (int(spot[0] - width / 2), int(spot[1] - height / 2)), None, flags
