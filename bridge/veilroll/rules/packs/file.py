"""A pack's text, read as plain values. Its formulas are not yet understood."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta

from veilroll import limits
from veilroll.errors import Code, Refusal
from veilroll.rules import reading, toml
from veilroll.rules.fields import Bonus, Disclosure, Name, Shape, Text
from veilroll.rules.outcomes import Tone
from veilroll.text import PLAIN_SIGNS, slug

Whole = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Tables = dict[str, Any]
"""By id. Each is read apart, so that a mistake in one can be named."""

_ID = re.compile(r"\w{1,60}")


class NumberEntry(Shape, frozen=True, kw_only=True):
    label: Name | None = None
    default: str | None = None
    sample: Bonus = 2


class Findable(Shape, frozen=True, kw_only=True):
    also: Annotated[list[Name], Meta(max_length=20)] = []
    search: bool | Text = False
    conceal: bool | Text = False


class ChoiceEntry(Findable, frozen=True, kw_only=True):
    value: str
    label: Name | None = None


class TermEntry(Shape, frozen=True, kw_only=True):
    label: Name | None = None
    secret: bool = True
    once: bool = False
    default: Name | None = None
    min: Whole | None = None
    max: Whole | None = None
    sample: Whole | None = None
    choices: Annotated[Tables, Meta(min_length=1, max_length=limits.CHOICES_A_TERM)] | None = None


class OutcomeEntry(Shape, frozen=True, kw_only=True):
    id: Name
    label: Name | None = None
    tone: Tone | None = None
    like: Name | None = None
    when: str | None = None
    narration: Text = ""


class KindEntry(Findable, frozen=True, kw_only=True):
    title: Name | None = None
    label: Name | None = None
    roll: str
    target: str | None = None
    modifies: Literal["total", "target"] = "total"
    modifiers: bool = True
    players: bool | None = None
    disclosure: Disclosure | None = None
    lead: Name | None = None
    uses: Annotated[list[Name], Meta(max_length=limits.TERMS_A_KIND)] = []
    terms: Annotated[Tables, Meta(max_length=limits.TERMS_A_KIND)] = {}
    outcomes: Annotated[list[OutcomeEntry], Meta(max_length=limits.OUTCOMES_A_KIND)] = []


class PackFile(Shape, frozen=True, kw_only=True):
    id: Name
    title: Name | None = None
    about: Text = ""
    sheet: Annotated[Tables, Meta(max_length=200)] = {}
    steps: Tables = {}
    terms: Tables = {}
    kinds: Annotated[Tables, Meta(min_length=1, max_length=limits.KINDS_A_PACK)]


def mistake(path: str, message: str, code: Code = "invalid") -> Refusal:
    return Refusal(code, f"`{path}`: {message}", path)


def read(text: str) -> PackFile:
    if len(text) > limits.PACK_LENGTH:
        raise Refusal("limit", f"A pack may be up to {limits.PACK_LENGTH:,} characters long.")
    return reading.convert(toml.read(text), PackFile)


def identifier(typed: str, path: str) -> str:
    # Without its sign, "-2" would pass for "2".
    if typed.translate(PLAIN_SIGNS).lstrip().startswith("-") or not _ID.fullmatch(
        id := slug(typed)
    ):
        raise mistake(
            path, "An id has up to 60 letters, digits and underscores, and no other sign."
        )
    return id


def entries[T](
    tables: Mapping[str, Any], wanted: type[T], path: str, short: str = ""
) -> dict[str, T]:
    """By id. A bare value in place of a table is its `short` key."""
    found: dict[str, T] = {}
    for typed, table in tables.items():
        if (id := identifier(typed, f"{path}.{typed[:60]}")) in found:
            raise mistake(path, f"It has “{id}” twice.")
        whole = {short: table} if short and not isinstance(table, dict) else table
        found[id] = reading.convert(whole, wanted, f"{path}.{id}")
    return found
