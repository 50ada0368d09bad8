"""The one loop that owns all state. Other threads reach it through the inbox alone."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty
from threading import get_ident
from typing import Any, TypeVar

from msgspec.structs import asdict

from prop.clock import Clock
from prop.config import Setup
from prop.config.preferences import Preferences, rule_settings
from prop.devices.kinds import Heard, Inbox, Tagged
from prop.devices.rig import Rig
from prop.errors import DomeError
from prop.health import Health
from prop.ledger.store import LEDGER_FILE, Ledger, Note
from prop.rules.commands import Command, Configure, Edge, Found
from prop.rules.events import Event
from prop.rules.game import Game
from prop.rules.settings import Settings
from prop.rules.switches import Switch
from prop.script.recorder import Recorder
from prop.service.day import VISITORS_FILE
from prop.service.feed import Feed
from prop.service.front import Front, Takeover
from prop.service.marks import Marks
from prop.service.memory import Memory
from prop.service.notify import Notifier
from prop.service.sitting import Sitting

T = TypeVar("T")

LONGEST_NAP_MS = 250  # a signal that lands on another thread is noticed within this
PATIENCE_S = 10


class Service:
    """The desk's `Table`, while the dome is running."""

    def __init__(
        self, setup: Setup, rig: Rig, clock: Clock, health: Health, seed: int | None = None
    ) -> None:
        self.setup, self.rig, self.clock, self.health = setup, rig, clock, health
        self.inbox, self.feed = Inbox(clock), Feed()
        self.levels: set[Switch] = set()  # raw, as last delivered
        self.stopping = False
        self.wants_power_off = False
        self._seed = seed
        self._memory = Memory(setup, health)
        self._recorder = Recorder(setup.data, health, clock.wall)
        self._marks = Marks(rig.inputs)
        self._sittings: dict[str, Sitting] = {}
        self._thread = get_ident()
        self.front = Front(self)
        self._sit()
        health.watchers.append(lambda *_: self.inbox.call(self.front.touch))
        rig.inputs.start(self.inbox)

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def ledger(self) -> Ledger:
        return self.sitting.ledger

    @property
    def preferences(self) -> Preferences:
        return self._memory.preferences

    @property
    def convention(self) -> bool:
        return self.preferences.mode == "convention"

    # From any thread.

    def on_loop(self, job: Callable[[], T]) -> T:
        if get_ident() == self._thread:
            return job()
        outcome: Future[T] = Future()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    answer = job()
                    self.front.show(self.clock.now())  # first, as in `step`
                    self.front.attend(self.clock.now())  # so that the asker sees its own change
                    outcome.set_result(answer)
                except Exception as error:  # the asker's to handle; the game goes on
                    outcome.set_exception(error)

        self.inbox.call(run)
        try:
            return outcome.result(0.5 if self.stopping else PATIENCE_S)
        except TimeoutError:
            if outcome.cancel():
                raise DomeError(
                    "The dome is not answering, so nothing changed. Try again."
                ) from None
            return outcome.result()

    def stop(self, power_off: bool = False) -> None:
        """Safe in a signal handler."""
        self.wants_power_off |= power_off
        self.stopping = True
        self.inbox.wake()

    # On the loop.

    def obey(self, command: Command, note: Note | None = None) -> list[Event]:
        events = self.sitting.referee.command(command)
        self._tell(events, self.clock.now(), note)
        return events

    def prefer(self, **values: Any) -> None:
        """Change settings at once, and remember them."""
        was, wanted = self.preferences, self.preferences.changed(values)
        if wanted.mode != was.mode:
            self._sitting_for(wanted)  # first, since a newer ledger is refused
        self._memory.keep(wanted)
        if wanted.mode != was.mode:
            self.sitting.end()
            self._sit()
        self.apply_settings()

    def apply_settings(self) -> None:
        was, wanted = asdict(self.game.settings), asdict(self._settings(self.preferences))
        if changed := {key: value for key, value in wanted.items() if value != was[key]}:
            self.obey(Configure(changed))
        self.front.apply(self.preferences)

    def take_over(self, takeover: Takeover | None) -> None:
        """Put the game to sleep and lend the prop to a test of its wiring, or take it back."""
        self.front.takeover = takeover
        self.apply_settings()

    def start_afresh(self, clear: Callable[[], None]) -> None:
        """Close the ledger in use, have `clear` take it away, and sit down to an empty one."""
        self.sitting.end()
        self._sittings.pop(self.preferences.mode).ledger.close()
        try:
            clear()
        finally:
            self._sit()

    def run(self, ready: Callable[[], None] = lambda: None) -> None:
        """Play until `stop`."""
        notifier = Notifier()
        due, feed_at = self.step(), 0.0
        notifier.send("READY=1")
        ready()
        while not self.stopping:
            now = self.clock.now()
            if now >= feed_at and notifier.feed_every_ms < math.inf:
                feed_at = now + notifier.feed_every_ms
                if self.rig.inputs.alive:
                    notifier.send("WATCHDOG=1")
            due = self.step(wait_ms=min(due - now, notifier.feed_every_ms, LONGEST_NAP_MS))
        notifier.send("STOPPING=1")

    def step(self, wait_ms: float = 0) -> float:
        """Wait for news, do all that is due, and return when more will be."""
        self._thread = get_ident()
        queue, news = self.inbox.queue, []
        if wait_ms > 0:
            wakes_at = self.clock.now() + wait_ms
            with suppress(Empty):
                news.append(queue.get(timeout=wait_ms / 1000))
            now = self.clock.now()
            self._marks.overslept(now, now - wakes_at)
        else:
            now = self.clock.now()
        news += [queue.get() for _ in range(queue.qsize())]
        referee = self.sitting.referee
        for item in news:
            if isinstance(item, Heard):
                self._hear(item)
        if events := referee.advance(*self._marks.at(now)):
            self._tell(events, self.clock.now())
        self.front.show(self.clock.now())
        for item in news:
            if isinstance(item, Tagged):
                self.front.tokens.tap(item)
            elif callable(item):
                item()
        due = self.front.attend(self.clock.now())
        self.sitting.keep_recording_bounded()
        return min(due, self._marks.next_due(self.sitting.referee))

    def close(self) -> int:
        """Darken the prop, and return how many changes never reached the disk."""
        self.rig.close()
        unsaved = sum(sitting.ledger.close() for sitting in self._sittings.values())
        self.sitting.end()
        self._recorder.close()
        self._memory.stop()
        return unsaved

    def _hear(self, heard: Heard) -> None:
        self._marks.heard(heard)
        t, command, arrived = heard
        if command is None:
            return
        self.sitting.referee.hear(t, command, arrived)
        if isinstance(command, Edge):
            (self.levels.add if command.on else self.levels.discard)(command.switch)
        elif isinstance(command, Found):
            self.levels = set(command.active)
            self.front.touch()
        if self.front.takeover:
            self.front.takeover.hear(t, command)

    def _tell(self, events: list[Event], now: float, note: Note | None = None) -> None:
        self.sitting.tell(events, now, note)
        self.front.hear(events)

    def _settings(self, preferences: Preferences) -> Settings:
        if self.front.occupied:
            preferences = preferences.changed({"sleep": True})
        return rule_settings(self.setup.config, preferences)

    def _sitting_for(self, preferences: Preferences) -> Sitting:
        mode = preferences.mode
        if mode not in self._sittings:
            path = self.setup.data / (LEDGER_FILE if mode == "home" else VISITORS_FILE)
            settings = self._settings(preferences)
            self._sittings[mode] = Sitting(
                path, settings, self.clock, self.health, self.inbox.wake, self._seed
            )
        return self._sittings[mode]

    def _sit(self) -> None:
        t = max(0, self._marks.at(self.clock.now())[0])
        self.sitting = self._sitting_for(self.preferences)
        self.sitting.begin(t, self._settings(self.preferences), self._recorder, self.front.play)
        if self.levels:
            self.sitting.referee.hear(t, Found(tuple(sorted(self.levels))))
        self.front.begin()
