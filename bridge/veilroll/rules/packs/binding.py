"""A pack's formulas with one call's terms and one character's numbers put in."""

import math
from collections.abc import Iterator

from msgspec import Struct

from veilroll import limits
from veilroll.dice import tree
from veilroll.dice.formulas import NAME, Applied, Formula, Name, Number, Throw
from veilroll.errors import Refusal
from veilroll.rules.fields import Values
from veilroll.rules.mechanics import Line
from veilroll.rules.packs.scope import ADDITIVE, Option, Scope, Written
from veilroll.rules.situation import Situation
from veilroll.text import lookup, slug, title


class Summand(Struct, frozen=True):
    value: Number | str
    """Text if it holds dice, with its sign."""
    label: str = ""
    secret: bool = False
    cover: str = ""

    def line(self, *, hidden: bool) -> Line:
        assert not isinstance(self.value, str)
        return Line(self.label, math.floor(self.value), "add", hidden and self.secret, self.cover)


class Binding:
    """Only what the chosen values need is read. Its methods raise `Refusal`, for the GM."""

    def __init__(self, scope: Scope, values: Values, who: Situation) -> None:
        self._scope = scope
        self._values = values
        self._who = who

    def summands(self, written: Written) -> list[Summand]:
        """The formula, split wherever it adds or subtracts."""
        return list(self._split(written, written.formula, 1))

    def number(self, formula: Formula) -> Number:
        bound = self._bound(formula)
        assert not isinstance(bound, str)
        return bound

    def _split(self, written: Written, part: Formula, sign: int) -> Iterator[Summand]:
        if isinstance(part, Applied) and part.name in ADDITIVE:
            *first, last = part.operands
            for operand in first:
                yield from self._split(written, operand, sign)
            yield from self._split(written, last, -sign if "-" in part.name else sign)
        elif isinstance(part, Name) and (term := self._scope.terms.get(id := part.name[1:])):
            option, mixed = self._chosen(id), self._scope.of_term(id)
            if option and not term.secret and (mixed.dice or mixed.secret):
                yield from self._split(option.value, option.value.formula, sign)
            elif option and term.secret:
                label = f"{term.label}: {option.label}"
                yield Summand(sign * self.number(part), label, True, term.label)
            else:
                yield Summand(sign * self.number(part), self._label_of(id), term.secret)
        elif isinstance(bound := self._bound(part), str):
            yield Summand(f"{'-' if sign < 0 else '+'} {bound}")
        else:
            yield Summand(sign * bound, self._label(written, part))

    def _bound(self, part: Formula) -> Number | str:
        """Its value or, if it holds dice, its text in the diebot's notation."""
        if isinstance(part, Name):
            return self._named(part.name[1:])
        if isinstance(part, Throw):
            count, sides = [math.floor(self.number(operand)) for operand in part.operands]
            return f"{_text(count)}d{_text(sides)}{part.modifiers}"
        if not isinstance(part, Applied):
            return part
        operands = [self._bound(operand) for operand in part.operands]
        if part.name == "/" and operands[1] == 0:
            raise Refusal("refused", "With these numbers, the formula divides by zero.")
        numbers = [operand for operand in operands if not isinstance(operand, str)]
        if len(numbers) < len(operands):
            return tree.written(part.name, [_text(operand) for operand in operands])
        number = self._scope.functions[part.name](*numbers)
        if max(abs(number.numerator), number.denominator) > limits.LARGEST_TOTAL:
            raise Refusal("limit", f"A formula may come to no more than {limits.LARGEST_TOTAL:,}.")
        return number

    def _named(self, id: str) -> Number | str:
        scope, who = self._scope, self._who
        if id in scope.terms:
            if (option := self._chosen(id)) is None:
                return int(self._values[id])
            bound = self._bound(option.value.formula)
            return f"({bound})" if isinstance(bound, str) else bound
        if not who.id:
            message = "These terms read a sheet, so pick someone (`characters`)."
            raise Refusal("invalid", message, "characters")
        if (known := scope.numbers.get(id)) is None:
            return who.number(id)
        entered = who.sheet.numbers.get(id)
        if entered is None and (entered := lookup(who.sheet.numbers, id)) is None and known.default:
            return Binding(scope.sheet, {}, who).number(known.default.formula)
        return who.need(entered, f"numbers.{id}", known.label)

    def _chosen(self, id: str) -> Option | None:
        return self._scope.terms[id].options.get(self._values[id])

    def _label(self, written: Written, part: Formula) -> str:
        if isinstance(part, Name):
            return self._label_of(part.name[1:])
        if not isinstance(part, Applied):
            return "Base"
        if part.name in self._scope.steps:
            return f"{self._label(written, part.operands[0])} {part.name.replace('_', ' ')}"
        text = written.text[slice(*part.span)]
        return NAME.sub(lambda name: self._label_of(slug(name[0][1:])), text)

    def _label_of(self, id: str) -> str:
        """It names no secret choice."""
        if term := self._scope.terms.get(id):
            option = None if term.secret else self._chosen(id)
            return option.label if option else term.label
        known = self._scope.numbers.get(id)
        return known.label if known else title(id.rpartition(".")[2])


def _text(bound: Number | str) -> str:
    if isinstance(bound, str):
        return bound
    return str(bound) if bound >= 0 and bound.denominator == 1 else f"({bound})"
