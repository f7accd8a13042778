"""The tables' names. A deleted table keeps its row, with no name, so no other gets its number."""

import sqlite3

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.text import canonical

FIRST_TABLE = "main"


def no_such_table(name: str) -> Refusal:
    return Refusal("not_found", f"There is no table “{name}”.", "table")


class Tables:
    """A name is found whatever its letter case and spacing."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def names(self) -> dict[int, str]:
        return dict(
            self._db.execute("SELECT number, name FROM tables WHERE name != '' ORDER BY key")
        )

    def deleted(self) -> list[int]:
        return [
            number for (number,) in self._db.execute("SELECT number FROM tables WHERE name = ''")
        ]

    def name(self, number: int) -> str:
        """Empty if it has been deleted."""
        select = "SELECT name FROM tables WHERE number = ?"
        return str(self._db.execute(select, (number,)).fetchone()[0])

    def find(self, name: str) -> int | None:
        select = "SELECT number FROM tables WHERE key = ?"
        row = self._db.execute(select, (canonical(name),)).fetchone()
        return row[0] if row else None

    def existing(self, name: str) -> int:
        if (number := self.find(name)) is None:
            raise no_such_table(name)
        return number

    def number(self, name: str) -> int:
        """The table is made if it is new."""
        self._db.execute("INSERT OR IGNORE INTO tables VALUES (NULL, ?, ?)", _row(name))
        return self.existing(name)

    def usual(self) -> str:
        """The one meant when none is named. It stays so if it is renamed."""
        renamed = self._db.execute(
            "SELECT name FROM tables JOIN former_keys ON number = table_number"
            " WHERE former_keys.key = ? AND name != '' ORDER BY number",
            (FIRST_TABLE,),
        ).fetchall()
        return renamed[0][0] if renamed and self.find(FIRST_TABLE) is None else FIRST_TABLE

    def rename(self, old: str, new: str) -> None:
        number = self.existing(old)
        if self.find(new) not in (None, number):
            raise Refusal("refused", f"There is a table “{new.strip()}” already.", "name")
        self._set(number, *_row(new))

    def unname(self, number: int) -> None:
        self._set(number, f"DELETED {number}", "")  # No name's key has capitals.

    def _set(self, number: int, key: str, name: str) -> None:
        # So that whoever was revoked stays out of a backup that has the old name.
        remember = "INSERT INTO former_keys SELECT number, key FROM tables WHERE number = ?"
        self._db.execute(remember, (number,))
        self._db.execute(
            "UPDATE tables SET key = ?, name = ? WHERE number = ?", (key, name, number)
        )


def _row(name: str) -> tuple[str, str]:
    if not 0 < len(key := canonical(name)) <= limits.NAME_LENGTH:
        message = f"A table's name has 1 to {limits.NAME_LENGTH} characters."
        raise Refusal("invalid", message, "name")
    return key, name.strip()
