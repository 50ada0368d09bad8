"""How each part is doing. Any thread may report, and every change is shown."""

from collections.abc import Callable
from threading import Lock

from msgspec import Struct


class Condition(Struct, frozen=True):
    ok: bool
    detail: str  # for a failure, the cause and the cure


class Health:
    def __init__(self) -> None:
        # Called on the reporting thread, with the part, its condition and the one before.
        self.watchers: list[Callable[[str, Condition, Condition | None], None]] = []
        self._parts: dict[str, Condition] = {}
        self._lock = Lock()

    @property
    def parts(self) -> dict[str, Condition]:
        with self._lock:
            return dict(self._parts)

    def working(self, part: str, detail: str = "") -> None:
        self._report(part, Condition(True, detail))

    def failing(self, part: str, detail: str) -> None:
        self._report(part, Condition(False, detail))

    def _report(self, part: str, condition: Condition) -> None:
        with self._lock:
            before, self._parts[part] = self._parts.get(part), condition
        if condition != before:
            for watcher in tuple(self.watchers):
                watcher(part, condition, before)
