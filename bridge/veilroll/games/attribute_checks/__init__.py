"""Attribute checks, for Castles & Crusades tables."""

from veilroll.games.attribute_checks import attack, kinds
from veilroll.games.attribute_checks.tables import Tables
from veilroll.games.rule import kinds_in, tries_in
from veilroll.games.scores import has_class, modifiers_of
from veilroll.rules.fields import ATTRIBUTES
from veilroll.rules.forms import Choice, choices_of
from veilroll.rules.kind import Game
from veilroll.rules.sheet import Sheet
from veilroll.text import canonical, title


def _derive(sheet: Sheet, tables: Tables) -> dict[str, str]:
    primes = [title(a) for name, a in tables.class_primes.items() if has_class(sheet, name)]
    return modifiers_of(sheet) | {
        "Prime that the class suggests": ", ".join(primes),
        "Abilities": ", ".join(tables.abilities_of(sheet)),
    }


def _suggestions(tables: Tables) -> dict[str, list[Choice]]:
    abilities = {canonical(name) for row in tables.class_abilities.values() for name in row}
    return {
        "save_categories": choices_of(tables.save_categories),
        "abilities": choices_of(sorted(abilities)),
        "difficulty": [Choice(str(n), title(name)) for name, n in kinds.DIFFICULTIES.items()],
    }


GAME = Game(
    id="attribute_checks",
    title="Attribute checks",
    about="For Castles & Crusades.",
    kinds=kinds_in("attribute_checks", kinds, attack),
    sheet=(
        "scores",
        "primes",
        "abilities",
        "attack_bonus",
        "armour_class",
        "weapons",
        "weapons.bonus",
    ),
    settings=Tables,
    tries=tries_in(kinds, attack),
    derive=_derive,
    primes=lambda sheet: {title(name): kinds.is_prime(sheet, name) for name in ATTRIBUTES},
    suggestions=_suggestions,
)
