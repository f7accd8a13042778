"""A dice expression as data, and what its arithmetic means. Nothing here rolls."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct


class Reroll(Struct, frozen=True):
    faces: range
    repeats: bool


class Explode(Struct, frozen=True):
    faces: range
    repeats: bool


class Clamp(Struct, frozen=True):
    faces: range
    """A die outside these counts as the nearest of them."""


class Select(Struct, frozen=True):
    keeps: bool
    highest: bool
    count: int


class Successes(Struct, frozen=True):
    """Always a pool's last modifier. Its value is then how many of its dice show these."""

    faces: range


Modifier = Reroll | Explode | Clamp | Select | Successes


class Pool(Struct, frozen=True):
    """All of its dice are rolled first. Each modifier in turn then acts on those that count."""

    size: Node
    sides: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def successes(self) -> range | None:
        """The faces that it counts, if it counts them instead of adding."""
        last = self.modifiers[-1] if self.modifiers else None
        return last.faces if isinstance(last, Successes) else None


class Operation(Struct, frozen=True):
    name: str
    """A key of `OPERATIONS`."""
    operands: tuple[Node, ...]


Node = Fraction | Pool | Operation

BRACKETS, NEGATIVE = "", "-x"
ONE_OPERAND = ("floor", "ceil", "round", "abs")
MANY_OPERANDS = ("min", "max")
OPERATIONS: dict[str, Callable[..., Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    BRACKETS: operator.pos,
    NEGATIVE: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),  # Half up, as in JavaScript.
    "abs": abs,
    "min": min,
    "max": max,
}


def operate(name: str, *values: Fraction) -> Fraction:
    return Fraction(OPERATIONS[name](*values))


def written(name: str, operands: Sequence[str]) -> str:
    if name == NEGATIVE:
        return f"-{operands[0]}"
    if name == BRACKETS or name.isalpha():
        return f"{name}({', '.join(operands)})"
    return f" {name} ".join(operands)
