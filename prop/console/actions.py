"""How to join the console."""

import time

from prop.desk.actions import Request, action
from prop.errors import DomeError
from prop.service.loop import Service
from prop.service.menu import Door
from prop.show.panels import JoinPanel

_OPENING_S = 20  # the console opens only after the dome is playable


@action("pin", changes=False)
def pin(service: Service, request: Request) -> JoinPanel:
    """The console's address and PIN, for another phone."""
    return _door(service).panel


@action("pin/reset")
def reset_pin(service: Service, request: Request) -> JoinPanel:
    """Make a new PIN, and sign every phone out."""
    door = _door(service)
    door.new_pin()
    service.on_loop(service.front.touch)
    return door.panel


def _door(service: Service) -> Door:
    deadline = time.monotonic() + _OPENING_S
    while not (door := service.front.door):
        console = service.health.parts.get("console")
        if console and not console.ok:
            raise DomeError(console.detail)
        if time.monotonic() > deadline:
            raise DomeError("The console has not opened. Restart the dome.")
        time.sleep(0.05)
    return door
