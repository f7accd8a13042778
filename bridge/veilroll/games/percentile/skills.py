"""Kinds that roll an open-ended d100 and add a bonus."""

import re
from collections.abc import Iterator
from typing import Annotated

from veilroll.games import searches
from veilroll.games.percentile.facts import NpcReaction
from veilroll.games.rule import Rule
from veilroll.rules.fields import Name, PercentModifier, form
from veilroll.rules.mechanics import Line
from veilroll.rules.open_ended import (
    ABSOLUTE_FAILURE,
    ABSOLUTE_SUCCESS,
    BLUNDER,
    NEAR_SUCCESS,
    PARTIAL_SUCCESS,
    skill_roll,
)
from veilroll.rules.outcomes import FAILURE, SUCCESS
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Try, first_few
from veilroll.text import canonical, title

# "Herb lore" and "folklore", but not "explore".
_LORE = re.compile(r"(?<!p)lores?\b")


def _is_lore(skill: str) -> bool:
    return bool(_LORE.search(canonical(skill)))


def _sheet_bonus(who: Situation, skill: str) -> Line:
    return Line("Skill bonus", who.need_listed("skills", skill))


def _lore_bonus(who: Situation, skill: str) -> Line:
    own = who.listed("skills", skill)
    if own is None:
        own = who.listed("skills", f"{skill} lore")
    everything = who.listed("skills", "everything lore") or 0
    if everything > 0 and (own is None or own < everything):
        return Line("Everything Lore", everything)
    return Line("Lore bonus", who.need_listed("skills", skill) if own is None else own)


class OpenEnded(Rule, frozen=True, kw_only=True):
    modifier: PercentModifier = 0


class Skill(OpenEnded, frozen=True, kw_only=True, tag="skill"):
    title = "Skill"
    outcomes = (
        ABSOLUTE_SUCCESS.saying("{name} does it flawlessly."),
        SUCCESS.saying("{name} does it well."),
        NEAR_SUCCESS.saying("{name} very nearly has it."),
        PARTIAL_SUCCESS.saying("{name} gets part of the way."),
        FAILURE.saying("{name} makes no headway."),
        ABSOLUTE_FAILURE.saying("{name} is hopelessly at a loss."),
        BLUNDER.saying("{name} makes matters much worse."),
    )

    variants = searches.VARIANTS

    skill: Annotated[
        Name, form("Skill", lead=True, subject=True, suggest="skills", marks=searches.MARKS)
    ]
    open_ended: Annotated[bool, form("Open-ended", folded=True)] = True

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        skills = first_few(who.sheet.skills)
        yield cls.offered("skill", (name for name in skills if not _is_lore(name)), "skills")

    def label(self) -> str:
        return title(self.skill)

    def trial(self, who: Situation) -> Trial:
        bonus = _lore_bonus if _is_lore(self.skill) else _sheet_bonus
        bonuses = [bonus(who, self.skill), *self.modifiers(who, self.modifier)]
        trial = Trial(skill_roll(bonuses, open_ended=self.open_ended))
        return searches.guarded(trial, self.skill)


class Perception(OpenEnded, frozen=True, kw_only=True, tag="perception"):
    """Anyone may try it, with the skill or without."""

    title = "Perception"
    also = ("search", "spot", "notice", "listen", "secret doors")
    mark = "search"
    outcomes = tuple(outcome.saying(searches.LOOKS) for outcome in Skill.outcomes)

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered()

    def trial(self, who: Situation) -> Trial:
        bonus = Line("Skill bonus", who.listed("skills", "perception") or 0)
        return Trial(skill_roll([bonus, *self.modifiers(who, self.modifier)]), neutral=True)


class Lore(OpenEnded, frozen=True, kw_only=True, tag="lore"):
    title = "Lore"
    outcomes = (
        ABSOLUTE_SUCCESS.saying("{name} knows this subject inside out."),
        SUCCESS.saying("{name} knows a good deal about this."),
        NEAR_SUCCESS.saying("{name} recalls most of it."),
        PARTIAL_SUCCESS.saying("{name} recalls a fragment."),
        FAILURE.saying("{name} draws a blank."),
        ABSOLUTE_FAILURE.saying("{name} has never heard of such a thing."),
        BLUNDER.saying("{name} feels quite sure of the answer."),
    )

    skill: Annotated[Name, form("Lore", lead=True, subject=True, suggest="skills")]

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered("skill", filter(_is_lore, first_few(who.sheet.skills)), "skills")

    def trial(self, who: Situation) -> Trial:
        bonus = _lore_bonus(who, self.skill)
        return Trial(skill_roll([bonus, *self.modifiers(who, self.modifier)]))


class Information(OpenEnded, frozen=True, kw_only=True, tag="information"):
    title = "Information"
    disclosure = "secret"
    outcomes = (
        ABSOLUTE_SUCCESS.saying("{name} is told everything, and more besides."),
        SUCCESS.saying("{name} gets a full answer."),
        NEAR_SUCCESS.saying("{name} gets most of an answer."),
        PARTIAL_SUCCESS.saying("{name} gets a hint or so."),
        FAILURE.saying("{name} learns nothing."),
        ABSOLUTE_FAILURE.saying("{name} meets a wall of silence."),
        BLUNDER.saying("{name} has asked quite the wrong question."),
    )

    npc: Annotated[Name | None, form("NPC", secret=True, subject=True, suggest="npc")] = None

    def trial(self, who: Situation) -> Trial:
        bonuses = [_sheet_bonus(who, "information"), *self.modifiers(who, self.modifier)]
        remarks = []
        if self.npc:
            last = who.memory.recall(NpcReaction, canonical(self.npc), who.id)
            reaction = canonical(last.reaction) if last else "none yet"
            remarks.append(f"Last reaction of {self.npc} to {who.name}: {reaction}.")
        return Trial(skill_roll(bonuses), remarks=remarks)
