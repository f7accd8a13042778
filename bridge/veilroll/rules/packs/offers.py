"""Which of a pack's checks a sheet lets its player try."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from veilroll import limits
from veilroll.dice import formulas
from veilroll.rules.kind import Kind
from veilroll.rules.packs.recipe import Recipe
from veilroll.rules.packs.scope import Scope, Written
from veilroll.rules.sheet import NUMBER_PATHS, Sheet
from veilroll.rules.situation import Situation
from veilroll.rules.tries import Try
from veilroll.text import slug, title


class _Offer(NamedTuple):
    kind: Kind
    term: str
    value: str
    label: str
    needs: frozenset[str]
    """The sheet's numbers that it reads."""


class Offers:
    """A check is offered if it reads the sheet or is a search, and the sheet has what it reads."""

    def __init__(self, sheet: Scope, kinds: Iterable[tuple[Kind, Recipe]]) -> None:
        found = (offer for kind, recipe in kinds for offer in _offers(kind, recipe))
        self._offers = list(islice(found, limits.TRIES_A_PACK))
        self._paths = sheet.paths.intersection(NUMBER_PATHS)
        self._lists = {path.partition(".")[0] for path in sheet.paths - self._paths}
        shallowest_first = sorted(sheet.numbers, key=lambda name: sheet.of_number(name).depth)
        self._defaults = {
            id: frozenset(_reads(sheet, default, {}))
            for id in shallowest_first
            if (default := sheet.numbers[id].default)
        }
        self.kinds = {offer.kind.id for offer in self._offers}
        self.numbers = frozenset().union(*(offer.needs for offer in self._offers))

    def __call__(self, who: Situation) -> Iterator[Try]:
        held = self._held(who.sheet)
        possible = [offer for offer in self._offers if offer.needs <= held]
        for _, group in groupby(possible, lambda offer: offer.kind.id):
            first, *_ = offers = list(group)
            scores = all(offer.needs >= {f"scores.{offer.value}"} for offer in offers)
            yield Try(
                kind=first.kind.id,
                title=first.kind.title,
                term=first.term,
                values=[offer.value for offer in offers if offer.term],
                labels={o.value: o.label for o in offers if o.label != title(o.value)},
                listed_in="scores" if scores else "",
            )

    def _held(self, sheet: Sheet) -> set[str]:
        held = {*map(slug, sheet.numbers), *(["level"] if sheet.hit_dice is not None else [])}
        held |= {f"{field}.{slug(name)}" for field in self._lists for name in getattr(sheet, field)}
        held |= {path for path in self._paths if sheet.at(path) is not None}
        for id, needs in self._defaults.items():
            if needs <= held:
                held.add(id)
        return held


def _offers(kind: Kind, recipe: Recipe) -> Iterator[_Offer]:
    if recipe.for_players is False:
        return
    scope, lead = recipe.scope, next((field.name for field in kind.fields if field.lead), "")
    written = list(filter(None, (recipe.roll, recipe.target)))
    told = lead and (recipe.for_players or not scope.terms[lead].secret)
    listed = {id: option.label for id, option in scope.terms[lead].options.items()} if told else {}
    for value, label in (listed or {"": ""}).items():
        chosen = {lead: value} if value else {}
        needs = {name for part in written for name in _reads(scope, part, chosen)}
        needs |= {name[1:] for name in recipe.asked if name[1:] not in scope.terms}
        if needs or kind.mark_with(lead, value) == "search":
            yield _Offer(kind, value and lead, value, label, frozenset(needs))


def _reads(scope: Scope, written: Written, chosen: dict[str, str]) -> Iterator[str]:
    """With the other choices at their defaults."""
    for name in formulas.names(written.formula):
        if (term := scope.terms.get(id := name.name[1:])) is None:
            yield id
        elif term.options:
            yield from _reads(scope, term.options[chosen.get(id, str(term.default))].value, chosen)
