"""From a waiting record to a rolled or cancelled one."""

from msgspec.structs import replace

from veilroll.dice.source import Dice, GivenDice
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.mechanics import Result
from veilroll.rules.narration import thrown
from veilroll.rules.roll_tables import Draw
from veilroll.table import disclosure, drafting, harm, memory, steward
from veilroll.table.record import Record
from veilroll.table.transaction import Transaction


def roll(tx: Transaction, request: requests.Roll) -> Record:
    if tx.who.role != "gm" and (request.dice is not None or request.outcome is not None):
        field = "outcome" if request.dice is None else "dice"
        raise Refusal("forbidden", f"Only a GM may give `{field}`.", field)
    before = disclosure.find_check(tx, request.check, "waiting")
    if outcome := drafting.checked_outcome(before.outcomes, request.outcome):
        before.trial.mechanic.require_decidable(outcome, whole_call=False)
    given = None if request.dice is None else GivenDice(request.dice)
    resolve(tx, record := replace(before), outcome, given or tx.dice)
    if given:
        given.finish()
    conclude(record)
    disclosure.publish(tx, record, before)
    return record


def cancel(tx: Transaction, request: requests.Cancel) -> frames.Ok:
    withdraw(tx, disclosure.find_check(tx, request.check, "waiting"))
    return frames.Ok(request.id)


def withdraw(tx: Transaction, record: Record) -> None:
    disclosure.publish(
        tx, replace(record, status="cancelled", outcomes=[], ahead={}, harms={}), record
    )


def resolve(tx: Transaction, record: Record, outcome: str | None, dice: Dice) -> None:
    """Roll it, or decide it if there is an `outcome`, and have the table remember what follows."""
    mechanic = record.trial.mechanic
    result = mechanic.decide(outcome, dice) if outcome else mechanic.play(dice)
    fill(record, result, tx.dice)
    record.by_hand, record.decided = (
        isinstance(dice, GivenDice) and bool(result.dice),
        bool(outcome),
    )
    if record.kind == "initiative":
        steward.tell_initiative(tx, record)
    if effects := record.trial.effects.get(result.outcome):
        record.changes = memory.cause(tx, record.id, effects)


def fill(record: Record, result: Result, dice: Dice) -> None:
    """Write a result into a waiting record, for `conclude` to finish. `dice` are for its words."""
    trial, had, row = record.trial, [record.outcome(result.outcome)], None
    if isinstance(trial.mechanic, Draw):
        row, steps = trial.mechanic.read(result.total or 0, dice)
        result.remarks = steps
        record.trial = replace(trial, mechanic=replace(trial.mechanic, tables={}))
    if question := trial.questions.get(result.outcome):
        record.question, record.if_confirmed = question, thrown(had[0].words, dice)[0]
        had.append(record.outcome(question.otherwise))
    record.status, record.result, record.outcomes = "rolled", result, had
    record.narration, rolls = thrown(had[-1].words, dice, row)
    if rolls:
        record.remark(*rolls)
    if trial.adjusts:
        record.adjustment = trial.adjusts.adjustment(result)


def conclude(record: Record) -> None:
    """Once any damage that follows has been rolled, since the words may tell of it."""
    if record.harms:
        harm.take(record)
    record.narration = record.says(record.narration)
    if record.if_confirmed:
        record.if_confirmed = record.says(record.if_confirmed)
