"""Words and numerals, turned so that one player reads them. No letter is ever made less tall."""

from functools import cache, lru_cache

import pygame
from pygame import Surface
from pygame.transform import rotate, smoothscale

from prop.rules.switches import Side
from prop.show.picture.colours import CREAM, Colour
from prop.show.picture.painter import line_of, text_width, with_name_cut
from prop.show.picture.top.canvas import Canvas
from prop.show.picture.top.layout import LARGE_WORDS, LINE, MESSAGE, WORDS, Layout

TURN: dict[Side, int] = {"black": -90, "white": 90}  # degrees anticlockwise
_CAPITAL = 0.5  # of the size of pygame's own font
_NARROWEST = 0.62  # a line is condensed this far before it is cut
_OUTLINE = (14, 10, 4)


@lru_cache(2)
def _plate(width: int, height: int) -> Surface:
    plate = Surface((width, height), pygame.SRCALPHA)
    pygame.draw.rect(plate, (*_OUTLINE, 190), plate.get_rect(), border_radius=width // 4)
    return plate


class Lettering:
    """Lays lines of text on the canvas, and keeps the recent ones drawn."""

    def __init__(self, canvas: Canvas, layout: Layout) -> None:
        self._canvas, self._layout = canvas, layout
        self._font = cache(lambda height: pygame.font.Font(None, layout.px(height / _CAPITAL)))
        self.sprite = lru_cache(48)(self._turned)
        self._upright = lru_cache(4)(self._render)  # both players often read the same line
        self.with_name_cut = lru_cache(4)(self._with_name_cut)
        self._split = lru_cache(16)(self._two_lines)

    def line(
        self,
        side: Side,
        text: str,
        depth: float,
        colour: Colour = CREAM,
        height: float = WORDS,
        across: float = 0,
        width: float | None = None,
    ) -> None:
        """It may be as wide as the table is there, unless `width` says otherwise."""
        if text:
            room = width or self._layout.room(depth, height)
            sprite = self.sprite(side, text, height, colour, room)
            self._canvas.still(sprite, self._layout.before(side, depth, across))

    def message(self, side: Side, text: str, colour: Colour = CREAM) -> None:
        """In the row nearest the player: one large line if that fits, or else two."""
        depth = MESSAGE + 0.03
        if self.width(text, LARGE_WORDS) * 0.88 <= self._layout.room(depth, LARGE_WORDS):
            self.line(side, text, depth, colour, LARGE_WORDS)
            return
        for row, words in enumerate(self._split(text)):
            self.line(side, words, self._row(row), colour)

    def sign(self, side: Side, text: str) -> None:
        """A message on dark plates, in the moving layer, so that tumbling dice pass under it."""
        layout, lines = self._layout, []
        for row, words in enumerate(self._split(text)):
            depth = self._row(row)
            if words:
                sprite = self.sprite(side, words, WORDS, CREAM, layout.room(depth, WORDS))
                lines.append((sprite, layout.before(side, depth)))
        for sprite, spot in lines:
            self._canvas.moving(_plate(*sprite.get_size()), spot)
        for sprite, spot in lines:
            self._canvas.moving(sprite, spot)

    def _with_name_cut(self, text: str, name: str, depth: float) -> str:
        room = self._layout.room(depth, WORDS)
        return with_name_cut(text, name, lambda line: self.width(line) * _NARROWEST <= room)

    def _row(self, number: int) -> float:
        """The depth of each line of a message that takes two."""
        return MESSAGE - 0.02 + number * LINE / self._layout.stretch

    def width(self, text: str, height: float = WORDS) -> float:
        return text_width(text, self._font(height)) / self._layout.unit

    def _two_lines(self, text: str) -> tuple[str, str]:
        """Broken where the tighter of the two lines is least condensed."""
        words = text.split(" ")  # not at the no-break space before a French "!"
        rooms = [self._layout.room(self._row(row), WORDS) for row in (0, 1)]
        breaks = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(len(words) + 1)]
        return min(
            breaks, key=lambda two: max(self.width(two[n]) / rooms[n] for n in range(len(two)))
        )

    def _turned(self, side: Side, text: str, height: float, colour: Colour, room: float) -> Surface:
        return rotate(self._upright(text, height, colour, room), TURN[side])

    def _render(self, text: str, height: float, colour: Colour, room: float) -> Surface:
        while len(text) > 1 and self.width(text, height) * _NARROWEST > room:
            text = f"{text[:-2].rstrip()}…"
        font, edge = self._font(height), self._layout.px(0.006)
        letters = line_of(text, font, colour, (text_width(text, font) + 2, font.get_linesize()))
        if letters.get_width() > self._layout.px(room):
            letters = smoothscale(letters, (self._layout.px(room), letters.get_height()))
        dark = letters.copy()
        dark.fill((*_OUTLINE, 255))
        dark.blit(letters, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
        # Room above, so that the capitals' middle is the sprite's.
        top = max(0, font.get_linesize() - 2 * font.get_ascent() + self._layout.px(height))
        size = letters.get_width() + 2 * edge, letters.get_height() + top + 2 * edge
        sprite = Surface(size, pygame.SRCALPHA)
        for across, down in ((0, 0), (2, 0), (0, 2), (2, 2)):
            sprite.blit(dark, (across * edge, top + down * edge))
        sprite.blit(letters, (edge, top + edge))
        return sprite
