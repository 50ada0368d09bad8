"""What the table tells the players, at each reveal level."""

from collections.abc import Mapping

from prop.rules.characters import Attribute
from prop.rules.events import Blocked, Change, Duel, NoEffect
from prop.rules.switches import SIDES, Side
from prop.show.bounce import Bounce
from prop.show.scene import Line, Result, Reveal, SideView

_OMENS: dict[Attribute, tuple[str, str]] = {
    "STR": ("stronger", "weaker"),
    "INT": ("sharper", "duller"),
    "WIS": ("wiser", "more foolish"),
    "DEX": ("nimbler", "clumsier"),
    "CON": ("hardier", "frailer"),
    "CHA": ("more charming", "less charming"),
    "MIND": ("keener", "foggier"),
}
_REASONS = {
    "same_person": "It takes two people",
    "no_hand": "Put a hand in first",
    "input_fault": "A switch misread. Try again",
    "duel_cap": "No more duels for you",
    "contest": "A contest is under way",
    "second_hand": "One hand each",
    "die_cannot_leave": "The die stays inside",
    "third_person": "Two at a time",
    "object": "The dome holds firm",
}


def result(duel: Duel, bounce: Bounce, at: float, reveal: Reveal, saved: bool) -> Result:
    rests = {side: bounce.flights[side][-1].start for side in SIDES}
    if reveal == "dice":
        return Result(at, duel.rolls, rests, verdict=None, saved=saved)
    names = {side: duel.who(side) or side.title() for side in SIDES}
    caption = "Rehearsal: no sheet changes" if duel.rehearsal else ""
    if duel.house:
        names[duel.house], caption = "The house", "House game: outside the dome's rules"
    lines = tuple(
        Line(change.side, names[change.side], change.delta, _change(change, reveal))
        for change in duel.changes
        if change.side != duel.house
    )
    headline = f"{names[duel.winner]} wins" if duel.winner else "A tie"
    return Result(at, duel.rolls, rests, duel.winner or "tie", headline, lines, caption, saved)


def _change(change: Change, reveal: Reveal) -> str:
    if change.attribute is None:
        return "No change" if reveal == "full" else "You feel no different"
    if reveal == "omen":
        return f"You feel {_OMENS[change.attribute][change.delta < 0]}"
    if change.before is None:
        return f"{change.attribute} {change.delta:+}"
    return f"{change.attribute} {change.before} → {change.after}"


def reason(event: NoEffect | Blocked, reveal: Reveal) -> str:
    if reveal != "full":
        return ""
    if isinstance(event, NoEffect) and event.reason == "not_simultaneous":
        return "Too late" if event.late_ms else "Too early" if event.early else "It takes two"
    return _REASONS[event.reason]


def prompt(sides: Mapping[Side, SideView]) -> str:
    black, white = sides["black"], sides["white"]
    if black.die != "resting" and white.die != "resting":
        return "Let go together"
    if black.hand == white.hand == "admitted":
        return "Take a die each"
    for view in (black, white):
        if view.hand == "admitted":
            return "Take the die" if view.die == "resting" else "Now find a rival"
    return "Put one hand in"
