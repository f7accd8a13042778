"""Reading values as people type them, guided by the type that is expected."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from veilroll.errors import Refusal
from veilroll.text import PLAIN_SIGNS, fold, title

T = TypeVar("T")

_NUMBER = re.compile(r"([+-]?) *([0-9]{1,15})(\.[0-9]{1,15})? *%?")
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
_SHORTHAND = {"p": "physical", "m": "mental", "very favorable": "very_favourable"}
_LIST_WORDS = {"none": "", "both": "p, m", "pm": "p, m"}
_LIST_BREAKS = re.compile(r"[,;+&/]| and ")


def convert(value: object, wanted: type[T], path: str = "") -> T:
    """Like `msgspec.convert`, but `" +2 "` is 2, `"Strength"` is `"str"`, and errors say more."""
    try:
        return msgspec.convert(_tidy(value, _shape(wanted), path), wanted)
    except msgspec.ValidationError as error:
        message, _, place = str(error).partition(" - at `")
        where = place.rpartition("$")[2].strip("`")
        missing = re.fullmatch(r"Object missing required field `(.+)`", message)
        field = f"{path}{where}{'.' + missing[1] if missing else ''}".lstrip(".")
        if missing:
            raise Refusal("invalid", f"`{field}` is needed.", field) from None
        raise Refusal("invalid", f"{message}, at `{field}`.", field) from None


def choose(typed: object, choices: tuple[Any, ...], path: str) -> str:
    """Find the choice that was meant, whatever its letter case and spacing."""
    if isinstance(typed, str) and (choice := _spellings(choices).get(fold(typed[:100]))):
        return choice
    message = f"`{path}` cannot be “{str(typed)[:60]}”. It is one of: {', '.join(choices)}."
    raise Refusal("invalid", message, path)


_shape: Callable[[type], inspect.Type] = cache(inspect.type_info)


@cache
def _spellings(choices: tuple[str, ...]) -> dict[str, str]:
    short = {typed: choice for typed, choice in _SHORTHAND.items() if choice in choices}
    return short | {fold(form): choice for choice in choices for form in (choice, title(choice))}


def _tidy(value: object, shape: inspect.Type, path: str) -> object:
    match shape, value:
        case inspect.Metadata(), _:
            return _tidy(value, shape.type, path)
        case inspect.UnionType(), _ if value is not None:
            return _tidy_union(value, shape, path)
        case inspect.StructType(), dict():
            return _tidy_struct(value, (shape,), path)
        case inspect.LiteralType(), _:
            return choose(value, shape.values, path)
        case inspect.IntType() | inspect.FloatType(), str() | float():
            return _number(value, path)
        case inspect.BoolType(), str():
            return _SWITCHES.get(fold(value[:10]), value)
        case inspect.StrType(), int() if not isinstance(value, bool):
            return str(value)
        case inspect.ListType(), str() if not isinstance(shape.item_type, inspect.StrType):
            listed = _LIST_WORDS.get(value.strip().lower(), value)
            items = [item for item in _LIST_BREAKS.split(listed) if item.strip()]
            if isinstance(shape.item_type, inspect.IntType):
                items = [number for item in items for number in item.split()]
            return _tidy(items, shape, path)
        case inspect.ListType(), list() if len(value) <= (shape.max_length or len(value)):
            return [_tidy(item, shape.item_type, f"{path}[{n}]") for n, item in enumerate(value)]
        case inspect.DictType(), dict() if len(value) <= (shape.max_length or len(value)):
            return _tidy_dict(value, shape, path)
        case _:
            return value


def _number(value: str | float, path: str) -> float:
    if isinstance(value, str):
        if not (found := _NUMBER.fullmatch(value.translate(PLAIN_SIGNS).strip())):
            raise Refusal("invalid", f"`{path}` must be a number, not “{value[:60]}”.", path)
        value = float(found[1] + found[2] + (found[3] or ""))
    return int(value) if value.is_integer() else value


def _tidy_union(value: object, shape: inspect.UnionType, path: str) -> object:
    # Only a blank number counts as left out: a blank `disclosure` must not become the default.
    is_number = isinstance(shape.types[0], inspect.IntType | inspect.FloatType)
    if is_number and isinstance(value, str) and not value.strip():
        return None
    structs = tuple(option for option in shape.types if isinstance(option, inspect.StructType))
    if structs and isinstance(value, dict):
        return _tidy_struct(value, structs, path)
    return _tidy(value, shape.types[0], path)


def _tidy_dict(value: dict[str, object], shape: inspect.DictType, path: str) -> object:
    tidied = {}
    for typed, item in value.items():
        key = _tidy(typed, shape.key_type, path)
        if key in tidied:
            raise Refusal("invalid", f"`{path}` has “{key}” twice.", path)
        tidied[key] = _tidy(item, shape.value_type, f"{path}.{key}")
    return tidied


def _tidy_struct(
    value: dict[str, object], options: tuple[inspect.StructType, ...], path: str
) -> object:
    prefix, shape, tidied = f"{path}." if path else "", options[0], dict[str, object]()
    if tag_field := shape.tag_field:
        if tag_field not in value:
            raise Refusal("invalid", f"`{prefix}{tag_field}` is needed.", prefix + tag_field)
        by_tag = {option.tag: option for option in options}
        tidied[tag_field] = tag = choose(value[tag_field], tuple(by_tag), prefix + tag_field)
        shape = by_tag[tag]
    fields = {field.encode_name: field.type for field in shape.fields}
    for name, item in value.items():
        if name in fields:
            if item is not None:  # `null` leaves a field out.
                tidied[name] = _tidy(item, fields[name], prefix + name)
        elif name != tag_field:
            field = prefix + name[:60]
            near = get_close_matches(name[:60].lower(), fields, n=1)
            hint = f" Did you mean `{near[0]}`?" if near else ""
            raise Refusal("invalid", f"Unknown field `{field}`.{hint}", field)
    return tidied
