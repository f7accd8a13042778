"""Forms for the panel, derived from the types that validate what it sends."""

from collections.abc import Iterable
from functools import cache
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from veilroll.text import title

Widget = Literal[
    "number",
    "slider",
    "text",
    "switch",
    "choice",
    "choices",
    "map",
    "character",
    "characters",
    "per_character",
    "group",
    "weapon",
]


Mark = Literal["search", "conceal"]
"""Of a check whose result players must not be able to read from its default words."""


class Choice(Struct, frozen=True, omit_defaults=True):
    """A value as it is sent, with its words on the screen."""

    value: str
    label: str
    also: list[str] = []
    """Further words that find it."""
    mark: Mark | None = None


class Field(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One control of a form. `fields.form` explains the flags."""

    widget: Widget
    name: str = ""
    label: str = ""
    required: bool = False
    default: int | bool | str | None = None
    choices: list[Choice] = []
    """The values allowed; for text and sliders, likely ones; for a map, its keys if fixed."""
    of: Field | None = None
    """A map's values."""
    parts: list[Field] = []
    """A group's."""
    secret: bool = False
    lead: bool = False
    folded: bool = False
    once: bool = False
    personal: bool = False
    subject: bool = False
    suggest: str | None = None
    rule_set: str | None = None
    marks: dict[str, Mark] = {}
    """The values, in lower case, that make a check a search or hiding."""


@cache
def fields_of(struct: type[Struct]) -> list[Field]:
    """The fields that carry a `form` note."""
    fields = []
    for field in msgspec.structs.fields(struct):
        metas = get_args(field.type)[1:] if get_origin(field.type) is Annotated else ()
        for meta in filter(lambda meta: meta.description, metas):
            notes = {key: note for key, note in meta.extra.items() if note}
            notes |= {
                "name": field.encode_name,
                "label": meta.description,
                "required": field.required,
            }
            default = None if field.default is msgspec.NODEFAULT else field.default
            fields.append(replace(_field(field.type), default=default, **notes))
    return fields


def choices_of(values: Iterable[str]) -> list[Choice]:
    return [Choice(value, title(value)) for value in values]


def _field(hint: object) -> Field:
    # `msgspec.inspect` would sort the choices, and attributes have an order of their own.
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated and (widget := (args[-1].extra or {}).get("widget")):
        return replace(_field(args[0]), widget=widget)
    if origin in (Annotated, Union, UnionType):
        return _field(args[0])
    if isinstance(hint, type) and issubclass(hint, Struct):
        return Field(widget="group", parts=fields_of(hint))
    if origin is Literal:
        return Field(widget="choice", choices=choices_of(args))
    if origin is list:
        return Field(widget="choices", choices=_field(args[0]).choices)
    if origin is dict:
        return Field(widget="map", choices=_field(args[0]).choices, of=_field(args[1]))
    return Field(widget="text" if hint is str else "switch" if hint is bool else "number")
