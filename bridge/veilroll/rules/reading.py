"""Reading values as people type them, guided by the type that is expected."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import inspect

from veilroll import names, numerals
from veilroll.errors import Refusal
from veilroll.rules import shapes
from veilroll.rules.fields import Shape
from veilroll.text import PLAIN_SIGNS, canonical, title

_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
_SHORTHAND = {"p": "physical", "m": "mental", "no": "none", "unarmoured": "none"}
_LIST_WORDS = {"none": "", "both": "p, m", "pm": "p, m", "mp": "m, p"}
_LIST_BREAKS = re.compile(r"[,;+&/]|\band\b")


def convert[T](value: object, wanted: type[T], path: str = "") -> T:
    """Like `msgspec.convert`, but `" +2 "` is 2, `"Strength"` is `"str"`, and errors say more."""
    clean = _read(value, _shape(wanted), path)
    try:
        return msgspec.convert(clean, wanted)
    except msgspec.ValidationError as error:
        # No name holds the refusal: in a cycle with this frame, it would keep `value` in memory.
        raise next(shapes.faults(clean, _shape(wanted), path), _reworded(error, path)) from None


def choose(typed: object, choices: tuple[Any, ...], path: str, *, exactly: bool = False) -> str:
    """Find the one choice that can be meant or, `exactly`, the one so spelt in any letter case."""
    if isinstance(typed, str):
        spellings, text = _spellings(choices), typed[:100]
        if choice := spellings.get(canonical(text)):
            return choice
        found = [] if exactly else [spellings[name] for name in names.meant(text, spellings)]
        if meant := names.one_of(list(dict.fromkeys(found)), text, path):
            return meant
    listed = ", ".join(f"`{choice}`" for choice in choices)
    message = f"`{path}` cannot be “{str(typed)[:60]}”. It is one of: {listed}."
    raise Refusal("invalid", message, path)


def choose_labelled(typed: str, labels: dict[str, str], path: str) -> str:
    """Like `choose`, where each choice also goes by a label."""
    found = [choice for choice, label in labels.items() if canonical(label) == canonical(typed)]
    return names.one_of(found, typed, path) or choose(typed, tuple(labels), path)


def whole(value: object, path: str, *, percent: bool = False) -> int:
    how = numerals.percent if percent else numerals.number
    return convert(_read(value, _shape(int), path, how), int, path)


def unknown_field(name: str, fields: Iterable[str], prefix: str) -> Refusal:
    field, near = prefix + name[:60], get_close_matches(name[:60].lower(), fields, n=1)
    hint = f" Did you mean `{near[0]}`?" if near else ""
    return Refusal("invalid", f"Unknown field `{field}`.{hint}", field)


def tag(value: dict[str, Any], name: str, tags: tuple[Any, ...], path: str) -> str:
    """Read the field that says what an object is."""
    field = f"{path}.{name}".lstrip(".")
    if name not in value:
        raise Refusal("invalid", f"`{field}` is needed.", field)
    return choose(value[name], tags, field, exactly=True)


_shape: Callable[[type], inspect.Type] = cache(inspect.type_info)


def _reworded(error: msgspec.ValidationError, path: str) -> Refusal:
    message, _, place = str(error).partition(" - at `")
    where = place.rpartition("$")[2].strip("`")
    missing = re.fullmatch(r"Object missing required field `(.+)`", message)
    field = f"{path}{where}{'.' + missing[1] if missing else ''}".lstrip(".")
    if missing:
        return Refusal("invalid", f"`{field}` is needed.", field)
    return Refusal("invalid", f"`{field}`: {message}." if field else f"{message}.", field)


@lru_cache(maxsize=1024)
def _spellings(choices: tuple[str, ...]) -> dict[str, str]:
    short = {typed: choice for typed, choice in _SHORTHAND.items() if choice in choices}
    return short | {
        canonical(form): choice for choice in choices for form in (choice, title(choice))
    }


def _read(
    value: object, shape: inspect.Type, path: str, how: numerals.Reading = numerals.number
) -> object:
    match shape, value:
        case inspect.Metadata(), _:
            return _read(value, shape.type, path, (shape.extra or {}).get("reading", how))
        case inspect.UnionType(), _ if value is not None:
            return _read_union(value, shape, path)
        case inspect.StructType(), dict():
            return _read_struct(value, (shape,), path)
        case inspect.LiteralType(), _:
            return choose(value, shape.values, path)
        case inspect.IntType() | inspect.FloatType(), str() | float():
            return _number(value, how, path, whole=isinstance(shape, inspect.IntType))
        case inspect.BoolType(), str():
            return _SWITCHES.get(canonical(value[:10]), value)
        case inspect.StrType(), int() if not isinstance(value, bool):
            return str(value)
        case inspect.ListType(), str() if not isinstance(shape.item_type, inspect.StrType):
            listed = _LIST_WORDS.get(canonical(value[:10]), value.translate(PLAIN_SIGNS).lower())
            return _read(_LIST_BREAKS.sub(" ", listed).split(), shape, path)
        case inspect.ListType(), list() if len(value) <= (shape.max_length or len(value)):
            return [_read(item, shape.item_type, f"{path}[{n}]") for n, item in enumerate(value)]
        case inspect.DictType(), dict() if len(value) <= (shape.max_length or len(value)):
            return _read_dict(value, shape, path)
        case _:
            return value


def _number(value: str | float, how: numerals.Reading, path: str, *, whole: bool) -> float:
    if isinstance(value, float) and (value.is_integer() or not whole):
        return int(value) if value.is_integer() else value
    # In JSON a point never marks thousands, and so many places leave no doubt of it.
    typed = value if isinstance(value, str) else f"{value:.15f}"
    try:
        number = how(numerals.plain(typed))
    except numerals.Unreadable as fault:
        raise Refusal("invalid", f"`{path}` {fault}", path) from None
    if number.denominator == 1:
        return int(number)
    if whole:
        raise Refusal("invalid", f"`{path}` must be a whole number, not “{value}”.", path)
    return float(number)


def _read_union(value: object, shape: inspect.UnionType, path: str) -> object:
    # Only a blank number counts as left out: a blank `disclosure` must not become the default.
    first = shape.types[0].type if isinstance(shape.types[0], inspect.Metadata) else shape.types[0]
    is_number = isinstance(first, inspect.IntType | inspect.FloatType)
    if is_number and isinstance(value, str) and not value.strip():
        return None
    structs = tuple(option for option in shape.types if isinstance(option, inspect.StructType))
    if structs and isinstance(value, dict):
        return _read_struct(value, structs, path)
    return _read(value, shape.types[0], path)


def _read_dict(value: dict[str, object], shape: inspect.DictType, path: str) -> object:
    clean = {}
    for typed, item in value.items():
        key = _read(typed, shape.key_type, path)
        if key in clean:
            raise Refusal("invalid", f"`{path}` has “{key}” twice.", path)
        clean[key] = _read(item, shape.value_type, f"{path}.{key}")
    return clean


def _read_struct(
    value: dict[str, object], options: tuple[inspect.StructType, ...], path: str
) -> object:
    prefix, shape, clean = f"{path}." if path else "", options[0], dict[str, object]()
    if tag_field := shape.tag_field:
        by_tag = {option.tag: option for option in options}
        clean[tag_field] = chosen = tag(value, tag_field, tuple(by_tag), path)
        shape = by_tag[chosen]
    if issubclass(shape.cls, Shape):
        value = shape.cls.spread(value)
    fields = {field.encode_name: field.type for field in shape.fields}
    for name, item in value.items():
        if name in fields:
            if item is not None:  # `null` leaves a field out.
                clean[name] = _read(item, fields[name], prefix + name)
        elif name != tag_field:
            raise unknown_field(name, fields, prefix)
    return clean
