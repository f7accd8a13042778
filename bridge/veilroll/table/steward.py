"""What Foundry has still to take. It is kept with the table until a steward confirms it."""

from msgspec.structs import replace

from veilroll import limits
from veilroll.messages.frames import ActorChange, Card, Frame, Initiative, Steward
from veilroll.messages.views import PlayerCheck, Post
from veilroll.table.record import Record
from veilroll.table.state import Table, new_id
from veilroll.table.transaction import Transaction


def owe_card(tx: Transaction, entry: PlayerCheck | Post, speaker: str | None = None) -> None:
    """It takes the place of any earlier card of that entry, which can then never overwrite it."""
    if not tx.table.in_foundry:
        return
    card, cards = Card(new_id(), entry, tx.at, speaker), tx.table.cards
    if earlier := cards.get(entry.id):
        card = replace(card, at=max(card.at, earlier.at + 1))
    else:
        sizes = tx.table.sizes["cards"]
        excess = sum(map(sizes.__getitem__, sizes.keys() & cards.keys())) - limits.CARD_BYTES_OWED
        while cards and (len(cards) >= limits.CARDS_OWED or excess > 0):
            excess -= sizes.get(oldest := next(iter(cards)), 0)
            tx.keep("cards", oldest, None)
    tx.keep("cards", entry.id, card)
    tx.tell("steward", card)


def owe_change(tx: Transaction, change: ActorChange) -> None:
    if next_change(tx.table, change.character_id) is None:
        tx.tell("steward", change)
    tx.keep("actor_changes", change.change_id, change)


def tell_initiative(tx: Transaction, record: Record) -> None:
    """It is not kept: by the time of another steward, the round has moved on."""
    character = tx.table.living(record.character_id, record.life)
    if character and character.in_foundry and record.result and record.result.total is not None:
        own = record.asked
        tx.tell("steward", Initiative(character.id, record.group_id, record.result.total, own))


def next_change(table: Table, character_id: str) -> ActorChange | None:
    return next((c for c in table.actor_changes.values() if c.character_id == character_id), None)


def owed(table: Table) -> list[Frame]:
    """For a new steward: its appointment, every card, and each actor's first change."""
    first: dict[str, ActorChange] = {}
    for change in table.actor_changes.values():
        first.setdefault(change.character_id, change)
    return [Steward(table.badge), *table.cards.values(), *first.values()]
