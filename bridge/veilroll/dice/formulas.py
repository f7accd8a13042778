"""Formulas and conditions: the notation with names in it, whose numbers come later."""

import operator
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from veilroll import limits
from veilroll.dice import modifiers, notation, tree
from veilroll.dice.grammar import Grammar
from veilroll.errors import Refusal
from veilroll.text import slug

Number = int | Fraction
Span = tuple[int, int]


class Name(Struct, frozen=True):
    name: str
    """Such as `@scores.str`; in a condition also `total`, `target`, `natural` or `count(6)`."""
    span: Span


class Throw(Struct, frozen=True):
    operands: tuple[Formula, Formula]
    """How many dice, and their sides."""
    modifiers: str
    span: Span


class Applied(Struct, frozen=True):
    name: str
    operands: tuple[Formula, ...]
    span: Span


Formula = Number | Name | Throw | Applied

_TESTS: dict[str, Callable[..., Number]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_JOINTS = ("or", "and")
_OPERATIONS = tree.OPERATIONS | _TESTS

NAME = re.compile(r"@\w+(?:\.\w+)?")
_WORD = re.compile(r"(?:total|target|natural)\b")
_COUNT = re.compile(r"count\s*\(\s*([0-9]{1,5})\s*\)")
_BARE = re.compile(r"[^\W\d]\w*")
_D = re.compile(r"d(?=\s*[0-9%(]|f\b)")
_TEST = re.compile("[<>=!]=|[<>=≤≥≠]")
_SPELLINGS = {"=": "==", "≤": "<=", "≥": ">=", "≠": "!="}
_JOINT = {joint: re.compile(rf"{joint}\b") for joint in _JOINTS}
_MOST_DIGITS = 12


def parse(text: str, functions: Collection[str] = ()) -> Formula:
    """Raises `Refusal`, with the span at fault. The names are not checked."""
    return _Parser(text, functions).whole()


@lru_cache(maxsize=1024)
def parse_condition(text: str) -> Formula:
    return _ConditionParser(text).whole()


def value(formula: Formula, numbers: Mapping[str, Number]) -> Number:
    """Of a formula with no dice. A condition is true or false."""
    if isinstance(formula, Name):
        return numbers[formula.name]
    if not isinstance(formula, Applied):
        assert not isinstance(formula, Throw)
        return formula
    name, operands = formula.name, formula.operands
    if name == "and":
        return value(operands[0], numbers) and value(operands[1], numbers)
    if name == "or":
        return value(operands[0], numbers) or value(operands[1], numbers)
    return _OPERATIONS[name](*[value(operand, numbers) for operand in operands])


def parts(formula: Formula) -> Iterator[Formula]:
    """Itself and all within it, from the left."""
    waiting = [formula]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Throw | Applied):
            waiting += reversed(part.operands)


def names(formula: Formula) -> list[Name]:
    return [part for part in parts(formula) if isinstance(part, Name)]


def _is_condition(formula: Formula) -> bool:
    if isinstance(formula, Applied) and formula.name == tree.BRACKETS:
        return _is_condition(formula.operands[0])
    return isinstance(formula, Applied) and (formula.name in _TESTS or formula.name in _JOINTS)


class _Parser(Grammar[Formula]):
    def whole(self) -> Formula:
        formula = self.expression()
        if not self.scanner.done:
            self.scanner.expect("+ - * / or the end of the formula")
        return formula

    def operand(self) -> Formula:
        scanner, start = self.scanner, self.scanner.at
        count = 1 if scanner.peek(_D) else self._single()
        return self._throw(count, start) if scanner.take(_D) else count

    def operation(self, name: str, operands: tuple[Formula, ...], start: int) -> Formula:
        return Applied(name, operands, (start, self.scanner.taken_to))

    def check_divisor(self, divisor: Formula, start: int) -> None:
        if divisor == 0:
            self.scanner.reject(start, "Nothing can be divided by zero.")

    def _single(self) -> Formula:
        scanner, start = self.scanner, self.scanner.at
        if found := scanner.take(NAME):
            return Name(slug(found[0]), found.span())
        if bracketed := self.brackets():
            return bracketed
        if (number := self.number()) is None:
            word = scanner.peek(_BARE)
            scanner.expect("a number or a name", f"A name has an @: @{word[0]}." if word else "")
        if scanner.taken_to - start > _MOST_DIGITS:
            scanner.reject(start, f"A number may have up to {_MOST_DIGITS} digits.")
        return int(number) if number.denominator == 1 else number

    def _throw(self, count: Formula, start: int) -> Throw:
        scanner, sides = self.scanner, self.sides()
        after = scanner.taken_to
        modifiers.read(scanner, sides if isinstance(sides, int) else limits.DIE_SIDES, start)
        span = (start, scanner.taken_to)
        if isinstance(count, Number) and isinstance(sides, int):
            try:
                notation.parse(scanner.text[slice(*span)])
            except Refusal as refusal:
                raise Refusal(refusal.code, refusal.message, span=span) from None
        return Throw((count, sides), scanner.text[after : scanner.taken_to].strip(), span)


class _ConditionParser(_Parser):
    def whole(self) -> Formula:
        if not _is_condition(formula := super().whole()):
            self.scanner.expect("a comparison", "Write one such as total >= target.")
        return formula

    def expression(self, level: int = 0) -> Formula:
        scanner, start = self.scanner, self.scanner.at
        if level == len(_JOINTS):
            left = self.sum()
            if not (test := scanner.take(_TEST)):
                return left
            return self.operation(_SPELLINGS.get(test[0], test[0]), (left, self.sum()), start)
        joint, formula = _JOINTS[level], self.expression(level + 1)
        while scanner.take(_JOINT[joint]):
            formula = self.operation(joint, (formula, self.expression(level + 1)), start)
        return formula

    def operand(self) -> Formula:
        scanner, start = self.scanner, self.scanner.at
        if found := scanner.take(_COUNT):
            return Name(f"count({int(found[1])})", found.span())
        if found := scanner.take(_WORD):
            return Name(found[0], found.span())
        if isinstance(formula := super().operand(), Throw):
            scanner.reject(start, "A condition holds no dice. Use total, natural or count(6).")
        return formula

    def operation(self, name: str, operands: tuple[Formula, ...], start: int) -> Formula:
        if name in _JOINTS and not all(map(_is_condition, operands)):
            self.scanner.reject(start, f"“{name}” joins two whole comparisons.")
        if name not in (*_JOINTS, tree.BRACKETS) and any(map(_is_condition, operands)):
            self.scanner.reject(start, "A comparison is not a number. Join it with and, or or.")
        return super().operation(name, operands, start)

    def check_divisor(self, divisor: Formula, start: int) -> None:
        super().check_divisor(divisor, start)
        if any(name.name[0] != "@" and name.name != "target" for name in names(divisor)):
            self.scanner.reject(start, "Do not divide by what is rolled: it could be zero.")
