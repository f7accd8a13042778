"""Dice expressions, from text to a syntax tree."""

import re
from fractions import Fraction
from typing import NamedTuple, NoReturn

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.text import PLAIN_SIGNS


class Pool(NamedTuple):
    size: int
    sides: int
    explodes: bool = False
    selector: str = ""
    """`kh`, `kl`, `dh` or `dl`: keep or drop the highest or lowest `selected` dice."""
    selected: int = 0


class Group(NamedTuple):
    inner: "Node"


class Negative(NamedTuple):
    inner: "Node"


class Operation(NamedTuple):
    left: "Node"
    operator: str
    right: "Node"


Node = int | Pool | Group | Negative | Operation

_TOKEN = re.compile(r"[0-9]+|\S")


def parse(text: str) -> Node:
    """Read an expression. Whatever this accepts can be rolled without a further error."""
    if len(text) > limits.EXPRESSION_LENGTH:
        message = f"A roll may be up to {limits.EXPRESSION_LENGTH} characters long."
        raise Refusal("limit", message, span=(0, len(text)))
    tree = _Parser(text).whole()
    if count_dice(tree) > limits.DICE_A_POST:
        message = f"A roll may have up to {limits.DICE_A_POST} dice."
        raise Refusal("limit", message, span=(0, len(text)))
    if _reach(tree) > limits.LARGEST_TOTAL:
        message = f"A roll may come to no more than {limits.LARGEST_TOTAL:,}."
        raise Refusal("limit", message, span=(0, len(text)))
    return tree


def count_dice(node: Node) -> int:
    match node:
        case Pool():
            return node.size
        case Group() | Negative():
            return count_dice(node.inner)
        case Operation():
            return count_dice(node.left) + count_dice(node.right)
        case _:
            return 0


def combine(left: Fraction, operator: str, right: Fraction) -> Fraction:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case _:
            return left / right


def _constant(node: Node) -> Fraction:
    match node:
        case Group():
            return _constant(node.inner)
        case Negative():
            return -_constant(node.inner)
        case Operation():
            return combine(_constant(node.left), node.operator, _constant(node.right))
        case _:
            assert isinstance(node, int)
            return Fraction(node)


def _reach(node: Node) -> Fraction:
    """How far from zero the expression can get, explosions aside."""
    match node:
        case Pool():
            return Fraction(node.size * node.sides)
        case Group() | Negative():
            return _reach(node.inner)
        case Operation(operator="/"):
            return _reach(node.left) / abs(_constant(node.right))
        case Operation():
            return combine(_reach(node.left), node.operator.replace("-", "+"), _reach(node.right))
        case _:
            return Fraction(node)


class _Parser:
    def __init__(self, text: str) -> None:
        self._length = len(text)
        self._tokens = list(_TOKEN.finditer(text.translate(PLAIN_SIGNS)))
        self._at = 0

    def whole(self) -> Node:
        tree = self._sum(0)
        if self._next():
            self._fail("Expected + - * / or the end of the roll")
        return tree

    def _next(self) -> str:
        return self._tokens[self._at][0].lower() if self._at < len(self._tokens) else ""

    def _take(self, *options: str) -> str:
        token = self._next()
        if token not in options:
            return ""
        self._at += 1
        return token

    def _number(self) -> int | None:
        token = self._next()
        if not (token.isascii() and token.isdigit()):
            return None
        self._at += 1
        return int(token)

    def _fail(self, expected: str) -> NoReturn:
        if token := self._next():
            span = self._tokens[self._at].span()
            raise Refusal("invalid", f"{expected}, but found “{token}”.", span=span)
        raise Refusal("invalid", f"{expected} at the end.", span=(self._length, self._length + 1))

    def _reject(self, first: int, message: str) -> NoReturn:
        span = (self._tokens[first].start(), self._tokens[self._at - 1].end())
        raise Refusal("invalid", message, span=span)

    def _sum(self, depth: int) -> Node:
        tree = self._product(depth)
        while operator := self._take("+", "-"):
            tree = Operation(tree, operator, self._product(depth))
        return tree

    def _product(self, depth: int) -> Node:
        tree = self._signed(depth)
        while operator := self._take("*", "x", "/"):
            first = self._at
            right = self._signed(depth)
            if operator == "/" and (count_dice(right) or not _constant(right)):
                self._reject(first, "Divide by a plain number other than zero.")
            tree = Operation(tree, operator.replace("x", "*"), right)
        return tree

    def _signed(self, depth: int) -> Node:
        sign = self._take("+", "-")
        operand = self._operand(depth)
        return Negative(operand) if sign == "-" else operand

    def _operand(self, depth: int) -> Node:
        first = self._at
        if self._take("("):
            if depth >= limits.BRACKET_DEPTH:
                self._reject(first, f"Brackets may nest up to {limits.BRACKET_DEPTH} deep.")
            inner = self._sum(depth + 1)
            if not self._take(")"):
                self._fail("Expected a closing bracket")
            return Group(inner)
        number = self._number()
        if self._take("d"):
            return self._pool(first, 1 if number is None else number)
        if number is None:
            self._fail("Expected a number or dice such as 2d6")
        return number

    def _pool(self, first: int, size: int) -> Pool:
        sides = 100 if self._take("%") else self._number()
        if sides is None:
            self._fail("Expected the number of sides")
        explodes = bool(self._take("!"))
        selector, selected = "", 0
        if action := self._take("k", "d"):
            selector = action + (self._take("h", "l") or ("h" if action == "k" else "l"))
            number = self._number()
            selected = 1 if number is None else number
            explodes = explodes or bool(self._take("!"))
        if size < 1:
            self._reject(first, "Roll at least one die.")
        if not 1 <= sides <= limits.DIE_SIDES:
            self._reject(first, f"A die has from 1 to {limits.DIE_SIDES:,} sides.")
        if explodes and sides == 1:
            self._reject(first, "A one-sided die would explode for ever.")
        if selector and not 1 <= selected <= size - (action == "d"):
            verb = "keep" if action == "k" else "drop"
            self._reject(first, f"Cannot {verb} {selected} of {size} dice.")
        return Pool(size, sides, explodes, selector, selected)
