"""What the host is sent. The host looks after the bridge, and sits at no table."""

from msgspec import Struct

from veilroll.messages.frames import Ok


class TableSummary(Struct, frozen=True, omit_defaults=True):
    name: str
    people: int
    characters: int
    last_played: int | None = None
    """When its latest check or post was made."""


class Backup(Struct, frozen=True):
    file: str
    at: int
    size: int


class Overview(Ok, frozen=True, tag="ok"):
    """As things stand after the request."""

    tables: list[TableSummary]
    folder: str
    backups: list[Backup]
    made: str = ""
    """The backup that this request made."""
    trouble: str = ""
    """Why the last daily backup failed."""
