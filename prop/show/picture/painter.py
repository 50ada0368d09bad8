"""Draws in the picture's units on a surface of any size, keeping what is costly to make again."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal

import pygame
from PIL import Image
from pygame import Rect, Surface
from pygame.transform import smoothscale

from prop.show.picture.art.drawing import halo
from prop.show.picture.colours import CREAM, EDGE, PLATE, Colour
from prop.show.picture.geometry import WIDTH, Spot
from prop.text.names import without_epithets

Align = Literal["left", "middle", "right"]
_ACROSS: dict[Align, float] = {"left": 0, "middle": 0.5, "right": 1}
_OVERSAMPLE = 3  # drawn this much larger and then shrunk, for even spacing and smooth edges
EM = 0.6875  # pygame shrinks its own font by this
_SMALL_LIGHT = 40  # up to this radius, many more glows are kept
_ARROW = "→"  # pygame's font has none


def to_surface(image: Image.Image) -> Surface:
    if image.mode == "RGBA":
        return pygame.image.frombuffer(image.tobytes(), image.size, "RGBA").convert_alpha()
    return pygame.image.frombuffer(image.convert("RGB").tobytes(), image.size, "RGB").convert()


def coloured(light: Surface, colour: Colour) -> Surface:
    tint = light.copy()
    tint.fill(colour)
    tint.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_MULT)  # far quicker than a blended fill
    return tint


class Painter:
    """Draws text, plates and glows on one surface, and caches each at that surface's scale."""

    def __init__(self, surface: Surface) -> None:
        self.surface, self.scale = surface, surface.get_width() / WIDTH
        self._font = cache(lambda size: pygame.font.Font(None, self.px(_OVERSAMPLE * size / EM)))
        self._panels: dict[tuple[int, int], tuple[object, Surface]] = {}
        self._halo = cache(lambda size: smoothscale(to_surface(halo(128, 2.4)), size))
        self._small_light = lru_cache(120)(self._make_light)
        self._large_light = lru_cache(12)(self._make_light)
        self._plate = lru_cache(200)(self._make_plate)
        self._text_sprite = lru_cache(400)(self._render_text)
        self._shortened = lru_cache(400)(self._shorten)
        self.wrap = lru_cache(100)(self._wrap)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def at(self, spot: Spot) -> tuple[int, int]:
        return round(spot[0] * self.scale), round(spot[1] * self.scale)

    def fitted(self, image: Image.Image, size: Spot) -> Surface:
        return to_surface(image.resize(self.at(size), Image.Resampling.BILINEAR))

    def cached_panel(self, box: Rect, key: object, draw: Callable[[], None]) -> None:
        """Call `draw` to cover the box, or reuse its last drawing if `key` is the same."""
        area = Rect(self.at(box.topleft), self.at(box.size)).clip(self.surface.get_rect())
        cached = self._panels.get(box.topleft)
        if cached and cached[0] == key:
            self.surface.blit(cached[1], area)
        else:
            draw()
            self._panels[box.topleft] = key, self.surface.subsurface(area).copy()

    def centre(self, sprite: Surface, spot: Spot, flags: int = 0) -> None:
        self.surface.blit(sprite, sprite.get_rect(center=self.at(spot)), special_flags=flags)

    def glow(self, spot: Spot, radius: int, colour: Colour, squash: float = 1) -> None:
        """Adds light."""
        self._blend_halo(spot, radius, colour, squash, pygame.BLEND_RGB_ADD)

    def shadow(self, spot: Spot, radius: int, depth: int, squash: float = 1) -> None:
        self._blend_halo(spot, radius, (depth, depth, depth), squash, pygame.BLEND_RGB_SUB)

    def plate(
        self, box: Rect, fill: Colour = PLATE, edge: Colour = EDGE, corner: float = 8
    ) -> None:
        self.surface.blit(self._plate(box.size, fill, edge, corner), self.at(box.topleft))

    def disc(self, spot: Spot, size: tuple[int, int], fill: Colour, edge: Colour) -> None:
        self.centre(self._plate(size, fill, edge, None), spot)

    def line(self, start: Spot, end: Spot, colour: Colour, width: float = 1) -> None:
        if (thick := self.px(width)) > 1:
            pygame.draw.line(self.surface, colour, self.at(start), self.at(end), thick)
        else:
            pygame.draw.aaline(self.surface, colour, self.at(start), self.at(end))

    def text(
        self,
        text: str,
        spot: Spot,
        size: int,
        colour: Colour = CREAM,
        align: Align = "left",
        max_width: float = WIDTH,
    ) -> None:
        """One line, centred on the spot's height. Too long, it shrinks a little and is then cut."""
        sprite = self._text_sprite(*self._shortened(text, size, max_width), colour)
        x, y = self.at(spot)
        left = x - int(sprite.get_width() * _ACROSS[align])
        self.surface.blit(sprite, (left, y - sprite.get_height() // 2))

    def width(self, text: str, size: int) -> float:
        return text_width(text, self._font(size)) / self.scale / _OVERSAMPLE

    def _blend_halo(
        self, spot: Spot, radius: int, colour: Colour, squash: float, flags: int
    ) -> None:
        red, green, blue = colour[0] & ~7, colour[1] & ~7, colour[2] & ~7  # so more are reused
        if red or green or blue:
            size = self.at((2 * radius, 2 * radius * squash))
            light = self._small_light if radius <= _SMALL_LIGHT else self._large_light
            self.centre(light(size, (red, green, blue)), spot, flags)

    def _make_light(self, size: tuple[int, int], colour: Colour) -> Surface:
        return coloured(self._halo(size), colour)

    def _make_plate(
        self, size: tuple[int, int], fill: Colour, edge: Colour, corner: float | None
    ) -> Surface:
        width, height = (max(1, length) for length in self.at(size))
        fine = Surface((_OVERSAMPLE * width, _OVERSAMPLE * height), pygame.SRCALPHA)
        fine.fill((*edge, 0))
        for colour, inset in ((edge, 0), (fill, self.px(_OVERSAMPLE))):
            box = fine.get_rect().inflate(-2 * inset, -2 * inset)
            if corner is None:
                pygame.draw.ellipse(fine, colour, box)
            else:
                radius = self.px(_OVERSAMPLE * corner) - inset
                pygame.draw.rect(fine, colour, box, border_radius=radius)
        return smoothscale(fine, (width, height))

    def _render_text(self, text: str, size: int, colour: Colour) -> Surface:
        font = self._font(size)
        width, height = self.px(self.width(text, size)) + 2, font.get_height() // _OVERSAMPLE + 1
        line = line_of(text, font, colour, (_OVERSAMPLE * width, _OVERSAMPLE * height))
        return smoothscale(line, (width, round(line.get_height() / _OVERSAMPLE)))

    def _shorten(self, text: str, size: int, max_width: float) -> tuple[str, int]:
        for smaller in range(size, int(size * 0.7), -1):
            if self.width(text, smaller) <= max_width:
                return text, smaller
        while text and self.width(f"{text}…", smaller) > max_width:
            text = text[:-1]
        return f"{text.rstrip()}…", smaller

    def _wrap(self, text: str, size: int, max_width: float) -> tuple[str, ...]:
        lines: list[str] = []
        for word in filter(None, text.split(" ")):  # not at a no-break space
            if lines and self.width(f"{lines[-1]} {word}", size) <= max_width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return tuple(lines)


def with_name_cut(line: str, name: str, fits: Callable[[str], bool]) -> str:
    """A line that is too long loses the end of the name in it, and so keeps its meaning."""
    if not fits(line):
        line, name = without_epithets(line, name), without_epithets(name, name)
    cut = name
    while len(cut) > 2 and not fits(line.replace(name, cut, 1)):
        cut = f"{cut[:-2].rstrip()}…"
    return line.replace(name, cut, 1)


def text_width(text: str, font: pygame.font.Font) -> int:
    return font.size(text.replace(_ARROW, "M"))[0]


def line_of(text: str, font: pygame.font.Font, colour: Colour, size: tuple[int, int]) -> Surface:
    """The text on a clear sprite, which grows equally up and down for a capital's accent."""
    rise = _rise(text, font)
    line, x = Surface((size[0], size[1] + 2 * rise), pygame.SRCALPHA), 0
    line.fill((*colour, 0))
    for number, words in enumerate(text.split(_ARROW)):
        if number:
            x += line.blit(_arrow(font.size("M")[0], font.get_height(), colour), (x, rise)).width
        if font.size(words)[0]:  # pygame refuses to render nothing
            top = rise - _rise(words, font)
            x += line.blit(font.render(words, True, colour), (x, top)).width
    return line


def _rise(text: str, font: pygame.font.Font) -> int:
    """How far the text reaches above the font's ascent. pygame draws it that much lower."""
    tops = (glyph[3] for glyph in font.metrics(text) if glyph)
    return max(0, max(tops, default=0) - font.get_ascent())


def _arrow(width: int, height: int, colour: Colour) -> Surface:
    fine = Surface((60, 72), pygame.SRCALPHA)
    fine.fill((*colour, 0))
    corners = ((2, 31), (34, 31), (34, 18), (59, 35), (34, 52), (34, 39), (2, 39))
    pygame.draw.polygon(fine, colour, corners)
    return smoothscale(fine, (width, height))
