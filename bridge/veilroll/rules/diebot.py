"""Rolling the commands in a post."""

import re

from msgspec import Struct

from veilroll import limits
from veilroll.dice import rolling
from veilroll.dice.extent import extent
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.rules import commands
from veilroll.rules.commands import Command
from veilroll.rules.open_ended import skill_roll
from veilroll.text import canonical

_BRACKET = re.compile("[][\uff3b\uff3d]")


class PostRoll(Struct, frozen=True, omit_defaults=True):
    text: str
    """The command as typed, without its brackets."""
    dice: list[int]
    sides: list[int]
    total: int
    working: str
    outcome: str | None = None
    initiative: bool = False

    def __str__(self) -> str:
        outcome = f", {canonical(self.outcome)}" if self.outcome else ""
        return f"({self.text}: {self.working} = {self.total}{outcome})"


def run(text: str, dice: Dice, initiative_die: int = 10) -> list[str | PostRoll]:
    """Split a post into prose and rolls. One bad command stops it before any die is rolled."""
    return [
        part if isinstance(part, str) else _roll(part, dice, initiative_die) for part in _read(text)
    ]


def totals(text: str, dice: Dice) -> tuple[str, list[str]]:
    """The text with each roll's total in its place, and the working of each."""
    if not _BRACKET.search(text):
        return text, []
    parts = run(text, dice)
    rolls = [f"{p.text}: {p.working} = {p.total}" for p in parts if not isinstance(p, str)]
    return "".join(part if isinstance(part, str) else str(part.total) for part in parts), rolls


def require_readable(text: str) -> None:
    """For words that are read out, which may be rolled for many characters at once."""
    found = commands.find(text) if _BRACKET.search(text) else []
    trees = [commands.read(one).tree for one in found[: limits.ROLLS_IN_WORDS]]
    throws = sum(extent(tree).throws for tree in trees if tree is not None)
    if len(found) > limits.ROLLS_IN_WORDS or throws > limits.THROWS_IN_WORDS:
        most = f"{limits.ROLLS_IN_WORDS} rolls, of {limits.THROWS_IN_WORDS} dice in all"
        raise Refusal("limit", f"Such words may have {most}.")


def _read(text: str) -> list[str | Command]:
    parts: list[str | Command] = []
    read_to = dice = throws = 0
    for rolls, found in enumerate(commands.find(text), 1):
        command = commands.read(found)
        if command.tree is not None:
            size = extent(command.tree)
            dice, throws = dice + size.dice, throws + size.throws
        if (
            rolls > limits.ROLLS_A_POST
            or dice > limits.DICE_A_POST
            or throws > limits.THROWS_A_POST
        ):
            message = (
                f"[{command.text}]: A post may have {limits.ROLLS_A_POST} rolls and "
                f"{limits.DICE_A_POST} dice, or {limits.THROWS_A_POST} with rerolls and explosions."
            )
            raise Refusal("limit", message, "text", found.span())
        parts += [text[read_to : found.start()], command]
        read_to = found.end()
    return [part for part in (*parts, text[read_to:]) if part]


def _roll(command: Command, dice: Dice, initiative_die: int) -> PostRoll:
    text, keyword, tree, initiative = command
    own = initiative_die if keyword == "init" else 100
    parts = (
        rolling.roll_open_ended(dice) if keyword == "skillroll" else [dice(own)] if keyword else []
    )
    rest = rolling.Rolled() if tree is None else rolling.roll(tree, dice)
    total = sum(parts) + rest.total
    steps = [f"[{part}]" if part > 0 else f"-[{-part}]" for part in parts]
    return PostRoll(
        text=text,
        dice=[abs(part) for part in parts] + rest.faces,
        sides=[own] * len(parts) + rest.sides,
        total=total,
        working=" + ".join(filter(None, (*steps, rest.working))).replace("+ -", "- "),
        outcome=skill_roll([]).judge(total) if keyword == "skillroll" else None,
        initiative=initiative,
    )
