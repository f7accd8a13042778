"""Kinds that succeed on a d100 at or under a chance."""

from collections.abc import Iterator
from typing import Annotated, get_args

from msgspec.structs import replace

from veilroll.games.fights import Targets, WeaponName, Weapons, wielded
from veilroll.games.percentile.facts import FailedFeat, NpcReaction, Reaction
from veilroll.games.rule import Rule
from veilroll.rules.adjustment import Harm
from veilroll.rules.fields import (
    Amount,
    Name,
    Opponent,
    Percent,
    Percentage,
    PercentModifier,
    Shape,
    form,
)
from veilroll.rules.mechanics import Bands, Damage, Line, added, checked_damage
from veilroll.rules.memory import Effects
from veilroll.rules.outcomes import FAILURE, SUCCESS, Outcome
from veilroll.rules.sheet import Chance, Save
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Question, Trial
from veilroll.rules.tries import Try
from veilroll.text import canonical, title

GRIEVOUS = Outcome("grievous", "great", like="critical")
CRITICAL = Outcome("critical", "great", like="success")
Retry = Annotated[bool, form("Grant another try", secret=True, folded=True, once=True)]


class Degrees(Shape, frozen=True, kw_only=True, omit_defaults=False):
    critical_percent: Annotated[Percent, form("Critical, in % of the chance")] = 15
    grievous_percent: Annotated[Percent, form("Grievous, in % of the chance")] = 5

    def __post_init__(self) -> None:
        if self.grievous_percent > self.critical_percent:
            raise ValueError("`grievous_percent` may not be above `critical_percent`")


def percent_of(chance: int, percent: int) -> int:
    """Rounded half up, which `round` does not do."""
    return (chance * percent + 50) // 100


def sheet_chance(who: Situation, name: Chance) -> Line:
    return Line(title(name), who.need(who.sheet.chances.get(name), f"chances.{name}"), "plain")


class RollUnder(Rule, frozen=True, kw_only=True):
    modifier: PercentModifier = 0

    def under(self, who: Situation, *lines: Line, degrees: bool) -> Bands:
        against = [*lines, *self.modifiers(who, self.modifier)]
        chance, settings = added(against), who.settings(Degrees)
        bands = [(chance, "success")]
        if degrees:
            bands[:0] = [
                (percent_of(chance, settings.grievous_percent), "grievous"),
                (percent_of(chance, settings.critical_percent), "critical"),
            ]
        against.append(Line("Chance", chance, "sum"))
        return Bands(sides=100, against=against, bands=bands, top="failure")


class PercentileSave(RollUnder, frozen=True, kw_only=True, tag="percentile_save"):
    title = "Percentile save"
    outcomes = (
        GRIEVOUS.saying("{name} is wholly untouched by it."),
        CRITICAL.saying("{name} throws it off with ease."),
        SUCCESS.saying("{name} withstands it."),
        FAILURE.saying("{name} cannot withstand it."),
    )

    save: Annotated[Save, form("Save", secret=True, lead=True, subject=True)]
    degrees: Annotated[bool, form("Critical and grievous results", secret=True)] = False

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered("save", who.sheet.saves, "saves")

    def label(self) -> str:
        return "Saving throw"

    def trial(self, who: Situation) -> Trial:
        chance = who.need(who.sheet.saves.get(self.save), f"saves.{self.save}")
        return Trial(self.under(who, Line("Save", chance, "plain"), degrees=self.degrees))


class Cast(RollUnder, frozen=True, kw_only=True, tag="cast"):
    title = "Cast a spell"
    outcomes = (
        GRIEVOUS.saying(
            "{name}'s spell surges: two things about it, such as range and duration, double."
        ),
        CRITICAL.saying(
            "{name}'s spell comes out strong: one thing about it, such as its range, doubles."
        ),
        SUCCESS.saying("{name}'s spell takes hold."),
        FAILURE.saying("{name}'s spell comes to nothing."),
    )

    spell: Annotated[Name, form("Spell", lead=True, subject=True, suggest="spells")]

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered("spell", who.sheet.spells, "spells")

    def trial(self, who: Situation) -> Trial:
        chance = who.need_listed("spells", self.spell)
        bands = self.under(who, Line("Cast chance", chance, "plain"), degrees=True)
        return Trial(bands, remarks=["A critical doubles one aspect of a spell, a grievous two."])


class Remember(RollUnder, frozen=True, kw_only=True, tag="remember"):
    title = "Remember"
    outcomes = (
        GRIEVOUS.saying("It comes back to {name} as though it were happening now."),
        CRITICAL.saying("It comes back to {name} in vivid detail."),
        SUCCESS.saying("It comes back to {name}."),
        FAILURE.saying("{name} cannot call it to mind."),
    )

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        if "remember" in who.sheet.chances:
            yield cls.offered()

    def trial(self, who: Situation) -> Trial:
        return Trial(self.under(who, sheet_chance(who, "remember"), degrees=True))


