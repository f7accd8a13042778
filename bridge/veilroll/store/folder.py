"""The data folder: who may read it, who may run on it, and making and updating its database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from veilroll.errors import Refusal
from veilroll.store import copies, database

DATABASE = "veilroll.db"
ADDRESS = "veilroll.address"
FOUNDRY = "veilroll.foundry"
"""Holds the folder that the host gave for Foundry's data."""


class InUse(Refusal):
    """A bridge is running on the folder."""


def database_in(folder: Path) -> Path:
    """Return the database's path, in a folder that only this user can read."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder with other things in it, such as a home folder, is not ours to close.
    if all(path.name.startswith("veilroll") for path in folder.iterdir()):
        folder.chmod(0o700)
    return folder / DATABASE


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    import filelock  # Imported late: most commands do not need it.

    database_in(folder)
    try:
        held = filelock.FileLock(folder / "veilroll.lock", mode=0o600).acquire(blocking=False)
    except filelock.Timeout:
        message = f"A bridge is already running on {folder}. Stop it, or give another --data."
        raise InUse("storage", message) from None
    with held:
        yield


def existing_database(folder: Path) -> Path:
    if not (path := folder / DATABASE).exists():
        raise Refusal("storage", f"There is no database in {folder}. Check --data.")
    return path


def ready_database(folder: Path) -> Path:
    """Made whole under another name, so that an empty one is always a damaged one."""
    if not (path := database_in(folder)).exists():
        import filelock

        # `serve` and `token` may be started together on a new folder.
        with filelock.FileLock(folder / "veilroll-new.lock", mode=0o600):
            if not path.exists():
                move_aside(folder)  # SQLite would take a lost database's log for the new one's.
                with copies.becoming(path) as new:
                    database.create(new)
    return path


def move_aside(folder: Path) -> Path | None:
    """Return where the database now is, if there was one."""
    kept = folder / f"veilroll-replaced-{time.time_ns() // 1_000_000}.db"
    for suffix in ("", *copies.SIDE_FILES):
        if (part := folder / f"{DATABASE}{suffix}").exists():
            part.rename(f"{kept}{suffix}")
    return kept if kept.exists() else None


def is_outdated(folder: Path) -> bool:
    path = folder / DATABASE
    return path.is_file() and database.inspect(path, thoroughly=False) < len(database.MIGRATIONS)


def upgrade(folder: Path, report: database.Report) -> None:
    """The caller holds the folder. If this is cut short, the database is left as it was."""
    if not is_outdated(folder):
        return
    path = folder / DATABASE
    old = database.inspect(path, thoroughly=True)
    kept = folder / f"veilroll-format-{old}-{time.time_ns() // 1_000_000}.db"
    report(f"Updating the saved games. The old file is kept as {kept}.")
    copies.copy(path, kept)
    database.connect(path, thoroughly=False, report=report).close()
