"""Where faces come from."""

from collections import deque
from collections.abc import Callable, Iterable
from random import SystemRandom

from veilroll.errors import Refusal

Dice = Callable[[int], int]
"""Takes a number of sides and returns a face."""

_system = SystemRandom()


def fair_dice(sides: int) -> int:
    return _system.randrange(sides) + 1


class GivenDice:
    """Faces that someone rolled by hand, which must fit the roll exactly."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._left = deque(faces)
        self._given = len(self._left)

    def __call__(self, sides: int) -> int:
        if not self._left:
            message = f"Too few `dice`: after the {self._given} given, a d{sides} is needed."
            raise Refusal("invalid", message, "dice")
        face = self._left.popleft()
        if not 1 <= face <= sides:
            place = self._given - len(self._left)
            message = f"Face {place} of `dice` is {face}, which a d{sides} cannot roll."
            raise Refusal("invalid", message, "dice")
        return face

    def finish(self) -> None:
        if self._left:
            needed = self._given - len(self._left)
            message = f"Too many `dice`: {self._given} given, {needed} needed."
            raise Refusal("invalid", message, "dice")
