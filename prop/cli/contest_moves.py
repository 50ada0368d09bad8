"""The moves that are typed at `dome contest`."""

import re
from collections.abc import Iterable
from typing import Any

from prop.errors import BadInput, suggest
from prop.rules.characters import name_key

_MOVES = {
    "round": ("round", "play the next round; Enter alone does too"),
    "finish": ("finish", "play every round that is left"),
    "aid": ("aid NAME [BONUS] [by GIVER]", "add 2, or -20 to 20, to the next skill roll"),
    "target": ("target NAME [at RIVAL]", "in a melee, attack RIVAL, or else the next in order"),
    "restore": ("restore NAME POINTS", "give points back, up to the starting number"),
    "cheat": ("cheat NAME [granted]", "try a secret cheat; granted makes it succeed"),
    "watch": ("watch NAME [MIND=N] [level=N]", "look for cheats; MIND makes an onlooker up"),
    "fold": ("fold NAME", "give up"),
    "disqualify": ("disqualify NAME", "put out a cheat who was caught"),
    "undo": ("undo [move]", "take back the last round and all since, or only the last move"),
    "abort": ("abort", "call the contest off"),
    "quit": ("quit", "leave it as it stands; `dome contest` takes it up again"),
    "help": ("help", "show this list"),
}
# What may follow a name, and the action's word for it.
_AFTER_NAME = {
    "aid": (r"[-+]?[0-9]{1,9}", "bonus"),
    "restore": (r"\+?[0-9]{1,9}", "points"),
    "cheat": ("granted", "granted"),
}
_SECOND_NAME = {"aid": (" by ", "by"), "target": (" at ", "defender")}
_MADE_UP = re.compile(r"(.+?) MIND=([0-9]{1,9})(?: level=([0-9]{1,9}))?", re.IGNORECASE)
HELP = "\n".join(f"  {form:<32}{does}" for form, does in _MOVES.values())


def read_move(verb: str, rest: str, contestants: Iterable[str]) -> tuple[str, dict[str, Any]]:
    """The move's name, and the arguments of its action."""
    if verb not in _MOVES:
        raise BadInput(f'"{verb[:30]}" is not a move. {suggest(verb, _MOVES)}')
    if (verb, rest.lower()) == ("undo", "move"):
        return "undo-move", {}
    form = _MOVES[verb][0]
    arguments = _arguments(set(map(name_key, contestants)), verb, rest) if rest else {}
    if bool(rest) != ("NAME" in form) or (verb == "restore" and "points" not in arguments):
        raise BadInput(f"Write it as: {form}")
    return verb, arguments


def _arguments(names: set[str], verb: str, rest: str) -> dict[str, Any]:
    """A name needs no quotes, and may itself end in a number, as Guard 2 does."""
    if verb == "watch" and (made_up := _MADE_UP.fullmatch(rest)):
        name, score, level = made_up.groups("1")
        return {"name": name.strip('"'), "score": int(score), "level": int(level)}
    if verb in _SECOND_NAME:
        word, key = _SECOND_NAME[verb]
        for found in re.finditer(word, rest, re.IGNORECASE):  # a name may hold that word too
            arguments = _name_and_amount(names, verb, rest[: found.start()])
            if name_key(arguments["name"]) in names:
                return arguments | {key: rest[found.end() :].strip('" ')}
    return _name_and_amount(names, verb, rest)


def _name_and_amount(names: set[str], verb: str, rest: str) -> dict[str, Any]:
    name, _, last = rest.rpartition(" ")
    if name and verb in _AFTER_NAME and name_key(rest) not in names:
        pattern, key = _AFTER_NAME[verb]
        if re.fullmatch(pattern, last, re.IGNORECASE):
            return {"name": name.strip('" '), key: key == "granted" or int(last)}
    return {"name": rest.strip('"')}
