"""Characteristic saves and the rolls around them, for Swords & Wizardry house rules."""

from veilroll.games import fights
from veilroll.games.characteristic_saves import derived, kinds
from veilroll.games.rule import kinds_in, tries_in
from veilroll.rules.kind import Game

GAME: Game = Game(
    id="characteristic_saves",
    title="Characteristic saves",
    about="House rules for Swords & Wizardry.",
    kinds=kinds_in("characteristic_saves", kinds, fights),
    sheet=(
        "scores",
        "saving_throw",
        "attack_bonus",
        "armour_class",
        "hit_die",
        "carried",
        "armour",
        "shield",
        "weapons",
        "weapons.bonus",
    ),
    tries=tries_in(kinds, fights),
    settings=kinds.Row,
    facts=(kinds.RolledRow,),
    derive=derived.derive,
    after_falling=kinds.after_falling,
)
