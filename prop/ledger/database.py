"""One ledger file: its tables, and how it is read, checked and written."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from threading import RLock
from typing import NamedTuple

import msgspec
from msgspec import Struct

from prop.errors import DomeError
from prop.ledger.records import Row, convert
from prop.ledger.roster import RecordedCharacter
from prop.ledger.state_records import CharacterRecord, ContestRecord, TableRecord
from prop.rules.contestants import Contest

FORMAT = 1
APPLICATION_ID = 0x444F4D45  # "DOME"
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE state (key TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE characters (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    corrects INTEGER,
    body TEXT NOT NULL
);
CREATE INDEX corrections ON entries (corrects) WHERE corrects IS NOT NULL;
CREATE TRIGGER never_rewritten BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'the history is append-only'); END;
CREATE TRIGGER never_erased BEFORE DELETE ON entries
    BEGIN SELECT RAISE(ABORT, 'the history is append-only'); END;
INSERT INTO state VALUES ('table', '{{}}'), ('contest', 'null');
"""
SYNCHRONOUS = "FULL"  # with NORMAL, a power cut takes the latest commits
SMALL_CACHE = "PRAGMA cache_size = -128"
DISK_ERRORS = (OSError, sqlite3.Error)

_ROWS_A_STATEMENT = 400  # an old SQLite takes 999 values at most
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_connecting = RLock()


class Damaged(Exception):
    """The file is no longer a sound ledger."""


class Progress(NamedTuple):
    """Of two states of one ledger, the greater is the later. A seat or a token makes no entry."""

    last_entry: int
    commits: int


class Stored(Struct, frozen=True):
    """All that is read at the start. None of it grows with the history."""

    table: TableRecord = TableRecord()
    characters: tuple[CharacterRecord, ...] = ()
    contest: ContestRecord | None = None
    last_entry: int = 0
    commits: int = 0
    restored_over: int = 0  # backups up to this number were turned down by a restore

    @property
    def progress(self) -> Progress:
        return Progress(self.last_entry, self.commits)


