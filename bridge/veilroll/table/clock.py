"""Game time. A turn is played once, whichever clock moves it."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.adjustment import Adjustment
from veilroll.rules.memory import DAY, TURN
from veilroll.table import afflictions, chains, memory, party, told, turns
from veilroll.table.state import Clock, Move, Party
from veilroll.table.transaction import Transaction


def pass_days(tx: Transaction, request: requests.PassDays) -> frames.Ok:
    clock = tx.table.clock
    if request.days < -clock.day:
        message = f"It is day {clock.day}, and there is no day before day 0."
        raise Refusal("refused", message, "days")
    table, target = tx.table, clock.seconds + request.days * DAY
    with _telling(tx):
        # Going back a day that was passed by mistake must not leave its turns spent.
        while (
            table.moves and not table.moves[-1].with_foundry and table.moves[-1].seconds >= target
        ):
            _take_back(tx)
        _move(tx, table.clock, target - table.clock.seconds, with_foundry=False)
    return frames.Ok(request.id)


def pass_turns(tx: Transaction, request: requests.PassTurns) -> frames.Ok:
    clock = tx.table.clock
    if request.turns < -clock.turn:
        raise Refusal("refused", "That is before the first turn of day 0.", "turns")
    # Foundry's clock can have been wound back to before the first turn.
    seconds = request.turns * TURN - min(0, clock.seconds) * (request.turns > 0)
    with _telling(tx):
        if tx.table.party is None:
            tx.keep("party", "", Party())
        _move(tx, _leading(tx, clock, request.turns * TURN), seconds, with_foundry=True)
    return frames.Ok(request.id)


def world_time(tx: Transaction, request: requests.WorldTime) -> frames.Ok:
    clock = tx.table.clock
    passed = 0 if clock.foundry_seconds is None else request.seconds - clock.foundry_seconds
    # What Foundry moved in order to keep up has been counted already.
    low, high = sorted((0, clock.owed))
    echo = passed if request.seconds in clock.asked else min(max(passed, low), high)
    heard = replace(clock, foundry_seconds=request.seconds, owed=clock.owed - echo, asked=[])
    with _telling(tx):
        _move(tx, _leading(tx, heard, 0), passed - echo, with_foundry=True)
    return frames.Ok(request.id)


def take_back(tx: Transaction, request: requests.TakeBackTurns) -> frames.Adjusted:
    table, clock = tx.table, tx.table.clock
    if not table.moves or request.played not in (None, clock.last_played):
        raise Refusal("refused", "That turn has been taken back already, or another has passed.")
    with _telling(tx):
        return chains.adjusted(request.id, _take_back(tx))


def _take_back(tx: Transaction) -> list[Adjustment]:
    clock, (*earlier, move) = tx.table.clock, tx.table.moves
    back = min(0, move.seconds - clock.seconds)
    shares = chains.take_back(tx, move.checks)
    afflictions.wear(tx, -move.turns)
    afflictions.revive(tx, move.modifiers)
    led = _leading(tx, clock, back) if move.with_foundry else clock
    tx.keep("clock", "", replace(led, seconds=clock.seconds + back, played=move.played))
    tx.keep("moves", "", earlier)
    return shares


@contextmanager
def _telling(tx: Transaction) -> Iterator[None]:
    day = tx.table.clock.day
    with party.exploring(tx), memory.retelling(tx), told.counting_down(tx):
        yield
        if tx.table.clock.day != day:
            tx.tell("gms", frames.DayPush(tx.table.clock.day))


def _leading(tx: Transaction, clock: Clock, seconds: int) -> Clock:
    """Have Foundry's clock follow by that much more."""
    if clock.foundry_seconds is None or not tx.table.in_foundry:
        return clock
    if not (owed := clock.owed + seconds):
        return replace(clock, owed=0)
    target = clock.foundry_seconds + owed
    tx.tell("steward", frames.WorldClock(target, clock.foundry_seconds))
    return replace(clock, owed=owed, asked=[*clock.asked, target][-limits.MOVES_KEPT :])


def _move(tx: Transaction, before: Clock, seconds: int, *, with_foundry: bool) -> None:
    """Play the turns that the clock has never reached, and note how to take them back."""
    clock = replace(before, seconds=before.seconds + seconds, played=before.last_played)
    tx.keep("clock", "", clock)
    if not (fresh := range(before.last_played + 1, clock.turn + 1)):
        return
    checks, ended = turns.play(tx, fresh)
    move = Move(
        seconds=before.seconds,
        played=before.last_played,
        turns=len(fresh),
        with_foundry=with_foundry,
        checks=checks,
        modifiers=ended,
    )
    tx.keep("moves", "", [*tx.table.moves, move][-limits.MOVES_KEPT :])
