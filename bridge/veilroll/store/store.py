"""Tables in and out of the database, in one open transaction until `commit`."""

import math
from collections.abc import Iterator
from pathlib import Path

import msgspec

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.games import GAMES
from veilroll.rules.rulebook import Rulebook
from veilroll.store import database, folder, sizes
from veilroll.store.answers import Answers
from veilroll.store.credentials import Credentials
from veilroll.store.database import Report
from veilroll.store.entries import STEP_LENGTH, Entries, TableArchive, row_of
from veilroll.store.set_aside import UNREADABLE, SetAside
from veilroll.store.tables import Tables
from veilroll.table.members import FIRST_GM, new_grant
from veilroll.table.state import DOCUMENT_TYPES, Collection, Table, Who
from veilroll.table.transaction import Transaction

DELETED = "This table has been deleted."
_MOST_UNSETTLED = 1024
DEFAULT_RULEBOOK = Rulebook(GAMES, {})
_DECODERS = {name: msgspec.json.Decoder(type_) for name, type_ in DOCUMENT_TYPES.items()}


class Store:
    """Used by one thread at a time."""

    def __init__(
        self, data: Path, *, check_for_damage: bool = False, report: Report = lambda _: None
    ) -> None:
        """If the database has an older format, it is first brought up to date, with `report`s."""
        if folder.is_outdated(data):
            with folder.exclusive(data):
                folder.upgrade(data, report)
        self._db = database.connect(folder.ready_database(data), thoroughly=check_for_damage)
        self.set_aside = SetAside(self._db)
        self.tables = Tables(self._db)
        self.credentials = Credentials(self._db)
        self.answers = Answers(self._db)
        self.entries = Entries(self._db, self.set_aside)
        self.rollback()

    @property
    def uncommitted(self) -> bool:
        return self._db.in_transaction

    @property
    def unsettled(self) -> int:
        return max(len(self.answers.unindexed), len(self.entries.unindexed))

    @property
    def behind(self) -> bool:
        """Whether the indexes must catch up now, without waiting for a pause."""
        return self.unsettled >= _MOST_UNSETTLED or self.entries.unindexed_length >= STEP_LENGTH

    @property
    def outside_changes(self) -> int:
        """A number that changes when another connection commits."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def flush(self) -> None:
        """Hand SQLite the rows that have been held back."""
        self.entries.write()
        self.answers.write()

    def commit(self) -> None:
        self.flush()
        self._db.commit()

    def settle(self) -> None:
        self.answers.settle()
        self.entries.settle()
        self.commit()

    def rollback(self) -> None:
        self._db.rollback()
        self.set_aside.untold.clear()
        self.answers.reload()
        self.entries.reload()

    def never_wait(self) -> None:
        """While another program holds the lock, raise at once."""
        self._db.execute("PRAGMA busy_timeout = 0")

    def close(self) -> None:
        self._db.close()

    def issue(self, table: str, who: Who = FIRST_GM, *, single_use: bool = False) -> str:
        """A table that is made for a browser's link asks for its game, unless a program comes."""
        new, number = self.tables.find(table) is None, self.tables.number(table)
        if not single_use:
            self._remove(number, "undecided", "")
        elif new:
            asking = (number, msgspec.json.encode(True))
            self._db.execute("INSERT INTO documents VALUES (?, 'undecided', '', ?)", asking)
        self.credentials.add(number, grant := new_grant(who, single_use=single_use))
        return grant.secret

    def count(self, number: int, collection: Collection) -> int:
        select = "SELECT count(*) FROM documents WHERE table_number = ? AND collection = ?"
        return int(self._db.execute(select, (number, collection)).fetchone()[0])

    def flag(self, number: int, collection: Collection) -> bool:
        select = "SELECT body FROM documents WHERE table_number = ? AND collection = ?"
        return self._db.execute(select, (number, collection)).fetchall() == [(b"true",)]

    def purge(self, number: int) -> Iterator[None]:
        """Remove all of a deleted table, but who was revoked. The caller commits between steps."""
        self.credentials.forget(number)
        self._db.execute("DELETE FROM set_aside WHERE table_number = ?", (number,))
        rows = self._db.execute(
            "SELECT collection, key FROM documents WHERE table_number = ?"
            " AND NOT (collection = 'members' AND CAST(body AS TEXT) LIKE '%\"revoked\":true}')",
            (number,),
        )
        for collection, key in rows.fetchall():
            self._remove(number, collection, key)
            yield
        yield from self.entries.purge(number)

    def load(self, number: int) -> Table:
        if not (name := self.tables.name(number)):
            raise Refusal("unauthorized", DELETED)
        table = Table(name, TableArchive(self.entries, number), DEFAULT_RULEBOOK)
        rows = self._db.execute(
            "SELECT collection, key, body FROM documents WHERE table_number = ? ORDER BY rowid",
            (number,),
        )
        for collection, key, body in rows.fetchall():
            try:
                table.put(collection, key, _DECODERS[collection].decode(body))
                sizes.note(table, collection, key, len(body))
            except UNREADABLE as error:
                self._remove(number, collection, key)
                self.set_aside.add(number, collection, key, body, error)
        return table

    def write(self, number: int, tx: Transaction, *, limited: bool = False) -> None:
        """If it is `limited` and too large, raises `Refusal` before it writes anything."""
        room, rows = limits.REQUEST_BYTES if limited else math.inf, []
        for entry, new in tx.entries:
            rows.append((entry.id, row := row_of(number, entry), new))
            if new and (room := room - len(row[2])) < 0:
                raise sizes.too_much()
        if tx.documents:
            self._write_documents(number, tx, room)
        for entry_id, row, new in rows:
            self.entries.put(number, entry_id, row, new=new)
        if tx.granted:
            self.credentials.add(number, tx.granted)

    def _write_documents(self, number: int, tx: Transaction, room: float) -> None:
        bodies = []
        for collection, key, document in tx.documents:
            bodies.append(((collection, key), body := _body(collection, document)))
            if (room := room - len(body)) < 0:
                raise sizes.too_much()
        if room < math.inf:
            sizes.require_room(tx.table, dict(bodies))
        for (collection, key), body in bodies:
            if body:
                self._db.execute(
                    "INSERT INTO documents VALUES (?, ?, ?, ?)"
                    " ON CONFLICT (table_number, collection, key)"
                    " DO UPDATE SET body = excluded.body",
                    (number, collection, key, body),
                )
            else:
                self._remove(number, collection, key)
            sizes.note(tx.table, collection, key, len(body))

    def _remove(self, number: int, collection: str, key: str) -> None:
        delete = "DELETE FROM documents WHERE table_number = ? AND collection = ? AND key = ?"
        self._db.execute(delete, (number, collection, key))


def _body(collection: Collection, document: object) -> bytes:
    """Raises if it could not be read back."""
    if document is None:
        return b""
    body = msgspec.json.encode(document)
    _DECODERS[collection].decode(body)
    return body
