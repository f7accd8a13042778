"""Attuning to an item: the wait, the one roll, and what follows from it."""

from typing import Annotated

from veilroll.errors import Refusal
from veilroll.games.percentile.facts import Attempt, Attuned, FailedAttunement, Item
from veilroll.games.percentile.roll_under import Retry, RollUnder, sheet_chance
from veilroll.games.scores import has_class
from veilroll.rules.fields import Name, Percentage, Values, form
from veilroll.rules.mechanics import Line
from veilroll.rules.memory import Effects
from veilroll.rules.outcomes import FAILURE, SUCCESS
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.text import canonical


def require_may_try(who: Situation, item: str, *, retry: bool) -> None:
    holder = who.memory.recall(Attuned, canonical(item))
    if holder and holder.character == who.id:
        who.refuse(f"is already attuned to {holder.item}.")
    spent = who.memory.recall(FailedAttunement, canonical(item), who.id)
    if spent and who.score("ma") <= spent.score and not retry:
        who.refuse(
            f"has already failed to attune to {spent.item}. Another try needs magical aptitude "
            f"above {spent.score}, or a potion or item that grants one (`retry`)."
        )


def begin(who: Situation, request: Values) -> Effects:
    """Start the days of waiting, or start them again."""
    if (item := who.memory.recall(Item, canonical(request["item"]))) is None:
        message = f"Add the item “{request['item']}” first, with the days that it takes."
        raise Refusal("not_found", message, "item")
    require_may_try(who, item.item, retry=request["retry"])
    if not request["restart"] and who.memory.recall(Attempt, canonical(item.item), who.id):
        who.refuse(f"is attuning to {item.item} already, so the days were not begun again.")
    attempt = Attempt(character=who.id, item=item.item, since=who.memory.time)
    forgiven = FailedAttunement.key_of(canonical(item.item), who.id)
    return ({forgiven: None} if request["retry"] else {}) | attempt.kept()


class Attune(RollUnder, frozen=True, kw_only=True, tag="attune"):
    title = "Attunement"
    outcomes = (
        SUCCESS.saying("{name} feels something answer."),
        FAILURE.saying("{name} reaches out, and nothing answers."),
    )

    item: Annotated[Name, form("Item", secret=True, subject=True, suggest="item")]
    potion: Annotated[Percentage, form("Potion's bonus", secret=True, once=True)] = 0
    retry: Retry = False

    def trial(self, who: Situation) -> Trial:
        name = canonical(self.item)
        known = who.memory.recall(Item, name)
        item = known or Item(item=self.item)
        lines = [sheet_chance(who, "attune")]
        failure = FailedAttunement(character=who.id, item=item.item, score=who.score("ma"))
        require_may_try(who, self.item, retry=self.retry)
        self._require_waited(who, item)
        if item.modifier and (item.modifier_for is None or has_class(who.sheet, item.modifier_for)):
            lines.append(Line("The item's modifier", item.modifier, secret=True))
        if self.potion:
            lines.append(Line("Potion", self.potion))
        attuned = Attuned(character=who.id, item=item.item)
        ended: Effects = {Attempt.key_of(name, who.id): None}
        return Trial(
            self.under(who, *lines, degrees=False),
            on_call={} if known else item.kept(),
            effects={
                "success": ended | attuned.kept() | {failure.key: None},
                "failure": ended | failure.kept(),
            },
            stake=failure.key,
        )

    def _require_waited(self, who: Situation, item: Item) -> None:
        attempt = who.memory.recall(Attempt, canonical(item.item), who.id)
        if attempt is None:
            if item.days:
                who.refuse(f"must first carry {item.item} for {item.days} days. Begin the attempt.")
        elif (left := attempt.days_left(who.memory)) is None:
            who.refuse(f"is attuning to {item.item}, which has been forgotten. Add the item again.")
        elif left:
            who.refuse(f"must carry {item.item} for {left} more of its {item.days} days.")
