"""Small one-bit pictures. A row is one integer, so drawing costs a step a row, not a pixel."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from prop.rules.switches import Side


class Sprite(NamedTuple):
    width: int
    rows: tuple[int, ...]  # the highest of `width` bits is the leftmost pixel


@cache
def glyphs() -> dict[str, Sprite]:
    """Each block of `glyphs.txt` is a line of names, with a drawing under each."""
    found = {}
    source = Path(__file__).with_name("glyphs.txt").read_text(encoding="utf-8")
    for block in source.split("\n\n"):
        names, *lines = (line.split() for line in block.splitlines())
        for name, *art in zip(names, *lines, strict=True):
            rows = [int(row.replace(".", "0").replace("#", "1"), 2) for row in art]
            while not rows[-1]:
                rows.pop()
            found[name] = Sprite(len(art[0]), tuple(rows))
    return found


def _spread(row: int) -> int:
    return int(f"{row:b}", 4)  # read in base 4, each bit gains a gap on its left


def doubled(sprite: Sprite) -> Sprite:
    """Twice the size, in square pixels."""
    return Sprite(2 * sprite.width, tuple(_spread(row) * 3 for row in sprite.rows for _ in "12"))


def smoothed(sprite: Sprite) -> Sprite:
    """Twice the size, with the steps of each slope filled in."""
    rows, padded = [], (0, *sprite.rows, 0)
    for above, row, below in zip(padded, padded[1:], padded[2:], strict=False):
        left, right = row >> 1, row << 1
        for near, far in ((above, below), (below, above)):
            left_half = row | (near & left & ~far & ~right)
            right_half = row | (near & right & ~far & ~left)
            rows.append(_spread(left_half) << 1 | _spread(right_half))
    return Sprite(2 * sprite.width, tuple(rows))


def mirrored(sprite: Sprite) -> Sprite:
    rows = (int(f"{row:0{sprite.width}b}"[::-1], 2) for row in sprite.rows)
    return Sprite(sprite.width, tuple(rows))


@cache
def big_number(number: int) -> Sprite:
    width, rows = -1, [0] * 13
    for digit in (glyphs()[f"big{digit}"] for digit in str(number)):
        width += digit.width + 1
        rows = [a << digit.width + 1 | b for a, b in zip(rows, digit.rows, strict=True)]
    return Sprite(width, tuple(rows))


def _corners(count: int, radius: float, degrees: float) -> list[tuple[float, float]]:
    turns = (math.radians(degrees + 360 * corner / count) for corner in range(count))
    return [(radius * math.sin(turn), -radius * math.cos(turn)) for turn in turns]


def _decagon(size: int, radius: float, degrees: float) -> list[int]:
    corners, rows = _corners(10, radius, degrees), []
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    for y in range(-(size // 2), size // 2 + 1):
        cuts = [
            ax + (bx - ax) * (y - ay) / (by - ay)
            for (ax, ay), (bx, by) in edges
            if (ay <= y) != (by <= y)
        ]
        first, last = (math.ceil(min(cuts)), math.floor(max(cuts))) if cuts else (1, 0)
        rows.append(((1 << last - first + 1) - 1) << size // 2 - last)
    return rows


@cache
def die(side: Side, radius: int, degrees: int = 0, face: float = 0.62) -> Sprite:
    """A d12 from above: black is an outline, and white is solid. `face` sizes its top face."""
    size, middle = 2 * radius + 1, radius
    rows = _decagon(size, radius + 0.5, degrees)
    if side == "black":
        hollow = _decagon(size, radius - (1.5 if radius > 15 else 0.6), degrees)
        rows = [row & ~gap for row, gap in zip(rows, hollow, strict=True)]
    if face:
        top, rim = _corners(5, radius * face, degrees), _corners(5, radius + 0.4, degrees)
        for (ax, ay), (bx, by) in zip(top * 2, top[1:] + top[:1] + rim, strict=True):
            steps = math.ceil(max(abs(bx - ax), abs(by - ay), 1))
            for step in range(steps + 1):
                x, y = round(ax + (bx - ax) * step / steps), round(ay + (by - ay) * step / steps)
                row, bit = rows[middle + y], 1 << middle - x
                rows[middle + y] = row | bit if side == "black" else row & ~bit
    return Sprite(size, tuple(rows))


def token(side: Side) -> Sprite:
    """A die as small as a letter."""
    return die(side, 4, face=0)
