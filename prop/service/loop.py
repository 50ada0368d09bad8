"""The one loop that owns the game. Other threads change it through the inbox alone."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from threading import get_ident
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from prop.clock import Clock
from prop.config import Setup
from prop.config.preferences import Preferences
from prop.devices.backend import Devices
from prop.devices.inputs.inbox import Inbox, Item, StampedInput, TokenTap
from prop.errors import DomeError
from prop.health import Health
from prop.ledger.campaign import Campaign, numbered
from prop.ledger.state_records import CampaignRecord
from prop.ledger.store import Ledger
from prop.ledger.write_buffer import Prepared
from prop.rules.commands import Command, Configure, Found
from prop.rules.dice import WatchedDice
from prop.rules.events import Event, Refusal
from prop.rules.game import Game
from prop.rules.settings import Settings
from prop.rules.switch_faults import SwitchFaults
from prop.rules.switches import Switch
from prop.rules.systems import system_of
from prop.script.recorder import Recorder
from prop.service.campaign_guard import began_on, require_same
from prop.service.campaign_view import campaign_view
from prop.service.day import visitors
from prop.service.feed import Feed, View, public_view, side_states
from prop.service.modes.convention import ConventionMode
from prop.service.modes.evening import EveningMode
from prop.service.modes.join import JoinMode
from prop.service.modes.menu import Menu
from prop.service.modes.mode import Mode
from prop.service.modes.mode_set import ModeSet
from prop.service.modes.switch_watch import SwitchWatch
from prop.service.modes.tokens import TokenMode
from prop.service.modes.wiring.mode import WiringMode
from prop.service.notify import Notifier
from prop.service.power import can_power_off
from prop.service.presenter import Presenter
from prop.service.session import Session
from prop.service.settings_store import SettingsStore
from prop.service.table_versions import TableVersions
from prop.service.watermarks import Watermarks
from prop.show.director import ShowState
from prop.show.overlay import NOTHING
from prop.show.scene import Look
from prop.text.narration import narrate
from prop.worker import fulfil

T = TypeVar("T")
LONGEST_WAIT_MS = 250  # a signal that lands on another thread is noticed within this
PATIENCE_S = 10
_RECORD_EVERY_MS = 500  # an edge is recorded once a later time is judged, even at a still table
_MOST_PASSES = 6  # over the modes in one step. What they leave unsettled waits for the next
DIE_DROPPED = "the dome switched to another party while a die was in play. Take the dice again."


class Service:
    """Joins the devices, the session and the modes, and is the context of actions and modes.

    `perform(service, name, arguments)` runs an action, for the operator's menu.
    """

    def __init__(
        self,
        setup: Setup,
        devices: Devices,
        clock: Clock,
        health: Health,
        perform: Callable[["Service", str, object], Any],
        seed: int | None = None,
    ) -> None:
        self.setup, self.devices, self.clock, self.health = setup, devices, clock, health
        self.inbox, self.feed, self.presenter = Inbox(clock), Feed(), Presenter(devices.outputs)
        self.stopping = self.wants_power_off = False
        self.overlay, self.versions = NOTHING, TableVersions()
        self._seed, self._dice = seed, WatchedDice(seed)
        self.settings_store = SettingsStore(setup, health)
        self._recorder = Recorder(setup.data, health, clock.wall)
        self._watermarks = Watermarks(devices.inputs)
        self._ledgers: dict[Campaign, Ledger] = {}  # one that is left may still be saving
        self._thread = get_ident()
        self._game_due = 0.0  # when time alone next moves the rules, the show or a mode
        self._stale = True  # the modes' overlay and the view may be out of date
        self._sessions = 0
        self._ending: Session | None = None  # it is over, but its last result is still on show
        self._die_dropped = False  # by the last session's end, which the next one must tell
        self._faults = SwitchFaults()
        self.join, self.tokens = JoinMode(self), TokenMode(self)
        self.wiring = WiringMode(self, devices.config)
        self.menu = Menu(self, self.join, self._faults, partial(perform, self))
        self._start_session()
        health.watchers.append(lambda *_: self.invalidate())
        devices.inputs.start(self.inbox)

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def ledger(self) -> Ledger:
        return self.session.ledger

    @property
    def show(self) -> ShowState:
        return self._on_show.director

    @property
    def levels(self) -> set[Switch]:
        return self.session.referee.raw_levels

    @property
    def preferences(self) -> Preferences:
        return self.settings_store.preferences

    @property
    def convention(self) -> bool:
        return self.preferences.mode == "convention"

    @property
    def now(self) -> float:
        return self.clock.now()

    @property
    def campaign(self) -> int:
        return self.settings_store.campaign

    @property
    def enrolling(self) -> str | None:
        return self.tokens.enrolling

    # From any thread.

    @property
    def ledgers(self) -> tuple[Ledger, ...]:
        """The one in use, and any other that has been opened."""
        return tuple(self._ledgers.values())

    @property
    def unsaved(self) -> int:
        """How many changes are not on disk."""
        return sum(ledger.ticket - ledger.saved_through for ledger in self.ledgers)

    def call_soon(self, job: Callable[[], None]) -> None:
        self.inbox.call(job)

    def invalidate(self) -> None:
        """Something that a mode or the view reads has changed off the loop."""
        self.call_soon(lambda: None)

    def on_loop(self, job: Callable[[], T]) -> T:
        began = began_on()

        def run() -> T:
            require_same(began, self.campaign)
            answer = job()
            self._stale = True
            self._update()  # so that the asker sees its own change
            self._game_due = 0
            return answer

        if get_ident() == self._thread:
            return run()
        outcome: Future[T] = Future()
        self.call_soon(lambda: fulfil(outcome, run))
        try:
            return outcome.result(0.5 if self.stopping else PATIENCE_S)
        except TimeoutError:
            if outcome.cancel():
                raise DomeError(
                    "The dome is not answering, so nothing changed. Try again."
                ) from None
            return outcome.result()

    def remember_campaign(self) -> bool:
        return self.settings_store.flush()

    def stop(self, power_off: bool = False) -> None:
        """Safe in a signal handler."""
        self.wants_power_off |= power_off
        self.stopping = True
        self.inbox.wake()

    # On the loop.

    def execute(self, command: Command, correction: Prepared | None = None) -> list[Event]:
        events = self.session.execute(command, self.clock.now(), correction)
        self._modes.unheard += events
        self._game_due = 0
        return events

    def set_preferences(self, **values: Any) -> None:
        """Change settings at once, and remember them."""
        was, wanted = self.preferences, self.preferences.changed(values)
        self._ledger_for(wanted, self.campaign)  # first, since a newer ledger is refused
        self.settings_store.keep(wanted)
        if wanted.mode != was.mode:
            self._end_session()
            self._start_session(self.levels)
        self._apply_settings()

    def use_campaign(self, number: int, description: CampaignRecord | None = None) -> None:
        ledger = self._ledger_for(self.preferences, number)  # first, since it may be refused
        if description:
            ledger.describe(description)
        if ledger is not self.ledger:
            self._end_session()
            self.settings_store.keep_campaign(number)
            self.versions.note_new_campaign()
            self.tokens.await_tap(None, self.clock.now())
            self._start_session(self.levels)
        self._apply_settings()

    def start_afresh(self, clear: Callable[[], None]) -> None:
        """Close the ledger in use, have `clear` take it away, and go on with an empty one."""
        self._end_session()
        self._ledgers.pop(self.ledger.campaign).close()
        try:
            clear()
        finally:
            self._start_session(self.levels)

    def reopen(self, change_folder: Callable[[], None]) -> None:
        """Close every ledger, and go on with what the data folder holds after `change_folder`."""
        self._end_session()
        while self._ledgers:
            self._ledgers.popitem()[1].close()
        change_folder()
        self.settings_store.read_again()
        self._start_session(self.levels)

    def run(self, ready: Callable[[], None] = lambda: None) -> None:
        """Play until `stop`."""
        notifier, due = Notifier(), self.step()
        notifier.send("READY=1")
        ready()
        while not self.stopping:
            now = self.clock.now()
            if self.devices.inputs.alive:
                notifier.feed_watchdog(now)
            due = self.step(wait_ms=min(due - now, notifier.feed_every_ms, LONGEST_WAIT_MS))
        notifier.send("STOPPING=1")

    def step(self, wait_ms: float = 0) -> float:
        """Wait for the inbox, do all that is due, and return when more will be."""
        self._thread = get_ident()
        wakes_at = self.clock.now() + wait_ms
        items = self.inbox.wait(wait_ms)
        now = self.clock.now()
        if wait_ms > 0:
            self._watermarks.overslept(now, now - wakes_at)
        items += self.inbox.take_all()  # after `now`, so that none stamped before it is left
        if items or self._stale or now >= self._game_due:
            self._play(items, now)
        else:  # most steps: nothing has happened, and the lights want their next frame
            self.presenter.show(self.feed.scene, now)
        return min(self._game_due, self.presenter.next_due)

    def close(self) -> int:
        """Darken the prop, and return how many changes never reached the disk."""
        self.devices.close()
        unsaved = sum(ledger.close() for ledger in self._ledgers.values())
        self.session.end(self.clock.now())
        self._recorder.close()
        self.settings_store.stop()
        return unsaved

    @property
    def _on_show(self) -> Session:
        return self._ending or self.session

    def _end_session(self) -> None:
        self._die_dropped = any(
            port.holding or port.throw for port in self.game.dome.ports.values()
        )
        self._modes.end()
        self.session.end(self.clock.now())
        if not self._ending and self.show.unfinished:
            self._ending = self.session

    def _play(self, items: list[Item], now: float) -> None:
        """Judge and present first, since sparks and lamps wait for nothing else."""
        referee = self.session.referee
        for item in items:
            if isinstance(item, StampedInput):
                self._watermarks.delivered(item.t)
                if item.command:
                    referee.hear(item.t, item.command, item.arrived)
        events, only_movements = self.session.advance(*self._watermarks.at(now), now)
        if events and only_movements:  # the scene has them already, and only its words are behind
            self.presenter.show_lamps(self._on_show.director.scene, now)
        self._modes.unheard += events
        self._present()
        for item in items:
            if isinstance(item, StampedInput) and item.command:
                self._modes.hear_input(item.t, item.command)
                self._stale |= isinstance(item.command, Found)
            elif isinstance(item, TokenTap):
                self.tokens.tap(item, now)
                self._stale = True
            elif callable(item):
                item()
                self._stale = True
        self._update()
        self.session.keep_recording_bounded()
        self._game_due = min(
            now if self._stale else self.overlay.due,
            now + _RECORD_EVERY_MS,
            self._on_show.director.next_due,
            self.show.read_at if self._ending else math.inf,
            self._watermarks.next_due(self.session.referee),
        )

    def _present(self) -> None:
        director, ledger, now = self._on_show.director, self._on_show.ledger, self.clock.now()
        revealed = director.advance(now, ledger.saved_through)
        self.presenter.play(director.take_cues())
        self.presenter.show(director.scene, now)
        for event, saved in revealed:
            self._stale = True
            if text := narrate(event, system_of(self._on_show.game.settings)):
                self.feed.rule(event, text, self.clock.wall(), 0 if saved else ledger.ticket)
            if not self._ending:
                self._modes.shown(event)
        if self._ending and not director.busy:
            self._ending = None
            self._apply_settings()
            self._present()

    def _update(self) -> None:
        """Tick the modes if anything has changed, and publish the outcome."""
        changed = self._stale or self._modes.unheard or self.show.scene is not self.feed.scene
        if not (changed or self.clock.now() >= self.overlay.due):
            return
        self._present()
        for _ in range(_MOST_PASSES):  # a mode's command makes events, which the others must hear
            self._stale, scene = False, self.show.scene
            self._tick_modes(self.clock.now())
            self._present()
            self.presenter.play(self.overlay.cues)
            self._stale |= bool(self._modes.unheard) or self.show.scene is not scene
            if not self._stale:
                break
        self.presenter.show_panel(self.overlay.panel)
        view, owners = self._view(), dict(self.ledger.tokens)
        self.feed.public_view = public_view(view, self.join.public_panel, owners, self.menu.open)
        self.feed.publish(self.show.scene, view)

    def _tick_modes(self, now: float) -> None:
        was, modes = self.overlay, self._modes
        overlay = modes.tick(now)
        if self._modes is not modes:  # the menu has begun another session
            overlay = self._modes.tick(self.clock.now())
        self.overlay = overlay
        if (was.pauses, was.testing) != (self.overlay.pauses, self.overlay.testing):
            self._apply_settings()
        self.session.director.set_overlay(self.overlay)

    def _rule_settings(self, ledger: Ledger) -> Settings:
        settings = self.setup.config.rule_settings(self.preferences, ledger.description)
        return replace(settings, asleep=True) if self.overlay.pauses or self._ending else settings

    def _apply_settings(self) -> None:
        was, wanted = asdict(self.game.settings), asdict(self._rule_settings(self.ledger))
        if changed := {key: value for key, value in wanted.items() if value != was[key]}:
            self.execute(Configure(changed))
        chosen, testing = self.preferences, self.overlay.testing
        dark = (chosen.blackout or chosen.sleep) and not testing
        volume = 0 if chosen.mute and not testing else chosen.volume
        self._on_show.director.set_look(
            Look(chosen.brightness / 100, chosen.calm, dark, volume / 100, chosen.voice)
        )
        self.session.director.set_reveal("full" if self.convention else chosen.reveal)
        self._stale = True

    def _ledger_for(self, preferences: Preferences, number: int) -> Ledger:
        data = self.setup.data
        campaign = numbered(data, number) if preferences.mode == "home" else visitors(data)
        if campaign not in self._ledgers:
            self._ledgers[campaign] = Ledger(
                campaign, narrate, self.health, self.clock.wall, self.invalidate
            )
        return self._ledgers[campaign]

    def _start_session(self, levels: Iterable[Switch] = ()) -> None:
        """Only what outlasts a restart is carried over, so the switches are read afresh."""
        now, ledger = self.clock.now(), self._ledger_for(self.preferences, self.campaign)
        t = max(0, self._watermarks.at(now)[0])
        game = Game(self._rule_settings(ledger), self._dice, ledger.snapshot)
        self.session = Session(game, ledger, self._recorder, t, self._seed)
        if levels:
            self.session.referee.hear(t, Found(tuple(sorted(levels))))
        self._sessions += 1
        self.feed.forget_rulings()
        if self._die_dropped:
            self.feed.rule(Refusal(t, DIE_DROPPED), f"No effect: {DIE_DROPPED}", self.clock.wall())
        modes: list[Mode] = [SwitchWatch(self, self._faults), self.wiring, self.menu]
        modes += [self.tokens, self.join, EveningMode(self)]
        if self.convention:
            modes.append(ConventionMode(self, now))
        self._modes = ModeSet(modes)
        self._apply_settings()

    def _view(self) -> View:
        game, ledger, unknown = self.game, self.ledger, self.tokens.unknown
        # A failed throw changes nothing, so it must not make a phone's request stale.
        table = self._sessions, ledger.ticket - ledger.failed_throws, dict(game.dome.seats.names)
        return View(
            sides=side_states(game.dome),
            objects=tuple(game.objects),
            settings=self.preferences,
            health=self.health.parts,
            rulings=self.feed.rulings(ledger.saved_through),
            revision=self._sessions * 10**9 + ledger.ticket + ledger.saved_through,
            contest=game.open_contest is not None,
            unknown_tag=None if unknown in ledger.tokens else unknown,
            enrolling=self.enrolling,
            can_power_off=can_power_off(),
            wiring=self.overlay.testing,
            session=self._sessions,
            version=self.versions.note(table, self.preferences, self.clock.now()),
            campaign=None
            if self.convention
            else campaign_view(self.campaign, ledger, game.settings),
            stand_in=game.dome.stand_in,
        )
