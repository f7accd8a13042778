"""What went wrong with the database, in words for whoever runs the bridge."""

import sqlite3

_NO_RIGHT = "its data folder may not be written to"
_DAMAGED = "its database is damaged. Bring back a backup with `veilroll restore`"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has its database locked",
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_IOERR: "its disk failed to read or write. It may be full, or over a quota",
    sqlite3.SQLITE_READONLY: _NO_RIGHT,
    sqlite3.SQLITE_PERM: _NO_RIGHT,
    sqlite3.SQLITE_CANTOPEN: "it cannot open a file in its data folder",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def cause(error: BaseException) -> str | None:
    """It follows "The bridge could not…, because". `None` if the fault is the bridge's own."""
    if isinstance(error, MemoryError):
        return "it has run out of memory"
    if isinstance(error, OSError):
        return f"of an error with its files ({error.strerror or error})"
    return _CAUSES.get(_code(error))


def is_lock(error: BaseException) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: BaseException) -> int:
    """The low byte is the kind of error, and the rest its detail."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
