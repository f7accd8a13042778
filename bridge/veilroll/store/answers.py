"""The first answer to each request that changed something.

Keys are random, so each insert into their index would cost a page write of its own. They are
appended to `recent_answers` in the request's commit, and moved into the index many at a time.
"""

import hashlib
import sqlite3

from veilroll.table.state import Who


def key(table: int, who: Who, request_id: str) -> bytes:
    named = f"{table} {who.role} {len(who.user)} {who.user}{request_id}"
    return hashlib.blake2s(named.encode(), digest_size=16).digest()


class Answers:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.recent: dict[bytes, bytes] = {}

    def reload(self) -> None:
        self.recent = dict(self._db.execute("SELECT key, answer FROM recent_answers"))

    def get(self, key: bytes) -> bytes | None:
        if answer := self.recent.get(key):
            return answer
        row = self._db.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def add(self, key: bytes, answer: bytes) -> None:
        self._db.execute("INSERT INTO recent_answers VALUES (?, ?)", (key, answer))
        self.recent[key] = answer

    def settle(self) -> None:
        if self.recent:
            self._db.execute("INSERT INTO answers SELECT * FROM recent_answers ORDER BY key")
            self._db.execute("DELETE FROM recent_answers")
            self.recent = {}
