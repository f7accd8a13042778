"""Where faces come from."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable

from veilroll.errors import Refusal

Dice = Callable[[int], int]
"""Takes a number of sides and returns a face."""

_WORDS = 2**64
_pool: list[int] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_pool.clear)


def random_word() -> int:
    """64 bits from the operating system, which is asked for many at a time."""
    while True:
        try:
            return _pool.pop()
        except IndexError:  # Not asked beforehand, since another thread may take the last.
            _pool.extend(memoryview(os.urandom(4096)).cast("Q"))


def fair_dice(sides: int) -> int:
    while (word := random_word()) < _WORDS % sides:
        pass  # These few words would favour the low faces.
    return word % sides + 1


class GivenDice:
    """Faces that someone rolled by hand, which must fit the roll exactly."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._left = deque(faces)
        self._given = len(self._left)

    def __call__(self, sides: int) -> int:
        if not self._left:
            message = f"Too few dice: after the {self._given} given, a d{sides} is needed."
            raise Refusal("invalid", message, "dice")
        face = self._left.popleft()
        if face == 0 and sides in (10, 100):
            return sides  # Such dice show their highest face as 0 or 00.
        if not 1 <= face <= sides:
            place = self._given - len(self._left)
            message = f"Face {place} of the dice is {face}, which a d{sides} cannot roll."
            raise Refusal("invalid", message, "dice")
        return face

    def finish(self) -> None:
        if self._left:
            needed = self._given - len(self._left)
            message = f"Too many dice: {self._given} given, {needed} needed."
            raise Refusal("invalid", message, "dice")
