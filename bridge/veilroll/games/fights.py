"""Weapons and targets, and the attack on a d20 that two games share."""

from collections.abc import Iterator
from typing import Annotated, get_args

from msgspec import Meta

from veilroll import limits, names
from veilroll.errors import Refusal
from veilroll.games.rule import Rule
from veilroll.games.scores import modifier
from veilroll.rules.adjustment import Harm
from veilroll.rules.fields import ArmourClass, Modifier, Name, Opponent, form
from veilroll.rules.mechanics import Damage, Line, at_least, checked_damage
from veilroll.rules.outcomes import FAILURE, SUCCESS
from veilroll.rules.sheet import Style, Weapon
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Try

_EACH = Meta(max_length=limits.CHARACTERS_A_CALL)
WeaponName = Annotated[Name | None, form("Weapon", personal=True, widget="weapon")]
Weapons = Annotated[
    dict[Name, WeaponName], _EACH, form("Weapon of each", personal=True, widget="per_character")
]
Targets = Annotated[
    dict[Name, Opponent],
    _EACH,
    form("Opponent of each", secret=True, personal=True, widget="per_character"),
]


def wielded(who: Situation, typed: str | None, usual: list[str]) -> tuple[str, Weapon]:
    """The weapon so named, or else the first of the `usual` ones, or else none."""
    held = who.sheet.weapons
    if typed is None:
        return (usual[0], held[usual[0]]) if usual else ("", Weapon())
    if (name := names.one_of(names.meant(typed, held), typed, "terms.weapon")) is None:
        raise Refusal("incomplete_sheet", f"{who.name} has no weapon “{typed}”.", "terms.weapon")
    return name, held[name]


class Attack(Rule, frozen=True, kw_only=True, tag="attack"):
    title = "Attack"
    outcomes = (
        SUCCESS.saying("{name}'s attack lands."),
        FAILURE.saying("{name}'s attack goes wide."),
    )
    variants = (
        SUCCESS.naming_target("{name}'s attack lands on {target}."),
        FAILURE.naming_target("{name}'s attack goes wide of {target}."),
    )

    style: Annotated[Style, form("Style", lead=True)] = "melee"
    weapon: WeaponName = None
    opponent: Opponent = None
    armour_class: Annotated[
        ArmourClass | None, form("Armour class (ascending)", secret=True, personal=True)
    ] = None
    damage: Annotated[Name | None, form("Damage, such as 1d8", personal=True)] = None
    modifier: Modifier = 0
    weapons: Weapons = {}
    targets: Targets = {}

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        if who.sheet.attack_bonus is not None:
            yield cls.offered("weapon", who.sheet.weapons, "weapons")
            yield cls.offered("style", get_args(Style))

    def attack_bonus(self, who: Situation) -> Line:
        return Line("Attack bonus", who.need(who.sheet.attack_bonus, "attack_bonus"))

    def trial(self, who: Situation) -> Trial:
        target = who.facing(who.own_entry(self.targets, "targets") or self.opponent)
        armour_class = self.armour_class
        if armour_class is None:
            if target is None:
                message = "An attack needs `armour_class` or `opponent`."
                raise Refusal("invalid", message, "terms.armour_class")
            armour_class = target.need(target.sheet.armour_class, "armour_class")
        usual = [name for name, held in who.sheet.weapons.items() if held.style == self.style]
        typed = who.own_entry(self.weapons, "weapons") or self.weapon
        name, weapon = wielded(who, typed, [] if self.damage else usual)
        melee = (weapon.style if name else self.style) == "melee"
        attribute = modifier(who, "str" if melee else "dex")
        bonuses = [self.attack_bonus(who), attribute]
        if weapon.bonus:
            bonuses.append(Line(name, weapon.bonus, cover="Weapon"))
        damage = None
        if dice := self.damage or weapon.damage:
            expression = checked_damage(dice)
            damage = Damage(expression=expression, bonuses=[attribute] if melee else [], least=1)
        bonuses += self.modifiers(who, self.modifier)
        bands = at_least(bonuses, [Line("Armour class", armour_class, "sum")], damage)
        return Trial(bands, adjusts=Harm(target.id, target.life) if target else None, weapon=name)
