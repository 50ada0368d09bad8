"""What an action that changes the ledger answers."""

from collections.abc import Sequence

from msgspec import Struct

from prop.actions.context import ActionContext, system_in
from prop.rules.events import Event
from prop.text.narration import narrate

_DISK_TIMEOUT_S = 2.0


class Done(Struct, frozen=True):
    text: str
    saved: bool  # False while it is only in memory: show NOT SAVED
    undo: int | None = None  # the entry to undo, if this can be taken back


def saved(context: ActionContext) -> bool:
    """Wait a little for the disk, and return whether it has everything."""
    return context.ledger.flush(_DISK_TIMEOUT_S)


def done(context: ActionContext, text: str, undo: int | None = None) -> Done:
    return Done(text, saved(context), undo)


def sentences(context: ActionContext, events: Sequence[Event]) -> list[str]:
    """The events in words, with the scores named as the campaign's system names them."""
    return [text for event in events if (text := narrate(event, system_in(context)))]
