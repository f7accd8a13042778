"""What a GM may set at any table. Each game adds settings of its own."""

from typing import Annotated

from msgspec import Meta

from veilroll.rules.fields import Disclosure, Name, Shape, Sides, Text, form


class Settings(Shape, frozen=True, kw_only=True, omit_defaults=False):
    rule_sets: Annotated[list[Name], Meta(max_length=100), form("Rule sets")]
    disclosure: Annotated[Disclosure, form("Default disclosure")] = "narrative"
    initiative_die: Annotated[Sides, form("Initiative die (sides)")] = 10
    players_edit: Annotated[bool, form("Players may edit their own sheets on the page")] = False
    wording: dict[Name, dict[Name, Text]] = {}
    """By kind, the group's own `label` and narration for each outcome; `{name}` is filled in."""
