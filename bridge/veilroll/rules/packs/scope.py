"""What a pack's names mean, and what its formulas may do with them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple, NoReturn

from msgspec import Struct

from veilroll import limits
from veilroll.dice import formulas, tree
from veilroll.dice.formulas import Applied, Formula, Name, Number, Span, Throw
from veilroll.errors import Refusal
from veilroll.rules import sheet
from veilroll.rules.forms import Mark
from veilroll.rules.packs.file import mistake

ADDITIVE = ("+", "-", tree.BRACKETS, tree.NEGATIVE)


class Misformula(Refusal):
    """Its `span` is within `text`, the formula at fault."""

    def __init__(self, path: str, text: str, cause: Refusal) -> None:
        start, _ = span = cause.span or (0, len(text))
        message = f"`{path}`, at character {start + 1} of “{text}”: {cause.message}"
        super().__init__(cause.code, message, path, span)
        self.text = text


class Written(Struct, frozen=True):
    """A formula, and where in the pack it stands."""

    path: str
    text: str
    formula: Formula

    @classmethod
    def read(cls, path: str, text: str, steps: Collection[str] | None) -> Written:
        """With no `steps`, it is a condition."""
        if len(text) > limits.FORMULA_LENGTH:
            message = f"A formula may have up to {limits.FORMULA_LENGTH} characters."
            raise mistake(path, message, "limit")
        try:
            parsed = (
                formulas.parse_condition(text) if steps is None else formulas.parse(text, steps)
            )
        except Refusal as refusal:
            raise Misformula(path, text, refusal) from None
        return cls(path, text, parsed)

    def reject(self, part: Formula, message: str) -> NoReturn:
        span: Span | None = None if isinstance(part, Number) else part.span
        raise Misformula(self.path, self.text, Refusal("invalid", message, span=span))


class Option(Struct, frozen=True):
    """One value of a choice."""

    label: str
    value: Written
    also: list[str]
    mark: Mark | None
    neutral: str
    """If it is marked, what players read whatever happens."""


class Term(Struct, frozen=True, kw_only=True):
    """A whole number or, if it has `options`, a choice."""

    label: str
    secret: bool
    once: bool = False
    default: int | str | None = None
    allowed: range = range(-1000, 1001)
    sample: int = 0
    options: dict[str, Option] = {}


class SheetNumber(Struct, frozen=True):
    label: str
    default: Written | None
    sample: int


class Profile(NamedTuple):
    """What a formula comes to, over every value of its choices."""

    parts: int = 1
    dice: bool = False
    secret: bool = False
    needs_sheet: bool = False
    """Whatever is chosen."""
    depth: int = 0
    """Of names that stand for formulas."""


class Scope:
    """Its maps are by name without the `@`. Each check raises `Refusal`, naming the place."""

    def __init__(
        self,
        numbers: Mapping[str, SheetNumber],
        steps: Mapping[str, Callable[[Number], Number]],
    ) -> None:
        """The scope of a sheet's defaults, which know no terms."""
        self.numbers = numbers
        self.functions = tree.OPERATIONS | dict(steps)
        self.steps = steps
        self.terms: Mapping[str, Term] = {}
        self.sheet = self
        self.paths: set[str] = set()
        """Of the standard sheet, those met so far."""
        self._profiles: dict[str, Profile] = {}
        self._open: list[str] = []
        self._kept_secret: set[tuple[str, bool]] = set()

    def with_terms(self, terms: Mapping[str, Term]) -> Scope:
        inner = Scope(self.numbers, self.steps)
        inner.terms, inner.sheet, inner.paths = terms, self, self.paths
        return inner

    def profile(self, written: Written, part: Formula | None = None) -> Profile:
        """Checks its names, and that dice stand only where they can be rolled."""
        part = written.formula if part is None else part
        if isinstance(part, Name) and part.name[0] == "@":
            return self._of_name(written, part)
        if not isinstance(part, Applied | Throw):
            return Profile()
        inner = [self.profile(written, operand) for operand in part.operands]
        if isinstance(part, Throw) or part.name in self.steps:
            if any(each.dice for each in inner):
                written.reject(part, "What is in the brackets here cannot hold dice.")
        elif part.name == "/" and inner[1].dice:
            written.reject(part.operands[1], "Divide by a number, not by dice.")
        parts, dice, secret, needs_sheet, depth = zip(*inner, strict=True)
        rolls = isinstance(part, Throw) or any(dice)
        return Profile(1 + sum(parts), rolls, any(secret), any(needs_sheet), max(depth))

    def of_term(self, name: str) -> Profile:
        if (known := self._profiles.get(name)) is None:
            term = self.terms[name]
            inner = [self.profile(option.value) for option in term.options.values()] or [Profile()]
            parts, dice, secret, needs_sheet, depth = zip(*inner, strict=True)
            known = self._profiles[name] = Profile(
                max(parts), any(dice), term.secret or any(secret), all(needs_sheet), 1 + max(depth)
            )
        return known

    def of_number(self, name: str) -> Profile:
        if (known := self._profiles.get(name)) is None:
            default = self.numbers[name].default
            inner = self.without_dice(default, "A default") if default else Profile()
            known = self._profiles[name] = Profile(inner.parts, False, False, True, 1 + inner.depth)
        return known

    def without_dice(self, written: Written, what: str) -> Profile:
        if (profile := self.profile(written)).dice:
            for part in formulas.parts(written.formula):
                if isinstance(part, Throw | Name) and self.profile(written, part).dice:
                    written.reject(part, f"{what} cannot hold dice.")
        return profile

    def keep_secrets_apart(self, written: Written, *, added: bool = True) -> None:
        """In a roll, a secret must be something that the `total` level can leave out."""
        for name, is_added in _names(written.formula, added):
            if (term := self.terms.get(id := name.name[1:])) is None:
                continue
            if term.secret and (not is_added or self.of_term(id).dice):
                how = "hold dice" if is_added else "be other than added or subtracted"
                advice = f"If players may know it, give `{id}` secret = false."
                written.reject(name, f"In a roll, a secret term cannot {how}. {advice}")
            if not term.secret and (id, is_added) not in self._kept_secret:
                self._kept_secret.add((id, is_added))
                for option in term.options.values():
                    self.keep_secrets_apart(option.value, added=is_added)

    def _of_name(self, written: Written, name: Name) -> Profile:
        id = name.name[1:]
        if id not in self.terms and id not in self.numbers:
            if not sheet.holds_number(id):
                known = (*self.terms, *self.numbers, *sheet.NUMBER_PATHS)
                hint = "".join(f" Did you mean @{n}?" for n in get_close_matches(id, known, n=1))
                written.reject(name, f"No term and no number of the sheet is called {id}.{hint}")
            self.paths.add(id)
            return Profile(needs_sheet=True)
        owner = self if id in self.terms else self.sheet
        if id in owner._open:
            written.reject(name, f"{name.name} is worked out from itself.")
        owner._open.append(id)
        deep = len(owner._open) > limits.NAME_DEPTH
        profile = None if deep else self.of_term(id) if id in self.terms else owner.of_number(id)
        if profile is None or profile.depth > limits.NAME_DEPTH:
            written.reject(name, f"Names may stand for other names up to {limits.NAME_DEPTH} deep.")
        owner._open.pop()
        return profile


def require_small(path: str, parts: int) -> None:
    if parts > limits.PARTS_A_KIND:
        most = f"{limits.PARTS_A_KIND} numbers and signs"
        raise mistake(path, f"With its names written out, this has more than {most}.", "limit")


def _names(formula: Formula, added: bool) -> Iterator[tuple[Name, bool]]:
    """Each with whether it is only ever added to the whole, or subtracted."""
    if isinstance(formula, Name):
        yield formula, added
    elif isinstance(formula, Applied | Throw):
        added = added and isinstance(formula, Applied) and formula.name in ADDITIVE
        for operand in formula.operands:
            yield from _names(operand, added)
