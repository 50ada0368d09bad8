"""The game master's part in a Contest of Skills."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from prop.desk.actions import Request, action
from prop.desk.table import Table
from prop.ledger.shapes import Contested
from prop.narration import narrate
from prop.rules import commands
from prop.rules.characters import attribute_named
from prop.rules.contest import start as start_contest
from prop.rules.contestants import Contest, Entry, Standing, Training
from prop.rules.odds import Odds, odds

LOG_KEPT = 60
_DISK_PATIENCE_S = 1


class Entrant(Request, frozen=True):
    name: str
    stat: str
    training: Training = "none"
    score: int | None = None  # makes a quick opponent, who is on no sheet
    level: int = 1


class Start(Request, frozen=True):
    contestants: tuple[Entrant, ...]
    kind: str = "contest"


class Named(Request, frozen=True):
    name: str


class Aid(Named, frozen=True):
    bonus: int = 2


class Restore(Named, frozen=True):
    points: Annotated[int, Meta(ge=1, le=999)]


class Cheat(Named, frozen=True):
    granted: bool = False


class Contestant(Struct, frozen=True):
    name: str
    stat: str
    training: Training
    skill: int  # added to each d20
    start: int
    points: int
    dealt: int
    aid: int
    standing: Standing
    evidence: bool  # an onlooker has found a cheat of theirs


class Sheet(Struct, frozen=True):
    """A contest as the game master alone may see it."""

    kind: str
    rounds: int
    state: Literal["under_way", "won", "called_off"]
    winner: str | None
    contestants: tuple[Contestant, ...]
    acted: tuple[str, ...]  # who has had their cheat or watch since the last round
    can_undo: bool
    odds: Odds
    log: tuple[str, ...]  # newest first, with each roll's arithmetic


@action("contest", changes=False)
def standing(table: Table, request: Request) -> Sheet | None:
    """The latest contest, with points, odds and every roll; null if there has been none."""
    contest = table.on_loop(lambda: table.game.contest)
    if not contest:
        return None
    caught = {attempt.who for attempt in contest.attempts if attempt.found}
    contestants = tuple(
        Contestant(
            *(c.name, c.stat, c.training, c.skill, c.start, c.points, c.dealt, c.aid, c.standing),
            evidence=c.name in caught,
        )
        for c in contest.contestants
    )
    return Sheet(
        kind=contest.kind,
        rounds=contest.rounds,
        state="won" if contest.winner else "called_off" if contest.over else "under_way",
        winner=contest.winner,
        contestants=contestants,
        acted=contest.acted,
        can_undo=bool(contest.past),
        odds=_odds(replace(contest, past=())),
        log=_log(table),
    )


@action("contest/odds")
def odds_before(table: Table, request: Start) -> Odds:
    """The odds of a contest that has not started. Nothing changes."""

    def entered() -> Contest:
        game = table.game
        return start_contest(0, _starting(request), game.party, game.settings.bonus_table).contest

    return _odds(table.on_loop(entered))


@action("contest/start")
def start(table: Table, request: Start) -> dict[str, Any]:
    """Start a contest of two to eight."""
    return _move(table, _starting(request))


@action("contest/round")
def play_round(table: Table, request: Request) -> dict[str, Any]:
    """Play the next round without a throw."""
    return _move(table, commands.PlayRound())


@action("contest/aid")
def aid(table: Table, request: Aid) -> dict[str, Any]:
    """Add a bonus to a contestant's next skill roll."""
    return _move(table, commands.Aid(request.name, request.bonus))


@action("contest/restore")
def restore(table: Table, request: Restore) -> dict[str, Any]:
    """Give points back, up to the starting number."""
    return _move(table, commands.Restore(request.name, request.points))


@action("contest/cheat")
def cheat(table: Table, request: Cheat) -> dict[str, Any]:
    """Try a secret cheat; `granted` makes it succeed."""
    return _move(table, commands.Cheat(request.name, request.granted))


@action("contest/watch")
def watch(table: Table, request: Named) -> dict[str, Any]:
    """Have an onlooker look for evidence of cheating."""
    return _move(table, commands.Watch(request.name))


@action("contest/fold")
def fold(table: Table, request: Named) -> dict[str, Any]:
    """Have a contestant give up."""
    return _move(table, commands.Fold(request.name))


@action("contest/disqualify")
def disqualify(table: Table, request: Named) -> dict[str, Any]:
    """Put out a contestant against whom there is evidence."""
    return _move(table, commands.Disqualify(request.name))


@action("contest/undo")
def undo_round(table: Table, request: Request) -> dict[str, Any]:
    """Take back the last round, and all that was done since."""
    return _move(table, commands.UndoRound())


@action("contest/abort")
def abort(table: Table, request: Request) -> dict[str, Any]:
    """Call the contest off, with no winner."""
    return _move(table, commands.AbortContest())


def _starting(request: Start) -> commands.StartContest:
    entries = tuple(
        Entry(each.name, attribute_named(each.stat), each.training, each.score, each.level)
        for each in request.contestants
    )
    return commands.StartContest(entries, request.kind)


def _move(table: Table, command: commands.Command) -> dict[str, Any]:
    events = table.on_loop(lambda: table.obey(command))
    saved = table.ledger.flush(_DISK_PATIENCE_S)
    return {"text": "\n".join(filter(None, map(narrate, events))), "saved": saved}


@lru_cache(maxsize=2)  # every connected phone asks for the same
def _odds(contest: Contest) -> Odds:
    return odds(contest)


def _log(table: Table) -> tuple[str, ...]:
    log = []
    for entry in table.ledger.history.page(None, LOG_KEPT, "contest"):
        if isinstance(entry.body, Contested):
            log.append(entry.body.text)
            if entry.body.step in ("started", "resumed"):
                break
    return tuple(log)
