"""Saves, and the rolls that make and unmake a character."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from veilroll.errors import Refusal
from veilroll.games import searches
from veilroll.games.characteristic_saves.derived import effective_dex, surprise_adjustment
from veilroll.games.rule import Rule
from veilroll.games.scores import attribute_modifier, modifier
from veilroll.rules.adjustment import Drain, Growth
from veilroll.rules.fields import (
    ATTRIBUTES,
    Attribute,
    Level,
    Modifier,
    Shape,
    Sides,
    Values,
    form,
)
from veilroll.rules.mechanics import Bands, Line, ScoreRow, added, at_least
from veilroll.rules.memory import Fact, Memory, Who
from veilroll.rules.outcomes import FAILURE, ROLLED, SUCCESS, Outcome
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Try


class Row(Shape, frozen=True, kw_only=True, omit_defaults=False):
    row_length: Annotated[int, Meta(ge=6, le=36), form("Length of the row of scores")] = 12


class RolledRow(Fact, frozen=True, kw_only=True, tag="rolled_row"):
    editable = False

    character: Who

    @property
    def key(self) -> str:
        return self.key_of(self.character)

    def describe(self, name: str, memory: Memory) -> str:
        return f"{name} has a row of scores."


class CharacteristicSave(Rule, frozen=True, kw_only=True, tag="characteristic_save"):
    title = "Characteristic save"
    outcomes = (
        SUCCESS.saying("{name} comes through it."),
        FAILURE.saying("{name} is not so lucky."),
    )

    attribute: Annotated[
        Attribute | None, form("Attribute (none for luck)", secret=True, lead=True)
    ] = None
    modifier: Modifier = 0

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        if who.sheet.saving_throw is not None:
            yield cls.offered(
                "attribute", (a for a in ATTRIBUTES if a in who.sheet.scores), "scores"
            )
            yield cls.offered()

    def label(self) -> str:
        return "Saving throw"

    def trial(self, who: Situation) -> Trial:
        sheet, remarks = who.sheet, []
        against = [Line("Saving throw", who.need(sheet.saving_throw, "saving_throw"), "sum")]
        bonuses = [modifier(who, self.attribute)] if self.attribute else []
        if self.attribute == "dex" and "dex" in sheet.scores:
            if sheet.carried:
                who.score("str")
            dex = effective_dex(sheet)
            label = f"Dexterity {sheet.scores['dex']}, counting as {dex}"
            bonuses = [Line(label, attribute_modifier(dex))]
            if sheet.carried is None or sheet.armour is None:
                remarks.append("The sheet leaves load or armour blank, which counts as none.")
        return Trial(at_least(bonuses + self.modifiers(who, self.modifier), against), None, remarks)


class SearchRoll(Rule, frozen=True, kw_only=True, tag="search_roll"):
    title = "Search roll"
    also = ("spot", "notice", "listen", "secret doors")
    mark = "search"
    outcomes = (SUCCESS.saying(searches.LOOKS), FAILURE.saying(searches.LOOKS))

    chance: Annotated[int, Meta(ge=0, le=6), form("Chance, in 6", secret=True)] = 2
    modifier: Modifier = 0

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered()

    def trial(self, who: Situation) -> Trial:
        lines = [Line("Chance", self.chance, "plain"), *self.modifiers(who, self.modifier)]
        against = [*lines, Line("At most", highest := added(lines), "sum")]
        mechanic = Bands(sides=6, against=against, bands=[(highest, "success")], top="failure")
        return Trial(mechanic, neutral=True)


class SurpriseRoll(Rule, frozen=True, kw_only=True, tag="surprise_roll"):
    title = "Surprise roll"
    outcomes = (
        SUCCESS.saying("{name} is alert and ready."),
        FAILURE.saying("{name} is caught off guard."),
    )

    modifier: Modifier = 0

    def trial(self, who: Situation) -> Trial:
        bonuses = self.modifiers(who, self.modifier)
        if who.sheet.hit_dice is None or "wis" in who.sheet.scores:
            wisdom = who.score("wis")
            bonuses.insert(0, Line(f"Wisdom {wisdom}", surprise_adjustment(wisdom)))
        return Trial(at_least(bonuses, [Line("To stay alert", 3, "sum")], sides=6))


class HitPoints(Rule, frozen=True, kw_only=True, tag="hit_points"):
    title = "Hit points for a level"
    outcomes = (ROLLED.saying("{name} grows hardier."),)

    hit_die: Annotated[Sides | None, form("Hit die, if not the sheet's", personal=True)] = None

    def trial(self, who: Situation) -> Trial:
        sides = self.hit_die or who.need(who.sheet.hit_die, "hit_die")
        bonuses = [modifier(who, "con"), *self.modifiers(who)]
        bands = Bands(sides=sides, bonuses=bonuses, least=1, top="rolled")
        return Trial(bands, adjusts=Growth(who.id, who.life))


class ConstitutionLoss(Rule, frozen=True, kw_only=True, tag="constitution_loss"):
    title = "Constitution loss"
    modifiable = False
    outcomes = (
        Outcome("survives", "good").saying("{name} is gravely hurt, but lives."),
        Outcome("dies", "awful").saying("{name} does not survive the wound."),
    )

    points: Annotated[Level, form("Points taken", secret=True)] = 0
    die: Annotated[Sides | None, form("Plus a die (sides)")] = None

    def label(self) -> str:
        return "Grave wound"

    def trial(self, who: Situation) -> Trial:
        if not (self.points or self.die):
            raise Refusal("invalid", "Fill in `points` or `die`.", "terms.points")
        con = who.score("con")
        bands = Bands(
            sides=self.die,
            bonuses=[Line("Points taken", self.points, secret=True)] if self.points else [],
            bands=[(con - 1, "survives")],
            top="dies",
            against=[Line("Constitution", con, "sum")],
        )
        return Trial(bands, adjusts=Drain(who.id, who.life, self.points))


def after_falling(sheet: Sheet, excess: int) -> Values | None:
    """Once the hit points are gone, the rest of the damage is the likeliest loss."""
    return {"kind": "constitution_loss", "points": excess} if "con" in sheet.scores else None


class NewScores(Rule, frozen=True, kw_only=True, tag="score_row"):
    title = "Scores for a new character"
    modifiable = False
    disclosure = "total"
    outcomes = (ROLLED.saying("The dice lay out who {name} might be."),)

    def trial(self, who: Situation) -> Trial:
        row = RolledRow(character=who.id)
        if row.key in who.memory.facts:
            who.refuse("already has a row of scores. Void that check, or forget it, to roll again.")
        modifiers = [attribute_modifier(score) for score in range(3, 19)]
        mechanic = ScoreRow(length=who.settings(Row).row_length, modifiers=modifiers)
        return Trial(mechanic, effects={"rolled": row.kept()}, stake=row.key)
