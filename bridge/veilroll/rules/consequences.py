"""What a GM writes beside a check: what a search finds, and what follows each outcome."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.rules import narration
from veilroll.rules.fields import Name, Shape, Text
from veilroll.rules.kind import Kind
from veilroll.rules.mechanics import checked_damage
from veilroll.rules.outcomes import Outcome
from veilroll.rules.rulebook import Rulebook
from veilroll.rules.sheet import LastingModifier
from veilroll.text import canonical

SHARES = {"half": 0.5, "double": 2}
"""Of the dice that another outcome names."""
_NOTHING = "{name} finds nothing."


class Search(Shape, frozen=True, kw_only=True):
    """The only two things that its player can read."""

    finds: Text = ""
    """Blank if nothing is there."""
    nothing: Text = ""


class Affliction(LastingModifier, frozen=True, kw_only=True, omit_defaults=True):
    secret: bool = True


class Consequence(Shape, frozen=True, kw_only=True):
    """What follows one outcome. A part that cannot happen is skipped."""

    whisper: Text = ""
    damage: Annotated[str, Meta(max_length=limits.EXPRESSION_LENGTH)] = ""
    """Dice, `half` or `double`."""
    modifier: Affliction | None = None
    fire: Annotated[str, Meta(max_length=2 * limits.NAME_LENGTH + 1)] = ""
    """A prepared check's id."""


Then = Annotated[dict[Name, Consequence], Meta(max_length=20)]


def checked_search(search: Search) -> Search:
    narration.require_rollable(search.finds, "search.finds")
    narration.require_rollable(search.nothing, "search.nothing")
    return search


def searched(outcomes: list[Outcome], search: Search, *, neutral: bool) -> list[Outcome]:
    """A failure reads as an empty room does, and as the same check does with no `search`.

    `outcomes` are best first, in the words that they have with no narration.
    """
    nothing = search.nothing.strip() or (outcomes[-1].words if neutral else _NOTHING)
    finds = search.finds.strip() or nothing
    return [outcome.saying(finds if outcome.succeeds else nothing) for outcome in outcomes]


def checked_then(book: Rulebook, kind: Kind, typed: Mapping[str, Consequence]) -> Then:
    then = {
        key: _checked(book, entry, f"then.{key}")
        for key, entry in narration.by_outcome(kind, typed, "then").items()
    }
    for key, entry in then.items():
        if entry.damage in SHARES and len(_dice(then)) != 1:
            message = f"For {entry.damage} damage, the other outcomes must name one roll of dice."
            raise Refusal("invalid", message, f"then.{key}.damage")
    return then


def by_outcome(kind: Kind, then: Then) -> dict[str, Consequence]:
    """For each outcome after which anything follows."""
    found = {id: narration.entry_for(o, kind.outcomes, then) for id, o in kind.outcomes.items()}
    return {id: entry for id, entry in found.items() if entry and entry != Consequence()}


def dice_of(entry: Consequence, then: Then) -> str:
    return _dice(then)[0] if entry.damage in SHARES else entry.damage


def _dice(then: Then) -> list[str]:
    return list({entry.damage for entry in then.values()} - {"", *SHARES})


def _checked(book: Rulebook, entry: Consequence, path: str) -> Consequence:
    narration.require_rollable(entry.whisper, f"{path}.whisper")
    damage = canonical(entry.damage)
    if damage and damage not in SHARES:
        damage = checked_damage(entry.damage, f"{path}.damage").strip()
    modifier = entry.modifier and replace(
        entry.modifier,
        kinds=book.modified_kinds(entry.modifier.kinds, f"{path}.modifier.kinds"),
        check_id=None,
    )
    return replace(entry, whisper=entry.whisper.strip(), damage=damage, modifier=modifier)
