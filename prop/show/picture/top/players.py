"""What each player reads in their own half: prompts, a countdown, and a duel's result."""

from pygame import BLEND_RGB_ADD

from prop.rules.switches import Side
from prop.show.palette import like
from prop.show.picture.captions import count_label
from prop.show.picture.colours import CREAM, DIM, GOLD, WARNING, Colour
from prop.show.picture.d6 import d6_sprite
from prop.show.picture.dodecahedron import marked
from prop.show.picture.top.canvas import Canvas
from prop.show.picture.top.dice import GLIDE_MS, LANDED_MS
from prop.show.picture.top.glows import Glows
from prop.show.picture.top.layout import BESIDE, DICE_ROW, HEADLINE, NUMERALS, Layout
from prop.show.picture.top.lettering import Lettering
from prop.show.picture.top.sparks import Sparks
from prop.show.scene import LINE_MS, Result, Scene
from prop.text.catalogue import say

GAIN, LOSS = like("gain", (170, 255, 140)), like("loss", (255, 160, 90))
_TURN_MS = 2600  # each of several lines that share one row


def in_turn(lines: list[str], age: float) -> str:
    lines = [line for line in dict.fromkeys(lines) if line]
    return lines[int(max(0, age) // _TURN_MS) % len(lines)] if lines else ""


class Players:
    """Writes one player's half at a time."""

    def __init__(
        self, canvas: Canvas, layout: Layout, glows: Glows, sparks: Sparks, lettering: Lettering
    ) -> None:
        self._canvas, self._layout, self._glows, self._sparks = canvas, layout, glows, sparks
        self._lettering = lettering

    def waiting(self, side: Side, scene: Scene, now: float) -> None:
        """Before a throw. In a contest, the arena lies over the other two rows."""
        view, lettering, thud = scene.sides[side], self._lettering, scene.thud
        clatter = scene.clatters.get(side)
        if not scene.contest:
            streak = say("table.streak", count=view.streak) if view.streak > 1 else ""
            title = in_turn([view.name or "", streak], now) or say("table.title")
            lettering.line(side, title, HEADLINE, GOLD)
            if clatter:
                self._numeral(side, marked(clatter.number), DIM)
        if scene.countdown is not None:
            self._numeral(side, count_label(now - scene.countdown), GOLD, BESIDE)
        stopped = thud.text if thud and thud.side in (side, None) else ""
        if warning := stopped or (clatter and clatter.text) or scene.notice:
            lettering.message(side, warning, WARNING)
        else:
            lettering.message(side, view.prompt)

    def result(self, side: Side, result: Result, scene: Scene, now: float) -> None:
        age, lettering = now - result.at, self._lettering
        if not result.saved:
            lettering.line(side, say("table.not_saved"), HEADLINE, WARNING)
        if age < LANDED_MS + GLIDE_MS / 2:
            return
        won, spot = result.verdict in (side, "tie"), self._layout.before(side, DICE_ROW)
        if won:
            self._canvas.still(self._glows.get(0.5, GOLD, 0.75), spot, BLEND_RGB_ADD)
            if not scene.look.calm:
                self._sparks.halo(spot, age)
                self._sparks.burst(spot, age - LANDED_MS - GLIDE_MS / 2, 1)
        self._numeral(
            side, marked(result.rolls[side]), like("dome", (255, 240, 170)) if won else CREAM
        )
        if result.saved:
            record = say("stage.record") if won and scene.tally and scene.tally.new_record else ""
            verdict = lettering.with_name_cut(result.headline, result.winner, HEADLINE)
            headline = in_turn([verdict, record, result.caption], age - LANDED_MS)
            lettering.line(side, headline, HEADLINE, GOLD)
        self._change(side, result, age, scene.look.calm)

    def _numeral(self, side: Side, text: str, colour: Colour, across: float = 0) -> None:
        self._lettering.line(side, text, DICE_ROW, colour, NUMERALS, across, width=0.56)

    def _change(self, side: Side, result: Result, age: float, calm: bool) -> None:
        """The d6 rolls, and names each attribute that it lands on. Then the change is told."""
        lines = [line for line in result.lines if line.side == side]
        begun = [line for line in lines if not line.d6 or line.d6_at(age)]
        if not begun:
            return
        line, told_for = begun[-1], age - lines[-1].told_ms
        if told_for > 0:
            line = lines[(int(told_for // LINE_MS) - (1 if line.d6 else 0)) % len(lines)]
        if roll := line.d6_at(age):
            sprite = d6_sprite(roll, age, self._layout.px(0.27), calm)
            draw = self._canvas.moving if age < roll.lands_ms else self._canvas.still
            draw(sprite, self._layout.before(side, DICE_ROW, BESIDE))
        if age >= line.told_ms:
            colour = GAIN if line.delta > 0 else LOSS if line.delta else CREAM
            self._lettering.message(side, line.text, colour)
        elif roll and age >= roll.lands_ms:
            self._lettering.message(side, roll.attribute, CREAM if roll.stands else DIM)
