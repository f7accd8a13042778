"""Telling players more of a check, or in other words."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.fields import LEVELS
from veilroll.rules.narration import fitting
from veilroll.table import disclosure
from veilroll.table.record import Record
from veilroll.table.transaction import Transaction


def disclose(tx: Transaction, request: requests.Disclose) -> frames.Ok:
    before = disclosure.find_check(tx, request.check)
    if LEVELS.index(request.disclosure) < LEVELS.index(before.disclosure):
        message = (
            f"The level (`disclosure`) can only rise, and this check's is `{before.disclosure}`."
        )
        raise Refusal("refused", message, "disclosure")
    audience = request.audience or before.audience
    if (before.audience, audience) == ("table", "owners") and before.disclosure != "secret":
        raise Refusal("refused", "The whole table has seen it already (`audience`).", "audience")
    record = replace(before, disclosure=request.disclosure, audience=audience)
    words = fitting(request.narration, record.name, "narration")
    if words.strip() and record.status == "waiting":
        record.outcomes = [outcome.saying(request.narration) for outcome in record.outcomes]
    elif words.strip() and words != record.narration:
        record.narration, record.if_confirmed = words, ""
    if record != before:
        disclosure.publish(tx, record, before)
    return frames.Ok(request.id)


def confirm(tx: Transaction, request: requests.Confirm) -> frames.Ok:
    before = disclosure.find_check(tx, request.check, "rolled")
    if not before.question:
        raise Refusal("refused", "That check has nothing to confirm.", "check")
    record = answered(before, confirmed=request.confirmed)
    if request.narration.strip():
        record.narration = fitting(request.narration, record.name, "narration")
    disclosure.publish(tx, record, before)
    return frames.Ok(request.id)


def answered(record: Record, *, confirmed: bool) -> Record:
    """A copy with its question, if it has one, settled."""
    settled = replace(record, question=None, if_confirmed="")
    if confirmed:
        settled.narration = record.if_confirmed or record.narration
    elif record.question and record.result:
        settled.result = replace(record.result, outcome=record.question.otherwise)
    return settled
