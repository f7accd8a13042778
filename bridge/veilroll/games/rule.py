"""Writing a kind of check as a Python class."""

from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import ClassVar

import msgspec
from msgspec.structs import asdict

from veilroll.rules import reading
from veilroll.rules.fields import Disclosure, Shape, Values
from veilroll.rules.forms import Mark, fields_of
from veilroll.rules.kind import Kind
from veilroll.rules.mechanics import Line
from veilroll.rules.outcomes import Outcome
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Try, first_few


class Rule(Shape, frozen=True, kw_only=True, tag_field="kind"):
    """Subclass this with a `tag` and a `title` to add a kind. Its fields are the kind's terms.

    The class's variables are those of `Kind`, and an instance is one call's `Terms`.
    """

    title: ClassVar[str]
    outcomes: ClassVar[tuple[Outcome, ...]]
    variants: ClassVar[tuple[Outcome, ...]] = ()
    disclosure: ClassVar[Disclosure | None] = None
    modifiable: ClassVar[bool] = True
    for_no_one: ClassVar[bool] = False
    also: ClassVar[tuple[str, ...]] = ()
    mark: ClassVar[Mark | None] = None

    @classmethod
    def read(cls, typed: Values) -> Rule:
        try:
            return msgspec.convert(typed, cls)
        except msgspec.ValidationError:
            return reading.convert(typed, cls, "terms")

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        """What a player may start themselves. Each is made by `offered`."""
        yield from ()

    @classmethod
    def offered(cls, term: str = "", values: Iterable[str] = (), listed_in: str = "") -> Try:
        kind = str(cls.__struct_config__.tag)
        return Try(
            kind=kind, title=cls.title, term=term, values=first_few(values), listed_in=listed_in
        )

    def values(self) -> Values:
        return asdict(self)

    def label(self) -> str:
        return self.title

    def trial(self, who: Situation) -> Trial:
        raise NotImplementedError

    def modifiers(self, who: Situation, situational: int = 0) -> list[Line]:
        kind, can_fail = str(self.__struct_config__.tag), len(self.outcomes) > 1
        return who.modifiers(kind, can_fail=can_fail, situational=situational)


def kinds_in(game: str | None, *modules: ModuleType, in_percent: bool = False) -> list[Kind]:
    return [_kind(game, rule, in_percent) for module in modules for rule in _rules(module)]


def tries_in(*modules: ModuleType) -> Callable[[Situation], Iterator[Try]]:
    rules = [rule for module in modules for rule in _rules(module)]
    return lambda who: (one for rule in rules for one in rule.tries(who))


def _rules(module: ModuleType) -> Iterator[type[Rule]]:
    for value in vars(module).values():
        if isinstance(value, type) and issubclass(value, Rule) and hasattr(value, "title"):
            yield value


def _kind(game: str | None, rule: type[Rule], in_percent: bool) -> Kind:
    optional = [field for field in msgspec.structs.fields(rule) if not field.required]
    return Kind(
        id=str(rule.__struct_config__.tag),
        title=rule.title,
        game=game,
        read=rule.read,
        fields=fields_of(rule),
        defaults={
            f.name: f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory()
            for f in optional
        },
        outcomes={outcome.id: outcome for outcome in rule.outcomes},
        variants={variant.id: variant for variant in rule.variants},
        disclosure=rule.disclosure,
        modifiable=rule.modifiable,
        in_percent=in_percent,
        for_no_one=rule.for_no_one,
        also=list(rule.also),
        mark=rule.mark,
    )
