"""Which entries still count, and whose each duel is, once undos and moves are allowed for."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from prop.ledger.records import ChangeRecord, DuelRecord, HistoryEntry, MoveRecord, UndoRecord
from prop.rules.characters import Attribute
from prop.rules.switches import SIDES, Side


class Part(Struct, frozen=True):
    """One side of a duel as it now stands."""

    changes: tuple[ChangeRecord, ...]
    given_by: int  # the duel, or the move that gave this side to its character
    counts_from: int  # an edit after this entry overrides it

    @property
    def character(self) -> int | None:
        return self.changes[0].character

    @property
    def who(self) -> str | None:
        return self.changes[0].who


def undone_by(corrections: Iterable[HistoryEntry]) -> set[int]:
    """The entries that these, oldest first, leave undone."""
    undos = (entry.body for entry in corrections if isinstance(entry.body, UndoRecord))
    latest = {number: undo for undo in undos for number in (undo.subject, *undo.members)}
    return {number for number, undo in latest.items() if not undo.restores}


def parts_of(
    number: int, duel: DuelRecord, corrections: Iterable[HistoryEntry], undone: Collection[int]
) -> dict[Side, Part]:
    """Each side belongs to the last move of it that stands. `corrections` are this duel's."""
    parts = {side: Part(_at(side, duel.changes), number, number) for side in SIDES}
    previous = duel.changes
    for entry in corrections:
        if isinstance(move := entry.body, MoveRecord):
            # The first release named no sides, and changed a score whatever had set it since.
            differing = [s for s in SIDES if _at(s, move.changes) != _at(s, previous)]
            previous, counts_from = move.changes, number if move.sides else entry.id
            if entry.id not in undone:
                for side in move.sides or differing:
                    parts[side] = Part(_at(side, move.changes), entry.id, counts_from)
    return parts


def changes_of(duel: DuelRecord, parts: dict[Side, Part]) -> tuple[ChangeRecord, ...]:
    """In the order in which they were rolled."""
    waiting = {side: iter(part.changes) for side, part in parts.items()}
    return tuple(next(waiting[change.side]) for change in duel.changes)


def deltas(changes: Iterable[ChangeRecord]) -> dict[Attribute, int]:
    """What one side's changes add up to. A tie's gain and loss may cancel."""
    total: dict[Attribute, int] = {}
    for change in changes:
        if change.attribute:
            total[change.attribute] = total.get(change.attribute, 0) + change.delta
    return {attribute: delta for attribute, delta in total.items() if delta}


def _at(side: Side, changes: Iterable[ChangeRecord]) -> tuple[ChangeRecord, ...]:
    return tuple(change for change in changes if change.side == side)
