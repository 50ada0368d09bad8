"""The display in a Contest of Skills: the round, the blows, and the tug of damage dealt."""

from prop.show.scene import Blow, ContestView, Rival, Scene, Victory
from prop.show.screen.canvas import LINE, MIDDLE, ROOM, Canvas
from prop.show.screen.font import short_name, width_of
from prop.show.screen.sprites import die, glyphs
from prop.show.screen.table import OUTWARD, draw_thud, remark

_TUG_LEFT, _TUG_WIDTH = 20, 88


def draw_round(canvas: Canvas, contest: ContestView, scene: Scene) -> None:
    stage = f" · round {contest.round}" if contest.round else ""
    canvas.text(short_name(contest.kind[:1].upper() + contest.kind[1:], ROOM, stage), MIDDLE, 3)
    words, since = remark(scene)
    if len(contest.rivals) > 2:
        _draw_field(canvas, contest.rivals)
        canvas.paragraph(words, 54, 1, since)
        return
    left, right = _by_side(contest)
    marks = {
        side: " ★" if view.die == "held" else " ×" if view.hand == "blocked" else ""
        for side, view in scene.sides.items()
    }
    canvas.text_from(short_name(left.name, 58, marks["black"]), 2, 17, 60)
    canvas.text_up_to(short_name(right.name, 58, marks["white"]), 126, 17, 60)
    _draw_tug(canvas, contest, 29)
    if words:
        canvas.paragraph(words, 44, 2, since)
    else:
        for number, blow in enumerate(contest.blows[-2:]):
            canvas.text(
                short_name(blow.attacker, ROOM, f" {_outcome(blow)}"), MIDDLE, 44 + number * LINE
            )
    draw_thud(canvas, scene, 37)


def _outcome(blow: Blow) -> str:
    return f"hits for {blow.damage}" if blow.damage else "misses"


def _by_side(contest: ContestView) -> list[Rival]:
    return sorted(contest.rivals, key=lambda rival: rival.side == "white")


def _draw_tug(canvas: Canvas, contest: ContestView, top: int) -> None:
    """Black's share of the bar is hollow and white's is solid, like their dice."""
    left, right = _by_side(contest)
    knot = round(_TUG_WIDTH * (left.dealt + 3) / (left.dealt + right.dealt + 6))
    canvas.box(_TUG_LEFT, top, _TUG_WIDTH, 7)
    canvas.box(_TUG_LEFT + 1, top + 1, max(0, knot - 1), 5, lit=False)
    canvas.box(_TUG_LEFT + knot - 1, top - 2, 2, 11)
    canvas.text(str(left.dealt), 10, top)
    canvas.text(str(right.dealt), 118, top)


def _draw_field(canvas: Canvas, rivals: tuple[Rival, ...]) -> None:
    columns = 1 if len(rivals) <= 4 else 2
    width = ROOM if columns == 1 else 59
    for number, rival in enumerate(rivals):
        left, top = 2 + number % columns * 65, 14 + number // columns * LINE
        dealt = str(rival.dealt)
        canvas.text_from(rival.name, left, top, width - width_of(dealt) - 3)
        canvas.text_up_to(dealt, left + width, top, width)
        if rival.out:
            canvas.box(left, top + 3, width, 1)


def draw_blow(canvas: Canvas, blow: Blow, contest: ContestView | None) -> None:
    canvas.text(blow.attacker, MIDDLE, 4)
    canvas.large(_outcome(blow), MIDDLE, 16)
    if blow.side:
        canvas.stamp(die(blow.side, 5, face=0), MIDDLE + 56 * OUTWARD[blow.side], 18)
    if not blow.saved:
        canvas.banner("NOT SAVED", 37)
    else:
        canvas.text(f"against {blow.defender}", MIDDLE, 37)
    if contest and len(contest.rivals) == 2:
        _draw_tug(canvas, contest, 52)
    elif contest:
        canvas.text(f"Round {contest.round}", MIDDLE, 53)


def draw_victory(canvas: Canvas, victory: Victory) -> None:
    canvas.stamp(glyphs()["crown"], MIDDLE, 2)
    canvas.proclaim(short_name(victory.winner, 2 * ROOM - 40), 17, 22)
    if victory.saved:
        canvas.paragraph(victory.text or "wins", 43, 2, victory.at)
    else:
        canvas.text("wins", MIDDLE, 42)
        canvas.banner("NOT SAVED", 54)
