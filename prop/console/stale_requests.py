"""Refuses a change that was asked for on a picture of the table that has since gone out of date."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock

from prop.clock import Clock
from prop.console.responses import RequestError
from prop.service.table_versions import CHANGES_KEPT, TableChange, TableVersions

HEADER = "Table-Seen"
CAMPAIGN_HEADER = "Campaign-Seen"
GRACE_MS = 3000  # a duel may cross with an honest tap, even on slow Wi-Fi


def seen_campaign(header: str | None) -> int | None:
    if header is not None and not re.fullmatch(r"[1-9][0-9]{0,5}", header):
        raise RequestError(400, f"Send {CAMPAIGN_HEADER} as the campaign's id, from /api/table.")
    return int(header) if header else None


class StaleRequests:
    """Remembers which phone made each recent change.

    A change that the sender had not seen refuses its request at once if another phone made it,
    and otherwise once it is older than the grace. Settings count only against other settings.
    A change of campaign has no grace.
    """

    def __init__(self, versions: TableVersions, clock: Clock, boot: str) -> None:
        self._versions, self._clock, self._boot = versions, clock, boot
        self._made_by: dict[int, str] = {}  # by version, oldest first
        self._lock, self._turn = Lock(), Lock()

    @contextmanager
    def guard(self, action: str, phone: str, seen: str | None) -> Iterator[None]:
        """Wraps a changing action. With no `seen`, it neither waits nor is refused.

        Those with one take turns, or two phones that tap together would both pass the check.
        """
        with nullcontext() if seen is None else self._turn:
            if seen is not None and self._is_stale(action, phone, seen):
                raise RequestError(
                    409,
                    "The table changed before this reached the dome, so it was not done. "
                    "Look again, and repeat it if you still want it.",
                    {"Table-Changed": "true"},
                )
            before = self._versions.latest
            yield
            with self._lock:
                made = dict.fromkeys(range(before + 1, self._versions.latest + 1), phone)
                self._made_by = dict(sorted((made | self._made_by).items())[-CHANGES_KEPT:])

    def _is_stale(self, action: str, phone: str, seen: str) -> bool:
        if not (parts := re.fullmatch(r"(\w+):([0-9]{1,15})", seen)):
            raise RequestError(
                400, f"Send {HEADER} as BOOT:VERSION, from /api/state and /api/table."
            )
        version, changes, now = int(parts[2]), self._versions.changes, self._clock.now()
        if parts[1] != self._boot or not changes[0].version - 1 <= version <= changes[-1].version:
            return True
        if version < self._versions.campaign_began and action != "settings":
            return True

        def overtakes(change: TableChange) -> bool:
            if change.version <= version or change.of_settings != (action == "settings"):
                return False
            return self._made_by.get(change.version, phone) != phone or now - change.at > GRACE_MS

        return any(map(overtakes, changes))
