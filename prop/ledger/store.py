"""The ledger. The game owns the live state; this records its events, on another thread."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TypeVar

from prop.errors import DomeError, Refused
from prop.files import in_place, require_in_place
from prop.health import Health
from prop.ledger import backups, database, recovery
from prop.ledger.atomic_files import name_aside, replacing
from prop.ledger.backup_scheduler import BackupScheduler
from prop.ledger.campaign import Campaign
from prop.ledger.database import DISK_ERRORS, Damaged, Stored
from prop.ledger.history import History, Rows
from prop.ledger.records import FailedThrowRecord, Note, RecoveryRecord, ReplayRecord
from prop.ledger.roster import RecordedCharacter
from prop.ledger.saver import Saver, Use
from prop.ledger.state_records import CampaignRecord
from prop.ledger.write_buffer import Narrator, Prepared, WriteBuffer
from prop.ledger.writer import cause_and_cure
from prop.rules.events import Event
from prop.rules.game import Snapshot

T = TypeVar("T")


class Ledger:
    """A campaign's party and history on disk. `narrate` words the steps of a contest.

    Any thread may call it. Only `flush`, `close`, `back_up` and the history wait for the disk.
    """

    def __init__(
        self,
        campaign: Campaign,
        narrate: Narrator,
        health: Health | None = None,
        wall: Callable[[], float] = time.time,
        on_saved: Callable[[], None] | None = None,
        *,
        use: Use = "play",
    ) -> None:
        self.campaign, self.path, self.health = campaign, campaign.ledger, health or Health()
        self.failed_throws = 0  # how many of its transactions are those
        self._wall, self._on_saved = wall, on_saved
        found, unreadable = self._examine()
        self.began_empty = not found.stored.characters
        self._buffer = WriteBuffer(found.stored, narrate)
        self._lock = self._buffer.lock
        self.tokens: Mapping[str, str] = MappingProxyType(self._buffer.roster.tokens)
        self.history = History(self._read)
        self.warning: str | None = None  # what a recovery may have lost
        self._saver = Saver(
            campaign, self._buffer, found, unreadable, use, self.health, self._saved, self._warn
        )
        if found.fault:
            self._warn(recovery.describe_fault(self.path, found))
        self._scheduler: BackupScheduler | None = None
        if use == "play":
            self._scheduler = BackupScheduler(self._scheduled_backup, found.stored.last_entry)
        self._saver.start()
        if self.warning:
            self.flush(2)

    @property
    def saved_through(self) -> int:
        """The latest ticket that is on disk."""
        return self._saver.saved_through

    @property
    def trouble(self) -> str | None:
        """Why results are not being saved."""
        return self._saver.trouble

    @property
    def unreadable(self) -> str | None:
        """Why the party could not be read."""
        return self._saver.unreadable

    @property
    def ticket(self) -> int:
        """The latest transaction's number. It is on disk once `saved_through` reaches it."""
        return self._buffer.ticket

    @property
    def last_entry(self) -> int:
        """The newest entry's id, saved or not."""
        return self._buffer.last_entry

    @property
    def snapshot(self) -> Snapshot:
        """What a new game starts from."""
        with self._lock:
            return self._buffer.snapshot()

    @property
    def characters(self) -> dict[int, RecordedCharacter]:
        """The party by id, saved or not."""
        with self._lock:
            return dict(self._buffer.roster.by_id)

    @property
    def next_character(self) -> int:
        return self._buffer.next_character

    def in_memory(self) -> Rows:
        """As much of the history as can be had without the disk."""
        with self._lock:
            return Rows(None, self._buffer.in_memory, self._buffer.last_saved)

    @property
    def benched(self) -> tuple[int, ...]:
        return self._buffer.table.benched

    @property
    def description(self) -> CampaignRecord:
        """The campaign's name, system and house rules."""
        return self._buffer.table.campaign

    def describe(self, description: CampaignRecord) -> None:
        self._transact(lambda: self._buffer.describe(description))

    def id_of(self, name: str | None) -> int | None:
        return self._buffer.roster.id_of(name)

    def record(self, events: Sequence[Event], correction: Prepared | None = None) -> int:
        """Queue one transaction, and return the ticket."""
        if events:
            self._transact(lambda: self._buffer.record(events, correction, self._wall()))
        return self.ticket

    def enrol(self, token: str, name: str) -> None:
        if not self._buffer.roster.find(name):
            raise Refused(f'There is no character named "{name[:60]}". Add it first.')
        self._transact(lambda: self._buffer.roster.assign(token, name))

    def forget(self, token: str) -> None:
        self._transact(lambda: self._buffer.roster.assign(token, None))

    def note(self, body: Note) -> None:
        """Add an entry that comes of no event. Call it on the loop."""
        if isinstance(body, FailedThrowRecord):
            self.failed_throws += 1
        self._transact(lambda: self._buffer.append(body, self._wall()))

    def record_recovery(self, text: str) -> None:
        """Write in the history what became of the ledger itself."""
        self._transact(lambda: self._buffer.append(RecoveryRecord(text), self._wall()))

    def record_replay(self, source: str, since: int) -> int | None:
        """Close a saved replay, which made every entry after `since`. Returns the entry to undo."""
        if self.last_entry > since + 1:
            body = ReplayRecord(source, since + 1)
            self._transact(lambda: self._buffer.append(body, self._wall()))
        return self.last_entry if self.last_entry > since else None

    def flush(self, timeout_s: float) -> bool:
        """Whether all is on disk. A failing disk is tried once more, and not waited for."""
        return self._saver.flush(timeout_s)

    def retry(self) -> None:
        """Look at the file now, even with nothing waiting, since its folder has changed."""
        self._saver.retry()

    def recognises(self, stored: Stored) -> bool:
        """Whether `stored` is this ledger, as it was opened or at some time since."""
        return bool(stored.table.commit_id) and self._saver.writer.owns(stored.table.commit_id)

    def set_aside(self, why: str) -> Path:
        """Write the sheets, and the entries still in memory, to a file beside the ledger."""
        with self._lock:
            whole = self._buffer.batch(self._saver.writer.name, True)
        path = name_aside(self.path, why)
        with replacing(path, None, path) as db:
            database.write(db, whole)
        return path

    def back_up(self, stop: Callable[[], bool] = lambda: False) -> backups.Backup | None:
        """Check the file and copy it, if it has changed. A failure goes to Health."""
        try:
            require_in_place(self.path)
            if self._saver.source == self.path and not self.path.exists():
                raise Damaged("it has disappeared")
            backup = backups.take(self.campaign, self._wall(), stop)
        except Damaged as damage:
            self._saver.request_rebuild(damage)
        except DomeError as error:
            self.health.failing("ledger backups", str(error))
        except DISK_ERRORS as error:
            cause, cure = cause_and_cure(error)
            self.health.failing("ledger backups", f"No backup could be made: {cause}. {cure}.")
        except backups.Abandoned:
            pass  # the next start makes it
        else:
            if backup:
                self.health.working("ledger backups", f"The newest is {backup.title}.")
            return backup
        return None

    def close(self, timeout_s: float = 0.5) -> int:
        """Returns how many transactions are not on disk."""
        start = time.monotonic()
        self.flush(timeout_s * 0.8)
        if self._scheduler:
            self._scheduler.close(start + timeout_s * 0.6)
        self._saver.stop(max(0, start + timeout_s - time.monotonic()))
        return self._buffer.ticket - self.saved_through

    def _transact(self, change: Callable[[], bool]) -> None:
        """If `change` changes the buffer, it gets the next ticket."""
        with self._lock:
            if change():
                self._buffer.ticket += 1
                self._lock.notify_all()

    def _examine(self) -> tuple[recovery.Examined, str | None]:
        """What is on disk or, failing that, why it cannot be read."""
        try:
            return recovery.examine(self.campaign), None
        except DISK_ERRORS as error:
            cause, cure = cause_and_cure(error)
            unreadable = f"{self.path} cannot be read: {cause}. {cure}, then start again."
            self.health.failing("ledger", unreadable)
            return recovery.Examined(), unreadable

    def _read(self, query: Callable[[Rows], T]) -> T:
        for last_try in (False, True):
            with self._lock:
                rows, source = tuple(self._buffer.unsaved), self._saver.source
                on_disk = self._buffer.last_saved
            try:
                if not source or not on_disk:
                    return query(Rows(None, rows, 0))
                require_in_place(source)
                if not source.exists():
                    raise Damaged("it has disappeared")
                with database.reading(source) as db:
                    return query(Rows(db, rows, on_disk))
            except Damaged as damage:
                if self._saver.stopping:  # no thread is left to rebuild it
                    raise Refused(f"{self.path} was closed meanwhile. Look again.") from None
                cause, cure = str(damage), "It is rebuilt once its disk can be written"
                if not last_try:
                    self._saver.request_rebuild(damage)
                    self.flush(30)
            except DISK_ERRORS as error:
                cause, cure = cause_and_cure(error)
        raise DomeError(f"The history in {self.path} cannot be read: {cause}. {cure}.")

    def _scheduled_backup(self, stop: Callable[[], bool]) -> None:
        if self._saver.source == self.path and not self.trouble and in_place(self.path):
            self.back_up(stop)

    def _saved(self, last_entry: int) -> None:
        if self._scheduler:
            self._scheduler.saved(last_entry)
        if self._on_saved:
            self._on_saved()

    def _warn(self, warning: str) -> None:
        self.warning = warning
        self.health.failing("ledger recovery", warning)
        self.record_recovery(warning)
