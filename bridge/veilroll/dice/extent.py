"""How large an expression can get, worked out without rolling it."""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from veilroll.dice import tree
from veilroll.dice.tree import Node, Operation, Pool, operate

_NEGLIGIBLE = 1e-18
"""The chance of a run of explosions so long that it is left out."""


class Extent(NamedTuple):
    """Bounds on an expression's results, and on the work of rolling it."""

    low: Fraction
    high: Fraction
    dice: int = 0
    """Before rerolls and explosions."""
    throws: int = 0
    """With them: no fewer than the average."""


def extent(node: Node) -> Extent:
    """`low` and `high` hold every result between them, and are exact if there are no dice."""
    if isinstance(node, Pool):
        return _of_pool(node)
    if isinstance(node, Operation):
        return _of_operation(node.name, [extent(operand) for operand in node.operands])
    return Extent(node, node)


def _of_operation(name: str, parts: list[Extent]) -> Extent:
    ranges = [(part.low, part.high) for part in parts]
    corners = zip(*ranges, strict=True) if name in tree.MANY_OPERANDS else product(*ranges)
    values = [operate(name, *corner) for corner in corners]
    if name == "abs" and parts[0].low < 0 < parts[0].high:
        values.append(Fraction(0))
    dice, throws = sum(part.dice for part in parts), sum(part.throws for part in parts)
    return Extent(min(values), max(values), dice, throws)


def _of_pool(pool: Pool) -> Extent:
    size = extent(pool.size)
    fewest, dice = math.floor(size.low), math.floor(size.high)
    most = usual = throws = dice
    face = range(1, pool.sides + 1)
    for modifier in pool.modifiers:
        match modifier:
            case tree.Reroll() | tree.Explode():
                # As if every die set it off, which an earlier modifier can bring about.
                chance = len(modifier.faces) / pool.sides if modifier.repeats else 0
                further = math.ceil(usual / Fraction(1 - chance))
                throws += further
                if isinstance(modifier, tree.Explode):
                    usual += further
                    most *= 2 + (math.ceil(math.log(_NEGLIGIBLE, chance)) if chance else 0)
            case tree.Select(keeps=True):
                fewest, most = min(fewest, modifier.count), min(most, modifier.count)
            case tree.Select():
                fewest = max(0, fewest - modifier.count)
            case tree.Successes():
                face = range(2)
    low, high = Fraction(fewest * face[0]), Fraction(most * face[-1])
    return Extent(low, high, size.dice + dice, size.throws + throws)
