"""The first answer to each request that changed something.

A commit's answers are one appended row. Their keys are random, so each would cost the index a page
write of its own; they wait in memory, and are indexed many at a time.
"""

import hashlib
import sqlite3
from collections.abc import Iterable

import msgspec

from veilroll.table.state import Who

_decode = msgspec.msgpack.Decoder(dict[bytes, bytes]).decode
_SIEVE_BYTES = 2**20
"""With a million answers, one new key in nine is still looked for on disk."""


def key(table: int, who: Who, request_id: str) -> bytes:
    named = f"{table} {who.role} {len(who.user)} {who.user}{request_id}"
    return hashlib.blake2s(named.encode(), digest_size=16).digest()


def _prefix(key: bytes) -> int:
    """Short, to keep the index small. Keys that share one are told apart in their batches."""
    return int.from_bytes(key[:6], signed=True)


class Answers:
    """An answer is committed with the change that it answers, so neither outlives the other."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._cursor = db.cursor()
        self.unindexed: dict[bytes, bytes] = {}
        self._prefixes: dict[int, list[int]] = {}
        """Of the batches not yet indexed."""
        self._unwritten: dict[bytes, bytes] = {}
        self._sieve: bytearray | None = None
        """A bit is set for each indexed prefix, and never cleared."""

    def fill_sieve(self) -> None:
        """Spare `get` the database for most new keys. No other connection may then add answers."""
        self._sieve = bytearray(_SIEVE_BYTES)
        self._mark(prefix for (prefix,) in self._db.execute("SELECT prefix FROM answer_keys"))

    def reload(self) -> None:
        self.unindexed, self._prefixes, self._unwritten = {}, {}, {}
        select = "SELECT * FROM answer_batches WHERE number > (SELECT answers FROM indexed)"
        for number, body in self._db.execute(select):
            self.unindexed |= (batch := _decode(body))
            self._prefixes[number] = list(map(_prefix, batch))

    def get(self, key: bytes) -> bytes | None:
        if answer := self.unindexed.get(key):
            return answer
        prefix = _prefix(key)
        if self._sieve and not self._sieve[(prefix >> 3) % _SIEVE_BYTES] & 1 << prefix % 8:
            return None
        select = "SELECT number FROM answer_keys WHERE prefix = ?"
        for batch in self._cursor.execute(select, (prefix,)).fetchall():
            row = self._db.execute("SELECT body FROM answer_batches WHERE number = ?", batch)
            if answer := _decode(row.fetchone()[0]).get(key):
                return answer
        return None

    def add(self, key: bytes, answer: bytes) -> None:
        """It is lost unless `write` comes before the commit."""
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")  # So that a commit never meets another's lock.
        self.unindexed[key] = self._unwritten[key] = answer

    def write(self) -> None:
        if batch := self._unwritten:
            insert = "INSERT INTO answer_batches VALUES (NULL, ?)"
            number = self._db.execute(insert, (msgspec.msgpack.encode(batch),)).lastrowid or 0
            self._prefixes[number] = list(map(_prefix, batch))
            self._unwritten = {}

    def settle(self) -> None:
        self.write()
        for number, prefixes in self._prefixes.items():
            self._mark(prefixes)
            self._db.execute(
                "INSERT OR IGNORE INTO answer_keys SELECT value, ? FROM json_each(?)",
                (number, str(prefixes)),
            )
        if self._prefixes:
            self._db.execute("UPDATE indexed SET answers = ?", (max(self._prefixes),))
        self.unindexed, self._prefixes = {}, {}

    def _mark(self, prefixes: Iterable[int]) -> None:
        if sieve := self._sieve:
            for prefix in prefixes:
                sieve[(prefix >> 3) % _SIEVE_BYTES] |= 1 << prefix % 8
