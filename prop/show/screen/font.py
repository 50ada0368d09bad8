"""Text in the display's own font: Latin with its accents, and Greek and Cyrillic capitals."""

import re
import unicodedata
from functools import lru_cache

from prop.show.screen.sprites import Sprite, glyphs

ASCENT = 3  # rows above a capital, for its accent
_ROWS = ASCENT + 9
_BASELINE = ASCENT + 7
_BELOW = "\u0323\u0326\u0327\u0328"
_MISSING = "□"
_LOOKS_LIKE = dict(
    zip(
        "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВГЕКМНОПРСТФХІЈЅҐĐ‘’`ʼ“”„«»–—‐{}•",
        'ABEZHIKMNOPTYXABΓEKMHOΠPCTΦXIJSΓÐ\'\'\'\'"""""−−-()·',
        strict=True,
    )
)


def _plain(letter: str) -> Sprite:
    for form in (letter, letter.upper()):
        if glyph := glyphs().get(_LOOKS_LIKE.get(form, form)):
            return glyph
    return glyphs()[_MISSING]


@lru_cache(maxsize=256)
def _letter(base: str, accents: str) -> Sprite:
    if base.isspace():
        return Sprite(2, (0,) * _ROWS)
    glyph = _plain("ı" if base == "i" and accents.strip(_BELOW) else base)
    marks = [(accent, glyphs().get(f"U+{ord(accent):04X}")) for accent in accents]
    width = max([glyph.width] + [mark.width for _, mark in marks if mark])
    rows = [0] * ASCENT + [row << (width - glyph.width) // 2 for row in glyph.rows]
    rows += [0] * (_ROWS - len(rows))
    for accent, mark in marks:
        if mark:
            top = next(y for y, row in enumerate(rows) if row)
            start = _BASELINE if accent in _BELOW else max(0, top - 1 - len(mark.rows))
            for y, row in enumerate(mark.rows, start):
                rows[y] |= row << (width - mark.width) // 2
    return Sprite(width, tuple(rows))


def _letters(text: str) -> list[Sprite]:
    """A run of letters that the font lacks becomes a single box."""
    pairs: list[list[str]] = []
    for letter in unicodedata.normalize("NFKD", text.replace("…", "\0")).replace("\0", "…"):
        kind = unicodedata.category(letter)
        if kind[0] == "M" and pairs:
            pairs[-1][1] += letter
        elif kind[0] not in "MC":
            pairs.append([letter, ""])
    letters: list[Sprite] = []
    box = glyphs()[_MISSING]
    for base, accents in pairs:
        if base.isspace() or _plain(base) is not box:
            letters.append(_letter(base, accents))
        elif letters[-1:] != [_letter(_MISSING, "")]:
            letters.append(_letter(_MISSING, ""))
    return letters


@lru_cache(maxsize=512)
def width_of(text: str) -> int:
    return max(0, sum(letter.width + 1 for letter in _letters(text)) - 1)


@lru_cache(maxsize=64)
def lettering(text: str) -> Sprite:
    rows = [0] * _ROWS
    for letter in _letters(text):
        rows = [a << letter.width + 1 | b for a, b in zip(rows, letter.rows, strict=True)]
    return Sprite(width_of(text), tuple(rows))


def _fitting(text: str, width: int, ending: str = "") -> int:
    """How many letters fit before `ending`."""
    low, high = 0, min(len(text), width)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (
            (middle, high) if width_of(text[:middle] + ending) <= width else (low, middle - 1)
        )
    return low


@lru_cache(maxsize=64)
def shortened(text: str, width: int, ending: str = "") -> str:
    """`text` gives way, and `ending` is kept whole."""
    if width_of(text + ending) <= width:
        return text + ending
    return text[: _fitting(text, width, "…" + ending)].rstrip() + "…" + ending


def short_name(name: str, width: int, ending: str = "") -> str:
    """An epithet gives way first, and whole: "Alda" reads better than "Alda the Bo…"."""
    if width_of(name + ending) > width:
        name = name.partition(" the ")[0]
    return shortened(name, width, ending)


@lru_cache(maxsize=32)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """It breaks at spaces, or else after a dot or dash, or before a colon, or else anywhere."""
    lines = []
    for rest in text.splitlines():
        while (count := max(1, _fitting(rest, width))) < len(rest):
            for gap in (" ", r"(?=:)", r"(?<=[./-])"):
                if cuts := [
                    cut.start() for cut in re.finditer(gap, rest) if 0 < cut.start() <= count
                ]:
                    count = cuts[-1]
                    break
            lines.append(rest[:count].strip())
            rest = rest[count:].strip()
        if rest:
            lines.append(rest)
    return tuple(lines)
