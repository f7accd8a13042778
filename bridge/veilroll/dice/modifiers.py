"""Reading what follows a die's sides, such as `r1kh3`."""

import re

from veilroll.dice import tree
from veilroll.dice.scanner import Scanner
from veilroll.dice.tree import Modifier

_FUNCTION = "|".join((*tree.ONE_OPERAND, *tree.MANY_OPERANDS))
_NAME = r"k\s*[hl](?![a-z]{2})|d\s*[hl](?![a-z]{2})|kh|kl|dh|dl|k|d|rr|ro|r|xo|x|!|min|max|cs"
_ATTACHED = re.compile(_NAME)
# After a space it must be a whole word, and not minutes, rounds, a resistance roll or a product.
_LABEL = r"(?:min|max|r\b)\s*(?![\s0-9<>=≤≥])|r[ro](?![0-9]|\s*[<>=≤≥])|x\s+[^\W\d]"
_SPACED = re.compile(rf"(?!{_LABEL})(?:!|(?:{_NAME})(?![^\W\d]))")
_PRODUCT = re.compile(rf"x(?:\s*[0-9(.@]|\s+d\s*[0-9%]|\s*(?:{_FUNCTION})\s*\()")
_NUMBER = re.compile("[0-9]+")
_COMPARISON = re.compile("[<>]=?|[=≤≥]")
_NOT_TAKEN = {
    "!!": "Compounding dice",
    "!p": "Penetrating dice",
    "!=": "A test for not equal",
    "cf": "Counting failures",
    "df": "Deducting failures",
    "sf": "Subtracting failures",
    "ms": "A margin of success",
    "even": "Counting even dice",
    "odd": "Counting odd dice",
}
_UNKNOWN = re.compile(f"(?:{'|'.join(_NOT_TAKEN)})(?![a-z])")
_MOST_REPEATING_PERCENT = 95


def read(scanner: Scanner, sides: int, start: int) -> tuple[Modifier, ...]:
    """`start` is where the dice begin, for errors that concern them as a whole."""
    modifiers: list[Modifier] = []
    while not scanner.peek(_PRODUCT):
        at = scanner.at
        if found := scanner.take(_UNKNOWN):
            message = f"{_NOT_TAKEN[found[0]]} (“{found[0]}”) is not something Veilroll rolls."
            scanner.reject(at, message)
        if not (found := scanner.take(_SPACED if scanner.spaced else _ATTACHED)):
            break
        if modifiers and isinstance(modifiers[-1], tree.Successes):
            scanner.reject(at, "Count successes last, as in 5d10xcs>7.")
        modifiers.append(_one(scanner, "".join(found[0].split()), sides, start))
    return tuple(modifiers)


def _one(scanner: Scanner, name: str, sides: int, start: int) -> Modifier:
    if name[0] in "kd":
        count = scanner.take(_NUMBER)
        highest = name in ("k", "kh", "dh")
        return tree.Select(name[0] == "k", highest, int(count[0]) if count else 1)
    if name in ("min", "max"):
        face = _number(scanner)
        if not 1 <= face <= sides:
            scanner.reject(start, f"A d{sides} has no face {face}.")
        return tree.Clamp(range(face, sides + 1) if name == "min" else range(1, face + 1))
    faces = _faces(scanner, sides, start, default=1 if name[0] == "r" else sides)
    if name == "cs":
        return tree.Successes(faces)
    repeats = name in ("rr", "x", "!")
    if repeats and 100 * len(faces) > _MOST_REPEATING_PERCENT * sides:
        scanner.reject(start, "That would roll again on every face, or nearly, and so for ever.")
    return tree.Reroll(faces, repeats) if name[0] == "r" else tree.Explode(faces, repeats)


def _faces(scanner: Scanner, sides: int, start: int, default: int) -> range:
    found = scanner.take(_COMPARISON)
    sign = found[0] if found else "="
    face = _number(scanner) if found or scanner.peek(_NUMBER) else default
    if scanner.take(_COMPARISON):
        scanner.reject(start, "A cap on rerolls or explosions is not something Veilroll rolls.")
    lowest = face + (sign == ">") if sign[0] in ">≥=" else 1
    highest = face - (sign == "<") if sign[0] in "<≤=" else sides
    if not (faces := range(max(1, lowest), min(sides, highest) + 1)):
        scanner.reject(start, f"No face of a d{sides} is {sign.lstrip('=')}{face}.")
    return faces


def _number(scanner: Scanner) -> int:
    found = scanner.take(_NUMBER)
    return int(found[0]) if found else scanner.expect("a face of the die")
