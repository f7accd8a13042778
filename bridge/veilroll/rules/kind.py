"""A kind of check, and a game, as the rest of the bridge sees them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Protocol

from msgspec import Struct

from veilroll.rules.fields import Disclosure, Shape, Values
from veilroll.rules.forms import Choice, Field, Mark
from veilroll.rules.memory import Effects, Fact
from veilroll.rules.outcomes import Outcome
from veilroll.rules.posted_dice import PlainRoll
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Try
from veilroll.text import canonical


class Terms(Protocol):
    """What the GM asked for in one call, checked and with its defaults filled in."""

    def values(self) -> Values:
        """Every term, as plain data. Reading these again gives the same terms."""

    def label(self) -> str:
        """What players see it called by default, so it names nothing secret."""

    def trial(self, who: Situation) -> Trial:
        """Rolls nothing and changes nothing. Raises `Refusal` if the character cannot try."""


class Kind(Struct, frozen=True, kw_only=True, dict=True):
    """A kind of check. It is shared between tables, so it holds nothing of any one."""

    id: str
    title: str
    game: str | None
    """`None` for a kind that every table has."""
    read: Callable[[Values], Terms]
    """Takes terms as they were typed, and raises `Refusal` naming the one at fault."""
    fields: list[Field]
    defaults: Values
    outcomes: dict[str, Outcome]
    """Best first."""
    variants: dict[str, Outcome] = {}
    """Further default words, which a trial may choose for an outcome."""
    disclosure: Disclosure | None = None
    """The kind's own default, where it differs from the table's."""
    modifiable: bool = True
    """False if its trials take no lasting modifiers."""
    in_percent: bool = False
    """Whether it rolls a d100."""
    for_no_one: bool = False
    """Whether it can be called with no character, at least with some terms."""
    also: list[str] = []
    """Further words that find it."""
    mark: Mark | None = None
    samples: Values = {}
    """A likely value for each term that has no default."""

    def mark_with(self, term: str, value: str) -> Mark | None:
        """Whether it is a search or hiding, if that term has that value."""
        for field in self.fields:
            if field.name == term:
                marked = [choice.mark for choice in field.choices if choice.value == value]
                return next(filter(None, marked), field.marks.get(canonical(value), self.mark))
        return self.mark

    @cached_property
    def longest_words(self) -> int:
        return max(len(outcome.words) for outcome in self.outcomes.values())


class Game(Struct, frozen=True, kw_only=True):
    """A rule set, which a table may turn on."""

    id: str | None
    """`None` for the kinds that every table has."""
    title: str = ""
    about: str = ""
    kinds: list[Kind]
    text: str = ""
    """As a pack, if it can be copied as one."""
    starts_on: bool = True
    sheet: tuple[str, ...] = ()
    """The sheet's fields and scores that are shown only when it is on."""
    numbers: dict[str, str] = {}
    """The labels of the sheet's `numbers` that it reads."""
    players_numbers: frozenset[str] = frozenset()
    """Those that its `tries` read. Players are told of no others."""
    unentered: Callable[[Sheet], dict[str, str]] = lambda _sheet: {}
    """By label, what stands in for those that a sheet lacks. For the GM alone."""
    settings: type[Shape] = Shape
    """Every field has a default, and a name that no other game's has."""
    facts: tuple[type[Fact], ...] = ()
    derive: Callable[[Sheet, Any], dict[str, str]] = lambda _sheet, _settings: {}
    """What a sheet's numbers give, by label. It is passed the game's own settings."""
    primes: Callable[[Sheet], dict[str, bool]] = lambda _sheet: {}
    """By an attribute's title, whether it is prime, in a game where that counts in a check."""
    suggestions: Callable[[Any], dict[str, list[Choice]]] = lambda _settings: {}
    """Likely values for its fields, by their `suggest`."""
    tries: Callable[[Situation], Iterable[Try]] = lambda _who: ()
    """It is given only the sheet and the settings, since players are sent the result."""
    reads_post: Callable[[list[PlainRoll]], Values | None] = lambda _rolls: None
    """The terms that a post states, if it is written in this game's way."""
    after_falling: Callable[[Sheet, int], Values | None] = lambda _sheet, _excess: None
    """The terms of a check to offer for one whom damage has left with no hit points."""
    actions: Mapping[str, Callable[[Situation, Values], Effects]] = {}
    """What it makes of requests that change only the table's memory, by their type."""
