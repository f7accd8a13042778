"""Lasting modifiers that a check causes, or that end after some turns."""

from msgspec.structs import asdict, replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.rules.sheet import LastingModifier
from veilroll.table import characters
from veilroll.table.record import Record
from veilroll.table.state import Character
from veilroll.table.transaction import Transaction
from veilroll.text import canonical

Ended = list[tuple[str, str, LastingModifier]]


def cause(
    tx: Transaction, record: Record, written: LastingModifier
) -> tuple[LastingModifier, list[LastingModifier]]:
    """Returns it, and any that it replaces. Raises `Refusal` if it cannot be had."""
    if (character := tx.table.living(record.character_id, record.life)) is None:
        raise Refusal("refused", "There is no character to have it.")
    modifier = replace(LastingModifier(**asdict(written)), check_id=record.id)
    replaced = _named(character, modifier.name)
    others = [held for held in character.modifiers if held not in replaced]
    if modifier.secret and any(not held.secret for held in replaced):
        raise Refusal("refused", "The player would see their own of that name vanish.")
    if len(others) >= limits.MODIFIERS_A_CHARACTER:
        raise Refusal("limit", f"{character.name} has as many lasting modifiers as there may be.")
    characters.save(tx, replace(character, modifiers=[*others, modifier]))
    return modifier, replaced


def lift(tx: Transaction, record: Record) -> None:
    """Put back what the character would have, had that check never been rolled."""
    if character := tx.table.living(record.character_id, record.life):
        held = [
            _beneath(tx, record, modifier) if modifier.check_id == record.id else modifier
            for modifier in character.modifiers
        ]
        characters.save(tx, replace(character, modifiers=list(filter(None, held))))


def wear(tx: Transaction, turns: int) -> Ended:
    """Count every timed modifier down, or with fewer than no `turns` up."""
    ended: Ended = []
    for character in [c for c in tx.table.characters.values() if c.modifiers]:
        if any(held.turns for held in character.modifiers):
            over = [held for held in character.modifiers if held.turns and held.turns <= turns]
            ended += [(character.id, character.life, held) for held in over]
            left = [
                replace(held, turns=min(held.turns - turns, limits.TURNS)) if held.turns else held
                for held in character.modifiers
                if held not in over
            ]
            characters.save(tx, replace(character, modifiers=left))
    return ended


def revive(tx: Transaction, ended: Ended) -> None:
    for id, life, modifier in ended:
        character = tx.table.living(id, life)
        if character is None or _void_cause(tx, modifier) or _named(character, modifier.name):
            continue
        if len(character.modifiers) < limits.MODIFIERS_A_CHARACTER:
            characters.save(tx, replace(character, modifiers=[*character.modifiers, modifier]))


def _named(character: Character, name: str) -> list[LastingModifier]:
    return [held for held in character.modifiers if canonical(held.name) == canonical(name)]


def _void_cause(tx: Transaction, modifier: LastingModifier) -> Record | None:
    found = tx.find(modifier.check_id) if modifier.check_id else None
    return found if isinstance(found, Record) and found.status == "void" else None


def _beneath(tx: Transaction, record: Record, modifier: LastingModifier) -> LastingModifier | None:
    """What `modifier` replaced, passing over each whose own check is void."""
    cause: Record | None = record
    for _ in range(limits.UNDO_DEPTH):
        if cause is None:
            return modifier
        replaced = cause.followed.replaced if cause.followed else []
        earlier = [held for held in replaced if canonical(held.name) == canonical(modifier.name)]
        if not earlier:
            break
        cause = _void_cause(tx, modifier := earlier[0])
    return None
