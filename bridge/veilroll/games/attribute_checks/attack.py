"""The attack, in which a monster with no bonus of its own adds its hit dice."""

from veilroll.games import fights
from veilroll.rules.mechanics import Line
from veilroll.rules.situation import Situation


class Attack(fights.Attack, frozen=True, kw_only=True, tag="attack"):
    def attack_bonus(self, who: Situation) -> Line:
        if who.sheet.attack_bonus is None and who.sheet.hit_dice is not None:
            return Line("Hit dice", who.sheet.hit_dice)
        return fights.Attack.attack_bonus(self, who)
