"""The chance of each result of any roll whose dice are fixed in number.

icepool could say the same, but cannot be stopped once a user's formula has cost too much.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from veilroll.dice import tree
from veilroll.dice.effort import Effort
from veilroll.dice.tree import Modifier, Node, Operation, Pool

Faces = tuple[int, ...]
"""Always sorted, so that equal sets are one key."""
Tally = tuple[int | Fraction, int, Faces]
"""A roll's value; then, as far as they are watched, its `natural` and the faces `showing`."""
_Hand = tuple[Faces, Faces]
"""The dice that count, and the watched ones that were dropped."""

_NEGLIGIBLE = 1e-14
"""The chance of a run of explosions so long that it is left out."""
# What one step costs, against adding two whole numbers.
_HAND_STEPS, _FRACTION_STEPS = 3, 10


class Watch(NamedTuple):
    """What is wanted of the first pool. The less, the fewer results there are to tell apart."""

    natural: bool = False
    faces: frozenset[int] = frozenset()


def distribution(node: Node, watch: Watch, effort: Effort) -> dict[Tally, float]:
    return _Reckoning(watch, effort).of(node)


def _mapped[T, U](chances: dict[T, float], change: Callable[[T], U]) -> dict[U, float]:
    result: dict[U, float] = defaultdict(float)
    for item, chance in chances.items():
        result[change(item)] += chance
    return result


def _sorted(faces: Iterable[int]) -> Faces:
    return tuple(sorted(faces))


def _joined(one: _Hand, other: _Hand) -> _Hand:
    return _sorted(one[0] + other[0]), _sorted(one[1] + other[1])


def _added(one: Tally, other: Tally) -> Tally:
    return one[0] + other[0], one[1] + other[1], _sorted(one[2] + other[2]) if other[2] else one[2]


