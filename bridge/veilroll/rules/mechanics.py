"""The ways in which dice decide a check. Each is plain data, so a waiting check can be stored."""

import re
from collections import defaultdict
from typing import Literal

from msgspec import Struct

from veilroll import limits
from veilroll.dice import notation, odds, ranges, rolling
from veilroll.dice.effort import Effort
from veilroll.dice.extent import extent
from veilroll.dice.source import Dice
from veilroll.errors import Refusal


class Line(Struct, frozen=True, omit_defaults=True, gc=False):
    """One line of the working."""

    label: str
    value: int
    style: Literal["add", "plain", "sum"] = "add"
    secret: bool = False
    cover: str = ""
    """What players read in place of a label that names someone they are not told of."""


class RowScore(Struct, frozen=True):
    score: int
    modifier: int


class Result(Struct, kw_only=True, omit_defaults=True):
    """All that one throw of a mechanic gave, secrets included."""

    outcome: str
    dice: list[int] = []
    """Every face that counted, in order: the check's own, then any damage."""
    sides: list[int] = []
    """Of each of `dice`, or 0 where that was not recorded."""
    die: int | None = None
    """The sides of the check's own dice."""
    total: int | None = None
    target: int | None = None
    working: list[Line] = []
    own_dice: int = 0
    """How many of the first `dice` the `total` level shows."""
    own_total: int | None = None
    """The total before any secret modifier."""
    contested: bool = False
    """Then the `total` level is for the character's owners alone."""
    damage: int | None = None
    row: list[RowScore] = []
    remarks: list[str] = []
    """For the GM alone, at any disclosure."""


def added(lines: list[Line]) -> int:
    return sum([line.value for line in lines])


def added_openly(lines: list[Line]) -> int:
    return sum([line.value for line in lines if not line.secret])


class Mechanic(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="mechanic"):
    """`play` and `odds` judge by the same code, and neither reads anything but the mechanic."""

    @property
    def dice_fixed(self) -> bool:
        """Whether `play` will roll nothing, since all was rolled at the call."""
        return False

    def play(self, dice: Dice) -> Result:
        """Never refuses, unless `dice` does."""
        raise NotImplementedError

    def decide(self, outcome: str, dice: Dice) -> Result:
        """The result when the GM names the outcome."""
        return Result(outcome=outcome)

    def require_decidable(self, outcome: str, *, whole_call: bool) -> None:
        """Refuse an outcome that the GM cannot give to this check, or to all in its call."""

    def odds(self, effort: Effort) -> dict[str, float]:
        """By outcome. One that cannot happen may be left out."""
        raise NotImplementedError


class Unrecorded(Mechanic, frozen=True, tag="unrecorded"):
    """In a check that format 1 stored as finished, since it kept no mechanic."""


def checked_damage(typed: str, field: str = "terms.damage") -> str:
    """The expression that rolls it."""
    try:
        expression = ranges.as_dice(re.sub(r"^\s*\[(.*)\]\s*$", r"\1", typed))
        if extent(notation.parse(expression)).dice > limits.DAMAGE_DICE:
            raise Refusal("limit", f"Damage may have up to {limits.DAMAGE_DICE} dice.")
    except Refusal as refusal:
        message = f"`damage` cannot be rolled. {refusal.message}"
        raise Refusal(refusal.code, message, field, refusal.span) from None
    return expression


class Damage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Rolled after the check's own dice, and no part of its odds."""

    expression: str
    bonuses: list[Line] = []
    protection: int = 0
    least: int = 0
    rolled_on_a_miss: bool = False
    doubled_by: list[str] = []
    """Outcomes that double it and pass any protection."""

    def add_to(self, result: Result, dice: Dice) -> None:
        if result.outcome == "failure" and not (self.rolled_on_a_miss and result.dice):
            return
        rolled = rolling.roll(notation.parse(self.expression), dice)
        lines = [Line(f"Damage roll {rolled.working}", rolled.total, "plain"), *self.bonuses]
        if result.outcome in self.doubled_by:
            lines.append(Line("Doubled, past any protection", added(lines)))
        elif self.protection and result.outcome != "failure":
            lines.append(Line("Protection", -self.protection))
        result.damage = 0 if result.outcome == "failure" else max(self.least, added(lines))
        result.dice, result.sides = result.dice + rolled.faces, result.sides + rolled.sides
        result.working += [*lines, Line("Damage", result.damage, "sum")]


