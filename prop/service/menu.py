"""The operator's menu. Only the hidden button opens it; black moves on and white chooses."""

import math
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple, Protocol

from prop.desk.actions import perform
from prop.errors import DomeError
from prop.rules.events import Event, Switched
from prop.show.cues import Cue
from prop.show.panels import JoinPanel, MenuPanel, Panel, TextPanel

if TYPE_CHECKING:
    from prop.service.loop import Service

CLOSES_AFTER_MS = 30_000
JOIN_CLOSES_AFTER_MS = 120_000
_ACCESS = ("off", "black", "white", "both")


class Door(Protocol):
    """The console's sign-in, as the display needs it. Neither property may block."""

    @property
    def panel(self) -> JoinPanel: ...

    @property
    def anyone_joined(self) -> bool: ...

    def new_pin(self) -> None:
        """Signs every phone out. It is called beside the loop."""


class _Item(NamedTuple):
    label: str
    choose: Callable[[], None]


class Menu:
    def __init__(self, service: "Service") -> None:
        self.open = False
        self._service = service
        self._chosen = 0
        self._question: _Item | None = None  # awaiting a second yes
        self._page: TextPanel | None = None
        self._joining = False
        self._closes_at = math.inf

    @property
    def panel(self) -> Panel:
        door = self._service.front.door
        if self._page:
            return self._page
        if self._joining and door:
            return door.panel
        title = f"{self._question.label}?" if self._question else "Operator"
        items = tuple(item.label for item in self._items())
        return MenuPanel(title, items, self._chosen % len(items))

    def hear(self, event: Event, now: float) -> None:
        if not isinstance(event, Switched) or not event.on:
            return
        if event.switch in self._service.front.watch.troubles:
            return
        if event.switch == "operator":
            self._set_open(not self.open)
        elif not self.open or event.switch not in ("die_black", "die_white"):
            return
        elif self._page or self._joining:
            self._page, self._joining = None, False
        elif event.switch == "die_black":
            self._chosen += 1
        else:
            items = self._items()
            self._attempt(items[self._chosen % len(items)].choose)
        self._closes_at = now + (JOIN_CLOSES_AFTER_MS if self._joining else CLOSES_AFTER_MS)
        self._service.front.play(Cue("menu"))

    def attend(self, now: float) -> float:
        if self.open and now >= self._closes_at:
            self._set_open(False)
        return self._closes_at if self.open else math.inf

    def _set_open(self, wanted: bool) -> None:
        self.open, self._chosen, self._joining = wanted, 0, False
        self._question = self._page = None
        self._service.apply_settings()

    def _items(self) -> list[_Item]:
        if self._question:
            return [_Item("No", self._go_back), _Item("Yes", self._confirm)]
        service, chosen = self._service, self._service.preferences

        def setting(label: str, **values: object) -> _Item:
            return _Item(label, partial(service.prefer, **values))

        def careful(label: str, choose: Callable[[], None]) -> _Item:
            return _Item(label, partial(self._ask, _Item(label, choose)))

        def asks(label: str, action: str) -> _Item:
            return careful(label, partial(self._beside, label, partial(self._perform, action)))

        access = _ACCESS[(_ACCESS.index(chosen.access) + 1) % len(_ACCESS)]
        items = [setting("Wake", sleep=False, blackout=False)] * (chosen.sleep or chosen.blackout)
        items += [
            _Item("Join", self._join),
            careful("New PIN", partial(self._beside, "New PIN", self._new_pin)),
            setting(f"Mute: {'on' if chosen.mute else 'off'}", mute=not chosen.mute),
            setting(f"Calm: {'on' if chosen.calm else 'off'}", calm=not chosen.calm),
            asks("Undo last duel", "undo"),
            setting(f"Access: {chosen.access}", access=access),
            setting(f"Mode: {chosen.mode}", mode="home" if service.convention else "convention"),
        ]
        if service.convention:
            other = "contest" if chosen.convention_game == "duel" else "duel"
            items.append(setting(f"Game: {chosen.convention_game}", convention_game=other))
            items.append(asks("Close the day", "day/close"))
        items.append(careful("Shut down", partial(service.stop, power_off=True)))
        return [*items, _Item("Leave", partial(self._set_open, False))]

    def _ask(self, question: _Item) -> None:
        self._question, self._chosen = question, 0

    def _go_back(self) -> None:
        self._question, self._chosen = None, 0

    def _confirm(self) -> None:
        question = self._question
        self._go_back()
        if question:
            question.choose()

    def _attempt(self, choose: Callable[[], None]) -> None:
        try:
            choose()
        except DomeError as error:
            self._page = TextPanel("Not done", str(error))

    def _join(self) -> None:
        if not self._service.front.door:
            console = self._service.health.parts.get("console")
            raise DomeError(console.detail if console else "The console is not running.")
        self._joining = True

    def _new_pin(self) -> str:
        self._join()
        if door := self._service.front.door:
            door.new_pin()
        return ""

    def _perform(self, action: str) -> str:
        return str(perform(self._service, action, {})["text"])

    def _beside(self, title: str, work: Callable[[], str]) -> None:
        """These wait on the disk, which the loop may not."""

        def run() -> None:
            try:
                text = work()
                page = TextPanel(title, text) if text else None
            except DomeError as error:
                page = TextPanel("Not done", str(error))
            self._service.inbox.call(partial(self._turn_to, page))

        self._page = TextPanel(title, "One moment…")
        Thread(target=run, name="menu", daemon=True).start()

    def _turn_to(self, page: TextPanel | None) -> None:
        self._page = page if self.open else None
        self._service.front.touch()
