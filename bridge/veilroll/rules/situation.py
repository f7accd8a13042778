"""All that a rule may know of one character, at the moment of the call."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NoReturn, cast

from msgspec import Struct

from veilroll import names
from veilroll.errors import Refusal
from veilroll.rules.fields import Shape
from veilroll.rules.mechanics import Line
from veilroll.rules.memory import Memory
from veilroll.rules.roll_tables import RollTable
from veilroll.rules.sheet import LastingModifier, Score, Sheet
from veilroll.text import canonical


class Situation(Struct, frozen=True):
    """Its methods raise `Refusal`, in words for the GM, where the sheet has no answer."""

    id: str
    """Empty in a check for no one."""
    life: str
    """Tells it from any other character that has had, or will have, its id."""
    name: str
    sheet: Sheet
    lasting: Sequence[LastingModifier]
    all_settings: Mapping[type[Shape], Shape]
    memory: Memory
    called: Sequence[str]
    """Everyone in the same call."""
    other: Callable[[str], Situation]
    roll_tables: Mapping[str, RollTable] = {}

    def settings[S: Shape](self, part: type[S]) -> S:
        return cast("S", self.all_settings[part])

    def need[V](self, value: V | None, field: str, label: str = "") -> V:
        if value is None:
            named = f"{label} (`{field.rpartition('.')[2]}`)" if label else f"`{field}`"
            message = f"{self.name} has no {named} on the sheet."
            raise Refusal("incomplete_sheet", message, field)
        return value

    def refuse(self, reason: str) -> NoReturn:
        raise Refusal("refused", f"{self.name} {reason}")

    def facing(self, opponent: str | None) -> Situation | None:
        """Whom the character attacks or contends with."""
        if opponent == self.id:
            self.refuse("cannot be both in the call and its `opponent`.")
        return self.other(opponent) if opponent else None

    def own_entry[V](self, entries: Mapping[str, V], term: str) -> V | None:
        """In a term that has one for each character."""
        if entries and (strangers := entries.keys() - self.called):
            message = f"`{term}` names someone who is not in the call (`{min(strangers)}`)."
            raise Refusal("invalid", message, f"terms.{term}")
        return entries.get(self.id)

    def score(self, name: Score) -> int:
        return self.need(self.sheet.scores.get(name), f"scores.{name}")

    def listed(self, field: Literal["skills", "spells"], name: str) -> int | None:
        """The sheet's number under that name. A mere part of a name may be quite another thing."""
        numbers: dict[str, int] = getattr(self.sheet, field)
        found = names.one_of(names.same(name, numbers), name, field)
        return None if found is None else numbers[found]

    def need_listed(self, field: Literal["skills", "spells"], name: str) -> int:
        if (number := self.listed(field, name)) is not None:
            return number
        near = " or ".join(f"“{n}”" for n in names.meant(name, getattr(self.sheet, field))[:3])
        path, hint = f"{field}.{canonical(name)}", f" Did you mean {near}?" if near else ""
        raise Refusal("incomplete_sheet", f"{self.name} has no `{path}` on the sheet.{hint}", path)

    def level(self) -> Line:
        if self.sheet.level is None and self.sheet.hit_dice is not None:
            return Line("Hit dice", self.sheet.hit_dice)
        return Line("Level", self.need(self.sheet.level, "level"))

    def number(self, path: str) -> int | Fraction:
        """By a path for which `holds_number` is true."""
        field, _, key = path.partition(".")
        if field in ("skills", "spells"):
            return self.need_listed(cast('Literal["skills", "spells"]', field), key)
        if field == "level":
            return self.level().value
        number = self.need(self.sheet.at(path), path)
        return number if isinstance(number, int) else Fraction(number).limit_denominator(1000)

    def modifiers(
        self, kind: str, *, can_fail: bool, situational: int, lasting: bool = True
    ) -> list[Line]:
        """The character's lasting modifiers for a kind, then the GM's own for this call."""
        lines = [
            Line(held.name, held.value, secret=held.secret)
            for held in self.lasting
            if lasting and (kind in held.kinds or (can_fail and not held.kinds))
        ]
        if situational:
            lines.append(Line("GM's modifier", situational, secret=True))
        return lines


def alone(sheet: Sheet, settings: Mapping[type[Shape], Shape] | None = None) -> Situation:
    """A sheet with no table around it."""
    who = Situation(
        "sheet", "", "The sample", sheet, (), settings or {}, Memory({}, 0), (), lambda _: who
    )
    return who
