"""Rolling a syntax tree, and the open-ended d100."""

import math
from fractions import Fraction

from msgspec import Struct

from veilroll.dice.notation import Group, Negative, Node, Operation, Pool, combine
from veilroll.dice.source import Dice

OPENS_HIGH = range(96, 101)
OPENS_LOW = range(1, 6)


class Rolled(Struct):
    total: int = 0
    faces: list[int] = []
    sides: list[int] = []
    working: str = ""
    """The expression with faces in place of its dice; a dropped face stands between tildes."""


def roll(tree: Node, dice: Dice) -> Rolled:
    """Roll left to right. Arithmetic is exact, and only the total is rounded down."""
    rolled = Rolled()
    value, rolled.working = _evaluate(tree, dice, rolled)
    rolled.total = math.floor(value)
    return rolled


def _evaluate(node: Node, dice: Dice, rolled: Rolled) -> tuple[Fraction, str]:
    match node:
        case Pool():
            return _roll_pool(node, dice, rolled)
        case Group():
            value, text = _evaluate(node.inner, dice, rolled)
            return value, f"({text})"
        case Negative():
            value, text = _evaluate(node.inner, dice, rolled)
            return -value, f"-{text}"
        case Operation():
            left, left_text = _evaluate(node.left, dice, rolled)
            right, right_text = _evaluate(node.right, dice, rolled)
            return combine(left, node.operator, right), f"{left_text} {node.operator} {right_text}"
        case _:
            return Fraction(node), str(node)


def _roll_pool(pool: Pool, dice: Dice, rolled: Rolled) -> tuple[Fraction, str]:
    faces = []
    for _ in range(pool.size):
        faces.append(dice(pool.sides))
        while pool.explodes and faces[-1] == pool.sides:
            faces.append(dice(pool.sides))
    rolled.faces += faces
    rolled.sides += [pool.sides] * len(faces)
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse="h" in pool.selector)
    dropped = set(ranked[pool.selected :] if "k" in pool.selector else ranked[: pool.selected])
    kept = sum(face for place, face in enumerate(faces) if place not in dropped)
    shown = (f"~{face}~" if place in dropped else str(face) for place, face in enumerate(faces))
    return Fraction(kept), f"[{', '.join(shown)}]"


def roll_open_ended(dice: Dice) -> list[int]:
    """Return each d100 as it counts: negative when it is subtracted."""
    first = dice(100)
    parts = [first]
    if first in OPENS_HIGH or first in OPENS_LOW:
        sign = 1 if first in OPENS_HIGH else -1
        parts.append(sign * dice(100))
        while abs(parts[-1]) in OPENS_HIGH:
            parts.append(sign * dice(100))
    return parts
