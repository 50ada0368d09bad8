"""Turns the referee's events into the scene, and into cues for the speaker."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from prop.rules import events
from prop.rules.events import Event
from prop.rules.game import Game
from prop.rules.switches import SIDES, Side
from prop.show import wording
from prop.show.acts import Acts
from prop.show.cues import PAN, Cue
from prop.show.scene import Clatter, Result, Reveal, Scene, Thud
from prop.show.timeline import Timeline

CLATTER_MS = 2500
THUD_MS = 1500


class Director:
    """Call `hear` with each event, then `advance`; and `advance` again at `next_due`."""

    def __init__(self, game: Game, play: Callable[[Cue], None], random: Random | None = None):
        self.scene = Scene()
        self._game, self._play = game, play
        self._random = random or Random()  # the show's own: it never draws from the game's dice
        self._acts = Acts(self._random, play)
        self._acts.prepare(game.settings.tumble_ms)
        self._tumble_ms = game.settings.tumble_ms
        self._timeline = Timeline()
        self._after_frame: list[Cue] = []  # so that a lamp does not wait for the mixer
        self._prompt: str | None = None
        self._streaks = dict.fromkeys(SIDES, 0)
        self._names_stale = True
        self._moved_on = False  # someone has reached for the dome since the dice rested
        self._now = 0.0
        if game.open_contest:
            self._acts.show_contest(game.open_contest, game.dome.seats.names)

    @property
    def next_due(self) -> float:
        due = min(self._acts.next_due, self._timeline.next_due)
        return min(due, self.read_at) if self._moved_on else due

    @property
    def read_at(self) -> float:
        """When the result on show, if one is, will have been up for long enough."""
        act = self._acts.act
        return act.at + act.reading_ms if isinstance(act, Result) else math.inf

    @property
    def withholding(self) -> bool:
        return self._acts.withholding

    @property
    def busy(self) -> bool:
        """Whether a result has yet to be shown, or to be read."""
        act = self._acts.act
        if isinstance(act, Result):
            return self._now < self.read_at
        return act is not None or self._acts.withholding

    def set_reveal(self, reveal: Reveal) -> None:
        if reveal == self._acts.reveal:
            return
        self._acts.reveal, self._names_stale = reveal, True
        if not self._acts.withholding:  # what is on show may say more than is now allowed
            self._acts.cut()
        self.dress(clatters={}, thud=None)

    def host(self, prompt: str | None, streaks: dict[Side, int]) -> None:
        """A convention's own words, in place of the usual ones."""
        self._names_stale |= streaks != self._streaks
        self._prompt, self._streaks = prompt, streaks

    def dress(self, **fields: Any) -> None:
        """Set fields of the scene. It stays the same object unless something changes."""
        scene = self.scene
        for name, value in fields.items():
            if (now := getattr(scene, name)) is not value and now != value:
                self.scene = replace(scene, **fields)
                return

    def clear(self) -> None:
        """Take down a result that has been read."""
        if not self.busy and self._acts.act:
            self._acts.cut()

    def hear(self, event: Event, now: float, ticket: int = 0) -> None:
        """`ticket` is the ledger's, for the batch that held the event."""
        acts = self._acts
        match event:
            case events.PortChanged():
                self._port(event, now)
                return
            case events.Switched():
                return
            case events.Duel() | events.RoundPlayed() | events.ContestEnded():
                acts.withhold(event, now, ticket)
                self._moved_on = False
                self.dress(clatters={}, stirred_at=now)
                return
            case events.NoEffect():
                self._clatter(event, now)
            case events.Blocked():
                self._thud(event, now)
            case events.Tapped():
                self._play(Cue("token", PAN[event.side] if event.side else 0))
                self.dress(stirred_at=now)
            case events.SeatsChanged():
                self._names_stale = True
                self.dress(stirred_at=now)
            case events.Amended():
                self._names_stale = True
                duel_on_show = acts.act and not acts.contest
                if event.reason in ("undo", "move") and duel_on_show:
                    acts.overtake()
            case events.Configured() if event.settings.tumble_ms != self._tumble_ms:
                self._tumble_ms = event.settings.tumble_ms
                acts.prepare(self._tumble_ms)
            case events.ContestStarted() | events.ContestResumed():
                acts.show_contest(event.contest, self._game.dome.seats.names)
                self.dress(stirred_at=now)
            case events.Withdrew() | events.RoundUndone():
                acts.show_contest(event.contest, None)
                self.dress(stirred_at=now)
        acts.revealed.append((event, True))

    def advance(self, now: float, saved_through: int = 0) -> list[tuple[Event, bool]]:
        """The events that may now be told, each with whether it was saved in time."""
        self._now, acts = now, self._acts
        acts.advance(now, saved_through)
        self._timeline.run_to(now)
        while self._after_frame:
            self._timeline.at(now + 0.001, "cue", partial(self._play, self._after_frame.pop(0)))
        if self._moved_on:
            self.clear()
        if acts.act is not self.scene.act or acts.contest is not self.scene.contest:
            self._names_stale = True
            self.dress(act=acts.act, contest=acts.contest)
        if self._names_stale and not acts.withholding:
            self._seat()
        prompt = self._instruction()
        if prompt != self.scene.prompt:
            self.dress(prompt=prompt)
        revealed, acts.revealed = acts.revealed, []
        return revealed

    def _instruction(self) -> str:
        scene = self.scene
        crowd = scene.contest and len(scene.contest.rivals) > 2
        if self._acts.reveal != "full" or scene.act or crowd or self._game.settings.asleep:
            return ""
        return wording.prompt(scene.sides) if self._prompt is None else self._prompt

    def _port(self, event: events.PortChanged, now: float) -> None:
        side, scene = event.side, self.scene
        was = scene.sides[side]
        sides = {**scene.sides, side: replace(was, hand=event.hand, die=event.die, since=now)}
        self.scene = replace(scene, sides=sides, stirred_at=now)
        if event.die != was.die and event.die != "resting":
            both = all(view.die == "held" for view in sides.values())
            sound = "ready" if both else "charge" if event.die == "held" else "throw"
            self._after_frame.append(Cue(sound, 0 if both else PAN[side]))
        elif event.hand == "admitted" and was.hand != "admitted":
            self._after_frame.append(Cue("admit", PAN[side]))
        else:
            return
        self._moved_on = True

    def _seat(self) -> None:
        """Names and sheets stand still during a tumble, or they would give its result away."""
        self._names_stale = False
        names = self._game.dome.seats.names
        if self.scene.contest:
            names = {rival.side: rival.name for rival in self.scene.contest.rivals if rival.side}
        sides = {}
        for side, view in self.scene.sides.items():
            lingers = isinstance(self.scene.act, Result) and view.hand == "out"
            name = names.get(side) or (view.name if lingers else None)
            sheet = self._game.party.get(name) if self._acts.reveal == "full" else None
            sides[side] = replace(view, name=name, sheet=sheet, streak=self._streaks[side])
        self.dress(sides=sides)

    def _clatter(self, event: events.NoEffect, now: float) -> None:
        text = wording.reason(event, self._acts.reveal)
        both = event.side is None or event.reason == "duel_cap"
        for side in SIDES:
            if both or side == event.side:
                clatter = Clatter(now, self._random.randint(1, 12), text)
                self.dress(clatters={**self.scene.clatters, side: clatter}, stirred_at=now)
                self._timeline.cancel(side)
                self._timeline.at(now + CLATTER_MS, side, partial(self._settle, side))
                self._play(Cue("clatter", PAN[side]))

    def _settle(self, side: Side) -> None:
        self.dress(clatters={s: c for s, c in self.scene.clatters.items() if s != side})

    def _thud(self, event: events.Blocked, now: float) -> None:
        thud = Thud(now, event.side, wording.reason(event, self._acts.reveal))
        self.dress(thud=thud, stirred_at=now)
        self._timeline.cancel("thud")
        self._timeline.at(now + THUD_MS, "thud", partial(self.dress, thud=None))
        self._play(Cue("thud", PAN[event.side] if event.side else 0))
