"""What the host tells the Pico of its wiring."""

from typing import Literal, NamedTuple


class Input(NamedTuple):
    pin: int
    pull: Literal["up", "down", "none"]
    active: Literal["low", "high"]


class Plan(NamedTuple):
    inputs: tuple[Input, ...]  # an input's number on the wire is its place here
    lamps: tuple[int, ...]
    lamps_active: Literal["low", "high"]
    ring: int
    pixels: int
    debounce_us: int

    @property
    def fields(self) -> list[str]:
        return [
            str(self.debounce_us),
            *(f"in:{pin}:{pull}:{active}" for pin, pull, active in self.inputs),
            *(f"lamp:{pin}:{self.lamps_active}" for pin in self.lamps),
            *([f"ring:{self.ring}:{self.pixels}"] if self.pixels else []),
        ]
