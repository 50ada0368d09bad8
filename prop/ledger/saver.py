"""The thread that saves a ledger. It tries a failing disk again, and rebuilds a damaged file."""

from collections.abc import Callable
from typing import Literal

from prop.errors import DomeError
from prop.files import require_in_place
from prop.health import Health
from prop.ledger import recovery
from prop.ledger.atomic_files import name_aside, replacing
from prop.ledger.campaign import Campaign
from prop.ledger.database import DISK_ERRORS, Batch, Damaged
from prop.ledger.write_buffer import WriteBuffer
from prop.ledger.writer import Writer, cause_and_cure
from prop.worker import Worker

RETRY_S = 1.0
MAX_UNSAVED = 20_000  # entries held for a failing disk. Past it the oldest go; sheets never do

# `play` makes the file and schedules backups, `command` writes only if it must, `look` never.
Use = Literal["play", "command", "look"]


class Saver:
    """Empties the write buffer onto the disk, starting from what was `found` there.

    It calls `on_saved` with the last entry on disk, and `warn` with what a rebuild may have lost.
    """

    def __init__(
        self,
        campaign: Campaign,
        buffer: WriteBuffer,
        found: recovery.Examined,
        unreadable: str | None,
        use: Use,
        health: Health,
        on_saved: Callable[[int], None],
        warn: Callable[[str], None],
    ) -> None:
        self.saved_through = 0
        self.trouble: str | None = None
        self.unreadable = unreadable
        self.source = found.source  # the file that holds the history, if any does
        self.writer = Writer(campaign.ledger, found.stored.table.commit_id if self.source else None)
        self._campaign, self._path, self._use = campaign, campaign.ledger, use
        self._buffer, self._lock = buffer, buffer.lock
        self._health, self._on_saved, self._warn = health, on_saved, warn
        self._replace = found.replace  # `source` is yet to take the damaged ledger's place
        self._put_back = found.put_back  # a backup was copied here, and is not yet marked as such
        self._damage: str | None = None
        self._attempt_wanted = use == "play"  # an attempt to write, even with nothing waiting
        self._begun = self._ended = 0  # how many attempts to write
        self._worker = Worker("ledger", self._run, wake=self._wake)

    @property
    def stopping(self) -> bool:
        return self._worker.stopping

    def start(self) -> None:
        self._worker.start()

    def stop(self, timeout_s: float) -> None:
        self._worker.stop(timeout_s)

    def flush(self, timeout_s: float) -> bool:
        with self._lock:
            ticket, begun = self._buffer.ticket, self._begun

            def written() -> bool:
                return self.saved_through >= ticket and not self._damage

            if not written():
                self._attempt_wanted = True
                self._lock.notify_all()
                self._lock.wait_for(lambda: written() or self._ended > begun, timeout_s)
            return self.saved_through >= ticket

    def retry(self) -> None:
        with self._lock:
            self._attempt_wanted = True
            self._lock.notify_all()

    def request_rebuild(self, damage: Damaged) -> None:
        with self._lock:
            self._damage, self._attempt_wanted = str(damage), True
            self._lock.notify_all()

    def _wake(self) -> None:
        with self._lock:
            self._lock.notify_all()

    # On its own thread.

    def _run(self) -> None:
        while self._next_attempt():
            before = self.saved_through
            trouble = self._attempt()
            if self.saved_through > before:
                with self._lock:
                    last_entry = self._buffer.last_saved
                self._on_saved(last_entry)
            if trouble:
                self._health.failing("ledger", trouble)
            else:
                self._health.working("ledger", str(self._path))
            with self._lock:
                self.trouble, self._ended = trouble, self._begun
                self._lock.notify_all()
        self.writer.close()

    def _next_attempt(self) -> bool:
        def wanted() -> bool:
            return self._attempt_wanted or self._worker.stopping

        with self._lock:
            if self.trouble:
                self._lock.wait_for(wanted, RETRY_S)
                while len(self._buffer.unsaved) > MAX_UNSAVED:
                    self._buffer.unsaved.popleft()
            else:
                self._lock.wait_for(lambda: wanted() or self._buffer.ticket > self.saved_through)
            if self._worker.stopping and not self._attempt_wanted:
                return False
            self._attempt_wanted = False
            self._begun += 1
            return True

    def _attempt(self) -> str | None:
        """Write all that is waiting. Returns the cause and the cure if it cannot."""
        if self._use == "look":
            return f"Another program holds {self._path}."
        try:
            if self._replace:
                with replacing(self._path, self.source, name_aside(self._path, "damaged")):
                    pass
                self.source, self._replace = self._path, False
            try:
                require_in_place(self._path)
                if self._put_back and not self._damage:
                    recovery.accept_copy(self._campaign)
                    self._put_back = False
                if self._damage:
                    raise Damaged(self._damage)
                self._save()
            except Damaged as damage:
                if self.unreadable:  # memory knows nothing of this file, so cannot rebuild it
                    return self.unreadable
                self._damage = str(damage)
                self._rebuild(self._damage)
        except DomeError as error:
            return self.unreadable or str(error)
        except (Damaged, *DISK_ERRORS) as error:
            cause, cure = cause_and_cure(error)
            return self.unreadable or (
                f"{self._path} cannot be written: {cause}. {cure}. "
                "Until then results are NOT SAVED, and a restart would lose them."
            )
        return None

    def _save(self) -> None:
        with self._lock:
            waiting = self._buffer.ticket > self.saved_through
            batch = self._buffer.batch(self.writer.name) if waiting else None
        self.writer.write(batch)
        self.source, self.unreadable = self._path, None
        if batch:
            self._saved(batch)

    def _rebuild(self, cause: str) -> None:
        with self._lock:
            whole, last_entry = self._buffer.batch(self.writer.name, True), self._buffer.last_entry
        self.writer.close()
        aside, lost = recovery.rebuild(self._campaign, whole, last_entry)
        self.source, self._put_back = self._path, False
        self._warn(recovery.describe_rebuild(self._path, cause, aside, lost))
        self._damage = None
        self._saved(whole)
        self._save()

    def _saved(self, batch: Batch) -> None:
        with self._lock:
            self._buffer.saved(batch)
            self.saved_through = batch.ticket
