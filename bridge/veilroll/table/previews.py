"""Looking at a call before making it: its odds, and what players would get."""

from random import Random

from msgspec.structs import replace

from veilroll.dice.effort import Effort
from veilroll.messages import frames, requests
from veilroll.messages.views import PlayerCheck
from veilroll.rules.mechanics import Result
from veilroll.rules.narration import with_name
from veilroll.table import calling, disclosure, drafting, rolling
from veilroll.table.record import Record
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
    words = {outcome.id: with_name(outcome.words, first.name) for outcome in first.outcomes}
    effort = Effort()
    chances = {record.character_id: record.trial.odds(words, effort) for record in records}
    views: dict[str, PlayerCheck] = {}
    if draft := next((record for record in records if record.disclosure != "secret"), None):
        possible = [outcome for outcome, chance in chances[draft.character_id].items() if chance]
        samples = {} if decided else _samples(draft, possible)
        for outcome in [decided] if decided else possible:
            rolling.fill(record := replace(draft), samples.get(outcome, Result(outcome=outcome)))
            if view := disclosure.player_view(record, owner=bool(tx.table.owners(record))):
                views[outcome] = view
    levels: dict[str, str] = {record.character_id: record.disclosure for record in records}
    return frames.Previewed(request.id, chances, levels, views, words)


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
