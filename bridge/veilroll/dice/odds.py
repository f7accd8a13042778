"""Exact distributions of the dice that decide checks."""

from functools import lru_cache

from veilroll.dice.rolling import OPENS_HIGH, OPENS_LOW

Chances = tuple[tuple[int, float], ...]


@lru_cache(maxsize=128)
def plain_chances(sides: int) -> Chances:
    return tuple((face, 1 / sides) for face in range(1, sides + 1))


def open_ended_chances(reach: int) -> Chances:
    """The open-ended d100, exact within `reach` of zero and in the total past either end."""
    return _open_ended(reach // OPENS_HIGH.start + 1)


@lru_cache(maxsize=256)
def _open_ended(depth: int) -> Chances:
    import icepool  # Imported late: it would lengthen every start of the command line.

    d100 = icepool.d(100)
    chain = d100.explode(OPENS_HIGH, depth=depth)
    die = d100.map(
        {face: face + chain for face in OPENS_HIGH} | {face: face - chain for face in OPENS_LOW}
    )
    denominator = die.denominator()
    return tuple((value, quantity / denominator) for value, quantity in die.items())
