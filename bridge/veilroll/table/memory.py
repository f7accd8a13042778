"""The table's facts: showing them, correcting them, and a check's part in them."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import asdict, replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Derived, FactChange, Remembered
from veilroll.rules.fields import Values
from veilroll.rules.memory import Effects
from veilroll.table import trails
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction


def describe(table: Table, values: Values) -> Remembered:
    fact, character_id = table.rulebook.fact(values), values.get("character", "")
    known = table.characters.get(character_id)
    text = fact.describe(known.name if known else character_id, table.memory)
    told = fact.for_owners(table.memory)
    for_owners = Derived(told.subject, told.text(table.clock.seconds)) if told else None
    due = fact.due(table.memory)
    return Remembered(id=fact.key, fact=values, text=text, due=due, for_owners=for_owners)


def correct(tx: Transaction, effects: Effects) -> None:
    """Changes that no void takes back."""
    for key, fact in effects.items():
        trails.end(tx, key)
        _put(tx, key, fact)


def cause(tx: Transaction, check_id: str, effects: Effects) -> list[FactChange]:
    changes = []
    for key, fact in effects.items():
        before, after = tx.table.facts.get(key), fact and fact | {"check_id": check_id}
        # Even forgetting what is not remembered counts, if voiding an earlier check would matter.
        if before or after or key in tx.table.trails:
            changes.append(FactChange(key=key, before=before, after=after))
            trails.extend(tx, key, check_id, before, after)
            _put(tx, key, after)
    return changes


def undo(tx: Transaction, record: Record) -> None:
    for change in record.changes:
        if restored := trails.withdraw(tx, change.key, record.id, tx.table.facts.get(change.key)):
            _put(tx, change.key, restored.value)


def forget_character(tx: Transaction, character_id: str) -> None:
    trails.blank_facts_of(tx, character_id)
    for key, fact in list(tx.table.facts.items()):
        if fact.get("character") == character_id:
            _put(tx, key, None)


@contextmanager
def retelling(tx: Transaction) -> Iterator[None]:
    """Push each fact that reads differently after the block, as a wait does when time passes."""
    before = _changing(tx.table)
    yield
    for key, fact in _changing(tx.table).items():
        if fact != before.get(key, fact):
            tx.tell("gms", frames.FactPush(fact))


def put_fact(tx: Transaction, request: requests.PutFact) -> frames.Ok:
    fact = replace(tx.table.rulebook.fact(request.fact), check_id=None)
    if character_id := msgspec.to_builtins(fact).get("character"):
        tx.table.character(character_id, "fact.character")
    with retelling(tx):
        replaced: Effects = {request.replaces: None} if request.replaces else {}
        correct(tx, replaced | fact.kept())
    return frames.Ok(request.id)


def delete_fact(tx: Transaction, request: requests.DeleteFact) -> frames.Ok:
    find(tx.table, request.fact_id)
    with retelling(tx):
        correct(tx, {request.fact_id: None})
    return frames.Ok(request.id)


def find(table: Table, fact_id: str) -> Values:
    if (fact := table.facts.get(fact_id)) is None:
        raise Refusal("not_found", "The table no longer remembers that (`fact_id`).", "fact_id")
    return fact


def act(tx: Transaction, request: requests.BeginAttunement) -> Effects:
    """Carry out a request whose meaning is a game's."""
    table, name = tx.table, str(request.__struct_config__.tag)
    (action,) = [game.actions[name] for game in table.rulebook.games if name in game.actions]
    effects = action(table.situation(table.character(request.character), []), asdict(request))
    correct(tx, effects)
    return effects


def _put(tx: Transaction, key: str, fact: Values | None) -> None:
    if tx.table.facts.get(key) == fact:
        return
    tx.keep("facts", key, fact)
    tx.tell(
        "gms", frames.FactPush(describe(tx.table, fact)) if fact else frames.Removed("fact", key)
    )


def _changing(table: Table) -> dict[str, Remembered]:
    tags = {tag for tag, fact in table.rulebook.facts.items() if fact.changing}
    return {key: describe(table, fact) for key, fact in table.facts.items() if fact["fact"] in tags}
