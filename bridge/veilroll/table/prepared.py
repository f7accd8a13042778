"""Checks that the GM writes beforehand and fires by id."""

from typing import Any

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Prepared
from veilroll.rules.narration import checked_narration
from veilroll.table import calling, drafting, snapshot
from veilroll.table.state import new_id
from veilroll.table.transaction import Transaction


def put(tx: Transaction, request: requests.PutPrepared) -> frames.Made:
    if request.prepared_id is None and len(tx.table.prepared) >= limits.PREPARED_CHECKS:
        raise Refusal("limit", f"A table may have {limits.PREPARED_CHECKS} prepared checks.")
    prepared_id = new_id() if request.prepared_id is None else _find(tx, request.prepared_id).id
    plan = _plan(request)
    kind, terms = tx.table.rulebook.terms(request.terms)
    plan["terms"] = {"kind": kind.id, **terms.values()}
    plan["narration"] = checked_narration(kind, request.narration)
    plan["outcome"] = drafting.checked_outcome(list(kind.outcomes.values()), request.outcome)
    if request.ask and request.outcome:
        raise Refusal(
            "invalid", "With the outcome decided, there is no roll to ask for (`ask`).", "ask"
        )
    prepared = Prepared(id=prepared_id, name=request.name, **plan)
    tx.keep("prepared", prepared.id, prepared)
    tx.tell("gms", frames.PreparedPush(snapshot.prepared(tx.table, prepared)))
    return frames.Made(request.id, prepared.id)


def delete(tx: Transaction, request: requests.DeletePrepared) -> frames.Ok:
    tx.keep("prepared", _find(tx, request.prepared_id).id, None)
    tx.tell("gms", frames.Removed("prepared", request.prepared_id))
    return frames.Ok(request.id)


def fire(tx: Transaction, request: requests.Fire) -> frames.Called:
    plan = _plan(prepared := _find(tx, request.prepared_id))
    if (kind := prepared.terms["kind"]) not in tx.table.rulebook.kinds:
        message = (
            f"“{prepared.name}” cannot be rolled: its kind (`{kind}`) has gone from this table."
        )
        raise Refusal("refused", message, "prepared_id")
    # The plan was written without knowing whom it would be fired at.
    call = requests.Call(
        id=request.id, characters=request.characters, npc_disclosure="secret", **plan
    )
    return calling.call(tx, call)


def _plan(source: Prepared | requests.PutPrepared) -> dict[str, Any]:
    return {name: getattr(source, name) for name in requests.Plan.__struct_fields__ if name != "id"}


def _find(tx: Transaction, prepared_id: str) -> Prepared:
    if (prepared := tx.table.prepared.get(prepared_id)) is None:
        raise Refusal(
            "not_found", "That prepared check is not at this table (`prepared_id`).", "prepared_id"
        )
    return prepared
