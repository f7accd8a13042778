"""Keeping out of a restored backup whoever has been shut out since it was made."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from veilroll.messages.views import Member
from veilroll.store import database
from veilroll.store.credentials import Credentials
from veilroll.table.state import Who


class Revocations(NamedTuple):
    tokens: list[bytes] = []
    members: list[tuple[str, Member]] = []
    """Each with a key that its table has or had."""


def read(path: Path) -> Revocations | None:
    """`None` if the file is too damaged to say."""
    try:
        with database.read_only(path) as db:
            keys = "SELECT number, key FROM tables"
            if db.execute("PRAGMA user_version").fetchone()[0] > 1:
                keys += " UNION SELECT * FROM former_keys"
            rows = db.execute(
                f"SELECT named.key, body FROM documents JOIN ({keys}) AS named"  # noqa: S608
                " ON number = table_number WHERE collection = 'members'"
            )
            members = [(table, msgspec.json.decode(body, type=Member)) for table, body in rows]
            return Revocations(
                Credentials(db).ended(), [pair for pair in members if pair[1].revoked]
            )
    except sqlite3.Error, msgspec.DecodeError:
        return None


def impose(path: Path, revocations: Revocations) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        credentials = Credentials(db)
        credentials.drop_codes()  # Any of them may have been used since.
        for hashed in revocations.tokens:
            credentials.end(hashed)
        for table, member in revocations.members:
            for (number,) in db.execute("SELECT number FROM tables WHERE key = ?", (table,)):
                credentials.revoke(number, Who(member.role, member.user))
                row = (number, member.id, msgspec.json.encode(member))
                db.execute("REPLACE INTO documents VALUES (?, 'members', ?, ?)", row)
