"""Whether the dice look fair, by Pearson's chi-squared test on each d12."""

import math
from collections import Counter
from collections.abc import Sequence
from threading import Lock
from typing import Literal
from weakref import WeakKeyDictionary

from msgspec import Struct

from prop.actions.action import Actions, Request
from prop.actions.context import ActionContext
from prop.actions.history_jobs import run_on_history
from prop.ledger.history import History
from prop.ledger.records import DuelRecord
from prop.ledger.store import Ledger
from prop.rules.switches import SIDES, Side
from prop.text.history import count

actions = Actions[ActionContext]()

FACES = range(1, 13)
ENOUGH_ROLLS = 60  # five a face, below which the test does not hold
MANY_ROLLS = 600
FEW_ENTRIES = 500  # counting this many is quicker than starting a job
FALSE_ALARM = 0.01  # for both dice together

Verdict = Literal["too_few", "fair", "suspect"]


class Die(Struct, frozen=True):
    counts: list[int]  # of the faces 1 to 12
    p_value: float | None  # the chance that a fair die is at least this uneven


class Stats(Struct, frozen=True):
    rolls: int  # of each die
    dice: dict[Side, Die]
    verdict: Verdict
    text: str


class _Counted:
    """A ledger's faces so far. Pages ask after every duel, so only what is new is counted."""

    def __init__(self) -> None:
        self._faces = {side: Counter[int]() for side in SIDES}
        self._last_entry = 0
        self._warning: str | None = None
        self._lock = Lock()

    def faces(self, ledger: Ledger) -> dict[Side, list[int]]:
        with self._lock:
            if ledger.warning != self._warning or ledger.last_entry < self._last_entry:
                self._faces = {side: Counter() for side in SIDES}  # it has been rebuilt
                self._last_entry, self._warning = 0, ledger.warning
            if ledger.last_entry - self._last_entry > FEW_ENTRIES:
                self._faces, self._last_entry = run_on_history(_count_job, ledger.history)
            newest = ledger.last_entry
            for page in ledger.history.pages_after(self._last_entry, "duel"):
                for duel in (entry.body for entry in page if isinstance(entry.body, DuelRecord)):
                    for side in () if duel.real_dice else SIDES:
                        self._faces[side][duel.rolls[side]] += 1
                self._last_entry = page[-1].id
            self._last_entry = max(self._last_entry, newest)
            return {side: [self._faces[side][face] for face in FACES] for side in SIDES}


_COUNTED = WeakKeyDictionary[Ledger, _Counted]()


def _count_job(history: History) -> tuple[dict[Side, Counter[int]], int]:
    newest = history.page(None, 1)
    return history.faces(), newest[0].id if newest else 0


@actions.add("stats", changes=False, runs_job=True)
def stats(context: ActionContext, request: Request) -> Stats:
    """How often each d12 showed each face, and whether the dice look fair."""
    ledger = context.ledger
    return judge(_COUNTED.setdefault(ledger, _Counted()).faces(ledger))


def judge(counts: dict[Side, list[int]]) -> Stats:
    rolls = sum(counts["black"])
    if rolls < ENOUGH_ROLLS:
        text = (
            f"Too few rolls to tell: {count(rolls, 'duel')} so far, and the test needs "
            f"{ENOUGH_ROLLS}. Until then, even fair dice look lumpy."
        )
        return Stats(rolls, {side: Die(counts[side], None) for side in SIDES}, "too_few", text)
    chances = {side: chance_of(counts[side]) for side in SIDES}
    dice = {side: Die(counts[side], chances[side]) for side in SIDES}
    if odd := [side for side in SIDES if chances[side] < FALSE_ALARM / len(SIDES)]:
        which = "Neither die looks" if len(odd) > 1 else f"The {odd[0]} die does not look"
        text = (
            f"{which} fair: over {rolls:,} rolls, a fair pair is this uneven less than once in "
            f"{1 / FALSE_ALARM:.0f} times. Rolls saved from a script count too. If there are "
            "none, play on and look again: luck evens out, and a fault does not."
        )
        return Stats(rolls, dice, "suspect", text)
    text = f"Both dice look fair: over {rolls:,} rolls they are no more uneven than chance allows."
    if rolls < MANY_ROLLS:
        text += " With so few rolls, only a strong bias would show."
    return Stats(rolls, dice, "fair", text)


def chance_of(counts: Sequence[int]) -> float:
    """The chi-squared tail, which has a closed form for a d12's 11 degrees of freedom."""
    expected = sum(counts) / len(FACES)
    half = sum((seen - expected) ** 2 / expected for seen in counts) / 2
    series = sum(half ** (k + 0.5) / math.gamma(k + 1.5) for k in range(5))
    return min(1.0, math.erfc(math.sqrt(half)) + math.exp(-half) * series)
