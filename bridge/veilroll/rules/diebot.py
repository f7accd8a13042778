"""Finding the commands in a post and rolling them."""

import re
from typing import NamedTuple

from msgspec import Struct

from veilroll import limits
from veilroll.dice import notation, rolling
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.rules.percentile.bands import skill_roll
from veilroll.text import PLAIN_SIGNS


def _typed(signs: str) -> str:
    """A pattern for any of `signs`, in each form in which people type them."""
    forms = [chr(code) for code, plain in PLAIN_SIGNS.items() if plain.lower() in signs]
    return f"[{re.escape(signs)}{''.join(forms)}]"


_OPEN, _CLOSE, _DIGIT = _typed("["), _typed("]"), _typed("0123456789")
_INSIDE = "[^" + _typed("[]")[1:]
_GAP = _typed(" \t\r\n") + "*"
_D, _SIGN = _typed("d"), _typed("+-*/")
_DIE = f"{_D}{_GAP}{_typed('0123456789%')}"
_KEYWORDS = "|".join(_GAP.join(map(_typed, word)) for word in ("skillroll", "roll", "init"))
_ARITHMETIC = _typed("0123456789.,()+-*/x \t\r\n") + "*"
_NOT_OURS = (
    r"\[\[(?:[^\[\]]|\[[^\[\]]*\])*\]\]",  # Foundry's inline rolls
    r"[@&]\w+\[[^\[\]]*\]",  # Foundry's links
    r"\[[^\[\]]*\]\(https?:",  # Markdown's links
)
_MEANT_AS_A_ROLL = (
    f"{_GAP}(?:{_KEYWORDS}){_GAP}(?:{_CLOSE}|{_SIGN}|{_DIGIT}|{_DIE})",
    f"{_ARITHMETIC}{_DIE}",
    f"{_ARITHMETIC}{_DIGIT}{_D}f?{_GAP}(?:{_CLOSE}|{_SIGN})",
)
PATTERN = "|".join((*_NOT_OURS, f"{_OPEN}(?={'|'.join(_MEANT_AS_A_ROLL)})({_INSIDE}*){_CLOSE}"))
"""Reads alike in Python and JavaScript, ignoring case. A command is a match with group 1 set."""

_COMMANDS = re.compile(PATTERN, re.IGNORECASE | re.ASCII)
_KEYWORD = re.compile(f"{_GAP}({_KEYWORDS}){_GAP}", re.IGNORECASE | re.ASCII)


class PostRoll(Struct, frozen=True, omit_defaults=True):
    text: str
    """The command as typed, without its brackets."""
    dice: list[int]
    sides: list[int]
    total: int
    working: str
    outcome: str | None = None
    initiative: bool = False


class _Command(NamedTuple):
    text: str
    keyword: str
    tree: notation.Node | None
    """The whole expression or, after a keyword, what is added to its die."""


def has_command(text: str) -> bool:
    return any(found[1] is not None for found in _COMMANDS.finditer(text))


def run(text: str, dice: Dice, initiative_die: int = 10) -> list[str | PostRoll]:
    """Split a post into prose and rolls. One bad command stops it before any die is rolled."""
    return [
        part if isinstance(part, str) else _roll(part, dice, initiative_die) for part in _read(text)
    ]


def _read(text: str) -> list[str | _Command]:
    parts: list[str | _Command] = []
    read_to = rolls = pooled = 0
    for found in _COMMANDS.finditer(text):
        if found[1] is None:
            continue
        command = _parse(found[1], found.start(1))
        rolls += 1
        pooled += notation.count_dice(command.tree or 0)
        if rolls > limits.ROLLS_A_POST or pooled > limits.DICE_A_POST:
            most = f"{limits.ROLLS_A_POST} rolls and {limits.DICE_A_POST} dice"
            raise Refusal("limit", f"[{found[1]}]: A post may have {most}.", "text", found.span())
        parts += [text[read_to : found.start()], command]
        read_to = found.end()
    return [part for part in (*parts, text[read_to:]) if part]


def _parse(text: str, offset: int) -> _Command:
    found = _KEYWORD.match(text)
    keyword = "".join(found[1].translate(PLAIN_SIGNS).lower().split()) if found else ""
    skipped = found.end() if found else 0
    rest = text[skipped:]
    try:
        if keyword and not rest:
            return _Command(text, keyword, None)
        if keyword and rest.translate(PLAIN_SIGNS)[0] not in "+-":
            hint = f"Put + or - after “{keyword}”, or write the dice alone, as in [2d6]."
            raise Refusal("invalid", hint, span=(0, len(rest)))
        return _Command(text, keyword, notation.parse(rest))
    except Refusal as refusal:
        start, end = (offset + skipped + place for place in refusal.span or (0, 0))
        shown = text if len(text) <= 40 else text[:40] + "…"
        raise Refusal(refusal.code, f"[{shown}]: {refusal.message}", "text", (start, end)) from None


def _roll(command: _Command, dice: Dice, initiative_die: int) -> PostRoll:
    text, keyword, tree = command
    own = initiative_die if keyword == "init" else 100
    parts = (
        rolling.roll_open_ended(dice) if keyword == "skillroll" else [dice(own)] if keyword else []
    )
    rest = rolling.Rolled() if tree is None else rolling.roll(tree, dice)
    total = sum(parts) + rest.total
    steps = [f"[{part}]" if part > 0 else f"-[{-part}]" for part in parts]
    return PostRoll(
        text=text.strip(),
        dice=[abs(part) for part in parts] + rest.faces,
        sides=[own] * len(parts) + rest.sides,
        total=total,
        working=" + ".join(filter(None, (*steps, rest.working))).replace("+ -", "- "),
        outcome=skill_roll([]).judge(total) if keyword == "skillroll" else None,
        initiative=keyword == "init",
    )
