"""Events as `--json` prints them. Others rely on these fields, so each is listed by name."""

from typing import Any

from prop.rules import events
from prop.rules.contestants import Contest
from prop.rules.events import Event
from prop.rules.odds import odds

_DUEL_MODES = ("rehearsal", "house", "declared", "real_dice", "stand_in")
_CHANGE = ("side", "who", "delta", "attribute", "before", "after")


def published(event: Event) -> list[dict[str, Any]]:
    """Empty for a mere change of state, and one for each attack of a round."""
    return [{"t": _tidy(event.t), "event": name, **fields} for name, fields in _forms(event)]


def _tidy(ms: float) -> float:
    return int(ms) if ms == int(ms) else ms


def _forms(event: Event) -> list[tuple[str, dict[str, Any]]]:
    match event:
        case events.Duel():
            changes = [{key: getattr(change, key) for key in _CHANGE} for change in event.changes]
            fields = {"rolls": event.rolls, "winner": event.winner, "gap_ms": _tidy(event.gap_ms)}
            modes = {key: on for key in _DUEL_MODES if (on := getattr(event, key))}
            return [("duel", {**fields, "changes": changes, **modes})]
        case events.NoEffect() | events.Blocked():
            name = "blocked" if isinstance(event, events.Blocked) else "no_effect"
            return [(name, {"reason": event.reason} | ({"side": event.side} if event.side else {}))]
        case events.ObjectLeft() | events.ObjectTaken():
            name = "object_left" if isinstance(event, events.ObjectLeft) else "object_taken"
            return [(name, {"side": event.side, "object": event.object})]
        case events.ContestStarted(contest=contest):
            points = {each.name: each.points for each in contest.contestants}
            chances = {"odds": odds(contest).chances} if len(points) == 2 else {}
            return [("contest_started", {"points": points, **chances, **_stakes(contest)})]
        case events.RoundPlayed():
            return [("attack", _attack(attack)) for attack in event.attacks]
        case events.ContestEnded():
            result = {"winner": event.contest.winner, "places": list(event.contest.places)}
            return [("contest_ended", result | _stakes(event.contest))]
        case events.Refusal():
            return [("refused", {"reason": event.reason})]
    return []


def _stakes(contest: Contest) -> dict[str, Any]:
    return {"stakes": contest.stakes} if contest.stakes else {}


def _attack(blow: events.Attack) -> dict[str, Any]:
    return {
        "attacker": blow.attack.who,
        "defender": blow.defence.who,
        "attack": blow.attack.total,
        "defence": blow.defence.total,
        "damage": blow.damage,
        "points_left": blow.points_left,
    }
