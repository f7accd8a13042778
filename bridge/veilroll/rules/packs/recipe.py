"""A pack's kind at work: reading a call's terms, and fixing a character's trial."""

import math
import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from veilroll import limits
from veilroll.dice import formulas, notation
from veilroll.dice.extent import extent
from veilroll.dice.formulas import Formula, Name, Number
from veilroll.errors import Refusal
from veilroll.rules import reading
from veilroll.rules.fields import Values
from veilroll.rules.formula_roll import FormulaRoll, exact, rounding
from veilroll.rules.mechanics import Line, added
from veilroll.rules.packs.binding import Binding, Summand
from veilroll.rules.packs.scope import Scope, Term, Written
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.text import slug

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class Recipe(Struct, frozen=True, kw_only=True):
    """A kind whose formulas have passed every check that needs no numbers."""

    id: str
    label: str
    """With `{term}` for any that is not secret."""
    scope: Scope
    terms: dict[str, Term]
    """The scope's, and `modifier`."""
    roll: Written
    target: Written | None
    modifies_target: bool
    modifiable: bool
    in_percent: bool
    when: tuple[tuple[str, str], ...]
    outcomes: list[str]
    asked: dict[str, Name]
    """The names in the conditions that have an `@`."""
    divisors: list[Formula]
    """Those in the conditions."""
    neutral: bool
    for_players: bool | None
    """`None` keeps a secret lead's choices from them."""
    parts: int

    def read(self, typed: Values) -> PackTerms:
        given: Values = {}
        for name, value in typed.items():
            # By its id, or as the pack spells it.
            if (id := slug(name[:100])) in given or (id not in self.terms and id != "kind"):
                raise reading.unknown_field(name, self.terms, "terms.")
            given[id] = value
        values = {id: self._value(id, term, given.get(id)) for id, term in self.terms.items()}
        return PackTerms(self, values)

    def _value(self, id: str, term: Term, typed: object) -> int | str:
        path = f"terms.{id}"
        if typed is None or (isinstance(typed, str) and not typed.strip()):
            if term.default is None:
                raise Refusal("invalid", f"{term.label} (`{id}`) is needed.", path)
            return term.default
        if term.options:
            if isinstance(typed, str) and typed in term.options:
                return typed
            labels = {id: option.label for id, option in term.options.items()}
            return reading.choose_labelled(str(typed)[:100], labels, path)
        number = (
            typed if type(typed) is int else reading.whole(typed, path, percent=self.in_percent)
        )
        if number not in term.allowed:
            span = f"from {term.allowed[0]:,} to {term.allowed[-1]:,}"
            raise Refusal("invalid", f"{term.label} (`{id}`) runs {span}.", path)
        return number


class PackTerms(Struct, frozen=True):
    """The `Terms` of a pack's kind."""

    recipe: Recipe
    chosen: Values

    def values(self) -> Values:
        return self.chosen

    def label(self) -> str:
        def shown(found: re.Match[str]) -> str:
            if (id := slug(found[1])) not in self.chosen:
                return found[0]
            option = self.recipe.terms[id].options.get(self.chosen[id])
            return option.label if option else str(self.chosen[id])

        return PLACEHOLDER.sub(shown, self.recipe.label)

    def trial(self, who: Situation) -> Trial:
        recipe, binding = self.recipe, Binding(self.recipe.scope, self.chosen, who)
        modifiers = who.modifiers(
            recipe.id,
            can_fail=len(recipe.outcomes) > 1,
            situational=self.chosen["modifier"],
            lasting=recipe.modifiable,
        )
        summands = binding.summands(recipe.roll)
        fixed = [summand for summand in summands if not isinstance(summand.value, str)]
        bonuses = [summand.line(hidden=True) for summand in fixed if summand.value]
        numbers = {name: binding.number(part) for name, part in recipe.asked.items()}
        against = []
        if recipe.target:
            parts = binding.summands(recipe.target)
            against = _against(parts, modifiers if recipe.modifies_target else [])
            numbers["target"] = against[-1].value
        if not all(formulas.value(divisor, numbers) for divisor in recipe.divisors):
            raise Refusal("refused", "With these numbers, a condition divides by zero.")
        mechanic = FormulaRoll(
            dice=_dice(summands, who),
            bonuses=bonuses if recipe.modifies_target else bonuses + modifiers,
            spare=exact(_spare([summand for summand in fixed if not summand.secret])),
            secret_spare=exact(_spare([summand for summand in fixed if summand.secret])),
            against=against,
            when=recipe.when,
            otherwise=recipe.outcomes[-1],
            numbers={name: exact(number) for name, number in numbers.items()},
        )
        for id, term in recipe.terms.items():
            if (option := term.options.get(self.chosen[id])) and option.mark:
                wording = dict.fromkeys(recipe.outcomes, variant_id(id, self.chosen[id]))
                return Trial(mechanic, wording=wording, neutral=True)
        return Trial(mechanic, neutral=recipe.neutral)


def variant_id(term: str, option: str) -> str:
    return f"{term}_{option}"


def _spare(summands: list[Summand]) -> Number:
    return sum([summand.value % 1 for summand in summands if not isinstance(summand.value, str)])


def _against(parts: list[Summand], modifiers: list[Line]) -> list[Line]:
    first, *rest = parts
    lines = [replace(first.line(hidden=False), style="plain")]
    lines += [part.line(hidden=False) for part in rest if part.value] + modifiers
    target = added(lines) + math.floor(_spare(parts))
    if len(lines := lines + rounding(target, lines)) == 1:
        return [replace(lines[0], style="sum")]
    return [*lines, Line("Target", target, "sum")]


@lru_cache(maxsize=256)
def _throws(dice: str) -> int:
    return extent(notation.parse(dice)).throws


def _dice(summands: list[Summand], who: Situation) -> str:
    text = " ".join([s.value for s in summands if isinstance(s.value, str)]).removeprefix("+ ")
    try:
        if text and _throws(text) > limits.DICE_A_CHECK:
            most = f"{limits.DICE_A_CHECK} dice, counting rerolls and explosions"
            raise Refusal("limit", f"A check may have up to {most}.")
    except Refusal as refusal:
        message = f"{who.name or 'The GM'} would roll {text[:60]}. {refusal.message}"
        raise Refusal("limit" if refusal.code == "limit" else "refused", message) from None
    return text
