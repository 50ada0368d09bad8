"""One party's game, ledger and show. Home and a convention each have a sitting of their own."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from prop.clock import Clock
from prop.health import Health
from prop.ledger.store import Ledger, Note
from prop.rules.dice import WatchedDice
from prop.rules.events import Event
from prop.rules.game import Game
from prop.rules.referee import Referee
from prop.rules.settings import Settings
from prop.rules.transcript import Transcript
from prop.script.recorder import Recorder
from prop.show.cues import Cue
from prop.show.director import Director


class Sitting:
    def __init__(
        self,
        path: Path,
        settings: Settings,
        clock: Clock,
        health: Health,
        wake: Callable[[], None],
        seed: int | None = None,
    ) -> None:
        self.ledger = Ledger(path, health, clock.wall, wake)
        self.game = Game(settings, WatchedDice(seed), self.ledger.snapshot)
        self.ticket = self.ledger.saved_through
        self._seed = seed

    def begin(
        self, now: float, settings: Settings, recorder: Recorder, play: Callable[[Cue], None]
    ) -> None:
        """Take the table, with no hand in it. Only what outlasts a restart is carried over."""
        self.game = Game(settings, self.game.dice, self.game.snapshot())
        self.referee = Referee(self.game, Transcript(recorder.write))
        self.referee.advance(now)
        self.director = Director(self.game, play, Random(self._seed))
        self.director.dress(stirred_at=now)
        self._recorder = recorder
        recorder.begin(now, self.game)

    def end(self) -> None:
        """Leave the table. The latest commands have yet to reach the recording."""
        if transcript := self.referee.transcript:
            transcript.write_before(math.nextafter(self.referee.judged_to, math.inf))

    def tell(self, events: Sequence[Event], now: float, note: Note | None = None) -> None:
        self.ticket = self.ledger.record(events, note)
        for event in events:
            self.director.hear(event, now, self.ticket)

    def keep_recording_bounded(self) -> None:
        if self._recorder.wants_new_file(self._idle):
            self._recorder.begin(self.referee.judged_to, self.game, self._idle())

    def _idle(self) -> bool:
        transcript = self.referee.transcript
        return self.referee.idle and not (transcript and transcript.pending)
