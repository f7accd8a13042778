"""Making a call again."""

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.fields import LEVELS, Values
from veilroll.table import chains, disclosure
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction


def repeat(tx: Transaction, request: requests.Repeat) -> frames.Called:
    table = tx.table
    called = table.archive.call_of(disclosure.find_check(tx, request.check))
    if not (records := [record for record in called if _is_up(table, record)]):
        raise Refusal("refused", "Everyone in that call is down, or has been deleted.", "check")
    first, characters = records[0], [r.character_id for r in records if r.character_id]
    # What was revealed afterwards was told of that roll alone.
    reach = [record.called_as or (record.disclosure, record.audience) for record in records]
    played = [level for (level, _), r in zip(reach, records, strict=True) if table.owners(r)]
    others = [level for (level, _), r in zip(reach, records, strict=True) if not table.owners(r)]
    narration = dict(first.written)
    call = requests.Call(
        id=request.id,
        characters=characters,
        terms=_terms(table, first, characters),
        label=narration.pop("label", ""),
        note=first.note,
        narration=narration,
        disclosure=min(played, key=LEVELS.index, default=None),
        npc_disclosure=min(others, key=LEVELS.index, default=None),
        audience=reach[0][1],
        ask=any(record.asked for record in records),
        search=first.search,
        then=first.then,
        in_sight=request.in_sight,
    )
    return frames.Called(request.id, chains.begin(tx, call))


def _is_up(table: Table, record: Record) -> bool:
    if not record.character_id:
        return True
    if (character := table.living(record.character_id, record.life)) is None:
        return False
    return character.sheet.hit_points is None or character.sheet.hit_points > 0


def _terms(table: Table, record: Record, characters: list[str]) -> Values:
    """Without what was good for one try, or for someone who is left out."""
    terms: Values = record.terms | {"kind": record.kind}
    for field in kind.fields if (kind := table.rulebook.kinds.get(record.kind)) else ():
        if field.once:
            terms.pop(field.name, None)
        elif field.widget == "per_character":
            entries = terms.get(field.name, {})
            terms[field.name] = {id: entries[id] for id in characters if id in entries}
    return terms
