"""The steward's word that Foundry has taken something, or could not."""

from msgspec.structs import replace

from veilroll.messages import frames, requests
from veilroll.messages.frames import ActorChange
from veilroll.messages.views import Notice
from veilroll.table import adjusting, disclosure, notices, sheet_changes, steward
from veilroll.table.record import Record
from veilroll.table.transaction import Transaction


def card_posted(tx: Transaction, request: requests.CardPosted) -> frames.Ok:
    cards = tx.table.cards.items()
    if entry_id := next((key for key, card in cards if card.card_id == request.card_id), None):
        tx.keep("cards", entry_id, None)
    return frames.Ok(request.id)


def actor_changed(tx: Transaction, request: requests.ActorChanged) -> frames.Ok:
    table = tx.table
    if (change := table.actor_changes.get(request.change_id)) is None:
        return frames.Ok(request.id)
    first = change == steward.next_change(table, change.character_id)
    tx.keep("actor_changes", change.change_id, None)
    # Applying and undoing alternate, so the same check's next change is this one's opposite.
    opposite = next(
        (c for c in table.actor_changes.values() if c.check_id == change.check_id), None
    )
    if isinstance(before := tx.find(change.check_id), Record):
        if request.failure:
            record = _failed(tx, before, change, opposite, request.failure)
        else:
            added = {path: request.added.get(path, by) for path, by in change.add.items()}
            if character := table.characters.get(change.character_id):
                tx.keep(
                    "characters",
                    character.id,
                    sheet_changes.expecting(character, added, change.put),
                )
            record = before if change.undo else _made(tx, before, opposite, added, request.now)
        disclosure.publish(tx, record, before)
    if first and (following := steward.next_change(table, change.character_id)):
        tx.tell("steward", following)
    return frames.Ok(request.id)


def _made(
    tx: Transaction,
    record: Record,
    undo: ActorChange | None,
    added: dict[str, int],
    now: dict[str, int],
) -> Record:
    """An undo is to give back what the actor really lost."""
    if undo:
        amended = replace(undo, add={path: -by for path, by in added.items()})
        tx.keep("actor_changes", undo.change_id, amended)
        return record
    applied = [
        replace(change, added=added[change.path], after=now.get(change.path, change.after))
        if change.path in added
        else change
        for change in record.applied or ()
    ]
    return replace(record, applied=applied or record.applied)


def _failed(
    tx: Transaction, record: Record, change: ActorChange, opposite: ActorChange | None, cause: str
) -> Record:
    if opposite:
        tx.keep("actor_changes", opposite.change_id, None)
        return record
    known = tx.table.characters.get(change.character_id)
    name, check = known.name if known else "an actor", f"“{record.label}” of {record.name}"
    if change.undo:
        steps = [f"{path} {by:+}" for path, by in change.add.items()]
        steps += [f"{path} to {value}" for path, value in change.put.items()]
        by_hand = ", ".join(steps).replace("scores.", "").replace("_", " ")
        text = f"Foundry could not take {check} back from {name}. {cause} Do it by hand: {by_hand}."
    else:
        text = f"Foundry could not apply {check} to {name}, so it is not applied. {cause}"
        adjusting.take_back(tx, record, actor_too=False)
        record = replace(record, applied=None)
    notices.post(tx, Notice(id=change.check_id, text=text))
    return record
