"""The undo and move actions: they find an entry in the history, and have the rules correct it."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from prop.actions.action import Actions, Request
from prop.actions.answers import Done, done
from prop.actions.context import ActionContext, system_in
from prop.actions.history import EntryId
from prop.actions.history_jobs import run_on_history
from prop.actions.revising import Reviser, TooLong, rules_of
from prop.actions.undoing import standing_in, undo_of
from prop.errors import Refused
from prop.ledger.history import History
from prop.ledger.in_force import Part, changes_of, parts_of, undone_by
from prop.ledger.records import (
    ChangeRecord,
    ContestStepRecord,
    Correction,
    DuelRecord,
    HistoryEntry,
    MoveRecord,
    ReplayRecord,
)
from prop.ledger.roster import Characters
from prop.rules.characters import name_key
from prop.rules.commands import Amend
from prop.rules.corrections import check_throwers
from prop.rules.dice import Dice
from prop.rules.duel import settle_stakes
from prop.rules.party import Party
from prop.rules.switches import SIDES, Side
from prop.text.history import describe_entry

actions = Actions[ActionContext]()

MOST_WITHOUT_A_JOB = 1000  # entries and sheets to be read
_TRIES = 5


class Undo(Request, frozen=True):
    id: EntryId | None = None  # with none, the last duel that stands


class Move(Undo, frozen=True):
    """A side that is left out keeps its character. Null is nobody."""

    black: str | UnsetType | None = UNSET
    white: str | UnsetType | None = UNSET


# A plan gives the correction, and the parts of a duel that it takes from their characters. It is
# a plain function of its arguments, so that it can run in a job.
_Planned = tuple[Correction, list[Part]]
_Plan = Callable[[History, Characters, HistoryEntry, float], _Planned]


@actions.add("undo")
def undo(context: ActionContext, request: Undo) -> Done:
    """Take back the entry with this id, or else the last duel that stands."""
    plan = partial(_plan_undo, convention=context.convention)
    return _correct(context, request.id, plan, "undone")


@actions.add("move")
def move(context: ActionContext, request: Move) -> Done:
    """Keep a duel's dice, and give its gains and losses to the characters who really threw."""
    names = zip(SIDES, (request.black, request.white), strict=True)
    named = {side: name for side, name in names if name is not UNSET}
    return _correct(context, request.id, partial(_plan_move, named=named), "moved")


def _correct(context: ActionContext, number: int | None, plan: _Plan, verb: str) -> Done:
    ledger = context.ledger
    history = ledger.history

    def amend() -> int | None:
        if context.ledger is not ledger:
            raise Refused("The table has changed its mode meanwhile. Look at the history again.")
        if ledger.last_entry != planned_at:
            return None  # a duel or another phone got in between
        command = Amend(sheets, "move" if verb == "moved" else "undo", of_last_game)
        context.execute(command, correction)
        return ledger.last_entry

    # Chosen once, so that a duel which gets in between is not taken for the last.
    entry = _last_duel(history, verb) if number is None else history.get(number)
    if not entry:
        raise Refused(f"There is no entry {number}. Look up its number in the history.")
    for _ in range(_TRIES):
        planned_at, party = ledger.last_entry, ledger.characters
        try:
            correction, taken = plan(history, party, entry, MOST_WITHOUT_A_JOB)
        except TooLong:
            correction, taken = run_on_history(plan, history, party, entry, math.inf)
        sheets = tuple(
            (
                each.before.name if each.before else None,
                each.after.character if each.after else None,
            )
            for each in correction.sheets
        )
        of_last_game = correction.duel == _last_game(history)
        if made := context.on_loop(amend):
            break
    else:
        raise Refused(f"Play kept changing the party, so nothing was {verb}. Try again in a pause.")
    said = [describe_entry(correction, system_in(context))]
    said += [f"{p.who} has left the party." for p in taken if p.who and p.character not in party]
    return done(context, " ".join(said), made)


def _last_game(history: History) -> int:
    """The entry of the latest duel or won contest, whether or not it stands, or else 0."""
    duel = max((entry.id for entry in history.page(None, 1, "duel")), default=0)
    for entry in takewhile(lambda entry: entry.id > duel, history.backwards("contest")):
        if isinstance(entry.body, ContestStepRecord) and entry.body.won:
            return entry.id
    return duel


