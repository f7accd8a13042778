"""The damage that follows a check."""

import math

from msgspec.structs import replace

from veilroll.dice import notation, rolling
from veilroll.dice.source import Dice
from veilroll.rules import consequences
from veilroll.rules.adjustment import Harm
from veilroll.rules.mechanics import Line
from veilroll.table.record import Record


def roll(records: list[Record], dice: Dice) -> None:
    """Once for the whole call, and only if someone may take it."""
    rolled: dict[str, rolling.Rolled] = {}
    for record in records:
        possible = (record.standing, record.result.outcome) if record.result else record.ahead
        record.harms = {}
        for outcome in possible:
            if (entry := record.ahead.get(outcome)) and entry.damage:
                expression = consequences.dice_of(entry, record.then)
                if expression not in rolled:
                    rolled[expression] = rolling.roll(notation.parse(expression), dice)
                record.harms[outcome] = _working(rolled[expression], entry.damage)


def take(record: Record) -> None:
    """Give a rolled check the damage of its outcome."""
    lines = record.harms.get(record.standing)
    if not record.question:
        record.harms = {}
    if not (lines and record.result):
        return
    if record.adjustment or record.result.damage is not None or record.result.row:
        record.remark("The damage that was to follow is left out: this check has its own result.")
        return
    working = [*record.result.working, *lines]
    record.result = replace(record.result, damage=lines[-1].value, working=working)
    if record.character_id:
        record.adjustment = Harm(record.character_id, record.life).adjustment(record.result)


def _working(rolled: rolling.Rolled, written: str) -> list[Line]:
    full = max(0, rolled.total)
    taken = math.floor(full * consequences.SHARES.get(written, 1))
    name = f"Damage, {written}" if written in consequences.SHARES else "Damage"
    return [Line(f"Damage roll {rolled.working}", full, "plain"), Line(name, taken, "sum")]
