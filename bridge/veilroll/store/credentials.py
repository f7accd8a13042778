"""Tokens and pairing codes, kept only as hashes."""

import hashlib
import sqlite3
import time
from typing import NamedTuple

from veilroll import limits
from veilroll.table.state import Who
from veilroll.table.transaction import Grant

# As an expiry. An ended token's row is kept, so that restoring a backup cannot bring it back.
_ENDED = -1
HOST_TABLE = -1
"""In place of a table's number, for the host's codes."""
HOST = Who("gm", "host")


class Credential(NamedTuple):
    table: int
    who: Who
    hash: bytes


def digest(secret: str) -> bytes:
    # The secrets are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.strip().lower().encode()).digest()


class Credentials:
    """A row with no expiry is a token, and one with a time is a pairing code."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, table: int, grant: Grant) -> None:
        now, expires_at = int(time.time()), None
        if grant.single_use:
            expires_at = now + limits.PAIRING_SECONDS
            self._db.execute("DELETE FROM credentials WHERE expires_at BETWEEN 0 AND ?", (now,))
        row = (digest(grant.secret), table, *grant.who, expires_at)
        self._db.execute("INSERT INTO credentials VALUES (?, ?, ?, ?, ?)", row)

    def find(self, secret: str, *, single_use: bool) -> Credential | None:
        hashed = digest(secret)
        row = self._db.execute(
            "SELECT table_number, role, user FROM credentials"
            " WHERE hash = ? AND iif(?, expires_at >= ?, expires_at IS NULL)",
            (hashed, single_use, int(time.time())),
        ).fetchone()
        return row and Credential(row[0], Who(row[1], row[2]), hashed)

    def spend(self, credential: Credential) -> None:
        self._db.execute("DELETE FROM credentials WHERE hash = ?", (credential.hash,))

    def end(self, hashed: bytes) -> None:
        self._db.execute("REPLACE INTO credentials VALUES (?, 0, '', '', ?)", (hashed, _ENDED))

    def ended(self) -> list[bytes]:
        rows = self._db.execute("SELECT hash FROM credentials WHERE expires_at = ?", (_ENDED,))
        return [hashed for (hashed,) in rows]

    def drop_codes(self) -> None:
        self._db.execute("DELETE FROM credentials WHERE expires_at >= 0")

    def revoke(self, table: int, who: Who, sparing: bytes = b"") -> None:
        self._db.execute(
            "UPDATE credentials SET expires_at = ?"
            " WHERE (table_number, role, user) = (?, ?, ?) AND hash != ?",
            (_ENDED, table, *who, sparing),
        )

    def forget(self, table: int) -> None:
        """Its live ones are not ended, so they work again if the table is restored."""
        delete = "DELETE FROM credentials WHERE table_number = ? AND expires_at IS NOT ?"
        self._db.execute(delete, (table, _ENDED))

    def has_ended(self, secret: str) -> bool:
        select = "SELECT 1 FROM credentials WHERE hash = ? AND expires_at = ?"
        return self._db.execute(select, (digest(secret), _ENDED)).fetchone() is not None