class _Reckoning:
    def __init__(self, watch: Watch, effort: Effort) -> None:
        self._watch = watch
        self._effort = effort

    def of(self, node: Node) -> dict[Tally, float]:
        if isinstance(node, Pool):
            tallies, self._watch = self._of_pool(node), Watch()
            return tallies
        if isinstance(node, Operation):
            return self._of_operation(node)
        return {(int(node) if node.denominator == 1 else node, 0, ()): 1.0}

    def _of_operation(self, node: Operation) -> dict[Tally, float]:
        operate = tree.OPERATIONS[node.name]
        tallies, *others = operands = [self.of(operand) for operand in node.operands]
        whole = all(isinstance(tally[0], int) for each in operands for tally in each)
        steps = 2 if whole and node.name not in ("/", "round") else _FRACTION_STEPS
        if not others:
            self._effort.spend(len(tallies) * steps)
            return _mapped(tallies, lambda tally: (operate(tally[0]), tally[1], tally[2]))
        for other in others:
            # Only one side is watched, so adding the rest keeps that side's.
            tallies = self._paired(
                tallies, other, lambda a, b: (operate(a[0], b[0]), a[1] + b[1], a[2] + b[2]), steps
            )
        return tallies

    def _of_pool(self, pool: Pool) -> dict[Tally, float]:
        assert isinstance(pool.size, Fraction)
        size, modifiers = int(pool.size), pool.modifiers
        selects = [(n, m) for n, m in enumerate(modifiers) if isinstance(m, tree.Select)]
        # Until dice are kept or dropped, each die's fate is its own.
        alone = modifiers[: selects[0][0]] if selects else modifiers
        die = self._modified(self._fresh(range(1, pool.sides + 1)), alone, pool.sides)
        if not selects:
            tallies = one = self._tallied(die, pool)
            for _ in range(size - 1):
                tallies = self._paired(tallies, one, _added, 3 if self._watch.faces else 1)
            return tallies
        place, first = selects[0]
        if not first.keeps and not any(isinstance(m, tree.Explode) for m in alone):
            first = tree.Select(keeps=True, highest=not first.highest, count=size - first.count)

        def join(one: _Hand, other: _Hand) -> _Hand:
            # A die that is not among the best so far never will be.
            return (
                self._selected(_joined(one, other), first) if first.keeps else _joined(one, other)
            )

        hands = die  # Always the chances of the dice so far, less any that cannot be kept.
        for _ in range(size - 1):
            hands = self._paired(hands, die, join, self._weight(hands))
        hands = self._modified(hands, (first, *modifiers[place + 1 :]), pool.sides)
        return self._tallied(hands, pool)

    def _paired[T](
        self, ones: dict[T, float], others: dict[T, float], join: Callable[[T, T], T], steps: int
    ) -> dict[T, float]:
        self._effort.spend(len(ones) * len(others) * steps)
        result: dict[T, float] = defaultdict(float)
        for one, chance in ones.items():
            for other, other_chance in others.items():
                result[join(one, other)] += chance * other_chance
        return result

    def _weight(self, hands: dict[_Hand, float]) -> int:
        return _HAND_STEPS + max(len(kept) + len(dropped) for kept, dropped in hands) // 8

    def _fresh(self, faces: Iterable[int]) -> dict[_Hand, float]:
        listed = list(faces)
        self._effort.spend(len(listed))
        return {((face,), ()): 1 / len(listed) for face in listed}

    def _modified(
        self, hands: dict[_Hand, float], modifiers: Iterable[Modifier], sides: int
    ) -> dict[_Hand, float]:
        for modifier in modifiers:
            self._effort.spend(len(hands) * self._weight(hands))
            hands = self._changed(hands, modifier, sides)
        return hands

    def _changed(
        self, hands: dict[_Hand, float], modifier: Modifier, sides: int
    ) -> dict[_Hand, float]:
        match modifier:
            case tree.Select():
                return _mapped(hands, lambda hand: self._selected(hand, modifier))
            case tree.Clamp(faces):
                low, high = faces[0], faces[-1]
                return _mapped(hands, lambda h: (tuple(min(max(f, low), high) for f in h[0]), h[1]))
            case tree.Reroll() | tree.Explode():
                return self._thrown_again(hands, modifier, sides)
            case tree.Successes():
                return hands

    def _selected(self, hand: _Hand, select: tree.Select) -> _Hand:
        live, dropped = hand
        cut = max(0, len(live) - select.count) if select.highest else select.count
        low, high = live[:cut], live[cut:]
        kept, gone = (high, low) if select.highest == select.keeps else (low, high)
        if watched := self._watch.faces:
            dropped = _sorted((*dropped, *(face for face in gone if face in watched)))
        return kept, dropped

    def _thrown_again(
        self, hands: dict[_Hand, float], modifier: tree.Reroll | tree.Explode, sides: int
    ) -> dict[_Hand, float]:
        further, result = self._further(modifier, sides), defaultdict[_Hand, float](float)
        for (live, dropped), chance in hands.items():
            if isinstance(modifier, tree.Explode):
                staying = live
            else:
                staying = tuple(face for face in live if face not in modifier.faces)
            after = {(staying, dropped): chance}
            for _ in range(sum(face in modifier.faces for face in live)):
                after = self._paired(after, further, _joined, self._weight(further))
            for hand, share in after.items():
                result[hand] += share
        return result

    def _further(self, modifier: tree.Reroll | tree.Explode, sides: int) -> dict[_Hand, float]:
        """What one die that sets the modifier off brings to the table."""
        if not modifier.repeats:
            return self._fresh(range(1, sides + 1))
        last = self._fresh(face for face in range(1, sides + 1) if face not in modifier.faces)
        if isinstance(modifier, tree.Reroll):
            return last
        again, chance = self._fresh(modifier.faces), len(modifier.faces) / sides
        runs: dict[_Hand, float] = {}
        run: dict[_Hand, float] = {((), ()): 1.0}
        for length in range(math.ceil(math.log(_NEGLIGIBLE, chance))):
            runs |= {hand: share * chance**length * (1 - chance) for hand, share in run.items()}
            run = self._paired(run, again, _joined, self._weight(run))
        return self._paired(runs, last, _joined, self._weight(runs))

    def _tallied(self, hands: dict[_Hand, float], pool: Pool) -> dict[Tally, float]:
        watch, successes = self._watch, pool.successes

        def tally(hand: _Hand) -> Tally:
            live, dropped = hand
            value = sum(face in successes for face in live) if successes else sum(live)
            showing = _sorted(face for face in live + dropped if face in watch.faces)
            return value, sum(live) if watch.natural else 0, showing

        self._effort.spend(len(hands) * self._weight(hands))
        return _mapped(hands, tally)
