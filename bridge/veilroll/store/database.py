"""Opening the database file, and the formats that it has had."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from veilroll.errors import Refusal
from veilroll.store import format_2

APPLICATION_ID = int.from_bytes(b"Veil")
_RESTORE = "Bring back a backup with `veilroll restore FILE`."

Report = Callable[[str], object]
"""Is told how a long job is going."""

_FORMAT_1 = """
    CREATE TABLE tables (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
    CREATE TABLE credentials (
        hash BLOB PRIMARY KEY,
        table_number INTEGER NOT NULL,
        role TEXT NOT NULL,
        user TEXT NOT NULL,
        expires_at INTEGER
    ) WITHOUT ROWID;
    CREATE INDEX credentials_of_user ON credentials (table_number, role, user);
    CREATE INDEX pairing_codes ON credentials (expires_at) WHERE expires_at IS NOT NULL;
    CREATE TABLE documents (
        table_number INTEGER NOT NULL,
        collection TEXT NOT NULL,
        key TEXT NOT NULL,
        body BLOB NOT NULL,
        UNIQUE (table_number, collection, key)
    );

    CREATE TABLE answers (key BLOB PRIMARY KEY, answer BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE recent_answers (key BLOB NOT NULL, answer BLOB NOT NULL);

    CREATE TABLE entries (
        seq INTEGER PRIMARY KEY,
        table_number INTEGER NOT NULL,
        id TEXT NOT NULL,
        tags TEXT NOT NULL,
        words TEXT NOT NULL,
        body BLOB NOT NULL
    );
    CREATE VIRTUAL TABLE finder USING fts5 (
        tags, words, content = entries, content_rowid = seq, detail = column, columnsize = 0,
        tokenize = "unicode61 remove_diacritics 2"
    );
    CREATE VIRTUAL TABLE vocabulary USING fts5vocab (finder, instance);
    CREATE TABLE indexed (through INTEGER NOT NULL);
    INSERT INTO indexed VALUES (0);
    CREATE TRIGGER reindex AFTER UPDATE ON entries WHEN old.seq <= (SELECT through FROM indexed)
    BEGIN
        INSERT INTO finder (finder, rowid, tags, words)
            VALUES ('delete', old.seq, old.tags, old.words);
        INSERT INTO finder (rowid, tags, words) VALUES (new.seq, new.tags, new.words);
    END;
"""
# A released step never changes. Each is a script, and then code, in one transaction.
MIGRATIONS: list[tuple[str, Callable[[sqlite3.Connection, Report], None] | None]] = [
    (_FORMAT_1, None),
    (format_2.SCRIPT, format_2.migrate),
]


class Damaged(Refusal):
    """A backup is the cure."""


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def inspect(path: Path, *, thoroughly: bool) -> int:
    """Return the file's format, or refuse it, without writing to it."""
    if not path.stat().st_size:
        message = f"{path} is empty. {_RESTORE} To start with no tables, delete the file."
        raise Damaged("storage", message)
    with _reading(path), read_only(path) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (application,) = db.execute("PRAGMA application_id").fetchone()
        (objects,) = db.execute("SELECT count(*) FROM sqlite_schema").fetchone()
        if not (objects and version and application == APPLICATION_ID):
            raise Refusal("storage", f"{path} is not a Veilroll database.")
        if version > len(MIGRATIONS):
            message = f"{path} is from a newer Veilroll (format {version}). Update Veilroll."
            raise Refusal("storage", message)
        if thoroughly:
            require_whole(db, path)
    return int(version)


def require_whole(db: sqlite3.Connection, path: Path) -> None:
    with _reading(path):
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Refusal("storage", f"Cannot read {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise Damaged("storage", f"{path} is damaged ({error}). {_RESTORE}") from None


def create(path: Path) -> None:
    """In a file that is there, and empty."""
    _opened(path, 0, lambda _: None).close()


def connect(path: Path, *, thoroughly: bool, report: Report = lambda _: None) -> sqlite3.Connection:
    return _opened(path, inspect(path, thoroughly=thoroughly), report)


def _opened(path: Path, version: int, report: Report) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level="IMMEDIATE", check_same_thread=False)
    db.executescript(
        """
        PRAGMA page_size = 16384;  -- Only two records would fit the usual page.
        PRAGMA journal_mode = WAL;
        PRAGMA wal_autocheckpoint = 250;
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;
        PRAGMA cache_size = -16000;
        PRAGMA temp_store = MEMORY;
        """
    )
    for number, (script, convert) in enumerate(MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        db.executescript(f"BEGIN IMMEDIATE; {script} {marks}")
        if convert:
            convert(db, report)
        db.commit()
    return db
