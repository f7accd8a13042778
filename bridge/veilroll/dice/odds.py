"""Exact distributions of the dice that decide checks."""

from functools import cache, lru_cache

from veilroll.dice.rolling import OPENS_HIGH, OPENS_LOW

Chances = tuple[tuple[int, float], ...]

# Exact to 1,300 either side of zero. Longer chains have a chance of under 1e-18 between them.
_LONGEST_CHAIN = 13


@lru_cache(maxsize=128)
def plain_chances(sides: int) -> Chances:
    return tuple((face, 1 / sides) for face in range(1, sides + 1))


@lru_cache(maxsize=256)
def open_ended_chances(lowest: int, highest: int) -> Chances:
    """The open-ended d100, with all that lies past either bound counted at that bound."""
    chances = open_ended_distribution()
    below = sum(chance for value, chance in chances if value <= lowest)
    above = sum(chance for value, chance in chances if value >= highest)
    between = (pair for pair in chances if lowest < pair[0] < highest)
    return ((lowest, below), *between, (highest, above))


@cache
def open_ended_distribution() -> Chances:
    import icepool  # Imported late: it would lengthen every start of the command line.

    d100 = icepool.d(100)
    chain = d100.explode(OPENS_HIGH, depth=_LONGEST_CHAIN)
    die = d100.map(
        {face: face + chain for face in OPENS_HIGH} | {face: face - chain for face in OPENS_LOW}
    )
    denominator = die.denominator()
    return tuple((value, quantity / denominator) for value, quantity in die.items())
