"""Campaigns: listing, making and switching them, and each one's system and house rules."""

from threading import Lock

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from prop.actions.action import Actions, Named, Request
from prop.actions.answers import Done, saved
from prop.actions.context import ActionContext, require_home
from prop.config.schema import with_house_rules
from prop.errors import DomeError, Refused, suggest
from prop.files import in_place
from prop.ledger import recovery
from prop.ledger.campaign import numbered, numbers_in, title
from prop.ledger.database import DISK_ERRORS
from prop.ledger.state_records import CampaignRecord
from prop.rules.characters import name_key, visible_name
from prop.rules.corrections import free_name
from prop.rules.settings import CapPeriod, DuelCap, Limit, Settings, SystemName
from prop.text.campaigns import describe_rules

actions = Actions[ActionContext]()

MAX_CAMPAIGNS = 50
_NOT_FOR_VISITORS = "A convention's visitors belong to no campaign."
_changing = Lock()  # or two phones could take one name, or one number


class ListedCampaign(Struct, frozen=True):
    name: str
    system: SystemName | None
    current: bool


class Campaigns(Struct, frozen=True):
    campaigns: list[ListedCampaign]


class New(Named, frozen=True):
    system: SystemName | None = None


class Edit(Request, frozen=True):
    """What is left out stays as it is."""

    name: str | UnsetType = UNSET
    system: SystemName | UnsetType | None = UNSET
    ceiling: Limit | UnsetType = UNSET
    floor: Limit | UnsetType = UNSET
    duel_cap: DuelCap | UnsetType | None = UNSET
    cap_per: CapPeriod | UnsetType = UNSET
    one_per_pair: bool | UnsetType = UNSET


@actions.add("campaigns", changes=False)
def campaigns(context: ActionContext, request: Request) -> Campaigns:
    """Every campaign, oldest first."""
    return Campaigns(
        [
            ListedCampaign(c.name, None if c.system == "none" else c.system, n == context.campaign)
            for n, c in _known(context).items()
        ]
    )


@actions.add("campaign/new")
def new(context: ActionContext, request: New) -> Done:
    """Make a campaign with an empty party, and switch to it."""
    with _changing:
        _require_disk(context)
        known = _known(context)
        if len(known) >= MAX_CAMPAIGNS:
            raise Refused(f"A data folder holds {MAX_CAMPAIGNS} campaigns at most. Use another.")
        made = CampaignRecord(_unused(request.name, known), request.system or "none")
        return _use(context, max(known) + 1, made, f'"{made.name}" is made, and is now in play.')


@actions.add("campaign/use")
def use(context: ActionContext, request: Named) -> Done:
    """Switch to a campaign."""
    with _changing:
        _require_disk(context)
        known = _known(context)
        for number, each in known.items():
            if name_key(each.name) == name_key(request.name):
                return _use(context, number, None, f'"{each.name}" is now in play.')
    cure = suggest(request.name, (each.name for each in known.values()))
    raise Refused(f'There is no campaign named "{request.name[:60]}". {cure}')


@actions.add("campaign/edit")
def edit(context: ActionContext, request: Edit) -> Done:
    """Change the name, the system or the house rules of the campaign in play."""
    values = {key: value for key, value in asdict(request).items() if value is not UNSET}
    if request.system is None:
        values["system"] = "none"
    with _changing:
        number = context.campaign
        if request.name is not UNSET:
            others = {n: each for n, each in _known(context).items() if n != number}
            values["name"] = _unused(request.name, others)
        edited = replace(context.ledger.description, **values)
        with_house_rules(Settings(), edited)  # refuses a floor above the ceiling
        return _use(context, number, edited, describe_rules(title(number, edited.name), edited))


def _use(
    context: ActionContext, number: int, description: CampaignRecord | None, text: str
) -> Done:
    def switch() -> None:
        require_home(context, _NOT_FOR_VISITORS)
        context.use_campaign(number, description)

    context.on_loop(switch)
    return Done(text, all([saved(context), context.remember_campaign()]))


def _require_disk(context: ActionContext) -> None:
    if not in_place(data := context.setup.data):
        raise DomeError(f"The campaigns are on the disk of {data}, which is gone. Put it back.")


def _unused(typed: str, known: dict[int, CampaignRecord]) -> str:
    name = visible_name(typed, "campaign's name")
    if any(name_key(each.name) == name_key(name) for each in known.values()):
        raise Refused(f'There is already a campaign named "{name}". Pick another name.')
    return name


def _known(context: ActionContext) -> dict[int, CampaignRecord]:
    """By number. Each has a name of its own, even if a restore brought an old one back."""
    data, known = context.setup.data, dict[int, CampaignRecord]()
    opened = {ledger.campaign: ledger.description for ledger in context.ledgers}
    numbers = numbers_in(data) | {context.campaign}
    # One that was made while the disk was full has no file yet.
    unsaved = range(1, max(numbers) + len(opened) + 1)
    for number in sorted(numbers | {n for n in unsaved if numbered(data, n) in opened}):
        campaign = numbered(data, number)
        try:
            found = opened.get(campaign) or recovery.examine(campaign).stored.table.campaign
        except (DomeError, *DISK_ERRORS):  # switching to it says what is wrong
            found = CampaignRecord()
        taken = {name_key(each.name) for each in known.values()}
        known[number] = replace(found, name=free_name(title(number, found.name), taken))
    return known
