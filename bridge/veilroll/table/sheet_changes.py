"""Flagging a sheet that has changed since its character's last check."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from veilroll.rules.sheet import Sheet, bounded
from veilroll.table.state import Character
from veilroll.table.transaction import Transaction
from veilroll.text import canonical, title


def since_last_check(tx: Transaction, character: Character) -> list[str]:
    before, sheet = character.last_checked, character.sheet
    if before == sheet:
        return []
    tx.keep("characters", character.id, replace(character, last_checked=sheet))
    return [] if before is None else _differences(before, sheet)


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


def _differences(before: Sheet, after: Sheet) -> list[str]:
    """A blank that has been filled is no change."""
    old, new = _flat(before), _flat(after)
    return [
        f"{name}: {value} → {new.get(name, 'blank')}"
        for name, value in old.items()
        if value != new.get(name) and name != "Hit points"
    ]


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
