"""The words round the dome. They tell only what the scene holds, so they keep its reveal level."""

from typing import NamedTuple

from pygame import Rect

from prop.rules.switches import SIDES, Side
from prop.show.picture.colours import CREAM, DIM, GOLD, ROOM, WARNING
from prop.show.picture.d6 import d6_sprite
from prop.show.picture.geometry import CENTRE, OUTWARD
from prop.show.picture.painter import Painter, with_name_cut
from prop.show.scene import COUNT_MS, Blow, Overturned, Result, Scene, Tumble, Victory
from prop.text.catalogue import say

_WIDTH = 740


class _Column(NamedTuple):
    """Where a side's changes are told."""

    outward: int  # from the picture's middle
    top: int
    size: int
    width: int


_FOR_A_DESK, _FOR_A_CROWD = _Column(292, 158, 17, 170), _Column(492, 300, 32, 270)


def headlines(scene: Scene) -> tuple[str, str]:
    """A large line, and a small one under it."""
    match scene.act:
        case Tumble():
            return "", ""
        case Result() as result:
            return result.headline, result.caption
        case Blow() as blow:
            return blow.text, ""
        case Overturned() as overturned:
            return overturned.text, overturned.caption
        case Victory() as victory:
            return say("result.wins", winner=victory.winner), victory.text
    return (scene.thud and scene.thud.text) or scene.prompt, ""


def count_label(age: float) -> str:
    count = 3 - int(max(0.0, age) // COUNT_MS)
    return str(count) if count > 0 else say("table.go")


def draw_captions(
    painter: Painter,
    scene: Scene,
    now: float,
    lines: tuple[str, str],
    warning: str,
    crowd: bool = False,
) -> None:
    """`lines` are as `headlines` gives them. A warning takes the small one's place.

    For a `crowd`, the words are larger, and what came of each roll is under that side's sheet.
    """
    large, small = lines
    size, winner = 40 if crowd else 30, getattr(scene.act, "winner", "")
    large = with_name_cut(large, winner, lambda line: painter.width(line, size) < 1.3 * _WIDTH)
    painter.text(large, (CENTRE[0], 34), size, GOLD if scene.act else CREAM, "middle", _WIDTH)
    if not getattr(scene.act, "saved", True):
        width = painter.width(say("table.not_saved"), 17) + 30
        painter.plate(Rect(CENTRE[0] - width / 2, 54, width, 26), WARNING, WARNING, 5)
        painter.text(say("table.not_saved"), (CENTRE[0], 68), 17, ROOM, "middle")
    else:
        colour = WARNING if warning else DIM
        painter.text(warning or small, (CENTRE[0], 66), 15, colour, "middle", _WIDTH)
    if scene.look.dark:
        return
    for side in SIDES:
        _roll(painter, scene, side, now, _FOR_A_CROWD if crowd else _FOR_A_DESK)
    if scene.countdown is not None and not isinstance(scene.act, Tumble):
        painter.text(count_label(now - scene.countdown), (CENTRE[0], 165), 84, CREAM, "middle")


def _roll(painter: Painter, scene: Scene, side: Side, now: float, column: _Column) -> None:
    """A side's number, large, with what came of it."""
    act, size, step = scene.act, column.size, 1.3 * column.size
    x = CENTRE[0] + column.outward * OUTWARD[side]
    if clatter := scene.clatters.get(side):
        number, colour = clatter.number, DIM
        lines = list(painter.wrap(clatter.text, size, column.width))
    elif isinstance(act, Result):
        number, colour = act.rolls[side], GOLD if act.verdict in (side, "tie") else CREAM
        age, own = now - act.at, [line for line in act.lines if line.side == side]
        lines = [line.text for line in own if age >= line.told_ms]
        for line in reversed(own):
            if roll := line.d6_at(age):
                y = column.top + 0.5 * size + step * len(lines)
                painter.centre(
                    d6_sprite(roll, age, painter.px(1.9 * size), scene.look.calm), (x, y)
                )
                if age >= roll.lands_ms and not roll.stands:
                    painter.text(roll.attribute, (x, y + 1.7 * size), size, DIM, "middle")
                break
    else:
        return
    painter.text(str(number), (CENTRE[0] + 292 * OUTWARD[side], 112), 64, colour, "middle")
    for row, words in enumerate(lines):
        painter.text(words, (x, column.top + step * row), size, CREAM, "middle", column.width)
