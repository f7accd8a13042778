"""Contests: one side's score against the best of its rivals'."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from veilroll.dice.effort import Effort
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.rules.mechanics import Line, Mechanic, Result, added, added_openly
from veilroll.rules.outcomes import Outcome

WIN, TIE, LOSS = Outcome("win", "good"), Outcome("tie"), Outcome("loss", "bad")
_VERDICTS = {WIN.id: "ahead", TIE.id: "even", LOSS.id: "behind"}


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One contestant, with every number fixed."""

    character: str
    name: str
    bonuses: list[Line]
    base: int
    challenge_level: int = 0
    endures: bool = False
    shown: bool = False
    """Whether another side's working may tell players this one's name and die."""
    faces: list[int] | None = None
    """Set at the call for a side that others are measured against, so that it rolls once."""

    @property
    def lead(self) -> int:
        return added(self.bonuses) - self.base - self.challenge_level

    def roll(self, dice: Dice) -> list[int]:
        if self.faces is not None:
            return self.faces
        faces, lead = [dice(20)], self.lead
        while self.endures and _holds(faces[-1], lead, len(faces) - 1):
            faces.append(dice(20))
        return faces

    def cover(self, deed: str) -> str:
        return "" if self.shown else f"The other side {deed}"

    def account(self, against: int) -> str:
        """How it did, once it has rolled."""
        score = self.score(faces := self.faces or [])
        deed = f"lasted {score}" if self.endures else f"rolled {faces[0]}, a margin of {score:+}"
        return f"{self.name} {deed}: {_VERDICTS[_judge(score, against)]}."

    def score(self, faces: list[int]) -> int:
        """Rounds lasted, or else the margin."""
        return len(faces) - 1 if self.endures else faces[0] + self.lead


def _holds(face: int, lead: int, rounds_lasted: int) -> bool:
    return face + lead >= rounds_lasted


@lru_cache(maxsize=1024)
def _scores(lead: int, endures: bool) -> dict[int, float]:
    if not endures:
        return {face + lead: 1 / 20 for face in range(1, 21)}
    chances, standing = {}, 1.0
    rounds = max(0, lead)  # No earlier round can be failed.
    while standing:
        holding = sum(_holds(face, lead, rounds) for face in range(1, 21)) / 20
        chances[rounds] = standing * (1 - holding)
        standing *= holding
        rounds += 1
    return chances


@lru_cache(maxsize=4096)
def _at_most(lead: int, endures: bool, score: int) -> float:
    return sum(chance for value, chance in _scores(lead, endures).items() if value <= score)


def _judge(score: int, best_rival: int) -> str:
    return (WIN if score > best_rival else TIE if score == best_rival else LOSS).id


class Opposed(Mechanic, frozen=True, kw_only=True, tag="opposed"):
    """One character's part of a contest. `roll_sides` must fix the rivals' dice before `play`."""

    own: Side
    rivals: list[Side]
    mutual: bool = False
    """The rivals are in the same call, each with a check against this side."""

    def showing(self, shown: Callable[[str], bool]) -> Opposed:
        """`shown` is given a rival's character."""
        rivals = [replace(side, shown=shown(side.character)) for side in self.rivals]
        return replace(self, rivals=rivals)

    @property
    def dice_fixed(self) -> bool:
        return self.own.faces is not None and self.mutual

    def with_faces(self, faces: dict[str, list[int]]) -> Opposed:
        """Fix the dice rolled so far. Of rivals with checks of their own, only the best is kept."""
        rivals = [replace(side, faces=faces[side.character]) for side in self.rivals]
        rivals.sort(key=lambda side: side.score(faces[side.character]), reverse=True)
        own = replace(self.own, faces=faces.get(self.own.character))
        return replace(self, own=own, rivals=rivals[:1] if self.mutual else rivals)

    def play(self, dice: Dice) -> Result:
        own, rival = self.own, self.rivals[0]
        faces, rival_faces = own.roll(dice), rival.roll(dice)
        score, best = own.score(faces), rival.score(rival_faces)
        if own.endures:
            total, target = score, best
            working = [
                *own.bonuses,
                Line("First round's class", own.base + own.challenge_level, "plain"),
                Line("Rounds lasted", score, "sum"),
                Line(f"{rival.name} lasted", best, "sum", cover=rival.cover("lasted")),
            ]
        else:
            total, target = faces[0] + added(own.bonuses), own.base + best
            margin = f"Margin of {rival.name} (rolled {rival_faces[0]})"
            working = [
                Line("d20", faces[0], "plain"),
                *own.bonuses,
                Line("Total", total, "sum"),
                Line("Challenge base", own.base, "plain"),
                Line(margin, best, cover=rival.cover("had a margin of")),
                Line("To beat", target, "sum"),
            ]
        return Result(
            outcome=_judge(score, best),
            dice=faces,
            sides=[20] * len(faces),
            die=20,
            contested=True,
            total=total,
            target=target,
            working=working,
            own_dice=1,  # The number of an endurance contest's dice would tell how it went.
            own_total=faces[0] + added_openly(own.bonuses),
            remarks=[side.account(score) for side in self.rivals] if self.rivals[1:] else [],
        )

    def decide(self, outcome: str, dice: Dice) -> Result:
        return Result(outcome=outcome, contested=True)

    def require_decidable(self, outcome: str, *, whole_call: bool) -> None:
        if self.mutual and not (whole_call and outcome == TIE.id):
            message = (
                "To decide a contest without dice, make one side the `opponent`. "
                "Otherwise every side could be told that it won."
            )
            raise Refusal("invalid", message, "outcome")

    def odds(self, effort: Effort) -> dict[str, float]:
        endures, leads = self.own.endures, [rival.lead for rival in self.rivals]
        tally: dict[str, float] = defaultdict(float)
        for score, chance in _scores(self.own.lead, endures).items():
            below = 0.0
            # Every best score under or over this one is judged alike.
            for best in (score - 1, score):
                reached = prod(_at_most(lead, endures, best) for lead in leads)
                tally[_judge(score, best)] += chance * (reached - below)
                below = reached
            tally[_judge(score, score + 1)] += chance * max(0.0, 1 - below)
        return tally


def roll_sides(contests: list[Opposed], dice: Dice, *, waiting: bool) -> list[Opposed]:
    """Roll each side once: the characters in order, then an opponent.

    While the call waits for players, only those who are someone's rival roll now.
    """
    rivals = {side.character: side for contest in contests for side in contest.rivals}
    sides = {c.own.character: c.own for c in contests if not waiting or c.own.character in rivals}
    faces = {character: side.roll(dice) for character, side in (sides | rivals).items()}
    return [contest.with_faces(faces) for contest in contests]
