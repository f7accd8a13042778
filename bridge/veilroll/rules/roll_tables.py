"""A roll table, and drawing from one."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from veilroll import limits
from veilroll.dice import notation, rolling
from veilroll.dice.effort import Effort
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.rules import commands, diebot
from veilroll.rules.mechanics import Line, Mechanic, Result, added, added_openly
from veilroll.rules.outcomes import ROLLED
from veilroll.text import canonical

# A book prints a row's dice with no brackets, and sends its reader on in words.
_PARTS = re.compile(
    r"\[(?:table\s*:)?(?P<named>[^\[\]]{1,200})\]"
    r"|\broll (?:again |once )?on (?:the )?(?P<sent>[^.,;:()\[\]]{1,200})"
    r"|(?<![\w.])(?P<dice>[0-9]{0,3}d[0-9]{1,4}(?: ?[+\u2212-] ?[0-9]{1,4}(?![0-9d]))?"
    r"(?: ?[x\u00d7*] ?[0-9]{1,3}(?:,?[0-9]{3})*)?)(?!\w)",
    re.IGNORECASE,
)


class Row(Struct, frozen=True, array_like=True):
    highest: int
    text: str


class RollTable(Struct, frozen=True, kw_only=True):
    """A total below the first row or above the last reads as that row."""

    name: str
    dice: str
    rows: list[Row]
    """Lowest first."""
    mentions: list[str]
    """The keys of all that its rows may mean as other tables, whether or not they exist."""
    text: str = ""
    """As it was pasted."""

    def row(self, total: int) -> str:
        return next((row.text for row in self.rows if total <= row.highest), self.rows[-1].text)


def mentions(row: str) -> Iterator[str]:
    for part in _PARTS.finditer(row):
        yield from _keys(part)


def bracketed_dice(row: str) -> str:
    """The row with brackets around all of its dice, as the diebot would read it."""
    return _PARTS.sub(lambda part: _bracketed(part) if part["dice"] else part[0], row)


def _bracketed(part: re.Match[str]) -> str:
    return f"[{part[0].replace(',', '')}]"


def _keys(part: re.Match[str]) -> list[str]:
    if part["named"] and not commands.find(part[0]):
        return [canonical(part["named"])]
    key = canonical(part["sent"] or "")
    return [key, key.removesuffix(" table")] if key else []


def reached(tables: Mapping[str, RollTable], *keys: str) -> dict[str, RollTable]:
    """Those tables, and all that they lead to."""
    found: dict[str, RollTable] = {}
    ahead = list(keys)
    while ahead:
        if (key := ahead.pop()) not in found and (table := tables.get(key)):
            found[key] = table
            ahead += table.mentions
    return found


_parsed = lru_cache(maxsize=256)(notation.parse)


class Draw(Mechanic, frozen=True, kw_only=True, tag="draw"):
    """`play` gives the total, and `read` its row."""

    first: str
    tables: dict[str, RollTable] = {}
    """All that it may come to. They are dropped once it has been rolled."""
    bonuses: list[Line] = []

    def play(self, dice: Dice) -> Result:
        table = self.tables[self.first]
        rolled = rolling.roll(_parsed(table.dice), dice)
        lines = [Line(table.dice, rolled.total, "plain"), *self.bonuses]
        return Result(
            outcome=ROLLED.id,
            dice=rolled.faces,
            sides=rolled.sides,
            die=rolled.sides[0] if len(set(rolled.sides)) == 1 else None,
            total=added(lines),
            working=[*lines, Line("Total", added(lines), "sum")],
            own_dice=len(rolled.faces),
            own_total=added_openly(lines),
        )

    def odds(self, effort: Effort) -> dict[str, float]:
        return {ROLLED.id: 1.0}

    def read(self, total: int, dice: Dice) -> tuple[str, list[str]]:
        """The row, with its dice and further tables rolled; and how, for the GM. Never refuses."""
        steps: list[str] = []
        length = 0

        def draw(table: RollTable, total: int) -> str:
            nonlocal length
            length += len(row := table.row(total))
            steps.append(f"{table.name}, {total}: {row[:200]}")
            return _PARTS.sub(lambda part: self._part(part, dice, further), row)

        def further(table: RollTable) -> str:
            if len(steps) >= limits.DRAWS_A_ROLL or length > limits.TEXT_LENGTH:
                return f"[{table.name}]"
            return draw(table, rolling.roll(_parsed(table.dice), dice).total)

        return draw(self.tables[self.first], total)[: limits.TEXT_LENGTH], steps

    def _part(self, part: re.Match[str], dice: Dice, further: Callable[[RollTable], str]) -> str:
        if table := next(filter(None, map(self.tables.get, _keys(part))), None):
            return further(table)
        if part["sent"]:
            return part[0]
        try:
            return diebot.totals(_bracketed(part) if part["dice"] else part[0], dice)[0]
        except Refusal:
            return part[0]
