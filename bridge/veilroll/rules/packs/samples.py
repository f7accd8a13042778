"""Trying a pack out on a made-up sheet, before a table takes it."""

from msgspec import Struct
from msgspec.structs import replace

from veilroll.dice.effort import Effort
from veilroll.errors import Refusal
from veilroll.rules.catalogue import OutcomeChoice, outcome_choices
from veilroll.rules.fields import Values
from veilroll.rules.formula_roll import FormulaRoll
from veilroll.rules.kind import Kind
from veilroll.rules.mechanics import Line
from veilroll.rules.packs.file import mistake
from veilroll.rules.packs.reader import Pack, pointing_into
from veilroll.rules.packs.recipe import Recipe
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import Situation, alone

_STANDARD = {"level": 1, "hit_dice": 1, "saves": 50, "chances": 50, "skills": 50, "spells": 50}
_OTHERWISE = 10
_TRIAL_STEPS = 100


class KindSample(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A kind, with its terms at their defaults."""

    kind: str
    title: str
    label: str
    outcomes: list[OutcomeChoice]
    dice: str = ""
    bonuses: list[Line] = []
    against: list[Line] = []
    odds: dict[str, float] = {}
    offered: bool = False
    """Players' sheets have a button for it."""
    remark: str = ""
    """Why there are no odds. A real sheet may well have some."""


def samples(pack: Pack) -> list[KindSample]:
    """Raises `Refusal` if the odds of its kinds, with each choice of dice, cost too much."""
    sheet = Sheet(numbers={id: n.sample for id, n in pack.sheet.numbers.items() if not n.default})
    for path in pack.sheet.paths:
        sheet = sheet.with_value(path, _STANDARD.get(path.partition(".")[0], _OTHERWISE))
    who, effort, tried = alone(sheet), Effort(), []
    with pointing_into(pack.game.text):
        for kind, recipe in zip(pack.game.kinds, pack.recipes, strict=True):
            usual = {
                id: term.default if term.options else term.sample
                for id, term in recipe.terms.items()
            }
            sample = _sample(kind, recipe, usual, who, effort)
            tried.append(replace(sample, offered=kind.id in pack.offers.kinds))
            for id, term in recipe.scope.terms.items():
                for option in term.options if recipe.scope.of_term(id).dice else ():
                    _sample(kind, recipe, usual | {id: option}, who, effort)
    return tried


def _sample(
    kind: Kind, recipe: Recipe, typed: Values, who: Situation, effort: Effort
) -> KindSample:
    terms = recipe.read(typed)
    named: Values = {"kind": kind.id, "title": kind.title, "label": terms.label()}
    named["outcomes"] = outcome_choices(kind)
    try:
        effort.spend(_TRIAL_STEPS + recipe.parts * 3)
        trial = terms.trial(who)
        odds = trial.odds(kind.outcomes, effort)
    except Refusal as refusal:
        certain = kind.for_no_one and not recipe.scope.terms
        if refusal.code != "limit" and not certain:
            return KindSample(**named, remark=refusal.message)
        raise mistake(recipe.roll.path, refusal.message, refusal.code) from None
    roll = trial.mechanic
    assert isinstance(roll, FormulaRoll)
    return KindSample(
        **named, dice=roll.dice, bonuses=roll.bonuses, against=roll.against, odds=odds
    )
