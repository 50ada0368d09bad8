"""The three plain lamps, which tell the whole game by themselves. A level is a duty, 0 to 1."""

import math

from prop.rules.switches import Side
from prop.show.lights.canvas import ease, wave
from prop.show.lights.ring_acts import shares
from prop.show.lights.timing import CHARGE_MS, CLATTER_MS, EPSILON_MS, THUD_MS
from prop.show.scene import (
    COUNT_MS,
    LAMPS,
    Blow,
    ContestView,
    Lamp,
    Overturned,
    Result,
    Scene,
    SideView,
    Tumble,
    Victory,
)

_ADMITTED = 0.5
_NO_EFFECT = 0.15
_SPARK_FLOOR = 0.04  # the spark lamp between flashes
_HAND_MS = 700  # for this long after a hand moves, its lamp shows only the hand
_FLASH_MS = 170
_FLASH_GAP_MS = 430  # the closest that full flashes can follow each other within the limit


def lamp_levels(scene: Scene, now: float) -> dict[Lamp, float]:
    if scene.trial:
        return {lamp: float(lamp == scene.trial) for lamp in LAMPS}
    if scene.look.dark:
        return dict.fromkeys(LAMPS, 0.0)
    scene, brightness = scene.drawn(), scene.look.brightness
    return {
        "black": _side_level(scene, "black", now) * brightness,
        "white": _side_level(scene, "white", now) * brightness,
        "spark": _spark_level(scene, now) * brightness,
    }


def _side_level(scene: Scene, side: Side, now: float) -> float:
    view, clatter = scene.sides[side], scene.clatters.get(side)
    if clatter and view.hand == "admitted" and view.since <= clatter.at > now - CLATTER_MS:
        return _NO_EFFECT
    if now - view.since >= _HAND_MS and view.die != "held" and view.hand != "blocked":
        level = _act_level(scene, side, now)
        if level is not None:
            return level
    return _hand_level(view, now - view.since, scene.look.calm)


def _hand_level(view: SideView, age: float, calm: bool) -> float:
    if view.hand == "out":
        return 0
    if view.hand == "blocked":
        return 0.14 if calm or age % 700 < 250 else 0.02
    if view.die == "held":
        return 0.7 + 0.3 * ease(age / CHARGE_MS)
    return _ADMITTED


def _act_level(scene: Scene, side: Side, now: float) -> float | None:
    """This side's level for the act, thud, attract show or contest, if there is one."""
    act, calm = scene.act, scene.look.calm
    phase = 0.5 if side == "white" else 0  # the two lamps pulse in turn
    if act is None:
        if scene.thud and scene.thud.side == side and now - scene.thud.at < THUD_MS and not calm:
            return 1 - ease((now - scene.thud.at) / THUD_MS)
        if scene.attract and scene.sides[side].hand == "out":
            return 0.3 if calm else 0.6 * wave(now + 3000 * phase, 3000) ** 2
        if scene.contest and scene.sides[side].hand == "out":
            return _ADMITTED * _share(scene.contest, side) ** 2
        return None
    age = max(0.0, now - act.at)
    match act:
        case Result(verdict="tie"):
            return 0.6 if calm else 0.15 + 0.7 * wave(age + 1400 * phase, 1400)
        case Result(verdict=str(winner)) | Victory(side=str(winner)):
            if winner != side:
                return 0.4 * (1 - ease(age / 1400))
            return 1 if calm else 1 - 0.45 * wave(age, 900)
        case Victory():
            return 0.6 if calm else 0.2 + 0.8 * wave(age, 900)
        case Overturned():
            return 1 - ease(age / 1800) if act.side in (side, None) else 0
        case Blow(side=str(attacker)) if not calm:
            if attacker == side:
                return 1 - 0.85 * ease((now - act.lands_at) / 400)
            return 0.15 + (0.85 * _flash(now - act.lands_at, 600) if act.damage else 0)
    return None


def _share(contest: ContestView, side: Side) -> float:
    """This side's part of the points that are left."""
    parts = shares(contest)
    return sum(parts[rival.name] for rival in contest.rivals if rival.side == side)


def _spark_level(scene: Scene, now: float) -> float:
    act, calm = scene.act, scene.look.calm
    if isinstance(act, Tumble):
        return 0.6 if calm else max(_SPARK_FLOOR, _impact_level(act, now - act.at))
    if not calm:
        if scene.thud and now - scene.thud.at < THUD_MS:
            return max(_SPARK_FLOOR, 0.45 * _flash(now - scene.thud.at, 250))
        for clatter in scene.clatters.values():
            if now - clatter.at < CLATTER_MS:
                return 0
    if scene.countdown is not None:
        count, age = divmod(now - scene.countdown, COUNT_MS)
        level = min(1.0, 0.25 * (max(0, count) + 1))
        return level if calm or count >= 3 else max(_SPARK_FLOOR, level * _flash(age, COUNT_MS))
    dice = scene.sides["black"].die, scene.sides["white"].die
    if "thrown" in dice:
        return 0.3
    if dice == ("held", "held"):
        age = now - max(view.since for view in scene.sides.values())
        return 0.3 if calm else 0.15 + 0.3 * wave(age, 1100)
    match act:
        case Result(verdict=None):
            return 0.4
        case Blow() if act.damage and not calm:
            return max(_SPARK_FLOOR, _flash(now - act.lands_at, 400))
        case Victory():
            return 0.6 if calm else 1 - 0.8 * wave(now - act.at, 900)
    return 0.07 + 0.06 * wave(now, 5200)


def _impact_level(tumble: Tumble, age: float) -> float:
    """The lamp flashes for as many impacts as the limit allows. The rest are only heard."""
    at, force = -math.inf, 0.0
    for impact in tumble.bounce.impacts:
        if impact.t > age + EPSILON_MS:
            break
        if impact.t - at >= _FLASH_GAP_MS:
            at, force = impact.t, impact.force
    return (0.4 + 0.6 * force) * _flash(age - at, _FLASH_MS)


def _flash(age: float, lasts_ms: float) -> float:
    return 0 if age < -EPSILON_MS else 1 - ease(age / lasts_ms)
