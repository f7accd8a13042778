"""Looking at a call before making it: its odds, and what players would get."""

from functools import partial
from random import Random

from msgspec.structs import replace

from veilroll.dice.effort import Effort
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import PlayerCheck
from veilroll.rules import consequences
from veilroll.rules.consequences import Consequence
from veilroll.rules.mechanics import Result
from veilroll.rules.memory import counted_turns
from veilroll.table import calling, chains, disclosure, drafting, harm, prepared, rolling
from veilroll.table.judging import Judging
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction

_SAMPLE_DICE = 400


def odds(tx: Transaction, request: requests.Odds) -> frames.Chances:
    kind, terms = tx.table.rulebook.terms(request.terms)
    fixed = drafting.trials(tx.table, request.characters, kind, terms)
    effort = Effort()
    return frames.Chances(request.id, {c.id: t.odds(kind.outcomes, effort) for c, t in fixed})


def preview(tx: Transaction, request: requests.Preview) -> frames.Previewed:
    records = drafting.drafts(tx.table, request, tx.at)
    first, decided = records[0], calling.decided_outcome(records[0], request)
    if request.post_id is not None:
        _require_dice(Judging(tx, request, first), records)
    words = {outcome.id: first.says(outcome.words) for outcome in first.outcomes}
    effort = Effort()
    chances = {record.character_id: record.trial.odds(words, effort) for record in records}
    views: dict[str, PlayerCheck] = {}
    if draft := next((record for record in records if record.disclosure != "secret"), None):
        possible = [outcome for outcome, chance in chances[draft.character_id].items() if chance]
        samples = {} if decided else _samples(draft, possible)
        for outcome in [decided] if decided else possible:
            record = _sample(draft, samples.get(outcome, Result(outcome=outcome)))
            if view := disclosure.player_view(record, owner=bool(tx.table.owners(record))):
                views[outcome] = view
    levels: dict[str, str] = {record.character_id: record.disclosure for record in records}
    then = {id: _consequence_lines(tx.table, first, entry) for id, entry in first.ahead.items()}
    return frames.Previewed(request.id, chances, levels, views, words, then)


def _require_dice(posted: Judging, drafts: list[Record]) -> None:
    records, source = [replace(draft) for draft in drafts], Random(0)  # noqa: S311
    calling.roll_rivals(records, partial(source.randint, 1), waiting=True)
    for record, draft in zip(records, drafts, strict=True):
        record.trial.mechanic.play(posted.dice)
        posted.note(record)
        draft.post_id = record.post_id


def _sample(draft: Record, result: Result) -> Record:
    source = Random(0)  # noqa: S311
    rolling.fill(record := replace(draft), result, dice := partial(source.randint, 1))
    harm.roll([record], dice)
    rolling.conclude(record)
    return record


def _consequence_lines(table: Table, record: Record, entry: Consequence) -> list[str]:
    lines = []
    if entry.whisper:
        lines.append(f"Whisper: “{record.says(entry.whisper)}”")
    if entry.damage:
        share = f"{entry.damage} of " if entry.damage in consequences.SHARES else ""
        lines.append(f"Damage: {share}{consequences.dice_of(entry, record.then)}")
    if held := entry.modifier:
        lasting = f" for {counted_turns(held.turns)}" if held.turns else ""
        seen = "kept secret" if held.secret else "shown on the sheet"
        lines.append(f"{held.name} {held.value:+}{lasting}, {seen}")
    if entry.fire:
        try:
            plan = prepared.find(table, entry.fire)
            alone = chains.fires_by_itself(table, plan, record)
            lines.append(f"“{plan.name}” is {'rolled at once' if alone else 'offered to you'}")
        except Refusal as refusal:
            lines.append(f"No check can follow. {refusal.message}")
    return lines


def _samples(draft: Record, wanted: list[str]) -> dict[str, Result]:
    """Example results, from dice that are the same each time so that a preview holds still."""
    source, thrown = Random(0), 0  # noqa: S311

    def dice(sides: int) -> int:
        nonlocal thrown
        thrown += 1
        return source.randint(1, sides)

    samples: dict[str, Result] = {}
    while len(samples) < len(wanted) and thrown < _SAMPLE_DICE:
        calling.roll_rivals([record := replace(draft)], dice, waiting=False)
        result = record.trial.mechanic.play(dice)
        samples.setdefault(result.outcome, result)
        thrown += 1
    return samples
