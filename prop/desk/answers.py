"""What an action that changes the ledger answers."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from prop.desk.table import Table
from prop.narration import narrate
from prop.rules.events import Event

DISK_PATIENCE_S = 2.0


class Done(Struct, frozen=True):
    text: str
    saved: bool  # False while it is only in memory: show NOT SAVED


def done(table: Table, text: str) -> Done:
    return Done(text, table.ledger.flush(DISK_PATIENCE_S))


def carry_out(table: Table, job: Callable[[], Sequence[Event]], otherwise: str = "") -> Done:
    """Run `job` on the loop, and tell of its events once they are on disk."""
    told = [text for event in table.on_loop(job) if (text := narrate(event))]
    return done(table, " ".join(told) or otherwise)
