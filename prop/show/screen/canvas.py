"""The frame being drawn. It notes each time that a drawing depends on, to know when it changes."""

import math
from typing import TYPE_CHECKING, NamedTuple

from prop.show.screen.font import ASCENT, lettering, shortened, width_of, wrapped
from prop.show.screen.sprites import Sprite, smoothed

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 128, 64
MIDDLE = WIDTH // 2
ROOM = WIDTH - 4  # the margin lets the whole picture shift
LINE = 10
PAGE_MS = 3000
_ROW = (1 << WIDTH) - 1


class Picture(NamedTuple):
    rows: tuple[int, ...]
    changes_at: float | None  # None: only when the scene or the panel does

    @property
    def luminance(self) -> float:
        """The share of pixels that are lit: 0 for a blank screen."""
        return sum(map(int.bit_count, self.rows)) / (WIDTH * HEIGHT)

    def image(self) -> "Image":
        from PIL import Image

        packed = b"".join(row.to_bytes(WIDTH // 8) for row in self.rows)
        return Image.frombytes("1", (WIDTH, HEIGHT), packed)


class Canvas:
    """A thing is placed by its top and, unless `left` or `right` is named, its middle."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.rows = [0] * HEIGHT
        self._changes_at = math.inf

    def before(self, t: float) -> bool:
        if self.now < t:
            self._changes_at = min(self._changes_at, t)
        return self.now < t

    def beat(self, since: float, period_ms: float) -> int:
        """How many whole periods have passed."""
        count = max(0, math.floor((self.now - since) / period_ms))
        if since + (count + 1) * period_ms <= self.now:  # the division fell a hair short
            count += 1
        self._changes_at = min(self._changes_at, since + (count + 1) * period_ms)
        return count

    def picture(self, across: int, down: int) -> Picture:
        rows = (0, *(row << 1 >> 1 + across & _ROW for row in self.rows), 0)
        changes_at = None if self._changes_at == math.inf else self._changes_at
        return Picture(rows[1 - down : 1 - down + HEIGHT], changes_at)

    def stamp(self, sprite: Sprite, x: int, top: int, lit: bool = True) -> None:
        shift = WIDTH - (x - sprite.width // 2) - sprite.width
        for y, row in enumerate(sprite.rows, top):
            if row and 0 <= y < HEIGHT:
                bits = (row << shift if shift >= 0 else row >> -shift) & _ROW
                self.rows[y] = self.rows[y] | bits if lit else self.rows[y] & ~bits

    def box(self, left: int, top: int, width: int, height: int, lit: bool = True) -> None:
        self.stamp(Sprite(width, ((1 << width) - 1,) * height), left + width // 2, top, lit)

    def text(self, text: str, x: int, top: int, room: int = ROOM, lit: bool = True) -> None:
        self.stamp(lettering(shortened(text, room)), x, top - ASCENT, lit)

    def text_from(self, text: str, left: int, top: int, room: int, lit: bool = True) -> None:
        self.text(text, left + width_of(shortened(text, room)) // 2, top, room, lit)

    def text_up_to(self, text: str, right: int, top: int, room: int) -> None:
        self.text_from(text, right - width_of(shortened(text, room)), top, room)

    def large(self, text: str, x: int, top: int, lit: bool = True) -> None:
        self.stamp(smoothed(lettering(text)), x, top - 2 * ASCENT, lit)

    def banner(self, text: str, top: int) -> None:
        """Dark letters on a lit strip, for what must not be missed."""
        width = width_of(shortened(text, ROOM - 6)) + 6
        self.box(MIDDLE - width // 2, top - 1, width, 9)
        self.text(text, MIDDLE, top, ROOM - 6, lit=False)

    def paragraph(
        self, text: str, top: int, lines: int, since: float = 0, page_ms: float = PAGE_MS
    ) -> None:
        """In the middle of a space of so many lines. What does not fit comes in pages."""
        shown = wrapped(text, ROOM)
        if len(shown) > lines:
            page = self.beat(since, page_ms) % math.ceil(len(shown) / lines)
            shown = shown[page * lines : (page + 1) * lines]
        elif len(shown) == 2 and len(even := wrapped(text, width_of(text) // 2 + 16)) == 2:
            shown = even if max(map(width_of, even)) <= ROOM else shown
        top += (lines - len(shown)) * LINE // 2
        for number, line in enumerate(shown):
            self.text(line, MIDDLE, top + number * LINE)

    def proclaim(self, text: str, top: int, height: int, since: float = 0) -> None:
        """As large as the space allows."""
        lines = wrapped(text, ROOM // 2)
        if " ".join(lines) != text or 18 * len(lines) > height + 2:
            self.paragraph(text, top + height % LINE // 2 + 1, height // LINE, since)
            return
        top += (height - 18 * len(lines) + 3) // 2
        for number, line in enumerate(lines):
            self.large(line, MIDDLE, top + 18 * number)