class Batch(Struct, frozen=True):
    """All that the disk lacks. Writing it twice is the same as writing it once."""

    ticket: int
    table: TableRecord
    characters: dict[int, RecordedCharacter | None]
    contest: Contest | None  # None where it has not changed
    rows: tuple[Row, ...]


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def error_code(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if error_code(error) in _DAMAGE:
            raise Damaged(str(error)) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's complaint quoted the damaged bytes
        raise Damaged("its list of tables is garbled") from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A consistent view of the ledger, even on a full or read-only disk."""
    with noticing_damage(), ExitStack() as stack:
        with _connecting:
            try:
                immutable = "" if log_of(path).exists() else "&immutable=1"
                db = _open(path, f"mode=ro{immutable}", "BEGIN")
            except sqlite3.OperationalError:
                if not log_of(path).exists():
                    raise
                # No room for the log's shared index, so keep it in memory and the writer out.
                stack.enter_context(_connecting)
                exclusive = "PRAGMA locking_mode = EXCLUSIVE"
                db = _open(path, f"mode=ro&vfs={_NO_LOCKS}", exclusive, "BEGIN")
        yield stack.enter_context(closing(db))


def erase(path: Path) -> None:
    """Remove a ledger and its side files, which a reader that was opening it would make anew."""
    with _connecting:
        path.unlink(missing_ok=True)
        for side_file in path.parent.glob(f"{path.name}-*"):
            side_file.unlink(missing_ok=True)


def is_backup_copy(path: Path) -> bool:
    """Whether someone has put a backup here by hand: a ledger in use is always in WAL mode."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\1\1"


def writing(path: Path) -> sqlite3.Connection:
    with noticing_damage(), _connecting:
        return _open(
            path,
            "mode=rw",
            f"PRAGMA synchronous = {SYNCHRONOUS}",
            "PRAGMA fullfsync = ON",  # macOS
            "PRAGMA journal_mode = WAL",
            "PRAGMA wal_autocheckpoint = 250",  # a short log is quick to replay after a cut
            "PRAGMA journal_size_limit = 2000000",
        )


def _open(path: Path, options: str, *statements: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=1)
    db.text_factory = bytes
    try:
        for statement in (*statements, SMALL_CACHE, "PRAGMA schema_version"):
            db.execute(statement).fetchall()
    except BaseException:
        db.close()
        raise
    return db


def read_stored(db: sqlite3.Connection, path: Path) -> Stored:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise DomeError(
            f"{path} is in format {version}, from a newer Dicing Dome than this one, which reads "
            f"format {FORMAT}. It was left untouched. Upgrade Dicing Dome."
        )
    if (version, *db.execute("PRAGMA application_id").fetchone()) != (FORMAT, APPLICATION_ID):
        raise Damaged("it is empty, or not a ledger")
    decode = msgspec.json.decode
    try:
        state = dict(db.execute("SELECT key, body FROM state"))
        characters = db.execute("SELECT body FROM characters ORDER BY id")
        return Stored(
            decode(state[b"table"], type=TableRecord),
            tuple(decode(body, type=CharacterRecord) for (body,) in characters),
            decode(state[b"contest"], type=ContestRecord | None),
            *read_progress(db),
            int(state.get(b"restored_over", 0)),
        )
    except (ValueError, TypeError, KeyError) as error:
        raise Damaged("its party is garbled") from error


def read_progress(db: sqlite3.Connection) -> Progress:
    query = """SELECT (SELECT coalesce(max(id), 0) FROM entries),
        coalesce((SELECT CAST(body AS INTEGER) FROM state WHERE key = 'commits'), 0)"""
    return Progress(*db.execute(query).fetchone())


def read_commit_id(db: sqlite3.Connection) -> str:
    try:
        (body,) = db.execute("SELECT body FROM state WHERE key = 'table'").fetchone()
        return msgspec.json.decode(body, type=TableRecord).commit_id
    except (ValueError, TypeError) as error:
        raise Damaged("its party is garbled") from error


def read_rows(db: sqlite3.Connection, clause: str, *values: object) -> Iterator[Row]:
    query = f"SELECT id, at, kind, corrects, body FROM entries {clause}"
    for number, at, kind, corrects, body in db.execute(query, values):
        if not (isinstance(at, float) and isinstance(kind, bytes) and isinstance(body, bytes)):
            raise Damaged(f"its entry {number} is garbled")
        yield Row(number, at, kind.decode(errors="replace"), corrects, body)


def check(db: sqlite3.Connection, path: Path) -> Stored:
    """Read every page. This one does take longer with a long history."""
    stored = read_stored(db, path)
    if db.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
        raise Damaged("some of its pages are garbled")
    return stored


def write(db: sqlite3.Connection, batch: Batch) -> None:
    """The caller opens and commits the transaction."""
    encode, text = msgspec.json.encode, "CAST(? AS TEXT)"
    db.execute(f"REPLACE INTO state VALUES ('table', {text})", (encode(batch.table),))
    db.execute("REPLACE INTO state VALUES ('commits', ?)", (read_progress(db).commits + 1,))
    if batch.contest:
        body = encode(convert(batch.contest, ContestRecord))
        db.execute(f"REPLACE INTO state VALUES ('contest', {text})", (body,))
    _write_characters(db, batch.characters)
    append(db, batch.rows)


def _write_characters(
    db: sqlite3.Connection, characters: dict[int, RecordedCharacter | None]
) -> None:
    """Many to a statement, which for a big import takes a third less processor time."""
    removed = ((number,) for number, character in characters.items() if not character)
    db.executemany("DELETE FROM characters WHERE id = ?", removed)
    present = filter(None, characters.values())
    while some := list(islice(present, _ROWS_A_STATEMENT)):
        rows = ", ".join(["(?, CAST(? AS TEXT))"] * len(some))
        pairs = ((each.id, msgspec.json.encode(convert(each, CharacterRecord))) for each in some)
        db.execute(f"REPLACE INTO characters VALUES {rows}", [*chain.from_iterable(pairs)])


def append(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    # A commit that reported failure may have landed all the same, hence OR IGNORE.
    db.executemany(
        "INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, CAST(? AS TEXT))",
        map(msgspec.structs.astuple, rows),
    )
