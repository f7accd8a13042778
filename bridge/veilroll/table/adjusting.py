"""Changing a sheet for a check, and taking back just that change, where it was made."""

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages.frames import ActorChange
from veilroll.rules.adjustment import Adjustment
from veilroll.rules.sheet import Sheet, bounded
from veilroll.table import characters, sheet_changes, steward, trails
from veilroll.table.record import Record, SheetChange, as_adjustment
from veilroll.table.state import Character, new_id
from veilroll.table.transaction import Transaction


def make(
    tx: Transaction, record: Record, adjustment: Adjustment
) -> tuple[list[SheetChange], Adjustment | None]:
    """Returns the changes, and any share of them that the sender must make to its own actor."""
    character = tx.table.living(adjustment.character_id, record.adjusted_life)
    if character is None:
        raise Refusal("refused", "That character has been deleted since.", "check")
    if len(tx.table.actor_changes) >= limits.ACTOR_CHANGES_OWED:
        message = f"{limits.ACTOR_CHANGES_OWED} changes are waiting for Foundry. Open it first."
        raise Refusal("limit", message, "check")
    sums = {
        "hit_points": adjustment.hit_points,
        "max_hit_points": adjustment.max_hit_points,
        "scores.con": adjustment.con,
    }
    # A new character's first level starts from nothing; a wound cannot.
    grows = bool(adjustment.max_hit_points)
    changes = [_sum(character, path, by, grows=grows) for path, by in sums.items() if by]
    for score, value in adjustment.scores.items():
        changes.append(change := replace(_place(character, f"scores.{score}"), after=value))
        key = change.trail_key(character.life)
        trails.extend(tx, key, record.id, change.before, value, lags=change.on_actor)
    return changes, _carry_out(tx, character, record.id, changes, undo=False)


def take_back(tx: Transaction, record: Record, *, actor_too: bool = True) -> Adjustment | None:
    """Never refuses. Returns any share that the sender must make to its own actor."""
    assert record.adjustment
    character = tx.table.living(record.adjustment.character_id, record.adjusted_life)
    if character is None:
        return None
    reversals = [_reversal(tx, character, record.id, change) for change in record.applied or ()]
    changes = [change for change in reversals if change and (actor_too or not change.on_actor)]
    return _carry_out(tx, character, record.id, changes, undo=True)


def _place(character: Character, path: str) -> SheetChange:
    """A change of nothing yet, in the layer whose number counts."""
    on_bridge = (layer.at(path) for layer in (character.entered, character.inherited) if layer)
    on_actor = all(n is None for n in on_bridge) and character.sheet.at(path) is not None
    return SheetChange(path=path, on_actor=on_actor, before=character.sheet.at(path))


def _sum(character: Character, path: str, by: int, *, grows: bool) -> SheetChange:
    place = _place(character, path)
    if place.before is None and not grows:
        raise Refusal("incomplete_sheet", f"{character.name} has no `{path}` on the sheet.", path)
    if (after := (place.before or 0) + by) != bounded(path, after):
        raise Refusal("limit", f"That would take `{path}` of {character.name} to {after:,}.", path)
    return replace(place, added=by, after=after)


def _reversal(
    tx: Transaction, character: Character, check_id: str, change: SheetChange
) -> SheetChange | None:
    layer = (character.synced or Sheet()) if change.on_actor else character.entered
    now = layer.at(change.path)
    if change.added is None:
        key = change.trail_key(character.life)
        restored = trails.withdraw(tx, key, check_id, now, lags=change.on_actor)
        return restored and replace(change, before=restored.expected, after=restored.value)
    if change.on_actor:
        return change.opposite()
    if now is None:
        return None
    was_blank = change.before is None and now == change.after
    after = None if was_blank else bounded(change.path, now - change.added)
    return replace(change.opposite(), before=now, after=after)


def _carry_out(
    tx: Transaction, character: Character, check_id: str, changes: list[SheetChange], *, undo: bool
) -> Adjustment | None:
    entered = character.entered
    for change in changes:
        entered = entered if change.on_actor else entered.with_value(change.path, change.after)
    # Foundry's share counts as seen once it has been made.
    made = [change for change in changes if not (change.on_actor and character.in_foundry)]
    add = {change.path: change.added for change in made if change.added is not None}
    put = {change.path: change.after for change in made if change.added is None}
    characters.save(tx, sheet_changes.expecting(replace(character, entered=entered), add, put))
    if not (share := [change for change in changes if change.on_actor]):
        return None
    if not character.in_foundry:
        return as_adjustment(character.id, share)
    sets = [change for change in share if change.added is None]
    owed = ActorChange(
        change_id=new_id(),
        character_id=character.id,
        check_id=check_id,
        undo=undo,
        add={change.path: change.added for change in share if change.added is not None},
        put={change.path: change.after for change in sets if change.after is not None},
        only_if={c.path: c.before for c in sets if undo and c.before is not None},
    )
    steward.owe_change(tx, owed)
    return None
