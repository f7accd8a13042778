"""Taking a check's result to the sheet, and taking a check back."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Check, TotalCheck
from veilroll.rules.adjustment import Adjustment, picked
from veilroll.table import adjusting, disclosure, judging, memory, telling
from veilroll.table.record import Record
from veilroll.table.transaction import Transaction


def pick(tx: Transaction, request: requests.Pick) -> frames.Ok:
    before = disclosure.find_check(tx, request.check, "rolled")
    view = disclosure.check_view(tx.table, tx.who, before)
    if not (isinstance(view, Check | TotalCheck) and view.row and view.start is None):
        raise Refusal("refused", "That check has no row of scores left to pick from.", "check")
    if request.start >= len(view.row):
        raise Refusal("invalid", f"`start` runs from 0 to {len(view.row) - 1}.", "start")
    adjustment = picked(before.character_id, view.row, request.start)
    record = replace(before, start=request.start, adjustment=adjustment)
    # A synced actor is the GM's to change, so its scores wait for `apply`.
    if tx.table.character(record.character_id).synced is None:
        record.applied, _ = adjusting.make(tx, record, adjustment)
    disclosure.publish(tx, record, before)
    return frames.Ok(request.id)


def apply(tx: Transaction, request: requests.Apply) -> frames.Adjusted:
    before = disclosure.find_check(tx, request.check, "rolled")
    if before.adjustment is None:
        raise Refusal("refused", "That check has nothing to apply.", "check")
    if (before.applied is not None) != request.undo:
        state = "not applied" if request.undo else "applied already"
        raise Refusal("refused", f"That result is {state}.", "check")
    if request.undo:
        applied, share = None, adjusting.take_back(tx, before)
    else:
        applied, share = adjusting.make(tx, before, before.adjustment)
    disclosure.publish(tx, replace(before, applied=applied), before)
    return frames.Adjusted(request.id, share)


def void(tx: Transaction, before: Record) -> Adjustment | None:
    """Only its own result. Returns any share that the sender must make to its own actor."""
    share = None if before.applied is None else adjusting.take_back(tx, before)
    memory.undo(tx, before)
    if before.post_id:
        judging.take_back(tx, before)
    record = telling.answered(before, confirmed=False)
    if record.followed and record.followed.whisper:
        record.remark("Voiding cannot recall the whisper: its player has it still.")
    disclosure.publish(tx, replace(record, status="void", applied=None), before)
    return share
