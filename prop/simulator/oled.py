"""The small display's own pixels, enlarged."""

import pygame
from pygame import Surface

from prop.show.screen.canvas import HEIGHT, WIDTH
from prop.simulator.layout import DISPLAY
from prop.simulator.pen import Pen

_UNLIT, _LIT = (5, 7, 11), (196, 232, 255)
_ZOOM = 3


class Oled:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._zoom = max(_ZOOM, round(_ZOOM * pen.scale))
        self._gaps = Surface((WIDTH * self._zoom, HEIGHT * self._zoom), pygame.SRCALPHA)
        for line in range(self._zoom - 1, WIDTH * self._zoom, self._zoom):
            self._gaps.fill((*_UNLIT, 70), (line, 0, 1, HEIGHT * self._zoom))
            self._gaps.fill((*_UNLIT, 70), (0, line, WIDTH * self._zoom, 1))

    def draw(self, pixels: bytes) -> None:
        self._pen.panel(DISPLAY, pixels, lambda: self._enlarge(pixels))

    def _enlarge(self, pixels: bytes) -> None:
        pen, small = self._pen, pygame.image.frombytes(pixels, (WIDTH, HEIGHT), "P")
        small.set_palette([_UNLIT, _LIT])
        glass = pygame.transform.scale(small.convert(pen.surface), self._gaps.get_size())
        glass.blit(self._gaps, (0, 0))
        if (size := pen.at((WIDTH * _ZOOM, HEIGHT * _ZOOM))) != glass.get_size():
            glass = pygame.transform.smoothscale(glass, size)
        pen.plate(DISPLAY, _UNLIT, corner=6)
        pen.centre(glass, DISPLAY.center)
