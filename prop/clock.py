"""The service's time. Tests and the soak put a virtual one in its place."""

import time


class Clock:
    def __init__(self) -> None:
        self._origin = time.monotonic()

    def now(self) -> float:
        """Milliseconds since the start. It never jumps."""
        return self.at(time.monotonic())

    def at(self, monotonic_s: float) -> float:
        return (monotonic_s - self._origin) * 1000

    def wall(self) -> float:
        """Seconds since 1970, for labels alone: a Pi's calendar jumps."""
        return time.time()
