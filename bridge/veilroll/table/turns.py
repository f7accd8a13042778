"""Playing the turns that the clock has moved through."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import requests
from veilroll.messages.views import Notice, Prepared
from veilroll.rules.memory import counted_turns
from veilroll.table import (
    afflictions,
    calling,
    chains,
    drafting,
    folders,
    notices,
    party,
    posts,
    prepared,
    rolling,
)
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction

_MOST_LISTED = 8


class _Due(NamedTuple):
    plan: Prepared
    characters: list[str]
    turns: range


def play(tx: Transaction, turns: range) -> tuple[list[str], afflictions.Ended]:
    """Never refuses. Returns the checks that were made, and the modifiers that ended."""
    due = _due(tx.table, turns)
    rolls = sum(len(each.turns) * max(1, len(each.characters)) for each in due)
    if len(turns) > limits.TURNS_ONE_BY_ONE or rolls > limits.CHARACTERS_A_CALL:
        ended = afflictions.wear(tx, len(turns))
        _sum_up(tx, turns, due, ended)
        return [], ended
    checks: list[str] = []
    ended = []
    for before, turn in enumerate(turns):
        over = afflictions.wear(tx, 1)
        ended += [(id, life, replace(held, turns=before + 1)) for id, life, held in over]
        for each in due:
            checks += _fire(tx, each) if turn in each.turns else []
    if lines := _endings(tx.table, turns, ended):
        posts.whisper(tx, "\n".join(lines)[: limits.TEXT_LENGTH], [])
    return checks, ended


def _due(table: Table, turns: range) -> list[_Due]:
    repeating = [plan for plan in table.prepared.values() if plan.every]
    places = party.places(table) if repeating else {}
    due: list[_Due] = []
    for plan in repeating:
        every = plan.every or 1
        own = range(turns.start + -turns.start % every, turns.stop, every)
        if len(due) > limits.ROLLS_A_SUMMARY:
            break
        if own and (here := [at for at in places if folders.holds(plan.folder, at)]):
            characters = (
                [] if _for_no_one(table, plan) else [id for at in here for id in places[at]]
            )
            due.append(_Due(plan, characters[: limits.CHARACTERS_A_CALL], own))
    return due


def _for_no_one(table: Table, plan: Prepared) -> bool:
    kind = table.rulebook.kinds.get(plan.terms["kind"])
    if not (kind and kind.for_no_one):
        return False
    try:
        drafting.drafts(table, prepared.as_call(table, plan, []), 0)
    except Refusal as refusal:
        return refusal.code != "incomplete_sheet"  # With some terms, such a kind reads a sheet.
    return True


def _drafted(tx: Transaction, due: _Due) -> tuple[requests.Call, list[Record]]:
    """For those who can try."""
    call = prepared.as_call(tx.table, due.plan, due.characters)
    try:
        return call, drafting.drafts(tx.table, call, tx.at)
    except Refusal as refusal:
        if not refusal.unable:
            raise
        able = [id for id in due.characters if id not in refusal.unable]
        return _drafted(tx, due._replace(characters=able))


def _fire(tx: Transaction, due: _Due) -> list[str]:
    try:
        chains.require_steps_left(tx)
        with tx.attempt():
            return chains.begin(tx, _drafted(tx, due)[0])
    except Refusal as refusal:
        text = f"“{due.plan.name}” was due, and could not be rolled. {refusal.message}"
        notices.post(tx, Notice(id=due.plan.id, text=text[: limits.TEXT_LENGTH]))
        return []


def _endings(table: Table, turns: range, ended: afflictions.Ended) -> list[str]:
    timers = table.party.timers if table.party else []
    return [
        *(f"{timer.name} has run out." for timer in timers if timer.until in turns),
        *(f"{held.name} has ended for {table.characters[id].name}." for id, _, held in ended),
    ]


def _sum_up(tx: Transaction, turns: range, due: list[_Due], ended: afflictions.Ended) -> None:
    """One post for the GM, in place of a card for each roll. Nothing follows from these rolls."""
    lines, left = _endings(tx.table, turns, ended), limits.ROLLS_A_SUMMARY
    for place, each in enumerate(due):
        width = max(1, len(each.characters))
        if not (rolled := each.turns[: left // width]) or place >= limits.CHARACTERS_A_CALL:
            lines.append("More checks were due, and were not rolled.")
            break
        left -= len(rolled) * width
        try:
            lines.append(
                f"“{each.plan.name}”, {_results(tx, each, rolled, turns.start - 1, place)}"
            )
        except Refusal as refusal:
            lines.append(f"“{each.plan.name}” could not be rolled. {refusal.message}")
    if lines:
        hours, spare = divmod(len(turns), 6)
        span = f" ({hours:,} h{f' {spare}0 min' if spare else ''})" if hours else ""
        text = "\n".join([f"{counted_turns(len(turns))} passed{span}.", *lines])
        posts.whisper(tx, text[: limits.TEXT_LENGTH], [])


def _results(tx: Transaction, due: _Due, turns: range, start: int, place: int) -> str:
    call, drafts = _drafted(tx, due)
    decided = calling.decided_outcome(drafts[0], call)
    when: dict[str, list[str]] = defaultdict(list)
    for turn in turns:
        records = [replace(draft) for draft in drafts]
        if not decided:
            calling.roll_rivals(records, tx.dice, waiting=False)
        for record in records:
            mechanic = record.trial.mechanic
            result = mechanic.decide(decided, tx.dice) if decided else mechanic.play(tx.dice)
            said = record.outcome(result.outcome).title
            if len(record.outcomes) == 1 and sum(map(len, when.values())) + place < _MOST_LISTED:
                rolling.fill(record, result, tx.dice)
                said = record.says(record.narration)[:200]
            elif result.outcome in record.ahead:
                said += ", with what follows left to you"
            when[said].append(f"{turn - start}{f' ({record.name})' if record.name else ''}")
    parts = [
        f"{said}: " + (f"{len(at)} times" if len(at) > _MOST_LISTED else f"turn {', '.join(at)}")
        for said, at in when.items()
    ]
    share = "" if turns == due.turns else f" of {len(due.turns):,}"
    return f"rolled {len(turns):,}{share} times. {'. '.join(parts)}."
