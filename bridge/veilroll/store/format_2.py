"""Bringing a database from format 1 to format 2."""

import sqlite3
from collections.abc import Callable

import msgspec

from veilroll.store import entries
from veilroll.store.answers import Answers
from veilroll.store.format_1 import Converter, Old
from veilroll.store.set_aside import UNREADABLE, SetAside
from veilroll.table.state import Entry

SCRIPT = """
    CREATE TABLE set_aside (
        table_number INTEGER NOT NULL,
        collection TEXT NOT NULL,
        key TEXT NOT NULL,
        body BLOB NOT NULL,
        cause TEXT NOT NULL
    );
    CREATE INDEX set_aside_of_table ON set_aside (table_number);

    CREATE TABLE former_keys (table_number INTEGER NOT NULL, key TEXT NOT NULL);

    CREATE TABLE answer_batches (number INTEGER PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE answer_keys (prefix INTEGER, number INTEGER, PRIMARY KEY (prefix, number))
        WITHOUT ROWID;

    DROP TRIGGER reindex;
    DROP TABLE indexed;
    CREATE TABLE indexed (entries INTEGER NOT NULL, answers INTEGER NOT NULL);
    INSERT INTO indexed VALUES (0, 0);
    INSERT INTO finder (finder, rank) VALUES ('automerge', 12);
    CREATE TRIGGER reindex AFTER UPDATE ON entries WHEN old.seq <= (SELECT entries FROM indexed)
    BEGIN
        INSERT INTO finder (finder, rowid, tags, words)
            VALUES ('delete', old.seq, old.tags, old.words);
        INSERT INTO finder (rowid, tags, words) VALUES (new.seq, new.tags, new.words);
    END;
"""
_AT_A_TIME = 1000
_BETWEEN_REPORTS = 10_000
_ANSWERS_A_BATCH = 100
_BROKEN = (*UNREADABLE, AttributeError, IndexError)


def migrate(db: sqlite3.Connection, report: Callable[[str], object]) -> None:
    set_aside = SetAside(db)
    tables = [number for (number,) in db.execute("SELECT number FROM tables").fetchall()]
    converters = {table: Converter(_documents(db, table, set_aside)) for table in tables}
    _convert_entries(db, converters, set_aside, report)
    for table, converter in converters.items():
        _write_documents(db, table, converter, set_aside)
    db.execute("INSERT INTO finder (finder) VALUES ('rebuild')")
    db.execute("UPDATE indexed SET entries = (SELECT ifnull(max(seq), 0) FROM entries)")
    _convert_answers(db)


def _documents(
    db: sqlite3.Connection, table: int, set_aside: SetAside
) -> dict[str, dict[str, Old]]:
    """Take them out of the database, in order."""
    select = "SELECT collection, key, body FROM documents WHERE table_number = ? ORDER BY rowid"
    rows = db.execute(select, (table,)).fetchall()
    db.execute("DELETE FROM documents WHERE table_number = ?", (table,))
    documents: dict[str, dict[str, Old]] = {}
    for collection, key, body in rows:
        try:
            documents.setdefault(collection, {})[key] = msgspec.json.decode(body, type=Old)
        except UNREADABLE as error:
            set_aside.add(table, collection, key, body, error)
    return documents


def _write_documents(
    db: sqlite3.Connection, table: int, converter: Converter, set_aside: SetAside
) -> None:
    def write(collection: str, key: str, document: object) -> None:
        row = (table, collection, key, msgspec.json.encode(document))
        db.execute("INSERT INTO documents VALUES (?, ?, ?, ?)", row)

    for collection, documents in converter.documents.items():
        for key, old in documents.items():
            try:
                write(collection, key, converter.document(collection, old))
            except _BROKEN as error:
                set_aside.add(table, collection, key, msgspec.json.encode(old), error)
    for key, trail in converter.trails().items():
        write("trails", key, trail)
    if converter.in_foundry:
        write("in_foundry", "", True)


def _convert_entries(
    db: sqlite3.Connection,
    converters: dict[int, Converter],
    set_aside: SetAside,
    report: Callable[[str], object],
) -> None:
    (count,) = db.execute("SELECT count(*) FROM entries").fetchone()
    select = "SELECT seq, table_number, id, body FROM entries WHERE seq > ? ORDER BY seq LIMIT ?"
    update = "UPDATE entries SET tags = ?, words = ?, body = ?, table_number = ? WHERE seq = ?"
    seq = done = 0
    while rows := db.execute(select, (seq, _AT_A_TIME)).fetchall():
        for seq, table, entry_id, body in rows:
            try:
                old = msgspec.json.decode(body, type=Old)
                new = old if old["view"] == "post" else converters[table].record(old)
                entry: Entry = msgspec.convert(new, Entry)
                db.execute(update, (*entries.row_of(table, entry), table, seq))
            except _BROKEN as error:
                set_aside.add(table, "entries", entry_id, body, error)
                db.execute(update, ("", "", b"", 0, seq))
        done += len(rows)
        if done % _BETWEEN_REPORTS == 0 or done == count:
            report(f"Updated {done:,} of {count:,} checks and posts.")


def _convert_answers(db: sqlite3.Connection) -> None:
    answers = Answers(db)
    old = db.execute("SELECT * FROM answers UNION ALL SELECT * FROM recent_answers")
    while rows := old.fetchmany(_ANSWERS_A_BATCH):
        for key, answer in rows:
            answers.add(key, answer)
        answers.settle()
    db.execute("DROP TABLE answers")
    db.execute("DROP TABLE recent_answers")
