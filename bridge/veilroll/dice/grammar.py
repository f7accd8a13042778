"""The arithmetic that rolls and formulas share."""

import re
from collections.abc import Collection
from fractions import Fraction

from veilroll import limits, numerals
from veilroll.dice import tree
from veilroll.dice.scanner import Scanner

_SIGN = re.compile("[+-]")
_TIMES = re.compile(r"[*/]|x(?![a-z])|x(?=d\s*[0-9%]|[a-z]+\s*\()")
_OPEN = re.compile(r"(?:([a-z_]+)\s*)?\(")
_CLOSE, _COMMA = re.compile(r"\)"), re.compile(",")
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_SIDES = re.compile("%|[0-9]+")
_NOT_TAKEN = {
    re.compile("f"): "Fate dice",
    re.compile("c(?![a-z])"): "Coins (a d2 will do)",
}


class Grammar[Part]:
    """Reads sums, products and brackets. A subclass reads the operands and builds the tree."""

    def __init__(self, text: str, functions: Collection[str] = ()) -> None:
        """`functions` are further ones, of one operand each."""
        self.scanner = Scanner(text)
        self._functions = (*tree.ONE_OPERAND, *tree.MANY_OPERANDS, *functions)
        self._depth = 0
        self._commas_separate = False

    def operand(self) -> Part:
        raise NotImplementedError

    def operation(self, name: str, operands: tuple[Part, ...], start: int) -> Part:
        raise NotImplementedError

    def check_divisor(self, divisor: Part, start: int) -> None:
        raise NotImplementedError

    def expression(self) -> Part:
        """All that a pair of brackets may hold."""
        return self.sum()

    def sum(self) -> Part:
        start, node = self.scanner.at, self._product()
        while sign := self.scanner.take(_SIGN):
            node = self.operation(sign[0], (node, self._product()), start)
        return node

    def number(self) -> Fraction | None:
        scanner, start = self.scanner, self.scanner.at
        if not self._commas_separate and (found := scanner.take(_THOUSANDS)):
            return Fraction(found[0].replace(",", ""))
        if not (found := scanner.take(_NUMBER)):
            return None
        if doubt := numerals.ambiguity(found[0]):
            scanner.reject(start, doubt)
        return Fraction(found[0])

    def brackets(self) -> Part | None:
        """A bracketed expression, or a function of some."""
        scanner, start = self.scanner, self.scanner.at
        if not (found := scanner.take(_OPEN)):
            return None
        name = found[1] or tree.BRACKETS
        if name and name not in self._functions:
            scanner.reject(start, f"The functions are {', '.join(self._functions)}.")
        if self._depth >= limits.BRACKET_DEPTH:
            scanner.reject(start, f"Brackets may nest up to {limits.BRACKET_DEPTH} deep.")
        outside, many = self._commas_separate, name in tree.MANY_OPERANDS
        self._depth, self._commas_separate = self._depth + 1, many or outside
        operands = [self.expression()]
        while many and scanner.take(_COMMA):
            operands.append(self.expression())
        if not scanner.take(_CLOSE):
            scanner.expect("a closing bracket")
        if many and len(operands) < 2:
            scanner.reject(start, f"{name} compares two things or more, as in {name}(1d6, 3).")
        self._depth, self._commas_separate = self._depth - 1, outside
        return self.operation(name, tuple(operands), start)

    def sides(self) -> int | Part:
        """What follows the `d`: a number, or brackets."""
        scanner, at = self.scanner, self.scanner.at
        for letter, name in _NOT_TAKEN.items():
            if scanner.take(letter):
                scanner.reject(at, f"{name} are not something Veilroll rolls.")
        if found := scanner.take(_SIDES):
            return 100 if found[0] in ("%", "00") else int(found[0])
        return self.brackets() or scanner.expect("the number of sides")

    def _product(self) -> Part:
        scanner, start, node = self.scanner, self.scanner.at, self._signed()
        while sign := scanner.take(_TIMES):
            at, right = scanner.at, self._signed()
            if sign[0] == "/":
                self.check_divisor(right, at)
            node = self.operation(sign[0].replace("x", "*"), (node, right), start)
        return node

    def _signed(self) -> Part:
        start, sign = self.scanner.at, self.scanner.take(_SIGN)
        node = self.operand()
        return self.operation(tree.NEGATIVE, (node,), start) if sign and sign[0] == "-" else node
