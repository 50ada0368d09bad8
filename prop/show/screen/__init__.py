"""The small display: a scene, perhaps a panel, and a time become 128 by 64 pixels."""

from prop.show.panels import Panel
from prop.show.scene import Blow, Result, Scene, Tumble, Victory
from prop.show.screen import contest, duel, operator, table
from prop.show.screen.canvas import Canvas, Picture

BLANK_AFTER_MS = 60_000
_SHIFT_MS = 20_000
_ORBIT = ((0, 0), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_REST_MS = 4000  # a notice that nobody heeds is dark for one of these in every two


def draw_screen(scene: Scene, panel: Panel | None, now: float) -> Picture:
    canvas = Canvas(now)
    if panel:
        operator.draw_panel(canvas, panel)
    elif not scene.look.dark:
        _draw_scene(canvas, scene)
    if not any(canvas.rows):
        return canvas.picture(0, 0)
    # An OLED wears where it is lit, so no picture stays on the same pixels.
    return canvas.picture(*_ORBIT[canvas.beat(0, _SHIFT_MS) % len(_ORBIT)])


def _draw_scene(canvas: Canvas, scene: Scene) -> None:
    act, still_since = scene.act, scene.stirred_at + BLANK_AFTER_MS
    if scene.attract and not act:
        table.draw_attract(canvas, scene)
    elif not canvas.before(still_since):
        if scene.notice and canvas.beat(still_since, _REST_MS) % 2 == 0:
            table.draw_notice(canvas, scene.notice, turn_ms=2 * _REST_MS, since=still_since)
    elif isinstance(act, Tumble):
        duel.draw_tumble(canvas, act, scene.look.calm)
    elif scene.countdown is not None:
        duel.draw_countdown(canvas, scene.countdown)
    elif isinstance(act, Result):
        duel.draw_result(canvas, act, scene)
    elif isinstance(act, Blow):
        contest.draw_blow(canvas, act, scene.contest)
    elif isinstance(act, Victory):
        contest.draw_victory(canvas, act)
    elif scene.contest:
        contest.draw_round(canvas, scene.contest, scene)
    else:
        table.draw_sides(canvas, scene)
