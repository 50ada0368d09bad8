"""The wiring test inside the service, for the console and for `dome doctor --wiring`."""

import math
from typing import Literal
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from prop.config.schema import Backend, Config
from prop.desk.actions import Request, action
from prop.devices.pins import PinInputs
from prop.devices.rig import display_of
from prop.errors import BadInput
from prop.rules.commands import Command, Edge, Found
from prop.service.loop import Service
from prop.service.wiring_walk import Page, Walk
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

    def __init__(self, service: Service) -> None:
        self.walk = Walk(_as_running(service), service.levels)
        self._service = service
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
            _end(service)
        else:
            return now + _LOOK_MS
        return math.inf


_walks: WeakKeyDictionary[Service, Walk] = WeakKeyDictionary()


def _end(service: Service) -> None:
    _walks.pop(service, None)
    service.take_over(None)


class Answer(Request, frozen=True):
    choice: str
    step: int | None = None  # given, it keeps a late answer from landing on the next step


@action("wiring", changes=False)
def wiring(table: Service, request: Request) -> Page | None:
    """The wiring test's present question and its findings, or null if there is no test."""
    return table.on_loop(lambda: _walks[table].page if table in _walks else None)


@action("wiring/start")
def start(table: Service, request: Request) -> Page:
    """Start the wiring test afresh. The game sleeps until it ends."""

    def begin() -> Page:
        test = WiringTest(table)
        _walks[table] = test.walk
        table.take_over(test)
        return test.walk.page

    return table.on_loop(begin)


@action("wiring/answer")
def answer(table: Service, request: Answer) -> Page:
    """Answer the wiring test's question with the id of one of its choices."""

    def give() -> Page:
        if not (walk := _walks.get(table)):
            raise BadInput("No wiring test is under way. Start one.")
        if request.step in (None, walk.step):
            walk.answer(request.choice)
        return walk.page

    return table.on_loop(give)


@action("wiring/stop")
def stop(table: Service, request: Request) -> None:
    """End the wiring test, and wake the game."""
    table.on_loop(lambda: _end(table))
