"""What the percentile game remembers: items, attunements, spent tries and reactions."""

from typing import Annotated, Literal

from veilroll import numerals
from veilroll.rules.fields import Amount, Bonus, Name, Percentage, Values, form, read_as
from veilroll.rules.memory import DAY, Fact, Memory, Told, Who, days, days_until
from veilroll.text import canonical

Reaction = Literal["very_favourable", "favourable", "neutral", "negative"]
ItemName = Annotated[Name, form("Item", suggest="item")]
OldScore = Annotated[Bonus, read_as(numerals.score)]


class Item(Fact, frozen=True, kw_only=True, tag="item"):
    item: ItemName
    days: Annotated[Amount, read_as(numerals.days), form("Days to attune")] = 0
    modifier: Annotated[Percentage, form("Modifier")] = 0
    modifier_for: Annotated[Name | None, form("Only for this class")] = None

    @property
    def key(self) -> str:
        return self.key_of(canonical(self.item))

    def describe(self, name: str, memory: Memory) -> str:
        whom = f" for the class {self.modifier_for}" if self.modifier_for else ""
        bonus = f", {self.modifier:+}{whom}" if self.modifier else ""
        return f"{self.item}: {days(self.days)}{bonus}."


class Attuned(Fact, frozen=True, kw_only=True, tag="attuned"):
    character: Who
    item: ItemName

    @property
    def key(self) -> str:
        return self.key_of(canonical(self.item))

    def describe(self, name: str, memory: Memory) -> str:
        return f"{name} is attuned to {self.item}."

    def for_owners(self, memory: Memory) -> Told:
        return Told(self.item, "Attuned")


class Attempt(Fact, frozen=True, kw_only=True, tag="attempt"):
    editable = False
    changing = True

    character: Who
    item: ItemName
    since: int
    """The game time, in seconds, at which the character took the item up."""

    @property
    def key(self) -> str:
        return self.key_of(canonical(self.item), self.character)

    def days_left(self, memory: Memory) -> int | None:
        """`None` if the item, and so the length of the wait, has been forgotten."""
        until = self._until(memory)
        return None if until is None else days_until(until, memory.time)

    def describe(self, name: str, memory: Memory) -> str:
        if (left := self.days_left(memory)) is None:
            wait = "add the item again, to count the days"
        else:
            wait = f"{days(left)} to go" if left else "the roll is due"
        return f"{name} is attuning to {self.item}: {wait}."

    def due(self, memory: Memory) -> Values | None:
        return {"kind": "attune", "item": self.item} if self.days_left(memory) == 0 else None

    def for_owners(self, memory: Memory) -> Told:
        return Told(self.item, "Attuning", self._until(memory))

    def _until(self, memory: Memory) -> int | None:
        item = memory.recall(Item, canonical(self.item))
        return None if item is None else self.since + item.days * DAY


class FailedAttunement(Fact, frozen=True, kw_only=True, tag="failed_attunement"):
    character: Who
    item: ItemName
    score: Annotated[OldScore, form("Magical aptitude at the time")]

    @property
    def key(self) -> str:
        return self.key_of(canonical(self.item), self.character)

    def describe(self, name: str, memory: Memory) -> str:
        return f"{name} failed to attune to {self.item}, at magical aptitude {self.score}."

    def for_owners(self, memory: Memory) -> Told:
        return Told(self.item, "Failed to attune")


class FailedFeat(Fact, frozen=True, kw_only=True, tag="failed_feat"):
    character: Who
    obstacle: Annotated[Name, form("Obstacle", suggest="obstacle")]
    score: Annotated[OldScore, form("Strength at the time")]

    @property
    def key(self) -> str:
        return self.key_of(canonical(self.obstacle), self.character)

    def describe(self, name: str, memory: Memory) -> str:
        return f"{name} failed at {self.obstacle}, at strength {self.score}."


class NpcReaction(Fact, frozen=True, kw_only=True, tag="npc_reaction"):
    character: Who
    npc: Annotated[Name, form("NPC", suggest="npc")]
    reaction: Annotated[Reaction, form("Reaction")]

    @property
    def key(self) -> str:
        return self.key_of(canonical(self.npc), self.character)

    def describe(self, name: str, memory: Memory) -> str:
        return f"The last reaction of {self.npc} to {name} was {canonical(self.reaction)}."


FACTS = (Item, Attuned, Attempt, FailedAttunement, FailedFeat, NpcReaction)
