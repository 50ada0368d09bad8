"""The history, a page at a time."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import accumulate
from typing import Annotated, Literal

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from prop.actions.action import Actions, Request
from prop.actions.big_values import EncodedJson, SharedAnswer
from prop.actions.context import ActionContext, system_in
from prop.actions.history_jobs import readable_history, run_on_history
from prop.actions.undoing import undo_of
from prop.errors import Refused
from prop.ledger.evenings import evenings_of_play
from prop.ledger.history import History
from prop.ledger.in_force import changes_of, parts_of, undone_by
from prop.ledger.records import Body, Correction, DuelRecord, HistoryEntry, UndoRecord, kind_of
from prop.ledger.roster import Characters
from prop.rules.switches import Side
from prop.rules.systems import System
from prop.text.history import describe_entry

actions = Actions[ActionContext]()

BIG_PAGE = 256 * 1024  # bytes, past which a page is a job
FULL_PAGE = 2 * 1024 * 1024  # bytes, past which a page takes no further entry
_big_page = SharedAnswer()

EntryId = Annotated[int, Meta(ge=0, le=2**53)]
Names = Mapping[int, str]  # by id. A job is handed these far sooner than whole sheets
Status = Literal["standing", "moved", "undone", "rehearsal"]


class Paging(Request, frozen=True):
    before: EntryId | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 50


class ListedEntry(Struct, frozen=True):
    id: int
    at: str
    kind: str
    text: str
    saved: bool
    details: Body
    status: Status | None = None  # a duel always has one; any other entry only once "undone"
    seats: dict[Side, str | None] | None = None  # whose a duel is now, by their present names
    can_undo: bool = False
    can_move: bool = False


class Page(Struct, frozen=True):
    entries: list[ListedEntry]
    next: int | None  # the `before` of the next page, if there is one


class ListedEvening(Struct, frozen=True):
    id: int  # its first entry's
    date: str  # when play began, by the dome's own calendar
    at: str
    duels: int
    contests: int


class Evenings(Struct, frozen=True):
    evenings: list[ListedEvening]


@actions.add("evenings", changes=False, runs_job=True)
def evenings(context: ActionContext, request: Request) -> Evenings:
    """The evenings that had play, newest first."""
    listed, (history, _) = [], readable_history(context.ledger)
    for each in reversed(run_on_history(evenings_of_play, history)):
        date = datetime.fromtimestamp(began := each.began or 0).date().isoformat()
        listed.append(ListedEvening(each.first, date, _time(began), each.duels, each.contests))
    return Evenings(listed)


@actions.add("history", changes=False, runs_job=True)
def history(context: ActionContext, request: Paging) -> Page | EncodedJson:
    """The history, newest first. Pass a page's `next` as `before` for the one after it."""
    ledger, system, convention = context.ledger, system_in(context), context.convention
    if sum(ledger.history.sizes(request.before, request.limit)) <= BIG_PAGE:
        return _page(ledger.history, request, names_of(ledger.characters), system, convention)
    return _big_page.get(
        lambda: (ledger, ledger.ticket, ledger.saved_through, request, system, convention),
        lambda: run_on_history(
            _page_job, ledger.history, request, names_of(ledger.characters), system, convention
        ),
    )


def names_of(party: Characters) -> Names:
    return {number: character.sheet.name for number, character in party.items()}


def _page_job(
    history: History, request: Paging, names: Names, system: System, convention: bool
) -> bytes:
    return json.encode(_page(history, request, names, system, convention))


def _page(
    history: History, request: Paging, names: Names, system: System, convention: bool
) -> Page:
    totals = list(accumulate(history.sizes(request.before, request.limit)))
    shown = history.page(request.before, min(request.limit, bisect_left(totals, FULL_PAGE) + 1))
    more = shown[-1].id if shown and history.sizes(shown[-1].id, 1) else None
    return Page(list_entries(history, shown, names, system, convention), more)


def list_entries(
    history: History,
    entries: Sequence[HistoryEntry],
    names: Names,
    system: System,
    convention: bool,
) -> list[ListedEntry]:
    concerned = {e.id: e.body.duel if isinstance(e.body, Correction) else e.id for e in entries}
    all_corrections = history.corrections(set(concerned.values()))

    def one(entry: HistoryEntry) -> ListedEntry:
        body, corrections = entry.body, all_corrections.get(concerned[entry.id], [])
        undone = undone_by(corrections)
        status: Status | None = "undone" if entry.id in undone else None
        try:
            can_undo = bool(undo_of(entry, corrections, history, convention))
        except Refused:
            can_undo = False
        now, seats = body, None
        if isinstance(body, UndoRecord) and (body.subject in undone) == body.restores:
            status = "undone"
        elif isinstance(body, DuelRecord):
            parts = parts_of(entry.id, body, corrections, undone)
            now = replace(body, changes=changes_of(body, parts))
            if can_undo:
                moved = any(part.given_by != entry.id for part in parts.values())
                status = "moved" if moved else "standing"
                seats = {
                    side: names.get(part.character or 0, part.who) for side, part in parts.items()
                }
            status = status or "rehearsal"
        told = entry.id, _time(entry.at), kind_of(body), describe_entry(now, system)
        return ListedEntry(*told, entry.saved, body, status, seats, can_undo, seats is not None)

    return [one(entry) for entry in entries]


def _time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
