"""Bounded field types, and the notes from which forms are built."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from veilroll import limits, numerals

Attribute = Literal["str", "dex", "con", "int", "wis", "cha"]
ATTRIBUTES: tuple[Attribute, ...] = ("str", "dex", "con", "int", "wis", "cha")
Disclosure = Literal["secret", "blind", "narrative", "total", "open"]
LEVELS: tuple[Disclosure, ...] = get_args(Disclosure)
Audience = Literal["table", "owners"]


def read_as(reading: numerals.Reading) -> Meta:
    """Say how a number's field is read when it comes as text."""
    return Meta(extra={"reading": reading})


Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
Level = Annotated[int, Meta(ge=0, le=200)]
Sides = Annotated[int, Meta(ge=2, le=100), read_as(numerals.die)]
Percentage = Annotated[Bonus, read_as(numerals.percent)]
ArmourClass = Annotated[Bonus, read_as(numerals.armour_class)]
Percent = Annotated[int, Meta(ge=0, le=100), read_as(numerals.percent)]


def _having(**properties: object) -> Meta:
    """Tell the protocol's schema which fields an object has at every table."""
    schema = {"properties": properties, "required": list(properties), "additionalProperties": True}
    return Meta(extra_json_schema=schema)


_TEXT = {"type": "string"}
Values = dict[str, Any]
"""An object whose fields a table's rulebook defines, and the catalogue describes."""
TermValues = Annotated[Values, _having(kind=_TEXT)]
FactValues = Annotated[Values, _having(fact=_TEXT)]
SettingValues = Annotated[
    Values,
    _having(
        rule_sets={"type": "array", "items": _TEXT},
        disclosure={"enum": list(LEVELS)},
        initiative_die={"type": "integer"},
        wording={"additionalProperties": {"additionalProperties": _TEXT}},
    ),
]


class Shape(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Base of everything that a client may send: a misspelt field is an error."""

    @classmethod
    def spread(cls, typed: dict[str, object]) -> dict[str, object]:
        """Fill in any other field that one's text speaks for. May raise `Refusal`."""
        return typed


def form(
    label: str,
    *,
    secret: bool = False,
    lead: bool = False,
    folded: bool = False,
    once: bool = False,
    personal: bool = False,
    subject: bool = False,
    widget: Literal["character", "characters", "per_character", "slider", "weapon"] | None = None,
    suggest: str | None = None,
    marks: Mapping[str, str] | None = None,
) -> Meta:
    """Describe a field to the panel.

    Each value of a `lead` field is an entry in the panel's search. `folded` fields wait behind
    "More". `suggest` names a source of likely values: a sheet's field, a setting, or `item`,
    `npc` or `obstacle` from the table's memory. After a call, the panel blanks a `once` field, and
    a `personal` one as soon as another check or character is picked. A `subject` field says what
    a check was about, on the GM's card. `marks` has the typed values that make it a search.
    """
    notes: dict[str, object] = {
        "secret": secret,
        "lead": lead,
        "folded": folded,
        "suggest": suggest,
    }
    notes |= {"once": once, "personal": personal, "subject": subject, "marks": marks}
    return Meta(description=label, extra={**notes, "widget": widget})


Modifier = Annotated[Bonus, form("Modifier", secret=True)]
PercentModifier = Annotated[Percentage, form("Modifier", secret=True)]
Opponent = Annotated[
    Name | None, form("Opponent", secret=True, personal=True, subject=True, widget="character")
]
