"""Objects that a hand leaves under the dome, or takes from it."""

from prop.errors import Refused, suggest
from prop.rules.characters import clean_name, name_key
from prop.rules.commands import Leave, Take
from prop.rules.dome import Dome
from prop.rules.events import Blocked, Event, ObjectLeft, ObjectTaken

MAX_OBJECTS = 100
_DIE_NAMES = {"die", "dice", "d12", "black die", "white die"}


def leave(t: float, command: Leave, objects: list[str], dome: Dome) -> Event:
    """Adds to `objects`, unless it is blocked."""
    thing, side = clean_name(command.object, "object"), command.side
    if name_key(thing) in _DIE_NAMES:
        raise Refused(f'"{thing}" means the dome\'s own die. Give the object another name.')
    if len(objects) >= MAX_OBJECTS:
        raise Refused(f"The dome holds {MAX_OBJECTS} objects at most. Take one out first.")
    if not (command.by or dome.ports[side].admitted):
        return Blocked(t, "object", side)
    objects.append(thing)
    return ObjectLeft(t, side, thing, command.by.who if command.by else dome.seats[side])


def take(t: float, command: Take, objects: list[str], dome: Dome) -> Event:
    """Removes from `objects`, unless it is blocked."""
    thing, side = clean_name(command.object, "object"), command.side
    if not (command.by or dome.ports[side].admitted):
        return Blocked(t, "object", side)
    if name_key(thing) in _DIE_NAMES:
        return Blocked(t, "die_cannot_leave", side)
    if not (taken := {name_key(name): name for name in objects}.get(name_key(thing))):
        cure = suggest(thing, objects) if objects else "Nothing was left there."
        raise Refused(f'There is no "{thing}" under the dome. {cure}')
    objects.remove(taken)
    return ObjectTaken(t, side, taken, command.by.who if command.by else dome.seats[side])
