"""Works out from the stored history what a correction does to each sheet."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import TypeVar

from msgspec.structs import replace

from prop.ledger.history import History
from prop.ledger.in_force import deltas, parts_of, undone_by
from prop.ledger.records import (
    Amendment,
    Body,
    Correction,
    DuelRecord,
    EditRecord,
    HistoryEntry,
    ImportRecord,
    LeftAloneRecord,
    MoveRecord,
    RevisionRecord,
    SheetRecord,
    UndoRecord,
    convert,
)
from prop.ledger.roster import Characters
from prop.rules.characters import Attribute, Character, name_key
from prop.rules.corrections import Effect, Fought, Limited, Rewritten, Standing, correct, free_name
from prop.rules.house_rules import HouseRules

C = TypeVar("C", UndoRecord, MoveRecord)
_Placed = tuple[float, int, Effect]  # its place in the history, and its character's id


class TooLong(Exception):
    """The correction reaches so far back that it must be worked out in a job."""


class Reviser:
    """The history from entry `first` on, and the party as it was just before that.

    `most` bounds the entries and sheets that it reads.
    """

    def __init__(self, history: History, party: Characters, first: int, most: float) -> None:
        self._party = party
        self._start = {n: Standing(each.sheet, each.net) for n, each in party.items()}
        self._tokens: dict[int, tuple[str, ...]] = {}  # as each removed character last held them
        self._entries: list[HistoryEntry] = []
        # A long history is nearly all duels. Of those never moved, only the effects are kept.
        self._unmoved: list[_Placed] = []
        self._last, movable = 0, {first}
        for entry in _reaching_back_to(history, first, most):
            self._last = max(self._last, entry.id)
            self._rewind(body := entry.body)
            if isinstance(body, MoveRecord):
                movable.add(body.duel)
            if isinstance(body, DuelRecord) and entry.id not in movable:
                self._unmoved += _fought(entry.id, body, (), ())
            else:
                self._entries.append(entry)
        self._entries.reverse()
        self._effects = _effects(self._entries, self._unmoved)

    def completed(self, correction: C) -> C:
        """The correction, with all that it does to the party."""
        added = HistoryEntry(self._last + 1, 0, correction, False)
        effects = _effects([*self._entries, added], self._unmoved)
        names = {name_key(each.sheet.name): n for n, each in self._party.items()}
        sheets, left_alone, limited = [], list[LeftAloneRecord](), list[tuple[int, Attribute]]()
        for number in sorted(self._effects.keys() | effects.keys()):
            old, new = self._effects.get(number, []), effects.get(number, [])
            if old == new:
                continue
            now = Standing(had.sheet, had.net) if (had := self._party.get(number)) else None
            result = correct(self._start.get(number), now, old, new)
            will, spared = result.standing, result.left_alone
            limited += ((number, attribute) for attribute in result.limited)
            if will and names.setdefault(name_key(will.sheet.name), number) != number:
                name = free_name(will.sheet.name, names)
                will, names[name_key(name)] = replace(will, sheet=replace(will.sheet, name=name)), 0
            if will != now:
                sheets.append(self._revision(number, now, will))
            if will:
                left_alone += (LeftAloneRecord(will.sheet.name, s.fact, s.set_by) for s in spared)
        return replace(
            correction, sheets=tuple(sheets), left_alone=tuple(left_alone), limited=tuple(limited)
        )

    def _revision(self, number: int, now: Standing | None, will: Standing | None) -> RevisionRecord:
        before, after = (convert(each.sheet, SheetRecord) if each else None for each in (now, will))
        tokens = () if now else self._tokens.get(number, ())
        net, net_after = (each.net if each else {} for each in (now, will))
        return RevisionRecord(number, before, after, net, net_after, tokens)

    def _rewind(self, body: Body) -> None:
        start = self._start
        if isinstance(body, DuelRecord):
            for number in start.keys() & {change.character or 0 for change in body.changes}:
                own = [change for change in body.changes if change.character == number]
                sheet, net = start[number].sheet, dict(start[number].net)
                for change in reversed(own):
                    if change.attribute and change.before:
                        sheet = sheet.with_score(change.attribute, change.before)
                        net[change.attribute] = net.get(change.attribute, 0) - change.delta
                start[number] = Standing(replace(sheet, duels=max(0, sheet.duels - 1)), net)
        for revision in body.sheets if isinstance(body, Amendment) else ():
            if not revision.after:
                self._tokens.setdefault(revision.character, revision.tokens)
            if revision.before:
                start[revision.character] = Standing(revision.before.character, revision.net or {})
            else:
                start.pop(revision.character, None)


def rules_of(duel: DuelRecord) -> HouseRules:
    return convert(duel, HouseRules)


def _reaching_back_to(history: History, first: int, most: float) -> Iterator[HistoryEntry]:
    """Newest first, and far enough back to hold whatever a correction among them concerns."""
    for entry in history.backwards():
        if entry.id < first:
            break
        body = entry.body
        most -= 1 + len(body.sheets if isinstance(body, Amendment) else ())
        if most < 0:
            raise TooLong
        if isinstance(body, Correction):
            first = min(first, body.duel, *(body.members if isinstance(body, UndoRecord) else ()))
        if isinstance(body, Amendment) and any(each.net is None for each in body.sheets):
            first = 0  # the first release stored no net changes, so they are added up afresh
        if not (isinstance(body, DuelRecord) and body.rehearsal):
            yield entry


def _effects(
    entries: Sequence[HistoryEntry], unmoved: Iterable[_Placed]
) -> dict[int, list[Effect]]:
    """What counts for each character, in the order in which it was done to their sheet."""
    undone = undone_by(entries)
    found = defaultdict[int, list[Effect]](list)
    standing = (each for each in unmoved if each[0] not in undone)
    for _, character, effect in sorted(
        chain(_placed(entries, undone), standing), key=itemgetter(0)
    ):
        found[character].append(effect)
    return found


def _placed(entries: Sequence[HistoryEntry], undone: Collection[int]) -> Iterator[_Placed]:
    moves = defaultdict[int, list[HistoryEntry]](list)
    for entry in entries:
        if isinstance(entry.body, MoveRecord):
            moves[entry.body.duel].append(entry)
        for character, attribute in (
            entry.body.limited if isinstance(entry.body, Correction) else ()
        ):
            yield entry.id + 0.5, character, Limited(attribute)  # after a move's own changes
    for number, body in ((e.id, e.body) for e in entries if e.id not in undone):
        if isinstance(body, DuelRecord):
            yield from _fought(number, body, moves.get(number, ()), undone)
        elif isinstance(body, EditRecord | ImportRecord):
            for each in body.sheets:
                sheets = _sheet(each.before), _sheet(each.after)
                imported = isinstance(body, ImportRecord)
                yield number, each.character, Rewritten(number, *sheets, imported)


def _fought(
    number: int, duel: DuelRecord, moves: Iterable[HistoryEntry], undone: Collection[int]
) -> Iterator[_Placed]:
    rules = rules_of(duel)
    for part in parts_of(number, duel, moves, undone).values():
        if part.character:
            yield (
                part.given_by,
                part.character,
                Fought(part.counts_from, deltas(part.changes), rules),
            )


def _sheet(stored: SheetRecord | None) -> Character | None:
    return stored.character if stored else None
