"""Rotating copies of a ledger, in a folder beside it."""

import errno
import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from prop.errors import DomeError
from prop.ledger import database
from prop.ledger.database import DISK_ERRORS, Damaged, Stored
from prop.ledger.drafts import scratch, sync

KEEP_LATEST = 5
KEEP_DAYS = 7
_PAGES_A_STEP = 128
_ROOM_FOR_PLAY = 5_000_000


class Backup(Struct, frozen=True):
    number: int  # gives the order, since the date may be wrong
    day: str
    time: str
    path: Path

    @property
    def title(self) -> str:
        return f"backup {self.number} of {self.day} {self.time}"


class Abandoned(Exception):
    """There is no time left to finish the copy."""


def folder_of(ledger: Path) -> Path:
    return ledger.parent / "backups"


def listed(ledger: Path) -> list[Backup]:
    """Newest first."""
    pattern = re.escape(ledger.stem) + r"-(\d+)-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\.sqlite"
    try:
        paths = list(folder_of(ledger).iterdir())
    except OSError:
        return []
    found = [
        Backup(int(name[1]), name[2], f"{name[3]}:{name[4]}", path)
        for path in paths
        if (name := re.fullmatch(pattern, path.name))
    ]
    return sorted(found, key=lambda backup: backup.number, reverse=True)


def content(backup: Backup) -> Stored | None:
    """What it holds, or None if it cannot be trusted."""
    try:
        with database.reading(backup.path) as db:
            return database.check(db, backup.path)
    except (Damaged, DomeError, *DISK_ERRORS):
        return None


def newest_good(ledger: Path) -> tuple[Backup | None, Stored]:
    for backup in listed(ledger):
        if stored := content(backup):
            return backup, stored
    return None, Stored()


def take(ledger: Path, now: float, stop: Callable[[], bool] = lambda: False) -> Backup | None:
    """Check the ledger, and copy it unless the newest backup is the same. Saving may go on."""
    if not ledger.exists():
        return None
    with database.reading(ledger) as db:
        mark = database.check(db, ledger).setting.mark
        known = listed(ledger)
        if not mark:
            return None  # nothing was ever saved, and it must not push a real backup out
        if known and (newest := content(known[0])) and newest.setting.mark == mark:
            return known[0]
        number = known[0].number + 1 if known else 1
        when = time.strftime("%Y-%m-%d-%H%M", time.localtime(now))
        _copy(db, ledger, folder_of(ledger) / f"{ledger.stem}-{number:04}-{when}.sqlite", stop)
    _rotate(ledger)
    return listed(ledger)[0]


def _copy(db: sqlite3.Connection, ledger: Path, target: Path, stop: Callable[[], bool]) -> None:
    from shutil import disk_usage

    if disk_usage(ledger.parent).free < ledger.stat().st_size + _ROOM_FOR_PLAY:
        raise OSError(errno.ENOSPC, "the disk is nearly full")
    draft = target.with_name(f".{ledger.stem}-{os.getpid()}.draft")

    def step(_status: int, _remaining: int, _total: int) -> None:
        if stop():
            raise Abandoned
        os.fsync(file.fileno())  # little and often, so that a duel's sync never queues for long

    with scratch(draft) as copy:
        with draft.open("r+b") as file:
            db.backup(copy, pages=_PAGES_A_STEP, progress=step)
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()  # one file that stands alone
        copy.close()
        sync(draft)
        draft.replace(target)
        sync(target.parent)


def _rotate(ledger: Path) -> None:
    known = listed(ledger)
    last_of_day: dict[str, Backup] = {}
    for backup in known:
        last_of_day.setdefault(backup.day, backup)
    kept = known[:KEEP_LATEST] + list(last_of_day.values())[:KEEP_DAYS]
    with suppress(OSError):
        for backup in known:
            if backup not in kept:
                backup.path.unlink()
        for draft in folder_of(ledger).glob(".*.draft*"):  # left by a power cut
            if abs(time.time() - draft.stat().st_mtime) > 3600:
                draft.unlink()
