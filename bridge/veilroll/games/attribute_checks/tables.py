"""The saves and classes, which a GM may edit."""

from typing import Annotated

import msgspec
from msgspec import Meta

from veilroll.games.scores import has_class
from veilroll.rules.fields import Attribute, Name, Shape, form
from veilroll.rules.sheet import Sheet, require_distinct
from veilroll.text import canonical

ByAttribute = Annotated[dict[Name, Attribute], Meta(max_length=200)]


def _by_attribute(**names: str) -> dict[str, Attribute]:
    listed = {name: attribute for attribute, row in names.items() for name in row.split(", ")}
    return msgspec.convert(listed, dict[str, Attribute])


def _saves() -> dict[str, Attribute]:
    return _by_attribute(
        str="paralysis, constriction",
        dex="breath weapon, traps",
        con="disease, energy drain, poison",
        int="arcane magic, illusion",
        wis="confusion, divine magic, gaze, petrification, polymorph",
        cha="death, charm, fear",
    )


def _class_primes() -> dict[str, Attribute]:
    return _by_attribute(
        str="fighter, ranger",
        dex="rogue, assassin",
        con="barbarian, monk",
        int="wizard, illusionist",
        wis="cleric, druid",
        cha="knight, paladin, bard",
    )


def _class_abilities() -> dict[str, dict[str, Attribute]]:
    return {
        "rogue": _by_attribute(
            dex="climb, hide, move silently, open locks, pick pockets",
            int="decipher script, traps",
            wis="listen",
        ),
        "assassin": _by_attribute(
            dex="climb, hide, move silently",
            int="poisons, traps",
            wis="case target, listen",
            cha="disguise",
        ),
        "ranger": _by_attribute(
            dex="conceal, move silently, scale", wis="neutralise poison, survival, track, traps"
        ),
        "bard": {"decipher script": "int", "legend lore": "cha"},
        "cleric": {"turn undead": "wis"},
        "druid": {"nature lore": "wis"},
        "illusionist": {"disguise": "cha"},
        "knight": {"horsemanship": "dex"},
        "barbarian": {"intimidate": "con"},
    }


class Tables(Shape, frozen=True, kw_only=True, omit_defaults=False):
    save_categories: Annotated[ByAttribute, form("Saving throw categories", folded=True)] = (
        msgspec.field(default_factory=_saves)
    )
    class_primes: Annotated[ByAttribute, form("Suggested prime of each class", folded=True)] = (
        msgspec.field(default_factory=_class_primes)
    )
    class_abilities: Annotated[
        dict[Name, ByAttribute],
        Meta(max_length=100),
        form("Class abilities", folded=True),
    ] = msgspec.field(default_factory=_class_abilities)

    def __post_init__(self) -> None:
        require_distinct(self.save_categories, self.class_primes, self.class_abilities)
        require_distinct(*self.class_abilities.values())

    def abilities_of(self, sheet: Sheet) -> list[str]:
        known = [row for name, row in self.class_abilities.items() if has_class(sheet, name)]
        return list(
            {canonical(name): name for row in (*known, sheet.abilities) for name in row}.values()
        )
