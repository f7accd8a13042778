"""Kinds that every table has."""

import sys
from typing import Annotated

from msgspec.structs import replace

from veilroll import limits, numerals
from veilroll.errors import Refusal
from veilroll.games.rule import Rule, kinds_in
from veilroll.rules import roll_tables
from veilroll.rules.fields import Modifier, Name, Percent, Sides, form
from veilroll.rules.kind import Game
from veilroll.rules.mechanics import Bands, Line
from veilroll.rules.narration import ROW
from veilroll.rules.outcomes import FAILURE, ROLLED, SUCCESS, Outcome
from veilroll.rules.settings import Settings
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Searched
from veilroll.text import canonical


class Initiative(Rule, frozen=True, kw_only=True, tag="initiative"):
    title = "Initiative"
    outcomes = (ROLLED.saying("{name} is ready to act."),)

    modifier: Modifier = 0

    def trial(self, who: Situation) -> Trial:
        bonus = [Line("Initiative bonus", who.sheet.initiative)] if who.sheet.initiative else []
        bonuses = bonus + self.modifiers(who, self.modifier)
        sides = who.settings(Settings).initiative_die
        return Trial(Bands(sides=sides, bonuses=bonuses, top="rolled"))


class Judgement(Rule, frozen=True, kw_only=True, tag="judgement"):
    """A flat chance that reads nothing from the sheet."""

    title = "Flat chance"
    modifiable = False
    for_no_one = True
    outcomes = (
        replace(SUCCESS, words="It goes as {name} hoped.", label="Yes"),
        replace(FAILURE, words="It does not go as {name} hoped.", label="No"),
    )
    variants = (
        Outcome("yes", like="success", words="Yes."),
        Outcome("no", like="failure", words="No."),
    )
    also = ("wandering", "luck")

    chance: Annotated[Percent, form("Chance, such as 30 or 2-in-6", secret=True)] = 50
    out_of: Annotated[Sides, form("Out of", secret=True)] = 100

    @classmethod
    def spread(cls, typed: dict[str, object]) -> dict[str, object]:
        text = numerals.plain(str(typed.get("chance"))[: numerals.LONGEST])
        pair = numerals.chance_in(text) or (text.endswith("%") and (text, 100))
        if not pair:
            return typed
        given = numerals.plain(str(typed.get("out_of") or "")[: numerals.LONGEST])
        if given.removeprefix("1d").removeprefix("d") not in ("", str(pair[1])):
            message = f"`chance` is out of {pair[1]}, but `out_of` is {given}. Leave one out."
            raise Refusal("invalid", message, "terms.out_of")
        return typed | {"chance": pair[0], "out_of": pair[1]}

    def label(self) -> str:
        return "Check"

    def trial(self, who: Situation) -> Trial:
        if self.chance > self.out_of:
            message = (
                f"`chance` is {self.chance}, which is more than {self.out_of} in {self.out_of}."
            )
            raise Refusal("invalid", message, "terms.chance")
        against = [Line("Chance", self.chance, "sum")]
        bands = [(self.chance, "success")]
        mechanic = Bands(sides=self.out_of, against=against, bands=bands, top="failure")
        return Trial(mechanic, wording={} if who.id else {"success": "yes", "failure": "no"})


class FromTable(Rule, frozen=True, kw_only=True, tag="roll_table"):
    title = "Roll table"
    disclosure = "secret"
    modifiable = False
    for_no_one = True
    outcomes = (ROLLED.saying(ROW),)

    name: Annotated[
        Name, form("Roll table", secret=True, lead=True, subject=True, suggest="roll_tables")
    ]
    modifier: Modifier = 0

    def label(self) -> str:
        return "Roll"

    def trial(self, who: Situation) -> Trial:
        if not (tables := roll_tables.reached(who.roll_tables, key := canonical(self.name))):
            raise Refusal("not_found", f"There is no roll table “{self.name}”.", "terms.name")
        if sum(len(table.rows) for table in tables.values()) > limits.DRAWN_ROWS:
            message = f"“{self.name}” leads to more than {limits.DRAWN_ROWS:,} rows in all."
            raise Refusal("limit", message, "terms.name")
        bare = {key: replace(table, text="") for key, table in tables.items()}
        bonuses = who.modifiers("", can_fail=False, situational=self.modifier, lasting=False)
        return Trial(roll_tables.Draw(first=key, tables=bare, bonuses=bonuses))


GAME = Game(id=None, kinds=kinds_in(None, sys.modules[__name__]), facts=(Searched,))
