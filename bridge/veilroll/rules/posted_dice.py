"""The dice of a post, as a check takes them."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from veilroll.dice import tree
from veilroll.dice.tree import Node, Operation, Pool
from veilroll.errors import Refusal
from veilroll.rules import commands
from veilroll.rules.diebot import PostRoll


class PlainRoll(NamedTuple):
    """A roll whose every die counts as it fell, and which is not for initiative."""

    place: int
    """Among the post's parts."""
    roll: PostRoll
    expression: str
    """Without any label. Empty for `[roll]` and `[skillroll]`."""
    lead: str
    """The words since the roll before it."""


def plain_rolls(parts: Sequence[str | PostRoll], judged: Collection[int]) -> Iterator[PlainRoll]:
    for place, part in enumerate(parts):
        if isinstance(part, str) or part.initiative or place in judged or not part.dice:
            continue
        lead = before if place and isinstance(before := parts[place - 1], str) else ""
        with suppress(Refusal):  # It may have been rolled in a notation that has changed since.
            for command in map(commands.read, commands.find(f"[{part.text}]")[:1]):
                if command.keyword:
                    yield PlainRoll(place, part, "", lead)
                elif command.tree is not None and _is_plain(command.tree):
                    yield PlainRoll(place, part, _written(command.tree), lead)


class PostedDice:
    """Each die is the first with the right sides, looking on from the roll that was used last."""

    def __init__(self, rolls: list[PlainRoll], *, open_ended: bool) -> None:
        self._left: dict[int, dict[int, deque[int]]] = defaultdict(lambda: defaultdict(deque))
        """Faces, by their sides and then by their roll's place."""
        for place, roll, *_ in rolls:
            for face, sides in zip(roll.dice, roll.sides, strict=True):
                self._left[sides][place].append(face)
        self._unlike = {one.place for one in rolls if bool(one.roll.outcome) != open_ended}
        """A `[skillroll]` is the last choice for a closed roll, and the first for an open one."""
        self._last = 0
        self._taken: dict[int, None] = {}

    def __call__(self, sides: int) -> int:
        if not (fitting := self._left[sides]):
            raise Refusal("refused", f"That post has no d{sides} left to judge.", "post_id")
        place = min(fitting, key=lambda place: (place in self._unlike, place < self._last))
        self._taken[place], self._last = None, place
        face = fitting[place].popleft()
        if not fitting[place]:
            del fitting[place]
        return face

    def taken(self) -> list[int]:
        """The places of the rolls that have been used since this was last called."""
        places, self._taken = list(self._taken), {}
        return places


def _is_plain(node: Node) -> bool:
    if isinstance(node, Pool):
        return not (node.modifiers or isinstance(node.size, Pool | Operation))
    return not isinstance(node, Operation) or all(map(_is_plain, node.operands))


def _written(node: Node) -> str:
    if isinstance(node, Pool):
        return f"{node.size}d{node.sides}"
    if isinstance(node, Operation):
        return tree.written(node.name, [_written(operand) for operand in node.operands])
    return str(node) if node.denominator == 1 else f"({node})"