class BendBars(RollUnder, frozen=True, kw_only=True, tag="bend_bars"):
    title = "Bend bars"
    outcomes = (
        SUCCESS.saying("{name} heaves, and it gives way."),
        FAILURE.saying("{name} strains, but it will not give."),
    )

    obstacle: Annotated[Name, form("Obstacle", secret=True, subject=True, suggest="obstacle")]
    retry: Retry = False

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        if "bend_bars" in who.sheet.chances:
            yield cls.offered()

    def label(self) -> str:
        return "Feat of strength"

    def trial(self, who: Situation) -> Trial:
        bands = self.under(who, sheet_chance(who, "bend_bars"), degrees=False)
        failure = FailedFeat(character=who.id, obstacle=self.obstacle, score=who.score("str"))
        spent = who.memory.recall(FailedFeat, canonical(self.obstacle), who.id)
        if spent and failure.score <= spent.score and not self.retry:
            who.refuse(
                f"has already failed at {spent.obstacle}. Another try needs strength above "
                f"{spent.score}, or your leave (`retry`)."
            )
        key = failure.key
        return Trial(bands, effects={"success": {key: None}, "failure": failure.kept()}, stake=key)


class Service(RollUnder, frozen=True, kw_only=True, tag="service"):
    title = "Service"
    disclosure = "secret"
    outcomes = (
        Outcome("very_favourable", "great", like="favourable").saying(
            "{name} is met with real warmth."
        ),
        Outcome("favourable", "good").saying("{name} is well received."),
        Outcome("neutral").saying("{name} is met with indifference."),
        Outcome("negative", "bad").saying("{name} gets a cold reception."),
    )

    npc: Annotated[
        Name | None, form("NPC, to remember it", secret=True, subject=True, suggest="npc")
    ] = None

    def label(self) -> str:
        return "Reaction"

    def trial(self, who: Situation) -> Trial:
        bands = self.under(who, sheet_chance(who, "service"), degrees=True)
        _, (critical, _), (chance, _) = bands.bands
        steps = [(critical, "very_favourable"), (chance, "favourable")]
        steps.append(((chance + 100) // 2, "neutral"))
        effects: dict[str, Effects] = {}
        if self.npc:
            for outcome in get_args(Reaction):
                reaction = NpcReaction(character=who.id, npc=self.npc, reaction=outcome)
                effects[outcome] = reaction.kept()
        return Trial(replace(bands, bands=steps, top="negative"), effects=effects)


class Strike(RollUnder, frozen=True, kw_only=True, tag="strike"):
    title = "Strike"
    outcomes = (
        GRIEVOUS.saying("{name} deals a grievous wound."),
        CRITICAL.saying("{name} lands a terrible blow."),
        SUCCESS.saying("{name}'s blow lands."),
        FAILURE.saying("{name}'s blow fails to land."),
    )
    variants = (
        GRIEVOUS.naming_target("{name} deals {target} a grievous wound."),
        CRITICAL.naming_target("{name} lands a terrible blow on {target}."),
        SUCCESS.naming_target("{name}'s blow lands on {target}."),
        FAILURE.naming_target("{name}'s blow fails to land on {target}."),
    )

    weapon: WeaponName = None
    strike_chance: Annotated[
        Percentage | None, form("Strike chance, if not the sheet's", personal=True)
    ] = None
    damage: Annotated[Name | None, form("Damage, such as 1d8+3", personal=True)] = None
    opponent: Opponent = None
    defence: Annotated[Percentage | None, form("Defence", secret=True, personal=True)] = None
    protection: Annotated[Amount | None, form("Protection", secret=True, personal=True)] = None
    defence_included: Annotated[
        bool, form("The chance already allows for defence", personal=True)
    ] = False
    weapons: Weapons = {}
    targets: Targets = {}

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        held, unarmed = who.sheet.weapons, "strike" in who.sheet.chances
        usable = (name for name in held if unarmed or held[name].strike_chance is not None)
        yield cls.offered("weapon", usable, "weapons")
        if unarmed:
            yield cls.offered()

    def trial(self, who: Situation) -> Trial:
        target = who.facing(who.own_entry(self.targets, "targets") or self.opponent)
        typed = who.own_entry(self.weapons, "weapons") or self.weapon
        stated = self.damage or self.strike_chance is not None
        name, weapon = wielded(who, typed, [] if stated else list(who.sheet.weapons))
        dice = self.damage or weapon.damage
        chance = weapon.strike_chance if self.strike_chance is None else self.strike_chance
        defence, protection = 0 if self.defence_included else self.defence, self.protection
        if target and defence is None:
            defence = target.need(target.sheet.defence, "defence")
        if target and protection is None and dice:
            protection = target.need(target.sheet.protection, "protection")
        if chance is None:
            lines = [sheet_chance(who, "strike")]
        else:
            lines = [Line("Strike chance", chance, "plain")]
        if defence:
            lines.append(Line("Defence", -defence))
        bands = self.under(who, *lines, degrees=True)
        if dice:
            expression = checked_damage(dice)
            damage = Damage(
                expression=expression,
                protection=protection or 0,
                rolled_on_a_miss=True,
                doubled_by=[CRITICAL.id, GRIEVOUS.id],
            )
            bands = replace(bands, damage=damage)
        text = "Is this a grievous wound? Until you confirm, it counts as a critical."
        questions = {GRIEVOUS.id: Question(text, CRITICAL.id)}
        harm = Harm(target.id, target.life) if target else None
        return Trial(bands, adjusts=harm, questions=questions, weapon=name)
