"""Checks that the GM writes beforehand."""

from typing import Any

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Prepared
from veilroll.rules import consequences
from veilroll.rules.narration import checked_narration
from veilroll.table import drafting, folders, snapshot
from veilroll.table.state import Table, new_id
from veilroll.table.transaction import Transaction

_PLAN = [name for name in requests.Plan.__struct_fields__ if name != "id"]


def put(tx: Transaction, request: requests.PutPrepared) -> frames.Made:
    table = tx.table
    old = None if request.prepared_id is None else find(table, request.prepared_id)
    folder = folders.Spelling(table).of(request.folder) if request.folder else request.folder
    prepared = checked(table, request, old.id if old else new_id(), folder)
    held = [entry.fire for entry in old.then.values()] if old else []
    for outcome, entry in prepared.then.items():
        if entry.fire and entry.fire not in held:
            find(table, entry.fire, f"then.{outcome}.fire")
    save(tx, prepared)
    return frames.Made(request.id, prepared.id)


def checked(table: Table, request: requests.PutPrepared, id: str, folder: str | None) -> Prepared:
    """It keeps the mark and the place of the one that it replaces."""
    plan, old = _plan(request), table.prepared.get(id)
    kind, terms = table.rulebook.terms(request.terms)
    plan["terms"] = {"kind": kind.id, **terms.values()}
    plan["narration"] = checked_narration(kind, request.narration)
    plan["outcome"] = drafting.checked_outcome(list(kind.outcomes.values()), request.outcome)
    plan["search"] = request.search and consequences.checked_search(request.search)
    plan["then"] = consequences.checked_then(table.rulebook, kind, request.then)
    if request.ask and request.outcome:
        message = "With the outcome decided, there is no roll to ask for (`ask`)."
        raise Refusal("invalid", message, "ask")
    prepared = Prepared(id=id, name=request.name, folder=folder or "", every=request.every, **plan)
    if old and folder in (None, old.folder):
        prepared = replace(prepared, folder=old.folder, order=old.order)
    return replace(prepared, used=old.used) if old else prepared


def save(tx: Transaction, prepared: Prepared) -> None:
    held = tx.table.prepared
    if prepared.id not in held and len(held) >= limits.PREPARED_CHECKS:
        raise Refusal("limit", f"A table may have {limits.PREPARED_CHECKS} prepared checks.")
    if held.get(prepared.id) != prepared:
        tx.keep("prepared", prepared.id, prepared)
        tx.tell("gms", frames.PreparedPush(snapshot.prepared(tx.table, prepared)))


def delete(tx: Transaction, request: requests.DeletePrepared) -> frames.Ok:
    tx.keep("prepared", find(tx.table, request.prepared_id).id, None)
    tx.tell("gms", frames.Removed("prepared", request.prepared_id))
    return frames.Ok(request.id)


def mark(tx: Transaction, request: requests.MarkPrepared) -> frames.Ok:
    for id in request.prepared_ids:
        save(tx, replace(find(tx.table, id), used=request.used))
    return frames.Ok(request.id)


def arrange(tx: Transaction, request: requests.ArrangePrepared) -> frames.Ok:
    for order, id in enumerate(request.prepared_ids, 1):
        save(tx, replace(find(tx.table, id), order=order))
    return frames.Ok(request.id)


def use(tx: Transaction, prepared_id: str) -> None:
    if (prepared := tx.table.prepared.get(prepared_id)) and not prepared.every:
        save(tx, replace(prepared, used=True))


def as_call(table: Table, prepared: Prepared, characters: list[str]) -> requests.Call:
    if (kind := prepared.terms["kind"]) not in table.rulebook.kinds:
        message = (
            f"“{prepared.name}” cannot be rolled: its kind (`{kind}`) has gone from this table."
        )
        raise Refusal("refused", message, "prepared_id")
    plan = _plan(prepared)
    if prepared.every and prepared.disclosure in (None, "secret"):
        plan |= {"disclosure": "secret", "ask": False}
    # The plan was written without knowing whom it would be fired at.
    return requests.Call(
        id=prepared.id,
        prepared_id=prepared.id,
        characters=characters,
        npc_disclosure="secret",
        **plan,
    )


def find(table: Table, prepared_id: str, field: str = "prepared_id") -> Prepared:
    if (prepared := table.prepared.get(prepared_id)) is None:
        raise Refusal("not_found", f"That prepared check is not at this table (`{field}`).", field)
    return prepared


def _plan(source: Prepared | requests.PutPrepared) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _PLAN}
