"""The host of a convention table, where nobody has a phone, a name or a minute to spare."""

import math
from random import Random
from typing import TYPE_CHECKING

from prop.errors import DomeError
from prop.rules import commands, events
from prop.rules.characters import Character
from prop.rules.events import Event
from prop.rules.heroes import best_entry, roll_hero
from prop.rules.switches import HAND, OTHER, SIDES, Side
from prop.service.day import Day, recount
from prop.show import wording
from prop.show.commentary import KINDS
from prop.show.cues import Cue
from prop.show.scene import COUNT_MS, Result

if TYPE_CHECKING:
    from prop.service.loop import Service

STAYS_MS = 8000  # how long a hero waits for their hand to come back
STAYS_IN_CONTEST_MS = 20_000
RETRY_MS = 8000
BREATH_MS = 400  # between both dice being taken and the "3"
HOUSE_AFTER_MS = 4000  # a lone visitor's count starts only if nobody joins
COUNT_AGAIN_MS = 3000
CHIME_MS = 30_000


class Host:
    def __init__(self, service: "Service") -> None:
        self._service, self._random = service, Random()
        self._game = service.preferences.convention_game
        self.day, self._corrected = self._recount(), False
        now = service.clock.now()
        self._seen_at = dict.fromkeys(SIDES, now)
        self._stirred_at = now if len(service.game.party) else -math.inf
        self._engaged = False  # a result was up at the last look
        self._there: set[Side] = set()
        self._beaten: set[str] = set()  # their place is the next visitor's once their hand is out
        self._left: set[Side] = set()  # since the last throw
        self._retry: tuple[str, float] = ("", 0)
        self._count_from: float | None = None
        self._counting: tuple[Side, ...] = ()
        self._beat, self._starts_at = 0, 0.0
        self._chimes_at = now + CHIME_MS

    def hear(self, event: Event, now: float) -> None:
        match event:
            case events.PortChanged(hand="out"):
                self._left.add(event.side)
            case events.Duel() | events.RoundPlayed():
                self._retry = ("", 0)
                self._left = {side for side in SIDES if not self._present(side)}
            case events.NoEffect(reason="not_simultaneous", side=side) if side:
                if event.early or event.late_ms:
                    early = side if event.early else OTHER[side]
                    self._retry = (
                        f"{early.title()} was a little early. Try again!",
                        now + RETRY_MS,
                    )
            case events.Amended(reason="undo" | "move") | events.RoundUndone():
                self._corrected = True
                self._beaten.clear()

    def shown(self, event: Event) -> None:
        """The tally moves only once the table has seen the result."""
        if isinstance(event, events.Duel):
            self.day.duel(event)
            self._beaten -= {event.who(side) for side in SIDES}  # only the latest duel counts
            if event.winner and (loser := event.who(OTHER[event.winner])):
                self._beaten.add(loser)
        elif isinstance(event, events.ContestEnded):
            names = [each.name for each in event.contest.contestants]
            self.day.contest(event.contest.winner, names)
            self._beaten.update(name for name in names if name != event.contest.winner)

    def attend(self, now: float) -> float:
        director = self._service.sitting.director
        if self._corrected and not director.withholding:  # or `shown` would count a result again
            self.day, self._corrected = self._recount(), False
        there = {side for side in SIDES if self._present(side)}
        for side in SIDES if director.busy or self._engaged else there | self._there:
            self._seen_at[side] = self._stirred_at = now
        self._engaged, self._there = director.busy, there
        dues = [director.read_at if director.busy else math.inf]
        if self._may_reseat():
            dues.append(self._see_off(now))
        for side in there:
            self._welcome(side)
        if not director.busy:
            self._start_contest()
        dues += [self._count(now), self._attract(now), self._retry[1]]
        seats = self._service.game.dome.seats
        streaks = {side: self.day.streaks.get(seats[side] or "", 0) for side in SIDES}
        director.host(self._prompt(now, streaks), streaks)
        director.dress(tally=self.day.tally, countdown=self._count_from)
        return min((due for due in dues if due > now), default=math.inf)

    def _recount(self) -> Day:
        try:
            return recount(self._service.ledger)
        except DomeError as error:
            self._service.health.failing("tally", f"It starts again from nothing. {error}")
            return Day()

    def _present(self, side: Side) -> bool:
        """A stuck hand sensor is nobody, until its die is taken."""
        port = self._service.game.dome.ports[side]
        stuck = HAND[side] in self._service.front.watch.troubles
        return port.holding or port.throw is not None or (port.admitted and not stuck)

    def _hero(self, side: Side) -> Character | None:
        game = self._service.game
        return game.party.get(game.dome.seats[side])

    def _may_reseat(self) -> bool:
        """Never in mid-throw. A result is read first, unless the next pair is about to throw."""
        director, ports = self._service.sitting.director, self._service.game.dome.ports.values()
        if any(port.throw for port in ports):
            return False
        hurried = isinstance(director.scene.act, Result) and any(port.holding for port in ports)
        return hurried or not director.busy

    def _see_off(self, now: float) -> float:
        service, due = self._service, math.inf
        other_game = self._game != service.preferences.convention_game
        self._game = service.preferences.convention_game
        stays_ms = STAYS_IN_CONTEST_MS if service.game.open_contest else STAYS_MS
        staying = set()
        for side in SIDES:
            hero, leaves_at = self._hero(side), self._seen_at[side] + stays_ms
            if not hero or other_game or (hero.name in self._beaten and side in self._left):
                continue
            if side in self._there or now < leaves_at:
                staying.add(hero.name)
                due = min(due, math.inf if side in self._there else leaves_at)
        if gone := [hero.name for hero in service.game.party if hero.name not in staying]:
            if service.game.open_contest:
                service.obey(commands.AbortContest())
            service.obey(commands.Amend(tuple((name, None) for name in gone)))
            for name in gone:
                self.day.streaks.pop(name, None)
                self._beaten.discard(name)
        return due

    def _welcome(self, side: Side) -> None:
        if self._hero(side):
            return
        service = self._service
        rival = self._hero(OTHER[side]) if self._game == "contest" else None
        taken = {hero.name for hero in service.game.party} | {self.day.tally.best_name}
        hero = roll_hero(self._random, taken, rival)
        service.obey(commands.Amend(((None, hero),)))
        service.obey(commands.Seat(side, hero.name))

    def _start_contest(self) -> None:
        heroes = [hero for side in self._there if (hero := self._hero(side))]
        rivals = len({hero.name for hero in heroes}) == 2  # the console can seat one hero twice
        service = self._service
        if self._game == "contest" and rivals and not service.game.open_contest:
            self._beaten.clear()
            entries = tuple(map(best_entry, heroes))
            service.obey(commands.StartContest(entries, self._random.choice(KINDS)))

    def _count(self, now: float) -> float:
        """3, 2, 1, go, for as long as everyone at the table holds a die."""
        service = self._service
        ports = service.game.dome.ports
        holding = tuple(side for side in SIDES if ports[side].holding)
        alone = len(holding) == 1 and self._may_play_house(holding[0])
        if service.sitting.director.busy or not (len(holding) == 2 or alone):
            holding = ()
        if holding != self._counting:
            self._counting, self._count_from, self._beat = holding, None, 0
            self._starts_at = now + (HOUSE_AFTER_MS if alone else BREATH_MS)
        if not holding:
            return math.inf
        beat_at = self._starts_at + self._beat * COUNT_MS
        if now < beat_at:
            return beat_at
        if self._beat > 3:
            self._count_from, self._beat, self._starts_at = None, 0, now + COUNT_AGAIN_MS
            return self._starts_at
        self._count_from = self._starts_at
        service.front.play(Cue("count" if self._beat < 3 else "go"))
        self._beat += 1
        if self._beat > 3:
            self._beat += 1  # "let go" stays up for two counts
        return self._starts_at + self._beat * COUNT_MS

    def _may_play_house(self, side: Side) -> bool:
        game = self._service.game
        return game.settings.house and not game.dome.ports[OTHER[side]].present

    def _attract(self, now: float) -> float:
        service, director = self._service, self._service.sitting.director
        empty_at = self._stirred_at + STAYS_MS
        empty = now >= empty_at and not len(service.game.party) and not director.busy
        if empty:
            director.clear()
        director.dress(attract=empty and not service.game.settings.asleep)
        if not (director.scene.attract and service.setup.config.convention.attract_sound):
            self._chimes_at = now + CHIME_MS
            return empty_at
        if now >= self._chimes_at:
            self._chimes_at = now + CHIME_MS
            service.front.play(Cue("attract"))
        return self._chimes_at

    def _prompt(self, now: float, streaks: dict[Side, int]) -> str:
        scene = self._service.sitting.director.scene
        if scene.attract:
            return "Put a hand in to play"
        if len(self._counting) == 2:
            return "Let go together on GO"
        if now < self._retry[1]:
            return self._retry[0]
        if self._counting:
            return "Find a rival, or let go to play the house"
        if not self._there:
            return "Winner, stay on! Hand back in" if any(streaks.values()) else "Put one hand in"
        return wording.prompt(scene.sides)
