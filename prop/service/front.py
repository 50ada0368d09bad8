"""Front of house: puts the scene on the devices, and lets the attendants have their say."""

import math
from typing import TYPE_CHECKING, Literal, Protocol

from prop.config.preferences import Preferences
from prop.narration import narrate
from prop.rules.commands import Command
from prop.rules.events import Event
from prop.rules.switches import SWITCH_NAMES, SWITCHES
from prop.service.convention import Host
from prop.service.feed import SideState, View
from prop.service.menu import Door, Menu
from prop.service.power import can_power_off
from prop.service.tokens import Tokens
from prop.service.watch import SwitchWatch
from prop.show.cues import Cue
from prop.show.panels import Panel
from prop.show.scene import Lamp, Look, Scene

if TYPE_CHECKING:
    from prop.service.loop import Service

JOIN_AFTER_MS = 4000  # of stillness, before the display goes back to showing the PIN
_CURES = {
    "stuck": "has been on for minutes. Clear what holds it, or check its wiring and polarity.",
    "chattering": "keeps changing by itself, and is ignored until it is still. Check its wires.",
}


class Takeover(Protocol):
    """Borrows the prop. The front reads `panel` and `trial` after each `attend`."""

    @property
    def panel(self) -> Panel | None: ...

    @property
    def trial(self) -> Lamp | Literal["ring"] | None: ...

    def hear(self, t: float, command: Command) -> None:
        """A raw edge, or levels found afresh."""

    def attend(self, now: float) -> float:
        """Called at every turn of the loop. Returns the latest time for the next."""