def _last_duel(history: History, verb: str) -> HistoryEntry:
    rehearsed, undone = False, history.undone()
    for entry in history.backwards("duel"):
        if not isinstance(entry.body, DuelRecord):
            continue
        rehearsed |= entry.body.rehearsal
        if not entry.body.rehearsal and entry.id not in undone:
            if rehearsed:
                raise Refused(
                    "The last duel was a rehearsal, which changed no sheet. The last real one is "
                    f"entry {entry.id}: pick it by its number if that is the one to be {verb}."
                )
            return entry
    hint = " A rehearsal changes no sheet." if rehearsed else ""
    raise Refused(f"There is no duel to be {verb}.{hint}")


def _plan_undo(
    history: History, party: Characters, entry: HistoryEntry, most: float, convention: bool
) -> _Planned:
    body, taken = entry.body, []
    concerned = body.duel if isinstance(body, Correction) else entry.id
    corrections = history.corrections([concerned]).get(concerned, [])
    record = undo_of(entry, corrections, history, convention)
    if isinstance(body, ReplayRecord):
        record = replace(record, members=standing_in(body, entry.id, history))
    elif isinstance(body, DuelRecord):
        taken = list(parts_of(entry.id, body, corrections, undone_by(corrections)).values())
    return Reviser(history, party, min((concerned, *record.members)), most).completed(record), taken


def _plan_move(
    history: History,
    party: Characters,
    entry: HistoryEntry,
    most: float,
    named: Mapping[Side, str | None],
) -> _Planned:
    number, duel = entry.id, entry.body
    if isinstance(duel, Correction):
        raise Refused(f"Entry {number} is a correction of entry {duel.duel}. Pick the duel itself.")
    if not isinstance(duel, DuelRecord):
        raise Refused(f"Entry {number} is not a duel, so cannot be moved. Pick a duel.")
    corrections = history.corrections([number]).get(number, [])
    undo_of(entry, corrections, history, convention=False)  # refuses one that does not stand
    parts = parts_of(number, duel, corrections, undone_by(corrections))
    newcomers = _newcomers(number, parts, party, named)
    check_throwers(number, duel.house, {s: parts[s].character for s in SIDES} | newcomers)

    # The stakes are settled on the sheets as they would be with nobody at those sides.
    reviser, changes = Reviser(history, party, number, most), changes_of(duel, parts)
    vacated = tuple(replace(c, character=None) if c.side in newcomers else c for c in changes)
    record = MoveRecord(number, (), vacated, tuple(newcomers))
    sheets = {n: each.sheet for n, each in party.items()}
    sheets |= {r.character: r.after.character for r in reviser.completed(record).sheets if r.after}
    seated = {side: sheets.get(newcomers.get(side) or 0) for side in SIDES}
    # Not the game's own dice: a recording holds the new sheets, and not these re-rolls.
    rolled, _ = settle_stakes(duel.winner, seated, Dice(), [c.d6 for c in changes], rules_of(duel))
    changes = tuple(
        ChangeRecord.of(new, newcomers[new.side]) if new.side in newcomers else old
        for old, new in zip(changes, rolled, strict=True)
    )
    revised = reviser.completed(replace(record, changes=changes))
    spared = {(each.who, each.fact) for each in revised.left_alone if each.set_by}
    changes = tuple(
        replace(c, before=None, after=None)
        if c.side in newcomers and (c.who, c.attribute) in spared
        else c
        for c in changes
    )
    return replace(revised, changes=changes), [parts[side] for side in newcomers]


def _newcomers(
    number: int, parts: Mapping[Side, Part], party: Characters, named: Mapping[Side, str | None]
) -> dict[Side, int | None]:
    """The id of whoever is to have each side that changes hands."""
    known = Party(each.sheet for each in party.values())
    ids = {each.sheet.name: n for n, each in party.items()}
    newcomers, why = {}, f"Duel {number} is theirs already. Name who really threw each die."
    for side, name in named.items():
        part = parts[side]
        if (
            name
            and part.who
            and part.character not in party
            and name_key(name) == name_key(part.who)
        ):
            why = (
                f"The {part.who} who fought duel {number} has left the party. To give it to "
                f"another {part.who}, move that side to nobody first."
            )
        elif (character := None if name is None else ids[known[name].name]) != part.character:
            newcomers[side] = character
    if not newcomers:
        raise Refused(why)
    return newcomers
