"""Writing a database's file, so that it is there whole or not at all."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from veilroll.errors import Refusal
from veilroll.store import database

SIDE_FILES = ("-wal", "-shm", "-journal")
_PAGES_A_STEP = 256
_STEPS_BETWEEN_LOOKS = 10_000


class Stopped(Exception):
    """The bridge is stopping, so a long job was given up."""


@contextmanager
def becoming(target: Path) -> Iterator[Path]:
    """A new private file, which takes the target's place if the block ends well."""
    try:
        handle, name = tempfile.mkstemp(".partial", "veilroll-", target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    os.close(handle)
    try:
        yield Path(name)
        Path(name).replace(target)
    finally:
        for suffix in ("", *SIDE_FILES):
            Path(name + suffix).unlink(missing_ok=True)


def copy(source: Path, target: Path, stopping: Event | None = None) -> None:
    """Of one moment, even while a bridge writes. A damaged copy never replaces the target."""
    stop = stopping or Event()

    def look(*_: int) -> None:
        if stop.is_set():
            raise Stopped

    with (
        becoming(target) as partial,
        database.read_only(source) as old,
        closing(sqlite3.connect(partial)) as new,
    ):
        old.execute("BEGIN")
        (pages,) = old.execute("PRAGMA page_count").fetchone()
        (page_size,) = old.execute("PRAGMA page_size").fetchone()
        if shutil.disk_usage(target.parent).free < 1.1 * pages * page_size:
            raise Refusal("storage", f"The disk of {target.parent} has no room for a copy.")
        old.backup(new, pages=_PAGES_A_STEP, progress=look)
        new.execute("PRAGMA journal_mode = DELETE")  # One file, whole by itself.
        new.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
        try:
            database.require_whole(new, source)
        finally:
            look()
