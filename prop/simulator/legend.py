"""Draws the buttons, each lit while it is in force and named for what it would do next."""

from pygame import Rect

from prop.rules.switches import DIE, HAND, SIDES
from prop.simulator.buttons import BUTTONS, TAGS, Control
from prop.simulator.controls import Controls
from prop.simulator.layout import CREAM, DIM, EDGE, GOLD, PLATE, ROOM, blend
from prop.simulator.pen import Pen
from prop.simulator.sight import Sight


def draw_legend(pen: Pen, sight: Sight, controls: Controls) -> None:
    lit, labels = controls.in_force, _labels(sight, controls)
    if sight.view:
        settings = sight.view.settings
        states: dict[Control, bool] = {"calm": settings.calm, "mute": settings.mute}
        states |= {"contest": sight.view.contest, "operator": sight.menu}
        lit |= {control for control, on in states.items() if on}
    for control in controls.offered:
        _, cap, label, box = BUTTONS[control]
        on = control in lit
        edge = GOLD if on else DIM if control == controls.hovered else EDGE
        pen.plate(box, blend(PLATE, GOLD, 0.18) if on else PLATE, edge)
        key = Rect(box.left + 7, box.centery - 12, 24 if len(cap) == 1 else 52, 24)
        pen.plate(key, GOLD if on else (204, 196, 180), (120, 112, 100), 5)
        pen.text(cap, (key.centerx, key.centery + 1), 14, ROOM, "middle")
        where, room = (key.right + 7, box.centery + 1), box.right - key.right - 11
        pen.text(labels.get(control, label), where, 13, CREAM, room=room)


def _labels(sight: Sight, controls: Controls) -> dict[Control, str]:
    labels: dict[Control, str] = {}
    for control, tag in TAGS.items():
        owner = controls.tokens.get(tag)
        labels[control] = f"Tap {owner.split()[0]}" if owner else "Tap a blank"
    on = controls.in_force
    for side in SIDES:
        if HAND[side] in on:
            labels[HAND[side]] = (
                "Steal die" if sight.scene.sides[side].die == "held" else "Hand out"
            )
        if DIE[side] in on:
            labels[DIE[side]] = "Let go"
    if sight.menu:
        labels |= {"die_black": "Next", "die_white": "Choose"}
    return labels
