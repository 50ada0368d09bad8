"""The summary for the group chat: the duels, the scores that changed, and who won each contest."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from prop.ledger import records
from prop.ledger.history import History
from prop.ledger.in_force import parts_of
from prop.ledger.records import HistoryEntry
from prop.ledger.roster import Characters
from prop.rules.characters import Attribute
from prop.rules.switches import OTHER
from prop.rules.systems import System
from prop.text.commentary import contest_name
from prop.text.history import count
from prop.text.narration import describe_prize, describe_score

FED_TIMES = 3  # so many losses to one rival look like an arrangement

_Score = tuple[int, Attribute]  # a character's id, and which of their scores


class Span(Struct, frozen=True):
    """The entries after `since`, up to `last` if there is one, and their later corrections."""

    since: int = 0
    last: int | None = None

    def pages(self, history: History) -> Iterator[list[HistoryEntry]]:
        for page in history.pages_after(self.since):
            if within := [entry for entry in page if self.holds(entry.id)]:
                yield within
            if len(within) < len(page):
                break
        if self.last and (later := history.later_corrections(self.since, self.last)):
            yield later

    def holds(self, number: int) -> bool:
        return self.last is None or number <= self.last


class _Tally:
    """Adds up the entries of a span."""

    def __init__(self, span: Span, undone: set[int]) -> None:
        self.duels = 0
        self.first: dict[_Score, int] = {}  # each score as the players last knew it
        self.last: dict[_Score, int] = {}  # and as the span left it
        self.results: list[records.ContestStepRecord | None] = [None]  # of each contest, if any
        self._wins = Counter[tuple[int | None, int | None]]()  # by winner and loser, as thrown
        self._moved: set[int] = set()
        self._span, self._undone = span, undone

    def add(self, entry: HistoryEntry) -> None:
        body, stands = entry.body, entry.id not in self._undone
        for score, before, after in _moved_scores(body):
            self.first.setdefault(score, before)
            if not after:
                continue
            if isinstance(body, records.ImportRecord) and stands:
                self.first[score] = after  # the players' own sheet: no news to them
            # Other evenings may have moved the score before a later correction did.
            within = self._span.holds(entry.id)
            self.last[score] = after if within else self.last.get(score, before) + after - before
        match body:
            case records.DuelRecord(rehearsal=False) if stands:
                self.duels += 1
                self._count_win(entry.id, body, [], 1)
            case records.MoveRecord() if body.duel > self._span.since:
                self._moved.add(body.duel)
            case records.ContestStepRecord(step="started" | "resumed"):
                self.results.append(None)
            case records.ContestStepRecord(keeps_result=True):
                self.results[-1] = self.results[-1] and body  # the places may have changed
            case records.ContestStepRecord():
                self.results[-1] = body if body.won and stands else None

    def wins(self, history: History) -> Counter[tuple[int | None, int | None]]:
        """By winner and loser, with each moved duel given to who really threw."""
        moved, self._moved = self._moved - self._undone, set()
        for number, corrections in history.corrections(moved).items():
            if (entry := history.get(number)) and isinstance(entry.body, records.DuelRecord):
                self._count_win(number, entry.body, [], -1)
                self._count_win(number, entry.body, corrections, 1)
        return self._wins

    def _count_win(
        self, number: int, duel: records.DuelRecord, corrections: list[HistoryEntry], times: int
    ) -> None:
        if duel.winner:
            parts = parts_of(number, duel, corrections, self._undone)
            self._wins[parts[duel.winner].character, parts[OTHER[duel.winner]].character] += times


def summary(history: History, party: Characters, span: Span, system: System) -> str:
    tally = _Tally(span, history.undone())
    for page in span.pages(history):
        for entry in page:
            tally.add(entry)
    changes = []
    for number, character in party.items():
        for attribute, now in character.sheet.scores.items():
            before = tally.first.get((number, attribute))
            after = tally.last.get((number, attribute), before) if span.last else now
            if before and after and before != after:
                change = describe_score(attribute, before, after, system)
                changes.append(f"{character.sheet.name}: {change}")
    fed = [
        f"{party[loser].sheet.name} has fed {party[winner].sheet.name} {times} times."
        for (winner, loser), times in tally.wins(history).most_common()
        if times >= FED_TIMES and winner and loser and {winner, loser} <= party.keys()
    ]
    # Results alone, since the players read this and cheats are secret.
    contests = [_result(end, end.winner) for end in tally.results if end and end.winner]
    heading = f"Dicing Dome: {count(tally.duels, 'duel')}"
    heading += f", {count(len(contests), 'contest')}" if contests else ""
    return "\n".join([heading, *(changes or ["No score has changed."]), *fed, *contests, ""])


def _moved_scores(body: records.Body) -> Iterator[tuple[_Score, int, int | None]]:
    """Each with its value before and after. It has none after if it, or its character, is gone."""
    if isinstance(body, records.DuelRecord) and not body.rehearsal:
        for c in body.changes:
            if c.character and c.attribute and c.before:
                yield (c.character, c.attribute), c.before, c.after
    for revision in body.sheets if isinstance(body, records.Amendment) else ():
        after = revision.after.scores if revision.after else {}
        for attribute, score in revision.before.scores.items() if revision.before else ():
            if after.get(attribute) != score:
                yield (revision.character, attribute), score, after.get(attribute)


def _result(end: records.ContestStepRecord, winner: str) -> str:
    *others, last = (name for name in end.points if name != winner)
    rivals = f"{', '.join(others)} and {last}" if others else last
    rounds = f" in {count(end.round, 'round')}" if end.round else ""
    said = [f"{winner} won the {contest_name(end.contest)} against {rivals}{rounds}."]
    return " ".join(said + describe_prize(end.places, end.stakes))
