"""What is stored of a check."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from veilroll import limits
from veilroll.messages.views import FactChange, Followed, Opponent, Status
from veilroll.rules.adjustment import Adjustment
from veilroll.rules.consequences import Consequence, Search, Then
from veilroll.rules.fields import Audience, Disclosure, Values
from veilroll.rules.mechanics import Line, Result
from veilroll.rules.narration import filled
from veilroll.rules.outcomes import Outcome
from veilroll.rules.trial import Question, Trial


class SheetChange(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One number that applying a check changed."""

    path: str
    on_actor: bool = False
    """On the synced actor, not among the numbers entered on the bridge."""
    added: int | None = None
    """`None` if the number was set instead."""
    before: int | None = None
    after: int | None = None

    def trail_key(self, life: str) -> str:
        return f"{life}\n{'synced' if self.on_actor else 'entered'}\n{self.path}"

    def opposite(self) -> SheetChange:
        added = self.added and -self.added
        return replace(self, added=added, before=self.after, after=self.before)


def as_adjustment(character_id: str, changes: list[SheetChange]) -> Adjustment:
    sums = {c.path.removeprefix("scores."): c.added for c in changes if c.added is not None}
    scores = {c.path.removeprefix("scores."): c.after for c in changes if c.added is None}
    return msgspec.convert({"character_id": character_id, **sums, "scores": scores}, Adjustment)


class Record(Struct, kw_only=True, omit_defaults=True, tag_field="view", tag="record"):
    """It stands alone: it is shown, rolled and undone without its kind. It never crosses the wire.

    Once it has been published, change only a copy, so that a transaction can be rolled back.
    """

    id: str
    group_id: str
    at: int
    character_id: str
    life: str
    name: str
    label: str
    status: Status
    disclosure: Disclosure
    audience: Audience
    portrait: str = ""

    kind: str
    terms: Values
    """Every term, defaults too."""
    trial: Trial
    outcomes: list[Outcome] = []
    """While it waits, each of its kind's, with the words to be read. Then those that it has had."""
    about: str = ""
    opponent: Opponent | None = None
    asked: bool = False
    called_as: tuple[Disclosure, Audience] | None = None
    """If either has changed since."""
    note: str = ""
    written: dict[str, str] = {}
    sheet_changes: list[str] = []
    unread: list[str] = []

    result: Result | None = None
    narration: str = ""
    by_hand: bool = False
    post_id: str = ""
    """The post whose dice it took."""
    decided: bool = False
    question: Question | None = None
    if_confirmed: str = ""
    start: int | None = None

    changes: list[FactChange] = []
    adjustment: Adjustment | None = None
    applied: list[SheetChange] | None = None
    """`None` unless the adjustment is in force."""

    search: Search | None = None
    then: Then = {}
    """As it was written."""
    ahead: dict[str, Consequence] = {}
    """What may yet follow, by each outcome that it can still have."""
    harms: dict[str, list[Line]] = {}
    """Likewise, the working of the damage, which was rolled for the whole call."""
    depth: int = 0
    """How many checks in a row fired it."""
    followed: Followed | None = None
    held: bool = False
    """What is `ahead` waits for the GM."""

    @property
    def standing(self) -> str:
        """The outcome that counts, which is the lesser until its question is answered."""
        if self.question:
            return self.question.otherwise
        return self.result.outcome if self.result else ""

    def says(self, words: str) -> str:
        """With their blanks filled, which for `{damage}` waits for the result."""
        if "{" not in words:
            return words
        target = self.opponent.name if self.opponent else ""
        damage = {"damage": str(self.result.damage or 0)} if self.result else {}
        return filled(words, name=self.name, target=target, **damage)[: limits.TEXT_LENGTH]

    def remark(self, *remarks: str) -> None:
        if self.result and remarks:
            self.result = replace(self.result, remarks=[*self.result.remarks, *remarks])

    def outcome(self, id: str) -> Outcome:
        for outcome in self.outcomes:
            if outcome.id == id:
                return outcome
        return Outcome(id)

    @property
    def adjusted_life(self) -> str:
        adjusts, own = (
            self.trial.adjusts,
            self.adjustment and self.adjustment.character_id == self.character_id,
        )
        return adjusts.life if adjusts and not own else self.life
