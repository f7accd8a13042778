"""A table's roll tables."""

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules import printed_tables
from veilroll.rules.roll_tables import RollTable
from veilroll.table import snapshot
from veilroll.table.transaction import Transaction
from veilroll.text import canonical


def put(
    tx: Transaction, request: requests.OfRollTable[frames.RollTableOdds]
) -> frames.RollTableOdds:
    read, rows = printed_tables.read(request.name, request.text, tx.table.roll_tables)
    if isinstance(request, requests.PutRollTable):
        save(tx, read)
    return frames.RollTableOdds(request.id, canonical(read.name), read.dice, rows)


def save(tx: Transaction, read: RollTable) -> None:
    key, held = canonical(read.name), tx.table.roll_tables
    if not key:
        raise Refusal("invalid", "`name` may not be empty.", "name")
    if key not in held and len(held) >= limits.ROLL_TABLES:
        raise Refusal("limit", f"A table may have {limits.ROLL_TABLES} roll tables.")
    tx.keep("roll_tables", key, read)
    tx.tell("gms", frames.RollTablePush(snapshot.roll_table(key, read)))


def delete(tx: Transaction, request: requests.DeleteRollTable) -> frames.Ok:
    if (key := canonical(request.name)) not in tx.table.roll_tables:
        raise Refusal("not_found", f"There is no roll table “{request.name}”.", "name")
    tx.keep("roll_tables", key, None)
    tx.tell("gms", frames.Removed("roll_table", key))
    return frames.Ok(request.id)
