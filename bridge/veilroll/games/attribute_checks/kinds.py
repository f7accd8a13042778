"""Checks against a challenge class, and contests."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from veilroll import limits, names
from veilroll.errors import Refusal
from veilroll.games import searches
from veilroll.games.attribute_checks.tables import Tables
from veilroll.games.rule import Rule
from veilroll.games.scores import has_class, modifier
from veilroll.rules.fields import ATTRIBUTES, Attribute, Bonus, Modifier, Name, Opponent, form
from veilroll.rules.mechanics import Line, at_least
from veilroll.rules.opposed import LOSS, TIE, WIN, Opposed, Side
from veilroll.rules.outcomes import FAILURE, SUCCESS, Outcome
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import Situation
from veilroll.rules.trial import Trial
from veilroll.rules.tries import Try
from veilroll.text import canonical, lookup, title

Difficulty = Literal["easy", "difficult", "very_difficult", "heroic"]
DIFFICULTIES: dict[Difficulty, int] = {
    "easy": 1,
    "difficult": 6,
    "very_difficult": 11,
    "heroic": 15,
}
PRIME_BASE, SECONDARY_BASE = 12, 18

_BY_NAME: dict[str, Attribute] = {title(name).lower(): name for name in ATTRIBUTES}
PerCharacter = Annotated[dict[Name, Bonus], Meta(max_length=limits.CHARACTERS_A_CALL)]


def is_prime(sheet: Sheet, attribute: Attribute) -> bool:
    primes = sheet.primes or ()
    return (
        attribute in primes or ("physical" if attribute in ATTRIBUTES[:3] else "mental") in primes
    )


class Challenge(Rule, frozen=True, kw_only=True):
    """The terms that all checks against a challenge class share."""

    challenge_level: Annotated[
        Bonus | None, form("Challenge level", secret=True, widget="slider", suggest="difficulty")
    ] = None
    opponent: Opponent = None
    difficulty: Difficulty | None = None
    challenge_levels: Annotated[
        PerCharacter,
        form("Challenge level for each", secret=True, folded=True, widget="per_character"),
    ] = {}
    modifier: Annotated[Bonus, form("Modifier", secret=True, folded=True)] = 0

    def _level_for(self, who: Situation) -> int:
        opponent = who.other(self.opponent) if self.opponent else None
        own = who.own_entry(self.challenge_levels, "challenge_levels")
        if (level := self.challenge_level if own is None else own) is not None:
            return level
        if opponent:
            return opponent.level().value
        return DIFFICULTIES[self.difficulty] if self.difficulty else 0

    def check(
        self, who: Situation, attribute: Attribute, *, adds_level: bool = True, lesser: bool = False
    ) -> Trial:
        prime = is_prime(who.sheet, attribute)
        base, level = PRIME_BASE if prime else SECONDARY_BASE, self._level_for(who)
        bonuses = [who.level()] if adds_level else []
        bonuses += [modifier(who, attribute), *self.modifiers(who, self.modifier)]
        against = [
            Line("Base (prime)" if prime else "Base (not prime)", base, "plain"),
            Line("Challenge level", level),
            Line("Challenge class", base + level, "sum"),
        ]
        if lesser:
            remark = "Not a class ability: level is left out, and a success is a lesser one."
            wording = {"success": "lesser_success"}
            noticed = {"success": {"kind": "attribute", "attribute": "wis"}}
            return Trial(at_least(bonuses, against), prime, [remark], wording, follow_ups=noticed)
        return Trial(at_least(bonuses, against), prime)


class AttributeCheck(Challenge, frozen=True, kw_only=True, tag="attribute"):
    title = "Attribute check"
    outcomes = (
        SUCCESS.saying("{name} manages it."),
        FAILURE.saying("{name} tries, but cannot manage it."),
    )

    attribute: Annotated[Attribute, form("Attribute", lead=True)]

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered("attribute", (a for a in ATTRIBUTES if a in who.sheet.scores), "scores")

    def label(self) -> str:
        return f"{title(self.attribute)} check"

    def trial(self, who: Situation) -> Trial:
        return self.check(who, self.attribute)


class SavingThrow(Challenge, frozen=True, kw_only=True, tag="saving_throw"):
    title = "Saving throw"
    outcomes = (
        SUCCESS.saying("{name} escapes the worst of it."),
        FAILURE.saying("{name} takes the full force of it."),
    )

    category: Annotated[
        Name, form("Category", secret=True, lead=True, subject=True, suggest="save_categories")
    ]

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        saves = who.settings(Tables).save_categories
        saves = _BY_NAME | saves
        yield cls.offered("category", (name for name in saves if saves[name] in who.sheet.scores))

    def trial(self, who: Situation) -> Trial:
        categories = who.settings(Tables).save_categories
        if not (found := names.meant(self.category, categories)):
            plain = _BY_NAME | {name: name for name in ATTRIBUTES}
            if bare := names.meant(self.category, plain):
                return self.check(who, plain[bare[0]])
        if (category := names.one_of(found, self.category, "terms.category")) is None:
            message = f"No saving throw is called “{self.category}”: {', '.join(categories)}."
            raise Refusal("invalid", message, "terms.category")
        return self.check(who, categories[category])


class ClassAbility(Challenge, frozen=True, kw_only=True, tag="class_ability"):
    title = "Class ability"
    outcomes = (
        SUCCESS.saying("{name} does it with practised ease."),
        FAILURE.saying("{name} makes the attempt, but it does not come off."),
    )
    variants = (
        Outcome("lesser_success", like="success", words="{name} gets it done, after a fashion."),
        *searches.VARIANTS,
    )

    ability: Annotated[
        Name, form("Ability", lead=True, subject=True, suggest="abilities", marks=searches.MARKS)
    ]
    allow_non_class: Annotated[bool, form("Allow a try from outside the class", personal=True)] = (
        False
    )
    attribute: Annotated[Attribute | None, form("Use another attribute", folded=True)] = None

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        yield cls.offered("ability", who.settings(Tables).abilities_of(who.sheet))

    def label(self) -> str:
        return title(canonical(self.ability))

    def trial(self, who: Situation) -> Trial:
        lists = (who.sheet.abilities, *who.settings(Tables).class_abilities.values())
        found = names.meant(
            self.ability, dict.fromkeys(canonical(n) for each in lists for n in each)
        )
        ability = names.one_of(found, self.ability, "terms.ability") or self.ability
        return searches.guarded(self._trial(who, ability), ability)

    def _trial(self, who: Situation, ability: str) -> Trial:
        classes = {
            name: attribute
            for name, abilities in who.settings(Tables).class_abilities.items()
            if (attribute := lookup(abilities, ability))
        }
        own = lookup(who.sheet.abilities, ability) or next(
            (attribute for name, attribute in classes.items() if has_class(who.sheet, name)), None
        )
        if own:
            return self.check(who, self.attribute or own)
        if (borrowed := self.attribute or next(iter(classes.values()), None)) is None:
            message = (
                f"Neither a class nor {who.name}'s sheet has the ability “{self.ability}”. "
                "Add it to one of them, or fill in `attribute`."
            )
            raise Refusal("invalid", message, "terms.ability")
        if not self.allow_non_class:
            class_name = who.need(who.sheet.class_, "class")
            who.refuse(
                f"({class_name}) lacks the ability {ability}. "
                "Allow a try from outside the class (`allow_non_class`) to roll without level."
            )
        return self.check(who, borrowed, adds_level=False, lesser=True)


class Search(Challenge, frozen=True, kw_only=True, tag="search"):
    """Anyone may try it, so it adds no level."""

    title = "Search"
    also = ("spot", "notice", "listen", "secret doors")
    mark = "search"
    outcomes = (SUCCESS.saying(searches.LOOKS), FAILURE.saying(searches.LOOKS))

    @classmethod
    def tries(cls, who: Situation) -> Iterator[Try]:
        if "wis" in who.sheet.scores:
            yield cls.offered()

    def trial(self, who: Situation) -> Trial:
        return replace(self.check(who, "wis", adds_level=False), neutral=True)


class Surprise(Challenge, frozen=True, kw_only=True, tag="surprise"):
    title = "Surprise check"
    outcomes = (
        SUCCESS.saying("{name} is alert and ready."),
        FAILURE.saying("{name} is caught off guard."),
    )

    def trial(self, who: Situation) -> Trial:
        return self.check(who, "wis", adds_level=False)


class Contest(Rule, frozen=True, kw_only=True, tag="contest"):
    """Each character against the best of the opponents or, with none, of the others."""

    title = "Contest"
    outcomes = (
        WIN.saying("{name} comes out ahead."),
        TIE.saying("{name} holds even, and no more."),
        LOSS.saying("{name} is outdone."),
    )

    attribute: Annotated[Attribute, form("Attribute", lead=True)]
    opponent: Opponent = None
    opponents: Annotated[
        list[Name],
        Meta(max_length=limits.CONTESTANTS),
        form("More opponents", secret=True, personal=True, subject=True, widget="characters"),
    ] = []
    opponent_attribute: Annotated[
        Attribute | None, form("Opponents' attribute, if another", secret=True, personal=True)
    ] = None
    modifier: Modifier = 0

    def side(self, who: Situation, attribute: Attribute, situational: int) -> Side:
        return Side(
            character=who.id,
            name=who.name,
            bonuses=[who.level(), modifier(who, attribute), *self.modifiers(who, situational)],
            base=PRIME_BASE if is_prime(who.sheet, attribute) else SECONDARY_BASE,
        )

    def trial(self, who: Situation) -> Trial:
        named = dict.fromkeys((self.opponent, *self.opponents))
        opponents = [opponent for id in named if (opponent := who.facing(id))]
        others = opponents or self._rest_of_call(who)
        attribute = self.opponent_attribute or self.attribute
        rivals = [self.side(other, attribute, 0) for other in others]
        own = self.side(who, self.attribute, self.modifier)
        contest = Opposed(own=own, rivals=rivals, mutual=not opponents)
        return Trial(contest, is_prime(who.sheet, self.attribute))

    def _rest_of_call(self, who: Situation) -> list[Situation]:
        if len(who.called) > limits.CONTESTANTS:
            message = f"With no `opponent`, a contest may have {limits.CONTESTANTS} characters."
            raise Refusal("limit", message, "characters")
        if len(who.called) < 2:
            message = "A contest needs an opponent (`opponent`), or two characters or more."
            raise Refusal("invalid", message, "terms.opponent")
        if self.opponent_attribute not in (None, self.attribute):
            message = "To roll two different attributes, make one side the `opponent`."
            raise Refusal("invalid", message, "terms.opponent_attribute")
        if self.modifier:
            message = "A `modifier` would go to every side alike. Make one side the `opponent`."
            raise Refusal("invalid", message, "terms.modifier")
        return [who.other(id) for id in who.called if id != who.id]


class Endurance(Contest, frozen=True, kw_only=True, tag="endurance"):
    title = "Endurance contest"
    outcomes = (
        WIN.saying("{name} holds out the longest."),
        TIE.saying("{name} gives out at the same moment as a rival."),
        LOSS.saying("{name} gives out too soon."),
    )

    challenge_level: Annotated[Bonus, form("First round's challenge level", secret=True)] = 0

    def side(self, who: Situation, attribute: Attribute, situational: int) -> Side:
        side = Contest.side(self, who, attribute, situational)
        side = replace(side, endures=True, challenge_level=self.challenge_level)
        if side.lead > limits.SURE_ROUNDS:
            who.refuse(
                f"could not fail for {side.lead} rounds, and the limit is {limits.SURE_ROUNDS}. "
                "Raise `challenge_level`."
            )
        return side