class Bands(Mechanic, frozen=True, kw_only=True, tag="bands"):
    """A die plus bonuses, read against rising bands."""

    sides: int | None
    open_ended: bool = False
    bonuses: list[Line] = []
    least: int | None = None
    bands: list[tuple[int, str]] = []
    """The highest total of each outcome, lowest first."""
    top: str
    """The outcome above the last band."""
    against: list[Line] = []
    """The working of the target, which is its last line."""
    damage: Damage | None = None

    def judge(self, total: int) -> str:
        for highest, outcome in self.bands:
            if total <= highest:
                return outcome
        return self.top

    def _raised(self, total: int) -> int:
        return total if self.least is None else max(self.least, total)

    def play(self, dice: Dice) -> Result:
        if self.open_ended:
            parts = rolling.roll_open_ended(dice)
        else:
            parts = [dice(self.sides)] if self.sides else []
        lines = [Line(f"d{self.sides}", parts[0], "plain")] if parts else []
        for part in parts[1:]:
            lines.append(Line("d100 again", part))
        lines += self.bonuses
        total = self._raised(added(lines))
        result = Result(
            outcome=self.judge(total),
            dice=list(map(abs, parts)),
            sides=[self.sides or 0] * len(parts),
            die=self.sides,
            total=total,
            target=self.against[-1].value if self.against else None,
            working=[*lines, Line("Total", total, "sum"), *self.against],
            own_dice=len(parts),
            own_total=self._raised(added_openly(lines)) if parts else None,
        )
        if self.damage:
            self.damage.add_to(result, dice)
        return result

    def decide(self, outcome: str, dice: Dice) -> Result:
        result = Result(outcome=outcome)
        if self.damage:
            self.damage.add_to(result, dice)
        return result

    def odds(self, effort: Effort) -> dict[str, float]:
        bonus = added(self.bonuses)
        if self.open_ended:
            chances = odds.open_ended_chances(
                self.bands[0][0] - bonus, self.bands[-1][0] + 1 - bonus
            )
        else:
            chances = odds.plain_chances(self.sides) if self.sides else ((0, 1.0),)
        tally: dict[str, float] = defaultdict(float)
        for value, chance in chances:
            tally[self.judge(self._raised(value + bonus))] += chance
        return tally


def at_least(
    bonuses: list[Line], against: list[Line], damage: Damage | None = None, sides: int = 20
) -> Bands:
    """Succeed by reaching the target, which is the last line of `against`."""
    bands = [(against[-1].value - 1, "failure")]
    return Bands(
        sides=sides, bonuses=bonuses, against=against, bands=bands, top="success", damage=damage
    )


class ScoreRow(Mechanic, frozen=True, kw_only=True, tag="score_row"):
    """3d6, many times over, from which a run of scores is then picked."""

    length: int
    modifiers: list[int]
    """Of each score from 3 up."""

    def play(self, dice: Dice) -> Result:
        faces = [dice(6) for _ in range(3 * self.length)]
        scores = [sum(faces[first : first + 3]) for first in range(0, len(faces), 3)]
        row = [RowScore(score, self.modifiers[score - 3]) for score in scores]
        sides, count = [6] * len(faces), len(faces)
        return Result(outcome="rolled", dice=faces, sides=sides, die=6, own_dice=count, row=row)

    def odds(self, effort: Effort) -> dict[str, float]:
        return {"rolled": 1.0}
