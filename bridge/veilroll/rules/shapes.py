"""What a field takes, in words for people. msgspec's own name Python's types."""

import math
from collections.abc import Iterator

from msgspec import inspect

from veilroll.errors import Refusal


def faults(value: object, shape: inspect.Type, path: str) -> Iterator[Refusal]:
    """Each value of the wrong type or size, with its exact place."""
    if isinstance(shape, inspect.Metadata):
        yield from faults(value, shape.type, path)
    elif isinstance(shape, inspect.UnionType):
        options = [option for option in shape.types if not isinstance(option, inspect.NoneType)]
        firsts = [next(faults(value, option, path), None) for option in options]
        if value is not None and all(firsts):
            # The one that got furthest in is the one that was meant.
            yield max(filter(None, firsts), key=lambda fault: len(fault.field or ""))
    elif wanted := _unmet(value, shape):
        yield Refusal("invalid", f"`{path}` {wanted}.", path)
    else:
        for part in _parts(value, shape, path):
            yield from faults(*part)


def _parts(
    value: object, shape: inspect.Type, path: str
) -> Iterator[tuple[object, inspect.Type, str]]:
    if isinstance(shape, inspect.ListType) and isinstance(value, list):
        yield from ((item, shape.item_type, f"{path}[{n}]") for n, item in enumerate(value))
    elif isinstance(shape, inspect.DictType) and isinstance(value, dict):
        yield from ((item, shape.value_type, f"{path}.{key}") for key, item in value.items())
    elif isinstance(shape, inspect.StructType) and isinstance(value, dict):
        for field in shape.fields:
            if field.encode_name in value:
                yield (
                    value[field.encode_name],
                    field.type,
                    f"{path}.{field.encode_name}".lstrip("."),
                )


def _unmet(value: object, shape: inspect.Type) -> str | None:
    """The end of a sentence that starts with the field's name, if the value will not do."""
    match shape:
        case inspect.IntType() | inspect.FloatType():
            return _of_number(value, shape)
        case inspect.StrType() if isinstance(value, str):
            return _of_length(len(value), shape, "characters")
        case inspect.ListType() if isinstance(value, list | tuple):
            return _of_length(len(value), shape, "entries")
        case inspect.DictType() if isinstance(value, dict):
            names = (
                f"has a name that {no}" for key in value if (no := _unmet(key, shape.key_type))
            )
            return _of_length(len(value), shape, "entries") or next(names, None)
        case inspect.BoolType() if not isinstance(value, bool):
            return "must be yes or no"
        case inspect.StrType():
            return "must be text"
        case inspect.ListType():
            return "must be a list"
        case inspect.DictType() | inspect.StructType() if not isinstance(value, dict):
            return "must be a set of named values"
        case _:
            return None


def _of_number(value: object, shape: inspect.IntType | inspect.FloatType) -> str | None:
    low, high = shape.ge, shape.le
    least, most = -math.inf if low is None else low, math.inf if high is None else high
    if isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most:
        return None
    noun = "a whole number" if isinstance(shape, inspect.IntType) else "a number"
    if low is not None and high is not None:
        return f"must be {noun} from {low} to {high}"
    return f"must be {noun}" + (f" of {low} or more" if low is not None else "")


def _of_length(
    length: int, shape: inspect.StrType | inspect.ListType | inspect.DictType, unit: str
) -> str | None:
    if shape.max_length is not None and length > shape.max_length:
        return f"may have up to {shape.max_length} {unit}, and this has {length}"
    return "may not be empty" if shape.min_length and not length else None
