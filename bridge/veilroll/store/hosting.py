"""What the host does to whole tables, from the command line or the page, while a bridge runs."""

import time
from pathlib import Path
from threading import Event

from veilroll.messages.host import TableSummary
from veilroll.store import backups
from veilroll.store.credentials import HOST, HOST_TABLE
from veilroll.store.store import Store
from veilroll.table.members import new_grant
from veilroll.table.state import Query

# A running bridge gets the database's lock in the pause after each step.
_STEP_SECONDS = _PAUSE_SECONDS = 0.01


def host_code(store: Store) -> str:
    store.credentials.add(HOST_TABLE, grant := new_grant(HOST, single_use=True))
    store.commit()
    return grant.secret


def summaries(store: Store) -> list[TableSummary]:
    found = []
    for number, name in store.tables.names().items():
        latest = next(store.entries.walk(number, Query(wanted=1, posts=True)), None)
        people, characters = store.count(number, "members"), store.count(number, "characters")
        found.append(TableSummary(name, people, characters, latest.at if latest else None))
    return found


def rename(store: Store, old: str, new: str) -> None:
    store.tables.rename(old, new)
    store.commit()


def delete(store: Store, data: Path, name: str, stopping: Event | None = None) -> Path:
    """Return the backup that was made first. The table is gone, but `purge` has yet to empty it."""
    number = store.tables.existing(name)
    backup = backups.make(data, backups.named_by_time(data, "before-deleting"), stopping)
    store.tables.unname(number)
    store.credentials.forget(number)
    store.commit()
    return backup


def purge(store: Store, stopping: Event | None = None) -> None:
    """Empty the deleted tables. What is left by stopping early is done the next time."""
    stop, step_ends = stopping or Event(), 0.0
    for number in store.tables.deleted():
        for _ in store.purge(number):
            if time.monotonic() > step_ends:
                store.commit()
                if stop.wait(_PAUSE_SECONDS):
                    return
                step_ends = time.monotonic() + _STEP_SECONDS
        store.commit()
