"""Calling checks."""

from typing import cast

from msgspec.structs import replace

from veilroll import limits
from veilroll.dice.source import Dice, GivenDice
from veilroll.errors import Refusal
from veilroll.rules.opposed import Opposed, roll_sides
from veilroll.table import disclosure, drafting, harm, memory, proposals, rolling, sheet_changes
from veilroll.table.drafting import AnyCall
from veilroll.table.judging import Judging
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction


def call(tx: Transaction, request: AnyCall, depth: int = 0) -> list[Record]:
    """Make its checks, but nothing that follows from them."""
    records = drafting.drafts(tx.table, request, tx.at)
    outcome = decided_outcome(records[0], request)
    _require_free_to_call(tx.table, request, records)
    given = None if request.dice is None else GivenDice(request.dice)
    posted = None if request.post_id is None else Judging(tx, request, records[0])
    if not outcome:
        roll_rivals(records, given or tx.dice, waiting=request.ask or bool(posted))
    if request.proposal_id:
        proposals.answer(tx, request.proposal_id, records)
    for record in records:
        if character := tx.table.characters.get(record.character_id):
            seen = record.disclosure != "secret"
            record.sheet_changes = sheet_changes.since_last_check(tx, character, seen=seen)
        memory.correct(tx, record.trial.on_call)
        # Nobody can be asked for a secret check, so in a mixed group an NPC's is rolled at once.
        if not request.ask or record.disclosure == "secret":
            rolling.resolve(tx, record, outcome, posted.dice if posted else given or tx.dice)
        if posted:
            posted.note(record)
    if given:
        given.finish()
    if posted:
        posted.finish(tx)
    if request.then:
        harm.roll(records, tx.dice)
    for record in records:
        record.depth = depth
        if record.result:
            rolling.conclude(record)
        else:
            record.asked = True
        disclosure.publish(tx, record)
    return records


def decided_outcome(first: Record, request: AnyCall) -> str | None:
    if outcome := drafting.checked_outcome(first.outcomes, request.outcome):
        first.trial.mechanic.require_decidable(outcome, whole_call=True)
    return outcome


def roll_rivals(records: list[Record], dice: Dice, *, waiting: bool) -> None:
    """In a contest, each side rolls once for the whole call."""
    if isinstance(records[0].trial.mechanic, Opposed):
        contests = [cast("Opposed", record.trial.mechanic) for record in records]
        for record, rolled in zip(
            records, roll_sides(contests, dice, waiting=waiting), strict=True
        ):
            record.trial = replace(record.trial, mechanic=rolled)


def _require_free_to_call(table: Table, request: AnyCall, records: list[Record]) -> None:
    if request.ask:
        if request.dice is not None or request.outcome is not None:
            message = (
                "With the dice given or the outcome decided, there is no roll to ask for (`ask`)."
            )
            raise Refusal("invalid", message, "ask")
        if request.disclosure == "secret":
            raise Refusal("invalid", "A secret check cannot wait for a player (`ask`).", "ask")
        if len(table.waiting) + len(records) > limits.WAITING_CHECKS:
            message = f"{limits.WAITING_CHECKS} checks may wait at once. Roll or cancel some."
            raise Refusal("limit", message, "ask")
    if stakes := {record.trial.stake: record.name for record in records if record.trial.stake}:
        for waiting in table.waiting.values():
            if name := stakes.get(waiting.trial.stake or ""):
                raise Refusal(
                    "refused", f"{name} has this try waiting already. Roll or cancel it first."
                )
