"""The battle file: one SQLite table of steps, each with the whole state after it.

It holds results, not commands, so opening a battle runs no rule. Steps are never deleted: undo
only marks them. The state is opaque here.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from fusilier.errors import BadFile, InUse, NotSaved
from fusilier.files import replacing
from fusilier.steps import Step

SUFFIX = ".fusilier"
APPLICATION_ID = int.from_bytes(b"Fusl")
FORMAT = 1

_SCHEMA = f"""
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE step (
        id INTEGER PRIMARY KEY,
        parent INTEGER REFERENCES step,
        undone INTEGER NOT NULL DEFAULT 0,
        record TEXT NOT NULL
    );
    CREATE INDEX children ON step (parent);
    CREATE TABLE state (step INTEGER PRIMARY KEY REFERENCES step, json BLOB NOT NULL);
"""


class Stored(NamedTuple):
    id: int
    parent: int | None
    step: Step


class Store:
    """An open battle file. Only one at a time may be open for writing."""

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path = path
        _check_header(path)
        self._lock = None if read_only else _Lock(path)
        self._db: sqlite3.Connection | None = None
        try:
            with self._reading():
                # Even a reader may have to roll back what a killed writer left half done.
                self._db = _connect(f"{path.resolve().as_uri()}?mode=rw")
                self._db.execute(f"PRAGMA query_only = {int(read_only)}")
                self._check_whole()
        except BadFile:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, step: Step, state: bytes) -> "Store":
        if path.exists():
            raise NotSaved(f"{path.name} already exists.")
        with _drafting(path) as db:
            db.executescript(_SCHEMA)
            with db:
                _insert(db, None, step, state)
        return cls(path)

    def close(self) -> None:
        if self._db:
            self._db.close()
        if self._lock:
            self._lock.release()
        self._db = self._lock = None

    def head(self) -> Stored:
        """The last step that stands."""
        if not (found := self._select("WHERE NOT undone ORDER BY id DESC LIMIT 1")):
            raise BadFile(f"{self.path.name} is damaged: it holds no battle.")
        return found[0]

    def newest_child(self, id: int) -> Stored | None:
        return next(iter(self._select("WHERE parent = ? ORDER BY id DESC LIMIT 1", id)), None)

    def newest(self, count: int, skip: int = 0) -> list[Stored]:
        """Steps, undone ones too, newest first."""
        return self._select("WHERE id <= ? ORDER BY id DESC LIMIT ?", len(self) - skip, count)

    def standing(self) -> list[Stored]:
        """The steps that have not been undone, oldest first."""
        return self._select("WHERE NOT undone ORDER BY id")

    def state(self, id: int) -> bytes:
        with self._reading():
            row = self._open.execute("SELECT json FROM state WHERE step = ?", (id,)).fetchone()
            return zlib.decompress(row[0] if row else b"")

    def __len__(self) -> int:
        with self._reading():
            return int(self._open.execute("SELECT max(id) FROM step").fetchone()[0])

    def append(self, parent: int, step: Step, state: bytes) -> Stored:
        with self._writing() as db:
            return Stored(_insert(db, parent, step, state), parent, step)

    def mark(self, id: int, undone: bool) -> None:
        with self._writing() as db:
            db.execute("UPDATE step SET undone = ? WHERE id = ?", (undone, id))

    def copy(self, path: Path) -> None:
        """Write the whole battle to another file, which must not be one that is open."""
        lock = _Lock(path)
        try:
            with _drafting(path) as db:
                self._open.backup(db)
        finally:
            lock.release()

    @property
    def _open(self) -> sqlite3.Connection:
        if self._db is None:
            raise BadFile(f"{self.path.name} has been closed.")
        return self._db

    def _check_whole(self) -> None:
        verdict, pages, size = (
            self._open.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("quick_check(1)", "page_count", "page_size")
        )
        if verdict != "ok" or self.path.stat().st_size < pages * size:
            raise BadFile(f"{self.path.name} is damaged or cut short.")

    def _select(self, where: str, *values: int) -> list[Stored]:
        with self._reading():
            rows = self._open.execute(
                f"SELECT id, parent, undone, record FROM step {where}", values
            )
            return [
                Stored(id, parent, step.but(undone=True) if undone else step)
                for id, parent, undone, record in rows
                for step in [Step.model_validate_json(record)]
            ]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise BadFile(f"{self.path.name} cannot be read: {error}.") from error
        except (sqlite3.Error, zlib.error, ValueError) as error:
            raise BadFile(f"{self.path.name} is damaged or cut short.") from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._open as db:
                yield db
        except sqlite3.Error as error:
            raise NotSaved(f"Not saved to {self.path.name}: {error}.") from error


class _Lock:
    """An exclusive transaction on an empty database beside the battle.

    The system drops it with its process, and the battle itself stays readable for reports.
    """

    def __init__(self, battle: Path) -> None:
        battle = battle.resolve()
        self._path = battle.with_name(f".{battle.name}.lock")
        self._db: sqlite3.Connection | None = None
        try:
            self._db = sqlite3.connect(self._path, timeout=0)
            self._db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # Any other failure is a read-only folder, where nothing can be overwritten.
            if self._db and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                self._db.close()
                raise InUse(f"{battle.name} is already open in a Fusilier window.") from error

    def release(self) -> None:
        if self._db:
            self._db.close()
            with suppress(OSError):
                self._path.unlink()


def _connect(uri: str) -> sqlite3.Connection:
    db = sqlite3.connect(uri, uri=True)
    # The default journal, unlike WAL, leaves every commit in the one file that players copy.
    db.execute("PRAGMA synchronous = FULL")
    return db


@contextmanager
def _drafting(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with replacing(path) as draft, closing(_connect(draft.resolve().as_uri())) as db:
            yield db
    except sqlite3.Error as error:
        raise NotSaved(f"{path.name} could not be written: {error}.") from error


def _insert(db: sqlite3.Connection, parent: int | None, step: Step, state: bytes) -> int:
    record = step.model_dump_json(exclude={"undone"})
    sql = "INSERT INTO step (parent, record) VALUES (?, ?)"
    id = db.execute(sql, (parent, record)).lastrowid or 0
    db.execute("INSERT INTO state VALUES (?, ?)", (id, zlib.compress(state, 3)))
    return id


def _check_header(path: Path) -> None:
    """Look before SQLite does, so that a stranger's database is never touched."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise BadFile(f"{path.name} cannot be opened: {error.strerror}.") from error
    if not header:
        raise BadFile(f"{path.name} is empty.")
    if len(header) < 100 and header.startswith(b"SQLite"):
        raise BadFile(f"{path.name} is damaged or cut short.")
    if not header.startswith(b"SQLite format 3\0") or header[68:72] != APPLICATION_ID.to_bytes(4):
        raise BadFile(f"{path.name} is not a Fusilier battle.")
    if int.from_bytes(header[60:64]) > FORMAT:
        raise BadFile(f"{path.name} comes from a newer release of Fusilier; upgrade to open it.")
