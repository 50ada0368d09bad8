"""Lends the running prop's switches and outputs to a walk."""

import math
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from prop.config.schema import Backend, Config
from prop.devices.pins import PinInputs
from prop.devices.rig import display_of
from prop.rules.commands import Command, Edge, Found
from prop.service.loop import Service
from prop.service.wiring.walk import Walk
from prop.show.cues import Cue
from prop.show.panels import TextPanel
from prop.show.scene import Lamp

ABANDONED_MS = 180_000  # on one question. The game sleeps meanwhile, so it must not be for ever
_LOOK_MS = 50


def _as_running(service: Service) -> Config:
    """`--backend` may have overruled the config, and a Pico's pins have keys of their own."""
    config, rig = service.setup.config, service.rig
    backend: Backend = "pi" if isinstance(rig.inputs, PinInputs) else "bridge"
    return replace(config, backend=backend, display=display_of(backend, config, bool(rig.board)))


class WiringTest:
    """The service's `Takeover`. It lives on the loop."""

    def __init__(self, service: Service, abandon: Callable[[], None]) -> None:
        self.walk = Walk(_as_running(service), service.levels)
        self._service, self._abandon = service, abandon
        self._asked, self._asked_at = self.walk.asked, service.clock.now()

    @property
    def panel(self) -> TextPanel | None:
        page = self.walk.page
        return None if page.done else TextPanel(f"Wiring {page.step}/{page.steps}", page.text)

    @property
    def trial(self) -> Lamp | Literal["ring"] | None:
        return self.walk.question.trial if self.walk.question else None

    def hear(self, t: float, command: Command) -> None:
        if isinstance(command, Edge):
            self.walk.edge(t, command.switch, command.on)
        elif isinstance(command, Found):
            self.walk.found(command.active)

    def attend(self, now: float) -> float:
        walk, service = self.walk, self._service
        walk.tick(now)
        if walk.asked != self._asked:
            self._asked, self._asked_at = walk.asked, now
            if walk.question and walk.question.sound:
                service.front.play(Cue(walk.question.sound))
        if not walk.question:
            service.take_over(None)  # the findings stay, for whoever asks
        elif now - self._asked_at >= ABANDONED_MS:
            self._abandon()
        else:
            return now + _LOOK_MS
        return math.inf
