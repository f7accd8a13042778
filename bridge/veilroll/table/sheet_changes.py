"""Flagging a sheet that has changed since its character's last check."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from veilroll.rules.sheet import Sheet, bounded
from veilroll.table.state import Character
from veilroll.table.transaction import Transaction
from veilroll.text import canonical, title


def since_last_check(tx: Transaction, character: Character, *, seen: bool) -> list[str]:
    """`seen` by its player. Were a secret check to end the wait after an edit, that would show."""
    edited_by = None if seen else character.edited_by
    if (character.last_checked, character.edited_by) == (character.sheet, edited_by):
        return []
    checked = replace(character, last_checked=character.sheet, edited_by=edited_by)
    tx.keep("characters", character.id, checked)
    return unchecked(character)


def unchecked(character: Character) -> list[str]:
    """A wound or a filled blank is no change, unless a player typed it."""
    if character.last_checked is None:
        return []
    old, new = _flat(character.last_checked), _flat(character.sheet)
    names = old | new if character.edited_by == "player" else [n for n in old if n != "Hit points"]
    return [
        f"{name}: {old.get(name, 'blank')} → {new.get(name, 'blank')}"
        for name in names
        if old.get(name) != new.get(name)
    ]


def edited(old: Character, new: Character, by: Literal["player", "actor"]) -> Character:
    seen = old.last_checked or old.sheet
    if old.edited_by != by:
        seen = replace(seen, hit_points=old.sheet.hit_points)
    return replace(new, edited_by=by, last_checked=seen)


def are_beyond_play(before: Sheet, after: Sheet) -> bool:
    """Whether they differ in more than wounds and loot."""
    return replace(before, hit_points=after.hit_points, carried=after.carried) != after


def expecting(
    character: Character, add: dict[str, int], put: Mapping[str, int | None]
) -> Character:
    """With a check's own changes, by path, counted as seen."""
    if (seen := character.last_checked) is None:
        return character
    sums = {path: was + by for path, by in add.items() if (was := seen.at(path)) is not None}
    for path, value in {**sums, **put}.items():
        seen = seen.with_value(path, value if value is None else bounded(path, value))
    return replace(character, last_checked=seen)


def _flat(sheet: Sheet) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in msgspec.to_builtins(sheet).items():
        if isinstance(value, dict):
            group = "" if name in ("scores", "numbers") else f" ({name})"
            flat |= {f"{title(key)}{group}": _said(entry) for key, entry in value.items()}
        else:
            flat[title(name)] = _said(value)
    return flat


def _said(value: object) -> object:
    if isinstance(value, dict):
        return ", ".join(f"{canonical(name)} {part}" for name, part in value.items()) or "plain"
    return ", ".join(map(title, sorted(value))) if isinstance(value, list) else value
