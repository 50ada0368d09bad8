"""The game master's part in a Contest of Skills."""

from typing import Annotated

from msgspec import Meta

from prop.actions.action import Actions, Named, Request
from prop.actions.answers import Done, done, sentences
from prop.actions.contest_report import cached_odds, duelled_since_contest, undo_reopens
from prop.actions.context import ActionContext
from prop.errors import Refused
from prop.rules import commands
from prop.rules.characters import LEVELS, SCORES, attribute_named, visible_name
from prop.rules.contest import MAX_AID
from prop.rules.contest import start as start_contest
from prop.rules.contestants import Contest, Entry, Style, Training
from prop.rules.odds import Odds

actions = Actions[ActionContext]()

# The rules check these ranges. The words are for a value that is no whole number at all.
_Score = Annotated[int, Meta(description=f"a whole number from {SCORES[0]} to {SCORES[-1]}")]
_Level = Annotated[int, Meta(description=f"a whole number from {LEVELS[0]} to {LEVELS[-1]}")]
_Bonus = Annotated[int, Meta(description=f"a whole number from -{MAX_AID} to {MAX_AID}, but not 0")]


class Entrant(Request, frozen=True):
    name: str
    stat: str
    training: Training = "none"
    score: _Score | None = None  # makes a quick opponent, who is on no sheet
    level: _Level = 1


class Start(Request, frozen=True):
    contestants: tuple[Entrant, ...]
    kind: str = "contest"
    style: Style | None = None
    open: bool = False
    stakes: str = ""


class Aid(Named, frozen=True):
    bonus: _Bonus = 2
    by: str = ""


class Target(Named, frozen=True):
    defender: str | None = None


class Watch(Named, frozen=True):
    score: _Score | None = None  # the MIND of an onlooker who is on no sheet
    level: _Level = 1


class Restore(Named, frozen=True):
    points: Annotated[int, Meta(ge=1, le=999)]


class Cheat(Named, frozen=True):
    granted: bool = False


@actions.add("contest/odds")
def odds_before(context: ActionContext, request: Start) -> Odds:
    """The odds of a contest that has not started. Nothing changes."""

    def entered() -> Contest:
        game = context.game
        return start_contest(0, _starting(request), game.party, game.settings.bonus_table).contest

    return cached_odds(context.on_loop(entered))


@actions.add("contest/start")
def start(context: ActionContext, request: Start) -> Done:
    """Start a contest of two to eight."""
    return _move(context, _starting(request))


@actions.add("contest/round")
def play_round(context: ActionContext, request: Request) -> Done:
    """Play the next round without a throw."""
    return _move(context, commands.PlayRound())


@actions.add("contest/aid")
def aid(context: ActionContext, request: Aid) -> Done:
    """Add a bonus, or a hindrance below 0, to a contestant's next skill roll."""
    return _move(context, commands.Aid(request.name, request.bonus, request.by))


@actions.add("contest/target")
def target(context: ActionContext, request: Target) -> Done:
    """Name whom a contestant attacks in a melee."""
    return _move(context, commands.Target(request.name, request.defender))


@actions.add("contest/restore")
def restore(context: ActionContext, request: Restore) -> Done:
    """Give points back, up to the starting number."""
    return _move(context, commands.Restore(request.name, request.points))


@actions.add("contest/cheat")
def cheat(context: ActionContext, request: Cheat) -> Done:
    """Try a secret cheat; `granted` makes it succeed."""
    return _move(context, commands.Cheat(request.name, request.granted))


@actions.add("contest/watch")
def watch(context: ActionContext, request: Watch) -> Done:
    """Have an onlooker look for evidence of cheating."""
    if request.score is not None:
        visible_name(request.name)
    return _move(context, commands.Watch(request.name, request.score, request.level))


@actions.add("contest/fold")
def fold(context: ActionContext, request: Named) -> Done:
    """Have a contestant give up."""
    return _move(context, commands.Fold(request.name))


@actions.add("contest/disqualify")
def disqualify(context: ActionContext, request: Named) -> Done:
    """Put out a contestant against whom there is evidence."""
    return _move(context, commands.Disqualify(request.name))


@actions.add("contest/undo")
def undo_round(context: ActionContext, request: Request) -> Done:
    """Take back the last round, and all that was done since. With no round, the last move."""
    contest = context.on_loop(lambda: context.game.contest)
    return _move(context, commands.UndoRound() if contest and contest.past else commands.UndoMove())


@actions.add("contest/undo-move")
def undo_move(context: ActionContext, request: Request) -> Done:
    """Take back the last thing done, whether a move or a round."""
    contest = context.on_loop(lambda: context.game.contest)
    if contest and undo_reopens(contest) and duelled_since_contest(context.ledger.history):
        raise Refused("Duels have been fought since that contest ended. Start another instead.")
    return _move(context, commands.UndoMove())


@actions.add("contest/abort")
def abort(context: ActionContext, request: Request) -> Done:
    """Call the contest off, with no winner."""
    return _move(context, commands.AbortContest())


def _starting(request: Start) -> commands.StartContest:
    for made_up in (each for each in request.contestants if each.score is not None):
        visible_name(made_up.name)
    entries = tuple(
        Entry(each.name, attribute_named(each.stat), each.training, each.score, each.level)
        for each in request.contestants
    )
    return commands.StartContest(entries, request.kind, request.style, request.open, request.stakes)


def _move(context: ActionContext, command: commands.Command) -> Done:
    events = context.on_loop(lambda: context.execute(command))
    return done(context, "\n".join(sentences(context, events)))
