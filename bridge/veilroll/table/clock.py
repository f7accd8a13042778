"""Game time."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.memory import DAY
from veilroll.table import memory, told
from veilroll.table.state import Clock
from veilroll.table.transaction import Transaction


def pass_days(tx: Transaction, request: requests.PassDays) -> frames.Ok:
    clock = tx.table.clock
    if request.days < -clock.day:
        raise Refusal(
            "refused", f"It is day {clock.day}, and there is no day before day 0.", "days"
        )
    _set(tx, replace(clock, seconds=clock.seconds + request.days * DAY))
    return frames.Ok(request.id)


def world_time(tx: Transaction, request: requests.WorldTime) -> frames.Ok:
    clock = tx.table.clock
    passed = 0 if clock.foundry_seconds is None else request.seconds - clock.foundry_seconds
    _set(tx, Clock(clock.seconds + passed, request.seconds))
    return frames.Ok(request.id)


def _set(tx: Transaction, clock: Clock) -> None:
    day = tx.table.clock.day
    with memory.retelling(tx), told.counting_down(tx):
        tx.keep("clock", "", clock)
        if clock.day != day:
            tx.tell("gms", frames.DayPush(clock.day))
