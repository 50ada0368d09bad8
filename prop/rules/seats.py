"""Who sits at each side: by the game master's word, or by a token for one visit."""

from prop.rules.switches import OTHER, SIDES, Side, stamp

TAP_LASTS_MS = 10_000


class Seats:
    """The game master's seats, the tokens that override them, and taps awaiting a hand."""

    def __init__(self) -> None:
        self.given: dict[Side, str | None] = dict.fromkeys(SIDES)
        self._by_token: dict[Side, str] = {}
        self._unused_until: dict[Side, float] = {}  # token seats whose hand has yet to come
        self._waiting: dict[str, float] = {}  # taps on a shared reader, oldest first

    def __getitem__(self, side: Side) -> str | None:
        return self._by_token.get(side) or self.given[side]

    @property
    def names(self) -> dict[Side, str | None]:
        return self.given | self._by_token

    @property
    def one_person(self) -> bool:
        return self["black"] is not None and self["black"] == self["white"]

    @property
    def tokens_in_play(self) -> bool:
        return bool(self._by_token or self._waiting)

    def give(self, side: Side, name: str | None) -> None:
        self.given[side] = name
        self._drop_token(side)

    def swap(self) -> None:
        self.given = {side: self.given[OTHER[side]] for side in SIDES}
        self._by_token = {OTHER[side]: name for side, name in self._by_token.items()}
        self._unused_until = {OTHER[side]: until for side, until in self._unused_until.items()}

    def rename(self, name: str, new_name: str | None) -> None:
        """Follow a character to a new name, or with None, out of the party."""
        self._waiting.pop(name, None)
        for side in SIDES:
            if self.given[side] == name:
                self.given[side] = new_name
            if self._by_token.get(side) == name:
                if new_name:
                    self._by_token[side] = new_name
                else:
                    self._drop_token(side)

    def tap(self, t: float, name: str, side: Side | None) -> None:
        expires = stamp(t + TAP_LASTS_MS)
        if side:
            self._by_token[side] = name
            self._unused_until[side] = expires
        else:
            self._waiting.pop(name, None)
            self._waiting = dict([*self._waiting.items(), (name, expires)][-len(SIDES) :])

    def hand_entered(self, side: Side) -> None:
        self.visit_over(side)  # the last hand's throw may still be waiting, with its own seats
        if self._waiting:
            name = next(iter(self._waiting))
            del self._waiting[name]
            self._by_token[side] = name
        self.in_use(side)

    def in_use(self, side: Side) -> None:
        self._unused_until.pop(side, None)

    def visit_over(self, side: Side) -> None:
        """The hand has left and its throw is judged. A tap still awaiting its hand is kept."""
        if side not in self._unused_until:
            self._drop_token(side)

    @property
    def deadline(self) -> float | None:
        if not (self._waiting or self._unused_until):
            return None
        return min([*self._waiting.values(), *self._unused_until.values()])

    def expire(self, t: float) -> None:
        self._waiting = {name: until for name, until in self._waiting.items() if until > t}
        for side in [side for side, until in self._unused_until.items() if until <= t]:
            self._drop_token(side)

    def _drop_token(self, side: Side) -> None:
        self._by_token.pop(side, None)
        self._unused_until.pop(side, None)
