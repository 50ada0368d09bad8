"""Each player's slip: the scores that they have yet to copy to their own sheet."""

import msgspec
from msgspec import Struct

from prop.actions.action import Actions, Named, Request
from prop.actions.answers import Done, done
from prop.actions.big_values import EncodedJson
from prop.actions.context import ActionContext, require_home, system_in
from prop.actions.history_jobs import run_on_history
from prop.actions.party import HEROES_ONLY
from prop.ledger.baselines import Baselines
from prop.ledger.history import History
from prop.ledger.records import CopyRecord, Facts
from prop.ledger.roster import Characters
from prop.rules.characters import Attribute, checked_scores
from prop.rules.systems import System
from prop.text.narration import describe_score

actions = Actions[ActionContext]()


class Slip(Struct, frozen=True):
    name: str
    was: dict[Attribute, int]
    scores: dict[Attribute, int]  # only those that differ
    text: str


class Copied(Named, frozen=True):
    scores: dict[str, int] | None = None  # the slip's, so that a later duel stays on the next one


@actions.add("slips", changes=False, runs_job=True)
def slips(context: ActionContext, request: Request) -> EncodedJson:
    """What each player has yet to copy to their own sheet."""
    ledger, system = context.ledger, system_in(context)
    return EncodedJson(run_on_history(_slips_job, ledger.history, ledger.characters, system))


@actions.add("slips/copied")
def copied(context: ActionContext, request: Copied) -> Done:
    """Tick a slip: its player has copied these scores, or else all the present ones."""

    def tick() -> tuple[str, int]:
        require_home(context, HEROES_ONLY)
        sheet, ledger = context.game.party[request.name], context.ledger
        scores = (
            sheet.scores if request.scores is None else checked_scores(sheet.name, request.scores)
        )
        facts: Facts = {str(attribute): score for attribute, score in scores.items()}
        ledger.note(CopyRecord("slip", sheet.name, {ledger.id_of(sheet.name) or 0: facts}))
        return sheet.name, ledger.last_entry

    name, entry = context.on_loop(tick)
    return done(context, f"{name}'s slip is copied.", entry)


def _slips_job(history: History, party: Characters, system: System) -> bytes:
    baselines, found = Baselines(history, party), []
    for number, character in party.items():
        sheet, known = character.sheet, baselines.by_id[number].copied
        was = {a: int(known[a]) for a, now in sheet.scores.items() if known.get(a, now) != now}
        if was:
            scores = {attribute: sheet.scores[attribute] for attribute in was}
            changes = ", ".join(describe_score(a, was[a], scores[a], system) for a in was)
            found.append(Slip(sheet.name, was, scores, f"{sheet.name}: {changes}"))
    return msgspec.json.encode({"slips": found})
