"""Making backups, keeping the latest, and bringing one back."""

import time
from pathlib import Path
from threading import Event
from typing import NamedTuple

from veilroll.errors import Refusal
from veilroll.store import copies, database, folder, revocations

DAYS_KEPT = 7
_DAILY = "veilroll-daily-????-??-??.db"
_ABANDONED_SECONDS = 3600


def make(data: Path, target: Path, stopping: Event | None = None) -> Path:
    source = folder.existing_database(data)
    if target.exists():
        raise Refusal("storage", f"{target} exists already. Give another name.")
    database.inspect(source, thoroughly=False)
    copies.copy(source, target, stopping)
    return target


def named_by_time(within: Path, reason: str = "") -> Path:
    """A name that no file has."""
    stem = "-".join(filter(None, ("veilroll", reason, time.strftime("%Y-%m-%d-%H%M%S"))))
    target, number = within / f"{stem}.db", 1
    while target.exists():
        target = within / f"{stem}-{(number := number + 1)}.db"
    return target


def make_daily(data: Path, stopping: Event | None = None) -> Path:
    """It replaces today's earlier one. Days on which there was no game use up no place."""
    for left in data.glob("veilroll-*.partial*"):
        if left.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
            left.unlink()
    target = data / time.strftime("veilroll-daily-%Y-%m-%d.db")
    copies.copy(folder.existing_database(data), target, stopping)
    earlier = sorted(set(data.glob(_DAILY)) - {target}, reverse=True)
    for old in earlier[DAYS_KEPT - 1 :]:
        old.unlink()
    return target


def listed(data: Path) -> list[Path]:
    """Those in the data folder, newest first."""
    return sorted(data.glob("veilroll-*.db"), key=lambda path: path.stat().st_mtime, reverse=True)


def named(data: Path, name: str) -> Path:
    for path in listed(data):
        if path.name == name:
            return path
    raise Refusal("not_found", f"There is no backup “{name}” in the data folder.", "file")


class Restored(NamedTuple):
    kept: Path | None
    """Where the database that was replaced now is."""
    revocations_lost: bool


def require_whole(source: Path) -> None:
    if not (source.is_file() and source.stat().st_size):
        raise Refusal("storage", f"{source} is not a Veilroll backup.")
    database.inspect(source, thoroughly=True)


def restore(data: Path, source: Path) -> Restored:
    require_whole(source)
    with folder.exclusive(data):
        return put_in_place(data, source)


def put_in_place(data: Path, source: Path) -> Restored:
    """The caller holds the folder, and has closed its database."""
    current = data / folder.DATABASE
    with copies.becoming(current) as incoming:
        copies.copy(source, incoming)
        revoked = revocations.read(current) if current.exists() else revocations.Revocations()
        revocations.impose(incoming, revoked or revocations.Revocations())
        kept = folder.move_aside(data)
    return Restored(kept, revocations_lost=revoked is None)
