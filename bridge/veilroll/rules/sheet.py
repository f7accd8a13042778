"""A character's numbers. Every field is optional: a check says so when it misses one."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from veilroll import limits, numerals
from veilroll.rules.fields import (
    Amount,
    ArmourClass,
    Attribute,
    Bonus,
    Level,
    Name,
    Percentage,
    Shape,
    Sides,
    form,
    read_as,
)
from veilroll.text import canonical

Score = Literal["str", "dex", "con", "int", "wis", "cha", "ma"]
Prime = Literal["str", "dex", "con", "int", "wis", "cha", "physical", "mental"]
Armour = Literal["none", "leather", "ring", "chain", "banded", "plate"]
Shield = Literal["none", "small", "large"]
Save = Literal["magic", "mental", "normal", "luck", "disbelieve_illusion"]
Chance = Literal["strike", "remember", "bend_bars", "attune", "service"]

SCORES, HEALTHS = range(-100, 201), range(-100_000, 100_001)
ScoreValue = Annotated[int, Meta(ge=SCORES[0], le=SCORES[-1]), read_as(numerals.score)]
Health = Annotated[int, Meta(ge=HEALTHS[0], le=HEALTHS[-1]), read_as(numerals.hit_points)]
Pounds = Annotated[float, Meta(ge=0, le=1_000_000), read_as(numerals.pounds)]
ClassLevel = Annotated[Level, read_as(numerals.level)]
HitDice = Annotated[Level, read_as(numerals.hit_dice)]
HitDie = Annotated[Sides, read_as(numerals.hit_die)]
AttackBonus = Annotated[Bonus, read_as(numerals.attack_bonus)]
Turns = Annotated[int, Meta(ge=1, le=limits.TURNS), read_as(numerals.turns)]
Primes = Annotated[list[Prime], Meta(max_length=16)]
Style = Literal["melee", "missile"]


class Weapon(Shape, frozen=True, kw_only=True):
    damage: Annotated[Name | None, form("Damage")] = None
    bonus: Annotated[Bonus | None, form("To hit")] = None
    strike_chance: Annotated[Percentage | None, form("Strike chance")] = None
    style: Annotated[Style, form("Style")] = "melee"


class Sheet(Shape, frozen=True, kw_only=True, forbid_unknown_fields=False):
    """Its maps have no limit of their own, since two layers together may be twice a request's."""

    class_: Annotated[Name | None, form("Class")] = msgspec.field(default=None, name="class")
    level: Annotated[ClassLevel | None, form("Level")] = None
    hit_dice: Annotated[HitDice | None, form("Hit dice (monsters)")] = None
    hit_points: Annotated[Health | None, form("Hit points")] = None
    max_hit_points: Annotated[Health | None, form("Most hit points")] = None
    initiative: Annotated[Bonus | None, form("Initiative bonus")] = None
    attacks: Annotated[Name | None, form("Attacks (monsters)")] = None
    scores: Annotated[dict[Score, ScoreValue], form("Scores")] = {}
    weapons: Annotated[dict[Name, Weapon], form("Weapons")] = {}

    primes: Annotated[Primes | None, form("Primes")] = None
    abilities: Annotated[dict[Name, Attribute], form("Further abilities")] = {}

    saving_throw: Annotated[Bonus | None, form("Saving throw")] = None
    attack_bonus: Annotated[AttackBonus | None, form("Attack bonus")] = None
    armour_class: Annotated[ArmourClass | None, form("Armour class (ascending)")] = None
    hit_die: Annotated[HitDie | None, form("Hit die (sides)")] = None
    carried: Annotated[Pounds | None, form("Pounds carried")] = None
    armour: Annotated[Armour | None, form("Armour")] = None
    shield: Annotated[Shield | None, form("Shield")] = None

    defence: Annotated[Percentage | None, form("Defence")] = None
    protection: Annotated[Amount | None, form("Protection")] = None
    saves: Annotated[dict[Save, Percentage], form("Saves")] = {}
    chances: Annotated[dict[Chance, Percentage], form("Chances")] = {}
    skills: Annotated[dict[Name, Percentage], form("Skills and lore")] = {}
    spells: Annotated[dict[Name, Percentage], form("Spells")] = {}

    numbers: dict[Name, Bonus] = {}
    """Any further ones that a game needs."""

    def __post_init__(self) -> None:
        require_distinct(self.abilities, self.skills, self.spells, self.numbers, self.weapons)

    def under(self, top: Sheet) -> Sheet:
        """This sheet with whatever `top` holds laid over it, down to single scores and skills."""
        merged: dict[str, Any] = {}
        for name in Sheet.__struct_fields__:
            mine, theirs = getattr(self, name), getattr(top, name)
            if isinstance(theirs, dict):
                covered = set(map(canonical, theirs))
                merged[name] = {
                    k: v for k, v in mine.items() if canonical(k) not in covered
                } | theirs
            else:
                merged[name] = mine if theirs is None else theirs
        return Sheet(**merged)

    def at(self, path: str) -> int | None:
        """A whole number, by a path such as `hit_points` or `scores.str`."""
        field, _, key = path.partition(".")
        number: int | None = getattr(self, field).get(key) if key else getattr(self, field)
        return number

    def with_value(self, path: str, value: int | None) -> Sheet:
        field, _, key = path.partition(".")
        if not key:
            return replace(self, **{field: value})
        entries = getattr(self, field) | {key: value}
        return replace(self, **{field: {k: v for k, v in entries.items() if v is not None}})


NUMBER_PATHS = (
    "level", "hit_dice", "hit_points", "max_hit_points", "initiative", "saving_throw",
    "attack_bonus", "armour_class", "hit_die", "carried", "defence", "protection",
    *(f"scores.{name}" for name in get_args(Score)),
    *(f"saves.{name}" for name in get_args(Save)),
    *(f"chances.{name}" for name in get_args(Chance)),
)  # fmt: skip


def holds_number(path: str) -> bool:
    return path in NUMBER_PATHS or path.startswith(("skills.", "spells."))


def bounded(path: str, value: int) -> int:
    """Of a score or hit points: the nearest that a sheet can hold."""
    allowed = SCORES if path.startswith("scores.") else HEALTHS
    return min(max(value, allowed[0]), allowed[-1])


def require_distinct(*lists: Iterable[str]) -> None:
    for names in lists:
        seen: dict[str, str] = {}
        for name in names:
            if (twin := seen.setdefault(canonical(name), name)) != name:
                raise ValueError(f"“{twin}” and “{name}” are the same name; keep one")


class LastingModifier(Shape, frozen=True, kw_only=True):
    """It applies to a character's checks until it is removed or runs out."""

    name: Name
    value: Annotated[int, Meta(ge=-200, le=200)]
    kinds: Annotated[list[Name], Meta(max_length=100)] = []
    """The kinds of check that it applies to. Empty means all that can succeed or fail."""
    secret: bool = False
    turns: Turns | None = None
    """How many it has left, if it ends by itself. Players are never sent this, or `check_id`."""
    check_id: str | None = None
    """The check that caused it."""
