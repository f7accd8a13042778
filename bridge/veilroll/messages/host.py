"""What the host is sent. The host looks after the bridge, and sits at no table."""

from msgspec import Struct

from veilroll.messages.frames import Ok
from veilroll.rules.catalogue import GameForm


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


class Setup(Struct, frozen=True):
    """How far the usual table is on its way to a first check."""

    table: str
    games: list[GameForm]
    """To choose from. Empty once it has one."""
    module_version: str
    """Of the module in this computer's Foundry. Empty if none was found."""
    in_foundry: bool


class Demo(Ok, frozen=True, tag="ok"):
    """Pairing codes."""

    gm_code: str
    player_code: str


class Overview(Ok, frozen=True, tag="ok"):
    """As things stand after the request."""

    tables: list[TableSummary]
    folder: str
    backups: list[Backup]
    setup: Setup
    made: str = ""
    """The backup that this request made."""
    trouble: str = ""
    """Why the last daily backup failed."""
    revocations_lost: bool = False
    """What `restore` replaced was too damaged to say who had been shut out since the backup."""
