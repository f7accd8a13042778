"""What the old-school games make of a sheet's scores and class."""

from functools import cache, lru_cache

from veilroll.rules.fields import ATTRIBUTES
from veilroll.rules.mechanics import Line
from veilroll.rules.sheet import Score, Sheet
from veilroll.rules.situation import Situation
from veilroll.text import canonical, title


def attribute_modifier(score: int) -> int:
    if score <= 1:
        return score - 5
    if score >= 20:
        return score - 16
    return -3 + sum(score >= step for step in (4, 6, 9, 13, 16, 18))


def modifier(who: Situation, name: Score) -> Line:
    """The attribute's modifier; a monster has hit dice and need have no scores."""
    if who.sheet.hit_dice is not None and name not in who.sheet.scores:
        return Line(f"{title(name)} (monster)", 0)
    return _modifier_line(name, who.score(name))


@cache
def _modifier_line(name: Score, score: int) -> Line:
    return Line(f"{title(name)} {score}", attribute_modifier(score))


def has_class(sheet: Sheet, class_name: str) -> bool:
    """Whether the sheet's free text names the class, as `Fighter / Rogue 3` names two."""
    return _spaced(class_name) in _spaced(sheet.class_ or "")


@lru_cache(maxsize=256)
def _spaced(text: str) -> str:
    words = "".join(sign if sign.isalpha() else " " for sign in canonical(text)).split()
    return f" {' '.join(words)} "


def modifiers_of(sheet: Sheet) -> dict[str, str]:
    held = [name for name in ATTRIBUTES if name in sheet.scores]
    return {f"{title(n)} modifier": f"{attribute_modifier(sheet.scores[n]):+}" for n in held}
