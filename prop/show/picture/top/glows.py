"""Soft lights and shadows, as sprites to add to the picture or to take from it."""

from functools import cache, lru_cache

import pygame
from pygame import Surface
from pygame.transform import smoothscale

from prop.show.picture.art.drawing import halo
from prop.show.picture.colours import Colour, shade
from prop.show.picture.painter import coloured, to_surface
from prop.show.picture.top.layout import Layout

_LEVELS = 12
_UNSEEN = 5  # of 255: about one step of a 16-bit panel
_SMALL = 0.1  # up to this radius, many more are kept


class Glows:
    """Makes round glows at one panel's scale, and keeps the recent ones."""

    def __init__(self, layout: Layout) -> None:
        # pygame adds a sprite many times faster if it has an alpha channel.
        whole = to_surface(halo(256, 1.9)).convert_alpha()
        self._halo = cache(lambda radius: smoothscale(whole, (layout.px(2 * radius),) * 2))
        self._small, self._large = lru_cache(300)(self._make), lru_cache(12)(self._make)

    def get(self, radius: float, colour: Colour, level: float = 1) -> Surface:
        red, green, blue = shade(colour, round(level * _LEVELS) / _LEVELS)
        make = self._small if radius <= _SMALL else self._large
        return make(radius, (red & ~7, green & ~7, blue & ~7))

    def _make(self, radius: float, colour: Colour) -> Surface:
        return coloured(self._halo(radius), colour)


def trimmed(light: Surface) -> Surface:
    """Without its dark margin, which cannot be seen and would cost as much to add as the light."""
    keyed = light.convert()
    keyed.fill((_UNSEEN,) * 3, special_flags=pygame.BLEND_RGB_SUB)
    keyed.set_colorkey((0, 0, 0))
    return light.subsurface(keyed.get_bounding_rect()).copy()


def black(width: int, height: int) -> Surface:
    """To gather light on."""
    sprite = Surface((width, height), pygame.SRCALPHA)
    sprite.fill((0, 0, 0, 255))
    return sprite
