"""Rolling a tree, and the open-ended d100."""

import math
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from veilroll.dice import tree
from veilroll.dice.source import Dice
from veilroll.dice.tree import Modifier, Node, Operation, Pool

OPENS_HIGH = range(96, 101)
OPENS_LOW = range(1, 6)


class Rolled(Struct):
    """`faces` and `sides` run in step, in the order thrown, dropped dice too."""

    exact: Fraction = Fraction(0)
    faces: list[int] = []
    sides: list[int] = []
    working: str = ""
    """The expression with faces in place of its dice; a dropped face stands between tildes."""
    natural: int = 0
    """The sum of the first pool's kept dice."""
    showing: list[int] = []
    """The first pool's dice, kept or dropped, but for those that were rolled again."""

    @property
    def total(self) -> int:
        return math.floor(self.exact)


class _Die(Struct):
    face: int
    value: int
    counts: bool = True
    replaced: bool = False

    def __str__(self) -> str:
        shown = f"{self.face}" if self.value == self.face else f"{self.face}→{self.value}"
        return shown if self.counts else f"~{shown}~"


def roll(node: Node, dice: Dice) -> Rolled:
    """Roll left to right. Arithmetic is exact, and only the total is rounded down."""
    rolled = Rolled()
    rolled.exact, rolled.working = _evaluate(node, dice, rolled)
    return rolled


def _evaluate(node: Node, dice: Dice, rolled: Rolled) -> tuple[Fraction, str]:
    if isinstance(node, Pool):
        return _roll_pool(node, dice, rolled)
    if isinstance(node, Operation):
        values, texts = zip(*[_evaluate(each, dice, rolled) for each in node.operands], strict=True)
        return tree.operate(node.name, *values), tree.written(node.name, texts)
    return node, f"{Decimal(node.numerator) / node.denominator:f}"


def _roll_pool(pool: Pool, dice: Dice, rolled: Rolled) -> tuple[Fraction, str]:
    before = len(rolled.faces)
    size, size_text = _evaluate(pool.size, dice, rolled)
    prefix = f"{size_text}d{pool.sides}" if len(rolled.faces) > before else ""
    thrown = [_Die(face := dice(pool.sides), face) for _ in range(math.floor(size))]
    for modifier in pool.modifiers:
        _modify(thrown, modifier, pool.sides, dice)
    if not rolled.faces:
        rolled.natural = sum([die.value for die in thrown if die.counts])
        rolled.showing = [die.value for die in thrown if not die.replaced]
    if successes := pool.successes:
        for die in thrown:
            die.counts = die.counts and die.value in successes
    rolled.faces += [die.face for die in thrown]
    rolled.sides += [pool.sides] * len(thrown)
    values = [die.value for die in thrown if die.counts]
    text = f"{prefix}[{', '.join(map(str, thrown))}]"
    if successes:
        return Fraction(len(values)), f"count({text})"
    return Fraction(sum(values)), text


def _modify(thrown: list[_Die], modifier: Modifier, sides: int, dice: Dice) -> None:
    live = [die for die in thrown if die.counts]
    match modifier:
        case tree.Reroll() | tree.Explode():
            for die in live:  # It grows, if the modifier repeats.
                if die.value in modifier.faces:
                    die.replaced = isinstance(modifier, tree.Reroll)
                    die.counts = not die.replaced
                    thrown.append(_Die(face := dice(sides), face))
                    live += thrown[-1:] * modifier.repeats
        case tree.Clamp(faces):
            for die in live:
                die.value = min(max(die.value, faces[0]), faces[-1])
        case tree.Select(keeps, highest, count):
            live.sort(key=lambda die: die.value, reverse=highest)
            for die in live[count:] if keeps else live[:count]:
                die.counts = False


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
