"""A value in a JSON file that knows its own path, so that every error can name it."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import force_setattr

from prop.errors import BadInput, Refused
from prop.importers import Guess
from prop.importers.cells import level_in, quoted
from prop.importers.roster import Place, Roster, Spot
from prop.rules.characters import MAX_NAME


class Node(Struct, frozen=True):
    """A key that is missing reads as null. A tuple is an object's keys and values by turns."""

    value: object
    keys: Place
    roster: Roster
    offset: int = 0  # what was added to the file's own number to make this one

    def __post_init__(self) -> None:
        if isinstance(flat := self.value, tuple):
            force_setattr(self, "value", dict(zip(flat[::2], flat[1::2], strict=True)))

    def __getitem__(self, key: str) -> "Node":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Node(value, (*self.keys, key), self.roster)

    @property
    def path(self) -> str:
        return "$" + "".join(map(_step, self.keys))

    def at(self, index: int) -> "Node":
        items = self.value if isinstance(self.value, list) else []
        return Node(items[index] if index < len(items) else None, (*self.keys, index), self.roster)

    def __bool__(self) -> bool:
        return self.value is not None

    def fields(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []

    def each(self) -> Iterable["Node"]:
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self._wrong("a list")
        return map(self.at, range(len(self.value)))

    def text(self) -> str:
        if not isinstance(self.value, str | None):
            raise self._wrong("text")
        return self.value or ""

    def label(self) -> str:
        """A short text, or "" for anything else, where the field is not worth a refusal."""
        return self.value if isinstance(self.value, str) and len(self.value) <= MAX_NAME else ""

    def whole(self, default: int | None = None) -> int:
        if self.value in (None, "") and default is not None:
            return default
        digits = self._cell().strip().removesuffix(".0")
        if not digits.removeprefix("-").isdecimal() or len(digits) > 9:
            raise self._wrong("a whole number")
        return int(digits)

    def score(self, name: str, attribute: str) -> int | None:
        try:
            return self.roster.score(name, attribute, self._cell())
        except Refused as error:
            raise self.refusal(error) from None

    def level(self) -> int | None:
        try:
            return level_in(self._cell())
        except Refused as error:
            raise self.refusal(error) from None

    def refusal(self, message: object) -> BadInput:
        return self.roster.refusal(f"at {self.path}", message)

    def add(
        self,
        scores: Mapping[str, "Node | int | None"],
        level: int | None,
        character_class: str,
        background: str = "",
        guesses: Iterable[Guess] = (),
        name: str = "",
    ) -> None:
        """Add the character of which this is the name. A score given as a node is written back."""
        name = name or self.text()
        numbers = {a: s.score(name, a) if isinstance(s, Node) else s for a, s in scores.items()}
        places = {a: Spot(s.keys, s.offset) for a, s in scores.items() if isinstance(s, Node)}
        self.roster.add(
            f"at {self.path}", name, numbers, level, character_class, background, guesses, places
        )

    def _cell(self) -> str:
        if isinstance(self.value, list | dict):
            raise self._wrong("a number")
        return "" if self.value is None else str(self.value)

    def _wrong(self, wanted: str) -> BadInput:
        kinds = {dict: "an object", list: "a list", type(None): "nothing"}
        found = kinds.get(type(self.value)) or quoted(str(self.value))
        return self.refusal(f"Expected {wanted}, but found {found}. Correct it, or export again.")


def _step(key: str | int) -> str:
    if isinstance(key, int):
        return f"[{key}]"
    return f".{key}" if key.isidentifier() and len(key) < 40 else f"[{quoted(key)}]"
