"""What the bridge remembers between checks. All of it is for the GM alone."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

import msgspec

from veilroll.rules.fields import Name, Shape, Values, form

DAY = 24 * 60 * 60
TURN = 10 * 60
Who = Annotated[Name, form("Character", widget="character")]
Effects = dict[str, Values | None]
"""Facts by key; `None` forgets one."""


class Memory(msgspec.Struct, frozen=True):
    """A rule may only read it. Changes go through a trial's effects, so that they can be undone."""

    facts: Mapping[str, Values]
    time: int
    """Game time, in seconds."""

    def recall[F: Fact](self, fact: type[F], *names: str) -> F | None:
        found = self.facts.get(fact.key_of(*names))
        return None if found is None else msgspec.convert(found, fact)


def days(count: int) -> str:
    return "1 day" if count == 1 else f"{count} days"


def counted_turns(count: int) -> str:
    return "1 turn" if count == 1 else f"{count:,} turns"


def days_until(then: int, now: int) -> int:
    """Rounded up, so that 0 means that the time has come."""
    return max(0, -((now - then) // DAY))


class Told(msgspec.Struct, frozen=True, omit_defaults=True):
    """A fact as its character's owners were told it. No later change to the fact reaches it."""

    subject: str
    """It takes the place of whatever else they were told of this."""
    state: str
    until: int | None = None
    """The game time at which a wait ends."""

    def text(self, time: int) -> str:
        if self.until is None:
            return self.state
        left = days_until(self.until, time)
        return f"{self.state}: {days(left)} to go" if left else f"{self.state}: ready to roll"


class Fact(Shape, frozen=True, kw_only=True, tag_field="fact"):
    """A game's tagged subclass. One with a `character` field is forgotten with that character."""

    editable: ClassVar[bool] = True
    """Whether the panel has a form for it."""
    changing: ClassVar[bool] = False
    """Whether its description depends on the time or on other facts."""

    check_id: Name | None = None
    """The check that caused it, if one did."""

    @classmethod
    def key_of(cls, *names: str) -> str:
        return "\n".join((str(cls.__struct_config__.tag), *names))

    @property
    def key(self) -> str:
        """A newer fact replaces an older one with the same key."""
        raise NotImplementedError

    def describe(self, name: str, memory: Memory) -> str:
        """A sentence for the GM. `name` is its character's."""
        raise NotImplementedError

    def due(self, memory: Memory) -> Values | None:
        """The terms of a check that its character should now make."""
        return None

    def for_owners(self, memory: Memory) -> Told | None:
        """How it would stand on its character's sheet, if it can be told."""
        return None

    def kept(self) -> Effects:
        return {self.key: msgspec.to_builtins(self)}
