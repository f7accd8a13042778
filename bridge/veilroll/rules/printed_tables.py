"""Reading a roll table as a book prints it."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from veilroll import limits
from veilroll.dice import notation, ranges
from veilroll.dice.distribution import Watch, distribution
from veilroll.dice.effort import Effort
from veilroll.errors import Code, Refusal
from veilroll.rules import diebot, roll_tables
from veilroll.rules.roll_tables import RollTable, Row
from veilroll.text import PLAIN_SIGNS, canonical

_FAR = 10**9
_N = "[0-9]{1,4}"
_NUMBERS = re.compile(
    rf"(?:(?P<under><=?|\u2264|up to) ?|(?P<over>>=?|\u2265) ?)?(?P<low>-?{_N})"
    rf"(?:(?: ?- ?| to |, ?)(?P<high>{_N})(?![0-9d])"
    r"|(?P<more> ?\+| or (?:more|higher|greater|above))|(?P<less>-| or (?:less|lower|below)))?"
    r"(?:[.):](?![0-9])| ?[|\t]| - | |$)",
    re.IGNORECASE,
)
_DICE = re.compile(
    r"(?<!\w)[0-9]{0,2}d(?:[0-9]{1,4}|%)(?: ?\+ ?[0-9]{0,2}d?[0-9]{1,3})?(?!\w)", re.IGNORECASE
)
_LINE = re.compile(r"[^\r\n]+")
_RULE = re.compile(r"[\s|:=_+`-]*")
_BULLET = re.compile(r"[-*\u2022]\s")
_CELL_BREAK = re.compile(r"[|\t]")
_SPELLED = {"d%": "1d100", "1d%": "1d100", "d00": "1d100", "d66": "1d6*10+1d6"}


class RowOdds(Struct, frozen=True):
    roll: str
    """Such as "3-5"."""
    text: str
    chance: float


class _Line(NamedTuple):
    number: int
    span: tuple[int, int]
    text: str
    numbers: re.Match[str] | None

    def fault(self, message: str, code: Code = "invalid") -> Refusal:
        shown = self.text if len(self.text) <= 40 else f"{self.text[:38]}…"
        return Refusal(code, f"Line {self.number} (“{shown}”) {message}", "text", self.span)


class _Read(NamedTuple):
    line: _Line
    low: int
    high: int
    words: str


def read(name: str, text: str, others: Mapping[str, RollTable]) -> tuple[RollTable, list[RowOdds]]:
    """Raises `Refusal`, naming the row. `others` are by key, and have no loop among them."""
    heading, rows = _rows(_lines(text))
    dice = _dice_of(heading, rows)
    try:
        chances = _chances(dice)
    except Refusal as refusal:
        raise (heading or rows[0].line).fault(f"cannot be rolled. {refusal.message}") from None
    _require_each_once(rows := sorted(rows, key=lambda row: row.low), dice, chances)
    mentioned = {key: row.line for row in rows for key in _checked_mentions(row)}
    _require_no_loop(canonical(name), mentioned, others)
    table = RollTable(
        name=name.strip(),
        dice=dice,
        rows=[Row(row.high, row.words) for row in rows],
        mentions=list(mentioned),
        text=text,
    )
    return table, _odds(rows, chances)


def _lines(text: str) -> list[_Line]:
    lines, number, counted = [], 1, 0
    for found in _LINE.finditer(text):
        number += len(re.findall(r"\r\n?|\n", text[counted : found.start()]))
        counted = found.start()
        bare = found[0].strip("\ufeff\u200b").strip().strip("|").strip()
        if not _RULE.fullmatch(signs := bare.translate(PLAIN_SIGNS)):
            lines.append(_Line(number, found.span(), bare, _NUMBERS.match(signs)))
    if not lines:
        raise Refusal("invalid", "A roll table needs some rows, one to a line.", "text")
    if len(lines) > limits.ROWS_A_ROLL_TABLE + 1:
        message = f"A roll table may have {limits.ROWS_A_ROLL_TABLE:,} rows."
        raise Refusal("limit", message, "text")
    return lines


def _rows(lines: list[_Line]) -> tuple[_Line | None, list[_Read]]:
    """And the line that names the dice, if one does."""
    numbered = [line for line in lines if line.numbers]
    top = lines[: lines.index(numbered[0])] if numbered else []
    heading = next((line for line in top if _dice_in(line)), None)
    others = [line for line in lines[len(top) :] if not (line.numbers or line.text[0].islower())]
    if not numbered or len(top) > 2 or len(others) >= len(numbered):
        return _unnumbered(lines)
    if len(numbered) == 1 and top and not _DICE.fullmatch(top[-1].text):
        # Such as "An ogre" and then "2 goblins".
        return _unnumbered(lines)
    if others:
        raise others[0].fault("has no number, though the other rows have.")
    rows: list[_Read] = []
    for line in lines[len(top) :]:
        if line.numbers:
            words = _cells(line.text[line.numbers.end() :])
            rows.append(_Read(line, *_bounds(line.numbers, first=not rows), words))
        else:  # The page's width broke the row.
            rows[-1] = rows[-1]._replace(words=f"{rows[-1].words} {_cells(line.text)}".strip())
    for row in rows:
        if not row.words or row.low > row.high:
            raise row.line.fault("runs backwards." if row.words else "has a number and no words.")
    return heading, rows


def _unnumbered(lines: list[_Line]) -> tuple[_Line | None, list[_Read]]:
    heading = lines[0] if lines[1:] and _DICE.fullmatch(lines[0].text.strip(" :")) else None
    body = lines[1:] if heading else lines
    first = min(_chances(_dice_in(heading))) if heading else 1
    texts = [_cells(line.text[2:] if _BULLET.match(line.text) else line.text) for line in body]
    return heading, [_Read(body[n], first + n, first + n, text) for n, text in enumerate(texts)]


def _cells(text: str) -> str:
    cells = (" ".join(cell.split()) for cell in _CELL_BREAK.split(text))
    return ", ".join(filter(None, cells))


def _bounds(numbers: re.Match[str], *, first: bool) -> tuple[int, int]:
    def value(digits: str, *, highest: bool) -> int:
        """A die shows its highest face as noughts."""
        return int(digits) or (10 ** len(digits) if highest else 0)

    low = value(numbers["low"], highest=not first)
    if numbers["under"] or numbers["less"]:
        return -_FAR, low - (numbers["under"] == "<")
    if numbers["over"] or numbers["more"]:
        return low + (numbers["over"] == ">"), _FAR
    return low, value(numbers["high"], highest=True) if numbers["high"] else low


def _dice_in(line: _Line) -> str:
    found = _DICE.search(line.text.translate(PLAIN_SIGNS))
    dice = found[0].lower().replace(" ", "") if found else ""
    return _SPELLED.get(dice) or (f"1{dice}" if dice.startswith("d") else dice)


def _dice_of(heading: _Line | None, rows: list[_Read]) -> str:
    if heading:
        return _dice_in(heading)
    ends = [end for row in rows for end in (row.low, row.high) if abs(end) < _FAR]
    low, high = min(ends), max(ends)
    if low in (0, 1):
        return f"1d{high}" if low else f"1d{high + 1}-1"
    if len(found := [dice for dice in ranges.readings(low, high) if "+" not in dice]) == 1:
        return found[0]
    message = (
        f"starts a table that runs from {low} to {high}. Put its dice on a line above, such as 2d6."
        " If the rows have no numbers, start each with “- ”."
    )
    raise rows[0].line.fault(message)


@lru_cache(maxsize=64)
def _chances(dice: str) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for (total, _, _), chance in distribution(notation.parse(dice), Watch(), Effort()).items():
        chances[math.floor(total)] += chance
    return dict(sorted(chances.items()))


def _require_each_once(rows: list[_Read], dice: str, chances: dict[int, float]) -> None:
    for one, other in pairwise(rows):
        if other.low <= one.high:
            shared = max(other.low, min(chances))
            raise other.line.fault(f"overlaps line {one.line.number}: both have {shared}.")
    place = 0
    for total in chances:
        while place < len(rows) - 1 and rows[place].high < total:
            place += 1
        if not rows[place].low <= total <= rows[place].high:
            side = "before" if total < rows[place].low else "after"
            raise rows[place].line.fault(f"has a gap {side} it: {dice} can roll {total}.")


def _checked_mentions(row: _Read) -> list[str]:
    if len(row.words) > limits.TEXT_LENGTH:
        raise row.line.fault(f"has more than {limits.TEXT_LENGTH:,} characters.", "limit")
    try:
        diebot.require_readable(roll_tables.bracketed_dice(row.words))
    except Refusal as refusal:
        raise row.line.fault(f"has dice that cannot be rolled. {refusal.message}") from None
    return list(roll_tables.mentions(row.words))


def _require_no_loop(
    key: str, mentioned: dict[str, _Line], others: Mapping[str, RollTable]
) -> None:
    cleared: set[str] = set()
    for first, line in mentioned.items():
        ahead = [first]
        while ahead:
            if (next_key := ahead.pop()) == key:
                raise line.fault("leads back to this table, so a roll might never end.")
            if next_key not in cleared and next_key in others:
                cleared.add(next_key)
                ahead += others[next_key].mentions


def _odds(rows: list[_Read], chances: dict[int, float]) -> list[RowOdds]:
    def roll(row: _Read) -> str:
        if row.low == -_FAR or row.high == _FAR:
            return f"{row.low}+" if row.high == _FAR else f"\u2264{row.high}"
        return str(row.low) if row.low == row.high else f"{row.low}\u2013{row.high}"

    def chance(row: _Read) -> float:
        totals = range(max(row.low, least), min(row.high, most) + 1)
        return float(f"{sum(chances.get(total, 0) for total in totals):.14g}")

    least, most = min(chances), max(chances)
    return [RowOdds(roll(row), row.words, chance(row)) for row in rows]
