"""Reading a strike out of a player's post."""

import re

from veilroll.rules.fields import Values
from veilroll.rules.posted_dice import PlainRoll
from veilroll.text import canonical

_CHANCE = re.compile(r"\b(?:sc|strike chance)\b\D{0,8}(\d{1,3})\b")


def strike_in(rolls: list[PlainRoll]) -> Values | None:
    """As in `Base SC 85 [roll], Damage [1d8+3]`."""
    for one, after in zip(rolls, [*rolls[1:], None], strict=True):
        if one.roll.sides != [100] or one.roll.outcome:
            continue
        chances = _CHANCE.findall(canonical(f"{one.lead} {one.roll.text}"))
        terms: Values = {"strike_chance": int(chances[-1])} if chances else {}
        if after and after.expression and 100 not in after.roll.sides:
            terms["damage"] = after.expression
        return {"kind": "strike", **terms} if terms else None
    return None
