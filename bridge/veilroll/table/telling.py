"""Telling players more of a check, or in other words."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.fields import LEVELS
from veilroll.rules.narration import fitting, require_rollable, thrown
from veilroll.table import disclosure, harm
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
    if record != before and not record.called_as:
        record.called_as = before.disclosure, before.audience
    if request.narration.strip() and request.narration != record.narration:
        _reword(tx, record, request.narration)
    if record != before:
        disclosure.publish(tx, record, before)
    return frames.Ok(request.id)


def confirm(tx: Transaction, request: requests.Confirm) -> Record:
    before = disclosure.find_check(tx, request.check, "rolled")
    if not before.question:
        raise Refusal("refused", "That check has nothing to confirm.", "check")
    record = answered(before, confirmed=request.confirmed)
    if request.narration.strip():
        _reword(tx, record, request.narration)
    if request.confirmed and record.ahead:
        harm.take(record)
    disclosure.publish(tx, record, before)
    return record


def _reword(tx: Transaction, record: Record, words: str) -> None:
    fitting(words, "narration", record.name, target=record.opponent.name if record.opponent else "")
    require_rollable(words, "narration")
    if record.status == "waiting":
        record.outcomes = [outcome.saying(words) for outcome in record.outcomes]
        return
    words, rolls = thrown(words, tx.dice)
    if (told := record.says(words)) != record.narration:
        record.narration, record.if_confirmed = told, ""
        record.remark(*rolls)


def answered(record: Record, *, confirmed: bool) -> Record:
    """A copy with its question, if it has one, settled."""
    settled = replace(record, question=None, if_confirmed="")
    if confirmed:
        settled.narration = record.if_confirmed or record.narration
    elif record.question and record.result:
        settled.result = replace(record.result, outcome=record.question.otherwise)
        settled.ahead, settled.harms = {}, {}
    return settled
