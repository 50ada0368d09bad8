"""Who is in a Contest of Skills, and how it stands."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from prop.errors import Refused, suggest
from prop.rules.characters import Attribute, Character, make_character, name_key, stat_bonus
from prop.rules.party import Party
from prop.rules.settings import BonusTable

Training = Literal["primary", "secondary", "minor", "none"]
Standing = Literal["in", "beaten", "folded", "disqualified"]
TRAININGS: tuple[Training, ...] = get_args(Training)
_LEVELS_A_POINT = {"primary": 1, "secondary": 2, "minor": 3}
AVERAGE_SCORE = 10


class Entry(Struct, frozen=True):
    """One of the party, or with `score`, a quick opponent who is on no sheet."""

    name: str
    stat: Attribute
    training: Training = "none"
    score: int | None = None
    level: int = 1


class Contestant(Struct, frozen=True):
    """Taken from the sheet at the start, so that an edit cannot sway a contest under way."""

    name: str
    stat: Attribute
    training: Training
    stat_bonus: int
    training_bonus: int
    dex: int
    dex_bonus: int
    watch_bonus: int
    start: int
    points: int
    dealt: int = 0  # damage: the only tally that the audience may see
    aid: int = 0
    standing: Standing = "in"

    @property
    def skill(self) -> int:
        return self.stat_bonus + self.training_bonus


class Attempt(Struct, frozen=True):
    """A cheat, successful or not, that an onlooker may yet find."""

    who: str
    roll: int
    found: bool = False


class Contest(Struct, frozen=True):
    kind: str
    contestants: tuple[Contestant, ...]
    rounds: int = 0
    attempts: tuple[Attempt, ...] = ()
    acted: tuple[str, ...] = ()  # who has cheated or watched since the last round
    over: bool = False
    winner: str | None = None
    past: tuple["Contest", ...] = ()  # as it stood before each of the latest rounds

    @property
    def left_in(self) -> list[Contestant]:
        return [c for c in self.contestants if c.standing == "in"]

    def find(self, name: str) -> Contestant | None:
        return next((c for c in self.contestants if name_key(c.name) == name_key(name)), None)

    def __getitem__(self, name: str) -> Contestant:
        if contestant := self.find(name):
            return contestant
        cure = suggest(name, (c.name for c in self.contestants))
        raise Refused(f'"{name[:60]}" is not in this contest. {cure}')

    def with_contestants(self, *changed: Contestant) -> "Contest":
        by_name = {c.name: c for c in changed}
        return replace(self, contestants=tuple(by_name.get(c.name, c) for c in self.contestants))


def watch_bonus(sheet: Character, table: BonusTable) -> int:
    return stat_bonus(sheet.stat("MIND") or AVERAGE_SCORE, table) + sheet.level // 2


def enter(entry: Entry, party: Party, table: BonusTable) -> Contestant:
    if entry.score is None:
        sheet = party[entry.name]
    else:
        sheet = make_character(entry.name, {entry.stat: entry.score}, entry.level)
    score = sheet.stat(entry.stat)
    if score is None:
        raise Refused(f"{sheet.name} has no {entry.stat}. Use one of: {', '.join(sheet.scores)}.")
    dex = sheet.stat("DEX") or AVERAGE_SCORE
    levels_a_point = _LEVELS_A_POINT.get(entry.training)
    return Contestant(
        name=sheet.name,
        stat=entry.stat,
        training=entry.training,
        stat_bonus=stat_bonus(score, table),
        training_bonus=sheet.level // levels_a_point if levels_a_point else 0,
        dex=dex,
        dex_bonus=stat_bonus(dex, table),
        watch_bonus=watch_bonus(sheet, table),
        start=score + sheet.level,
        points=score + sheet.level,
    )
