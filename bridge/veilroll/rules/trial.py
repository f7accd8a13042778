"""A check with every number fixed, lacking only its dice."""

from collections.abc import Iterable

from msgspec import Struct

from veilroll.dice.effort import Effort
from veilroll.rules.adjustment import Drain, Growth, Harm
from veilroll.rules.fields import Values
from veilroll.rules.formula_roll import FormulaRoll
from veilroll.rules.mechanics import Bands, ScoreRow, Unrecorded
from veilroll.rules.memory import Effects
from veilroll.rules.opposed import Opposed
from veilroll.rules.roll_tables import Draw


class Question(Struct, frozen=True):
    """What the GM must confirm about an outcome."""

    text: str
    otherwise: str
    """The outcome that it counts as until then, and if the answer is no."""


class Trial(Struct, frozen=True, omit_defaults=True):
    """Plain data, and all that rolling needs: it is stored, and outlives its kind."""

    mechanic: Bands | Draw | FormulaRoll | Opposed | ScoreRow | Unrecorded
    prime: bool | None = None
    remarks: list[str] = []
    """For the GM alone, at any disclosure."""
    wording: dict[str, str] = {}
    """Outcomes whose default narration is that of one of the kind's variants."""
    neutral: bool = False
    """A search, or hiding: by default it tells no more than its narration."""
    cover: str = ""
    """A variant that stands for every outcome, unless the call has narration of its own."""
    on_call: Effects = {}
    stake: str | None = None
    """Names a try that may be spent: two checks never wait on the same one."""
    adjusts: Harm | Growth | Drain | None = None
    weapon: str = ""

    # These are by outcome.
    effects: dict[str, Effects] = {}
    questions: dict[str, Question] = {}
    follow_ups: dict[str, Values] = {}
    """The terms of a check to offer the GM next, for whomever it concerns."""

    def odds(self, outcomes: Iterable[str], effort: Effort) -> dict[str, float]:
        """Of each of `outcomes`. Raises `Refusal` once `effort` is spent."""
        chances = self.mechanic.odds(effort)
        # Rounding to 14 significant digits takes away only the noise of adding floats.
        return {outcome: float(f"{chances.get(outcome, 0):.14g}") for outcome in outcomes}
