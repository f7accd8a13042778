"""Damage as older books print it: `2-12` for 2d6."""

import re

from veilroll.dice.scanner import plain
from veilroll.errors import Refusal

_RANGE = re.compile(r"(?<![0-9d.+*/-])([0-9]{1,6}) *(?:-|to) *([0-9]{1,6})(?![0-9]| *d *[0-9%])")
_REAL_DICE = (3, 4, 6, 8, 10, 12, 20, 100)


def as_dice(typed: str) -> str:
    """Rewrite an opening range. Any other expression is returned as it is."""
    text = plain(typed)
    if not (found := _RANGE.match(text, len(text) - len(text.lstrip()))):
        return typed
    if further := _RANGE.search(text.replace("/", " ").replace("+", " "), found.end()):
        raise Refusal("invalid", "Give the damage of one attack.", span=further.span())
    meant = readings(int(found[1]), int(found[2]))
    if len(meant) != 1:
        cause = f"could be {' or '.join(meant)}" if meant else "fits no dice"
        message = f"“{typed[slice(*found.span())]}” {cause}. Write it as dice."
        raise Refusal("invalid", message, span=found.span())
    return meant[0] + typed[found.end() :]


def readings(low: int, high: int) -> list[str]:
    """The real dice that run from `low` to `high`."""
    if (low, high) == (1, 2):
        return ["1d2"]
    counts = {sides: (high - low) // (sides - 1) for sides in _REAL_DICE}
    return [
        f"{count}d{sides}" + (f"+{low - count}" if low > count else "")
        for sides, count in counts.items()
        if 1 <= count <= low and count * (sides - 1) == high - low
    ]
