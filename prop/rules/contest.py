"""The moves of a Contest of Skills. Each takes how it stands, and returns events that carry on."""

from typing import Literal

from msgspec.structs import replace

from prop.errors import OutOfTurn, Refused
from prop.rules import commands, events
from prop.rules.characters import clean_text, name_key
from prop.rules.contestants import Attempt, Contest, Contestant, enter, watch_bonus
from prop.rules.dice import Dice
from prop.rules.events import ContestEvent, Roll
from prop.rules.party import Party
from prop.rules.rounds import Round
from prop.rules.settings import BonusTable

CONTESTANTS = range(2, 9)
CHEAT_NEEDS = 15
MAX_AID = 20
UNDO_ROUNDS = 10


def start(
    t: float, command: commands.StartContest, party: Party, table: BonusTable
) -> events.ContestStarted:
    if len(command.entries) not in CONTESTANTS:
        raise Refused(f"A contest takes 2 to 8 contestants, not {len(command.entries)}.")
    contestants = tuple(enter(entry, party, table) for entry in command.entries)
    keys = [name_key(contestant.name) for contestant in contestants]
    for contestant, key in zip(contestants, keys, strict=True):
        if keys.count(key) > 1:
            raise Refused(f"{contestant.name} is named twice. Name each contestant once.")
    kind = clean_text(command.kind, "kind of contest") or "contest"
    return events.ContestStarted(t, Contest(kind, contestants))


def make_move(
    t: float,
    contest: Contest,
    move: commands.ContestMove,
    dice: Dice,
    party: Party,
    table: BonusTable,
) -> list[ContestEvent]:
    if isinstance(move, commands.UndoRound):
        return [_undo_round(t, contest)]
    if contest.over:
        raise OutOfTurn("The contest is over. Start another, or undo its last round.")
    match move:
        case commands.PlayRound():
            return play_round(t, contest, dice)
        case commands.Aid(name, bonus):
            return [_aid(t, contest, _still_in(contest, name), bonus)]
        case commands.Restore(name, points):
            return [_restore(t, contest, _still_in(contest, name), points)]
        case commands.Cheat(name, granted):
            return [_cheat(t, contest, _still_in(contest, name), granted, dice)]
        case commands.Watch(name) if contestant := contest.find(name):
            return [_watch(t, contest, contestant.name, contestant.watch_bonus, dice)]
        case commands.Watch(name):
            return [_watch(t, contest, party[name].name, watch_bonus(party[name], table), dice)]
        case commands.Fold(name):
            return _withdraw(t, contest, _still_in(contest, name), "folded")
        case commands.Disqualify(name):
            return _disqualify(t, contest, _still_in(contest, name))
    return [events.ContestEnded(t, replace(contest, over=True))]


def play_round(t: float, contest: Contest, dice: Dice, thrown: bool = False) -> list[ContestEvent]:
    played = Round(contest, dice)
    past = (*contest.past, replace(contest, past=()))[-UNDO_ROUNDS:]
    after = _decide(replace(played.contest, rounds=contest.rounds + 1, acted=(), past=past))
    rolls = tuple(played.initiative), tuple(played.order), tuple(played.attacks)
    return _perhaps_ending(events.RoundPlayed(t, after, *rolls, thrown))


def _decide(contest: Contest) -> Contest:
    left_in = contest.left_in
    return replace(contest, over=True, winner=left_in[0].name) if len(left_in) == 1 else contest


def _perhaps_ending(event: ContestEvent) -> list[ContestEvent]:
    return [event, events.ContestEnded(event.t, event.contest)] if event.contest.over else [event]


def _still_in(contest: Contest, name: str) -> Contestant:
    contestant = contest[name]
    if contestant.standing != "in":
        raise OutOfTurn(f"{contestant.name} is out of the contest: {contestant.standing}.")
    return contestant


def _undo_round(t: float, contest: Contest) -> ContestEvent:
    if not contest.past:
        why = f"Only the last {UNDO_ROUNDS} can be undone" if contest.rounds else "None was played"
        raise OutOfTurn(f"There is no round to undo. {why}.")
    return events.RoundUndone(t, replace(contest.past[-1], past=contest.past[:-1]))


def _aid(t: float, contest: Contest, who: Contestant, bonus: int) -> ContestEvent:
    if not 1 <= bonus <= MAX_AID:
        raise Refused(f"Aid of {bonus} is not allowed. Give a bonus from 1 to {MAX_AID}.")
    aided = contest.with_contestants(replace(who, aid=who.aid + bonus))
    return events.Aided(t, aided, who.name, bonus)


def _restore(t: float, contest: Contest, who: Contestant, points: int) -> ContestEvent:
    if points < 1:
        raise Refused(f"{points} points cannot be restored. Give 1 or more.")
    points = max(0, min(points, who.start - who.points))
    restored = contest.with_contestants(replace(who, points=who.points + points))
    return events.Restored(t, restored, who.name, points)


def _take_turn(contest: Contest, name: str) -> Contest:
    if name in contest.acted:
        raise OutOfTurn(f"{name} has had one cheat or watch since the last round. Play a round.")
    return replace(contest, acted=(*contest.acted, name))


def _cheat(t: float, contest: Contest, who: Contestant, granted: bool, dice: Dice) -> ContestEvent:
    contest = _take_turn(contest, who.name)
    # A granted cheat is rolled too: the roll is what an onlooker has to match.
    roll = Roll(who.name, dice.roll(20), who.stat_bonus, who.training_bonus)
    points = dice.roll(6) if granted or roll.total >= CHEAT_NEEDS else 0
    contest = replace(contest, attempts=(*contest.attempts, Attempt(who.name, roll.total)))
    contest = contest.with_contestants(replace(who, points=who.points + points))
    return events.Cheated(t, contest, roll, granted, points)


def _watch(t: float, contest: Contest, name: str, bonus: int, dice: Dice) -> ContestEvent:
    contest = _take_turn(contest, name)
    roll = Roll(name, dice.roll(20), bonus)
    seen = [a for a in contest.attempts if not a.found and a.who != name and roll.total >= a.roll]
    attempts = tuple(replace(a, found=True) if a in seen else a for a in contest.attempts)
    caught = tuple(dict.fromkeys(attempt.who for attempt in seen))
    return events.Watched(t, replace(contest, attempts=attempts), roll, caught)


def _disqualify(t: float, contest: Contest, who: Contestant) -> list[ContestEvent]:
    if not any(attempt.found and attempt.who == who.name for attempt in contest.attempts):
        raise OutOfTurn(f"Nobody has evidence against {who.name}. An onlooker must find it first.")
    return _withdraw(t, contest, who, "disqualified")


def _withdraw(
    t: float, contest: Contest, who: Contestant, how: Literal["folded", "disqualified"]
) -> list[ContestEvent]:
    after = _decide(contest.with_contestants(replace(who, standing=how)))
    return _perhaps_ending(events.Withdrew(t, after, who.name, how))
