"""How much a table holds, and how much one request may add."""

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.table.state import STOCKED, Collection, Table

Bodies = dict[tuple[Collection, str], bytes]
"""Empty for a document that is removed."""


def too_much() -> Refusal:
    most = f"{limits.REQUEST_BYTES:,} bytes"
    message = f"That would save more than {most} at once. Use fewer characters or shorter words."
    return Refusal("limit", message)


def full() -> Refusal:
    message = (
        f"This table is full, at {limits.TABLE_BYTES:,} bytes without its history. "
        "Delete some characters or prepared checks, or cancel some that wait."
    )
    return Refusal("limit", message)


def require_room(table: Table, bodies: Bodies) -> None:
    """A table that is past the limit already may still do whatever makes it no larger."""
    growth = sum(
        len(body) - table.sizes[collection].get(key, 0)
        for (collection, key), body in bodies.items()
        if collection in STOCKED
    )
    if growth > 0 and table.size + growth > limits.TABLE_BYTES:
        raise full()


def note(table: Table, collection: Collection, key: str, size: int) -> None:
    sizes = table.sizes[collection]
    if collection in STOCKED:
        table.size += size - sizes.get(key, 0)
    if size:
        sizes[key] = size
    else:
        sizes.pop(key, None)