class Front:
    def __init__(self, service: "Service") -> None:
        self.door: Door | None = None  # the console's, once it is up
        self.takeover: Takeover | None = None
        self.host: Host | None = None
        self.menu, self.tokens, self.watch = Menu(service), Tokens(service), SwitchWatch()
        self._service, self._rig = service, service.rig
        self._unheard: list[Event] = []
        self._touched = True
        self._lit: Scene | None = None
        self._displayed: tuple[Scene, Panel | None] | None = None
        self._lights_due = self._attendants_due = 0.0
        self._sittings = 0
        self._ledger_seen = (0, 0)
        self._began_at = 0.0

    @property
    def occupied(self) -> bool:
        return self.menu.open or self.takeover is not None

    @property
    def pin_is_public(self) -> bool:
        """Until the first sign-in, and never to a convention's visitors."""
        return bool(self.door and not self.door.anyone_joined and not self._service.convention)

    def begin(self) -> None:
        """A sitting has taken the table."""
        service = self._service
        self._sittings += 1
        self._unheard.clear()
        self._began_at = service.sitting.director.scene.stirred_at
        self.host = Host(service) if service.convention else None
        service.feed.forget_rulings()
        self.apply(service.preferences)

    def apply(self, chosen: Preferences) -> None:
        director = self._service.sitting.director
        dark = (chosen.blackout or chosen.sleep) and not self.takeover
        director.set_reveal("full" if chosen.mode == "convention" else chosen.reveal)
        director.dress(look=Look(chosen.brightness / 100, chosen.calm, dark))
        self._rig.speaker.set_volume(chosen.volume, chosen.mute and not self.takeover)
        self.touch()

    def play(self, cue: Cue) -> None:
        self._rig.speaker.play(cue)

    def touch(self) -> None:
        """Something that the game master or an attendant sees may have changed."""
        self._touched = True

    def hear(self, events: list[Event]) -> None:
        self._unheard += events

    def show(self, now: float) -> None:
        """The urgent part of a turn: sparks and lamps."""
        sitting = self._service.sitting
        revealed = sitting.director.advance(now, sitting.ledger.saved_through)
        scene = sitting.director.scene
        if scene is not self._lit or now >= self._lights_due:
            self._lit, self._lights_due = scene, self._rig.lighting.show(scene, now)
        for event, saved in revealed:
            self._touched = True
            if text := narrate(event, sitting.game.settings.bonus_table):
                self._service.feed.rule(event, text, 0 if saved else sitting.ticket)
            if self.host:
                self.host.shown(event)

    def attend(self, now: float) -> float:
        """The rest of a turn. Returns when the next one is due."""
        service = self._service
        takeover_due = self.takeover.attend(now) if self.takeover else math.inf
        service.sitting.director.dress(trial=self.takeover.trial if self.takeover else None)
        ledger_now = (service.sitting.ticket, service.ledger.saved_through)
        news = self._touched or self._unheard or ledger_now != self._ledger_seen
        if news or now >= self._attendants_due or self._lit is not service.feed.scene:
            news = True
            while True:
                self._touched = False
                self._let_attendants_act(now)
                self.show(now)
                if not self._unheard and not self._touched:
                    break
            self._ledger_seen = (service.sitting.ticket, service.ledger.saved_through)
        director = service.sitting.director
        if news or director.scene is not self._lit or self.takeover:
            self.show(now)
            self._publish(director.scene, now)
        return min(director.next_due, self._lights_due, self._attendants_due, takeover_due)

    def _let_attendants_act(self, now: float) -> None:
        service, troubles = self._service, dict(self.watch.troubles)
        events, self._unheard = self._unheard, []
        for event in events:
            self.watch.hear(event, now, in_play=not self.occupied)
            if not self.takeover:
                self.menu.hear(event, now)
            if self.host:
                self.host.hear(event, now)
        dues = [self.watch.attend(now, service.game.senses, service.obey), self.menu.attend(now)]
        dues.append(self.host.attend(now) if self.host else math.inf)
        waits = (self.tokens.await_until, service.sitting.director.scene.stirred_at + JOIN_AFTER_MS)
        self._attendants_due = min(*dues, *(t for t in waits if t > now), math.inf)
        if troubles != self.watch.troubles:
            self._report_switches()
        unsaved = service.health.parts.get("ledger")
        notice = self.watch.notice or ("NOT SAVED" if unsaved and not unsaved.ok else "")
        service.sitting.director.dress(notice=notice)

    def _report_switches(self) -> None:
        health = self._service.health
        for switch in SWITCHES:
            name = SWITCH_NAMES[switch]
            if trouble := self.watch.troubles.get(switch):
                health.failing(name, f"The {name} is {trouble}: it {_CURES[trouble]}")
            elif name in health.parts:
                health.working(name)

    def _publish(self, scene: Scene, now: float) -> None:
        displayed = (scene, self._panel(scene, now))
        if displayed != self._displayed:
            self._displayed = displayed
            self._rig.display.show(*displayed)
        feed, view = self._service.feed, self._view()
        if scene is not feed.scene or view != feed.view:
            feed.publish(scene, None if view == feed.view else view)

    def _panel(self, scene: Scene, now: float) -> Panel | None:
        if self.takeover:
            return self.takeover.panel
        if self.menu.open:
            return self.menu.panel
        if not (self.door and self.pin_is_public) or scene.look.dark:
            return None
        in_use = scene.act or scene.contest or scene.notice or self._service.levels
        still = scene.stirred_at == self._began_at or now >= scene.stirred_at + JOIN_AFTER_MS
        return self.door.panel if still and not in_use else None

    def _view(self) -> View:
        service = self._service
        dome, tokens, unknown = service.game.dome, service.ledger.tokens, self.tokens.unknown
        seats = dome.seats
        return View(
            sides={
                side: SideState(*port.state, seats[side], seats[side] != seats.given[side])
                for side, port in dome.ports.items()
            },
            objects=tuple(service.game.objects),
            settings=service.preferences,
            health=service.health.parts,
            rulings=service.feed.rulings(service.ledger.saved_through),
            revision=self._sittings * 10**9 + sum(self._ledger_seen),
            contest=service.game.open_contest is not None,
            unknown_tag=None if unknown in tokens else unknown,
            enrolling=self.tokens.enrolling,
            can_power_off=can_power_off(),
        )
