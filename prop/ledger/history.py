"""Questions put to the history. Each sees the entries on disk and those still waiting."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Protocol, TypeVar

from msgspec import Struct

from prop.ledger.database import read_rows
from prop.ledger.in_force import undone_by
from prop.ledger.records import (
    ContestStepRecord,
    DuelRecord,
    HistoryEntry,
    Row,
    UndoRecord,
    entry_of,
)
from prop.rules.switches import SIDES, Side

T = TypeVar("T")

_PAGE = 500
_NEWEST = 2**62


class Rows(Struct, frozen=True):
    """The history at one moment: entries up to `last_saved` are in `db`, and the rest `unsaved`."""

    db: sqlite3.Connection | None
    unsaved: Sequence[Row]
    last_saved: int

    def saved(self, clause: str, *values: object) -> Iterator[Row]:
        # `+id` leaves SQLite free to choose its index by `clause`.
        if self.db:
            yield from read_rows(self.db, f"WHERE +id <= ? AND {clause}", self.last_saved, *values)


class Reader(Protocol):
    def __call__(self, query: Callable[[Rows], T]) -> T: ...


class History:
    """Queries on a ledger's entries. `read` runs each, and again if the file had to be rebuilt."""

    def __init__(self, read: Reader) -> None:
        self.read = read

    def page(self, before: int | None, limit: int, kind: str | None = None) -> list[HistoryEntry]:
        """Newest first."""
        below = _NEWEST if before is None else before

        def query(rows: Rows) -> list[HistoryEntry]:
            unsaved = [r for r in reversed(rows.unsaved) if r.id < below and kind in (None, r.kind)]
            found = [entry_of(row, row.id <= rows.last_saved) for row in unsaved[:limit]]
            clause = "id < ? AND kind = coalesce(?, kind) ORDER BY id DESC LIMIT ?"
            saved = rows.saved(clause, below, kind, limit - len(found))
            return found + [entry_of(row, True) for row in saved]

        return self.read(query)

    def sizes(self, before: int | None, limit: int) -> list[int]:
        """The stored bytes of each entry of that page. One import's entry can take megabytes."""
        below = _NEWEST if before is None else before

        def query(rows: Rows) -> list[int]:
            sizes = [len(row.body) for row in reversed(rows.unsaved) if row.id < below][:limit]
            stored = """SELECT length(CAST(body AS BLOB)) FROM entries
                WHERE id <= ? ORDER BY id DESC LIMIT ?"""
            if rows.db:
                values = min(below - 1, rows.last_saved), limit - len(sizes)
                sizes += (size for (size,) in rows.db.execute(stored, values))
            return sizes

        return self.read(query)

    def get(self, number: int) -> HistoryEntry | None:
        return next((entry for entry in self.page(number + 1, 1) if entry.id == number), None)

    def backwards(self, kind: str | None = None) -> Iterator[HistoryEntry]:
        before, limit = None, 10
        while page := self.page(before, limit, kind):
            yield from page
            before, limit = page[-1].id, _PAGE

    def pages_after(self, number: int, kind: str | None = None) -> Iterator[list[HistoryEntry]]:
        """Oldest first, a little at a time, since a long history would not fit in a Pi."""

        def query(rows: Rows) -> list[HistoryEntry]:
            clause = "id > ? AND kind = coalesce(?, kind) ORDER BY id LIMIT ?"
            saved = [entry_of(r, True) for r in rows.saved(clause, number, kind, _PAGE)]
            held = [r for r in rows.unsaved if r.id > number and kind in (None, r.kind)][:_PAGE]
            return saved or [entry_of(r, r.id <= rows.last_saved) for r in held]

        while page := self.read(query):
            yield page
            number = page[-1].id

    def corrections(self, numbers: Collection[int]) -> dict[int, list[HistoryEntry]]:
        """The undos and moves of each of these entries that has any, oldest first."""

        def query(rows: Rows) -> list[Row]:
            first, last = min(numbers), max(numbers)
            # The undo of a replay points past the entries that it takes back.
            of_replays = """instr(body, '"what":"replay"')"""
            clause = f"corrects BETWEEN ? AND ? AND (corrects <= ? OR {of_replays}) ORDER BY +id"
            saved = rows.saved(clause, first, _NEWEST, last)
            return [*saved, *(row for row in rows.unsaved if row.corrects)]

        found: dict[int, list[HistoryEntry]] = {}
        for row in self.read(query) if numbers else ():
            entry = entry_of(row, True)
            members = entry.body.members if isinstance(entry.body, UndoRecord) else ()
            for number in (row.corrects or 0, *members):
                if number in numbers:
                    found.setdefault(number, []).append(entry)
        return found

    def later_corrections(self, since: int, last: int) -> list[HistoryEntry]:
        """Those made after entry `last`, of the entries after `since` and up to it."""

        def query(rows: Rows) -> list[HistoryEntry]:
            found = _correcting(rows, since + 1, last)
            return [entry_of(row, row.id <= rows.last_saved) for row in found if row.id > last]

        return self.read(query)

    def undone(self) -> set[int]:
        """Every entry that is undone, and has not been brought back."""
        return self.read(
            lambda rows: undone_by(entry_of(row, True) for row in _correcting(rows, 0, _NEWEST))
        )

    def contest_starts(self, limit: int) -> list[ContestStepRecord]:
        """The latest steps that started a contest, newest first."""

        def query(rows: Rows) -> list[Row]:
            clause = """kind = 'contest' AND instr(body, '"step":"started"') ORDER BY id DESC"""
            return [*reversed(rows.unsaved), *rows.saved(f"{clause} LIMIT ?", limit)]

        steps = (entry_of(row, True).body for row in self.read(query) if row.kind == "contest")
        return [s for s in steps if isinstance(s, ContestStepRecord) and s.step == "started"]

    def contest_went_on(self, number: int) -> bool:
        """Whether the result in this entry was later overturned, or its contest reopened."""
        while True:
            later = self.read(partial(_next_contest_step, number))
            if not later or not isinstance(step := entry_of(later, True).body, ContestStepRecord):
                return False
            if step.step in ("started", "resumed"):
                return False
            if not step.keeps_result:
                return True
            number = later.id

    def faces(self) -> dict[Side, Counter[int]]:
        """How often each of the dome's dice showed each face. An undo does not unroll a die."""

        def query(rows: Rows) -> dict[Side, Counter[int]]:
            counts = {side: Counter[int]() for side in SIDES}
            tally = """SELECT json_extract(body, '$.rolls.black'),
                json_extract(body, '$.rolls.white'), count(*) FROM entries
                WHERE id <= ? AND kind = 'duel' AND json_valid(body)
                AND json_extract(body, '$.real_dice') IS NOT 1 GROUP BY 1, 2"""
            for black, white, times in (
                rows.db.execute(tally, (rows.last_saved,)) if rows.db else ()
            ):
                counts["black"][black] += times
                counts["white"][white] += times
            for row in rows.unsaved:
                if isinstance(duel := entry_of(row, False).body, DuelRecord) and not duel.real_dice:
                    for side in SIDES:
                        counts[side][duel.rolls[side]] += 1
            return counts

        return self.read(query)


def _correcting(rows: Rows, first: int, last: int) -> Iterator[Row]:
    """The corrections of the entries from `first` to `last`, oldest first."""
    yield from rows.saved("corrects BETWEEN ? AND ? ORDER BY +id", first, last)
    yield from (row for row in rows.unsaved if row.corrects and first <= row.corrects <= last)


def _next_contest_step(after: int, rows: Rows) -> Row | None:
    saved = rows.saved("id > ? AND kind = 'contest' ORDER BY id LIMIT 1", after)
    unsaved = (row for row in rows.unsaved if row.id > after and row.kind == "contest")
    return next(iter([*saved, *unsaved]), None)
