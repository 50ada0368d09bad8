"""Character files: a preview of what they would change, and then the change."""

from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from prop.actions.action import Actions, Upload
from prop.actions.answers import saved
from prop.actions.big_values import EncodedJson
from prop.actions.context import ActionContext, require_home, system_in
from prop.actions.history_jobs import readable_history, run_on_history
from prop.actions.import_files import Files, Import, Incoming, Source, read_files
from prop.actions.import_preview import compare
from prop.actions.party import HEROES_ONLY
from prop.errors import Refused
from prop.jobs import run_job
from prop.jobs.batches import BatchedDict
from prop.ledger.baselines import Baselines
from prop.ledger.history import History
from prop.ledger.prepared_import import PreparedImport, prepare
from prop.ledger.roster import Characters
from prop.rules.characters import name_key
from prop.rules.commands import Amend
from prop.rules.party import Checked, Revision
from prop.rules.systems import System

actions = Actions[ActionContext]()

_TRIES = 8


class _Plan(Struct, frozen=True):
    preview: bytes  # as JSON
    prepared: PreparedImport


@actions.add("party/preview", runs_job=True)
def preview(context: ActionContext, request: Upload[Files]) -> EncodedJson:
    """Read character files, and show what importing them would change. Nothing is saved."""
    history, _ = readable_history(context.ledger)
    found = run_on_history(
        _preview_job, history, request, context.ledger.characters, system_in(context)
    )
    request.discard()
    return EncodedJson(found)


@actions.add("party/import", runs_job=True)
def import_files(context: ActionContext, request: Upload[Import]) -> EncodedJson:
    """Import character files, all or none. A character's count of duels is kept."""
    ledger, system = context.ledger, system_in(context)
    read = run_job(_read_job, request)
    request.discard()

    def amend(command: Amend, prepared: PreparedImport, checked_at: int) -> int | None:
        require_home(context, HEROES_ONLY)
        if context.ledger is not ledger:
            raise Refused("The table has changed its party meanwhile. Preview the files again.")
        if ledger.ticket != checked_at:
            return None  # play got in between
        if prepared.body:
            context.execute(command, prepared)
        return ledger.last_entry

    for _ in range(_TRIES):
        next_character, party = ledger.next_character, ledger.characters
        history = readable_history(ledger)[0]
        plan = run_on_history(_plan_job, history, read, party, next_character, system)
        command = _command(plan.prepared, party)
        for _ in range(_TRIES):  # the plan is checked here, since that would hold up the loop
            checked_at, now = ledger.ticket, ledger.characters
            if (ledger.next_character, len(now)) != (next_character, len(party)):
                break
            if not plan.prepared.ids.keys().isdisjoint(_changed_names(party, now)):
                break
            entry = context.on_loop(partial(amend, command, plan.prepared, checked_at))
            if entry is not None:
                undo = entry if command.sheets else None
                return EncodedJson(plan.preview, {"saved": saved(context), "undo": undo})
    raise Refused("Play kept changing these characters, so nothing was imported. Wait for a pause.")


def _command(prepared: PreparedImport, party: Characters) -> Amend:
    """Built here, off the loop, from sheets that the job has checked."""
    changed = prepared.characters
    sheets = {
        key: changed[number].sheet for key, number in prepared.ids.items() if number in changed
    }
    revisions = tuple(
        Revision(party[number].sheet if number in party else None, character.sheet)
        for number, character in changed.items()
    )
    pairs = tuple((None, sheet) for sheet in sheets.values())
    renames = tuple(r for r in revisions if r.before and r.after and r.before.name != r.after.name)
    return Amend(pairs, "import", checked=Checked(sheets, revisions, renames))


def _changed_names(before: Characters, now: Characters) -> set[str]:
    return {
        name_key(character.sheet.name)
        for one, other in ((before, now), (now, before))
        for number, character in one.items()
        if other.get(number) is not character
    }


def _preview_job(
    history: History, upload: Upload[Files], party: Characters, system: System
) -> bytes:
    request = upload.read()
    found, _ = compare(request, *read_files(request), party, Baselines(history, party), system)
    return msgspec.json.encode(found)


def _read_job(upload: Upload[Import]) -> bytes:
    """What was read stays packed, since the service only hands it to the next job."""
    request = upload.read()
    return msgspec.msgpack.encode((replace(request, files=()), *read_files(request)))


def _plan_job(
    history: History, read: bytes, party: Characters, next_character: int, system: System
) -> _Plan:
    kind = tuple[Import, list[Source], list[Incoming]]
    request, sources, incomings = msgspec.msgpack.decode(read, type=kind)
    found, arrivals = compare(request, sources, incomings, party, Baselines(history, party), system)
    prepared = prepare(arrivals, next_character)
    batched = replace(prepared, characters=BatchedDict(prepared.characters))
    return _Plan(msgspec.json.encode(found), batched)
