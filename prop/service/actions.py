"""The actions that only a running service can perform."""

from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from prop.config.preferences import Preferences
from prop.config.schema import ConventionGame, Mode, Percent
from prop.desk.actions import Request, action
from prop.desk.table import require_home
from prop.desk.tokens import NOT_FOR_VISITORS
from prop.errors import Refused
from prop.rules.settings import Access, DuelCap, WindowMs
from prop.service import day
from prop.service.feed import View
from prop.service.loop import Service
from prop.service.power import can_power_off
from prop.show.scene import Reveal


class NewSettings(Request, frozen=True):
    volume: Percent | UnsetType = UNSET
    mute: bool | UnsetType = UNSET
    brightness: Percent | UnsetType = UNSET
    calm: bool | UnsetType = UNSET
    blackout: bool | UnsetType = UNSET
    sleep: bool | UnsetType = UNSET
    rehearsal: bool | UnsetType = UNSET
    reveal: Reveal | UnsetType = UNSET
    window_ms: WindowMs | UnsetType = UNSET
    duel_cap: DuelCap | UnsetType = UNSET
    access: Access | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    convention_game: ConventionGame | UnsetType = UNSET
    convention_window_ms: WindowMs | UnsetType = UNSET


class Awaited(Request, frozen=True):
    name: str | None = None


@action("table", changes=False)
def table_view(service: Service, request: Request) -> View | None:
    """Hands, dice, seats, objects, settings, each device's health and the latest rulings."""
    return service.on_loop(lambda: service.feed.view)


@action("settings")
def change_settings(service: Service, request: NewSettings) -> Preferences:
    """Change any of the settings at once. They are remembered."""
    values = {name: value for name, value in asdict(request).items() if value is not UNSET}
    service.on_loop(lambda: service.prefer(**values))
    return service.preferences


@action("token/await")
def await_token(service: Service, request: Awaited) -> dict[str, Any]:
    """Give the next token tapped, within a minute, to this character. No name cancels."""
    require_home(service, NOT_FOR_VISITORS)
    service.on_loop(lambda: service.front.tokens.await_tag(request.name))
    return {"enrolling": service.front.tokens.enrolling}


@action("day/close")
def close_day(service: Service, request: Request) -> dict[str, Any]:
    """Export a convention day's totals to the data folder, and clear the visitors."""

    def close() -> dict[str, Any]:
        host, data = service.front.host, service.setup.data
        if not host:
            raise Refused("Only a convention has a day to close. Switch to that mode first.")
        tally = day.recount(service.ledger).tally
        path = day.export(tally, data, service.clock.wall())
        service.start_afresh(lambda: day.clear_visitors(data))
        text = f"Duels: {tally.duels}. Best streak: {tally.best_streak}. Saved as {path.name}."
        return {"text": text, "filename": path.name, "csv": day.totals_csv(tally), "tally": tally}

    return service.on_loop(close)


@action("shutdown")
def shut_down(service: Service, request: Request) -> dict[str, Any]:
    """Stop cleanly. An installed Pi then switches itself off."""
    service.stop(power_off=True)
    return {"powers_off": can_power_off()}
