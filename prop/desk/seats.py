"""What the game master records at the dome: seats, objects, and what the switches cannot see."""

from typing import Literal

from prop.desk.actions import Request, action
from prop.desk.answers import Done, carry_out, done
from prop.desk.table import Table
from prop.narration import narrate
from prop.rules import commands
from prop.rules.switches import Side


class Seat(Request, frozen=True):
    side: Side
    name: str | None  # null empties the seat


class Object(Request, frozen=True):
    side: Side
    object: str


class Mark(Request, frozen=True):
    seen: Literal["third_person", "one_person"]


@action("seat")
def seat(table: Table, request: Seat) -> Done:
    """Seat a character at a side, or empty the seat."""
    return _reseat(table, commands.Seat(request.side, request.name))


@action("swap")
def swap(table: Table, request: Request) -> Done:
    """Swap the two seats."""
    return _reseat(table, commands.SwapSeats())


@action("leave")
def leave(table: Table, request: Object) -> Done:
    """Record that the hand at a side leaves an object under the dome."""
    return carry_out(table, lambda: table.obey(commands.Leave(request.side, request.object)))


@action("take")
def take(table: Table, request: Object) -> Done:
    """Record that the hand at a side takes an object from under the dome."""
    return carry_out(table, lambda: table.obey(commands.Take(request.side, request.object)))


@action("mark")
def mark(table: Table, request: Mark) -> Done:
    """Mark a third person reaching in, or that the hands inside are one person's."""
    command = commands.Mark(request.seen)
    return carry_out(table, lambda: table.obey(command), "A second hand will be blocked.")


def _reseat(table: Table, command: commands.Command) -> Done:
    def obey() -> list[str]:
        rulings = [text for event in table.obey(command) if (text := narrate(event))]
        seats = table.game.dome.seats.names
        return [f"{side.title()}: {name or 'nobody'}." for side, name in seats.items()] + rulings

    return done(table, " ".join(table.on_loop(obey)))
