"""Numbers as people type them and books print them.

A reading takes text from `plain`, and returns the one value meant or raises `Unreadable`.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from veilroll.text import PLAIN_SIGNS

Reading = Callable[[str], Fraction]

LONGEST = 60
_WHOLE = "[0-9]{1,15}"
_NUMBER = re.compile(rf"([+-]?) ?({_WHOLE}(?:[.,]{_WHOLE})?|\.{_WHOLE})")
_FRACTION = re.compile(rf"(?:({_WHOLE}) )?([1-7]) ?/ ?([2-8])")
_THOUSANDS_OR_DECIMAL = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
_VULGAR = {code: f" {unicodedata.normalize('NFKC', chr(code))}" for code in map(ord, "¼½¾⅓⅔⅛")}


class Unreadable(Exception):
    """Its message ends a sentence that starts with the field's name."""


def plain(typed: str) -> str:
    if len(typed) > LONGEST:
        raise Unreadable(f"must be a number, not “{typed[:LONGEST]}…”.")
    return " ".join(typed.translate(_VULGAR).translate(PLAIN_SIGNS).lower().split())


def ambiguity(digits: str) -> str | None:
    """A point and a comma swap meanings from one country to the next."""
    if not (found := _THOUSANDS_OR_DECIMAL.fullmatch(digits)):
        return None
    large, small = found[1] + found[2], f"{found[1]}.{found[2]}".rstrip("0").rstrip(".")
    exact = f"{small}0" if small == f"{found[1]}.{found[2]}" else small
    return f"“{digits}” could be {large} or {small}. Write {large} or {exact}."


def number(text: str) -> Fraction:
    if (found := _FRACTION.fullmatch(text)) and found[2] < found[3]:
        return int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))
    if found := _NUMBER.fullmatch(text):
        if doubt := ambiguity(found[2]):
            raise Unreadable(f"is unclear: {doubt}")
        return Fraction(found[1] + found[2].replace(",", "."))
    if _NUMBER.fullmatch(text.removesuffix("%").strip()):
        raise Unreadable(f"is not in percent, so it cannot be “{text}”.")
    raise Unreadable(f"must be a number, not “{text}”.")


def within(before: str, after: str) -> Reading:
    """A number that may have these patterns around it, such as its unit."""
    around = re.compile(rf"(?:(?:{before})[.:]? ?)?(.*?)(?: ?(?:{after})\.?)?")

    def read(text: str) -> Fraction:
        found = around.fullmatch(text)
        return number(found[1] if found and re.search("[0-9]$", found[1]) else text)

    return read


percent = within("", "%|percent|per cent")
hit_points = within("hp", "hp|hit points?")
days = within("", "days?")
turns = within("", "turns?")
level = within("level|lvl|lv|l", "(?:st|nd|rd|th)(?:[ -]level)?|level")
_pounds = within("", "lbs?|pounds?|#")
_armour_class = within("a?ac", r"a?ac|\([a-z ,&']+\)")


def pounds(text: str) -> Fraction:
    if unit := re.search(r"(?<![a-z])(kg|kilos?|cn|coins?|gp|st|stone|oz)\.?$", text):
        raise Unreadable(f"is in pounds, not {unit[1]}.")
    return _pounds(text)


def score(text: str) -> Fraction:
    """`16 (+2)` is 16, and `18/76` is 18."""
    found = re.fullmatch(r"([0-9]+) ?[(\[] ?(?:[+-] ?[0-9]+|0) ?[)\]]", text) or re.fullmatch(
        r"(18) ?(?:/ ?(?:[0-9]{2}|100)%?|\((?:[0-9]{2}|100)%?\))", text
    )
    if text.startswith("+"):
        raise Unreadable(f"is the score, such as 16, and “{text}” looks like its modifier.")
    return number(found[1] if found else text)


def armour_class(text: str) -> Fraction:
    """Of `7 [12]`, the ascending one."""
    if not (found := re.fullmatch(r"(?:ac:? ?)?(-?[0-9]+) ?\[ ?([0-9]+) ?\]", text)):
        return _armour_class(text)
    descending, ascending = int(found[1]), int(found[2])
    if descending > 10 or descending + ascending not in (19, 20):
        raise Unreadable(f"is unclear: “{text}” is no pair like 7 [12]. Give the ascending one.")
    return Fraction(ascending)


def attack_bonus(text: str) -> Fraction:
    """Of `17 [+2]`, the bonus."""
    found = re.fullmatch(r"(?:thac0:? ?)?[0-9]+ ?\[ ?([+-] ?[0-9]+|0) ?\]", text)
    return number(found[1] if found else text)


def die(text: str) -> Fraction:
    """Its sides."""
    found = re.fullmatch("1? ?d ?([0-9]+|%)", text)
    return number(found[1].replace("%", "100") if found else text)


def hit_die(text: str) -> Fraction:
    """Sheets also give it as all the levels' dice, such as `9d8+2`."""
    found = re.fullmatch(r"[0-9]* ?d ?([0-9]+)(?: ?[+-] ?[0-9]+)?\*{0,9}", text)
    return number(found[1] if found else text)


_HIT_DICE = re.compile(
    r"(?:hd:? ?)?(?P<count>[0-9][0-9./, ]*?|(?=d))(?: ?d ?[0-9]+(?P<halved> ?/ ?2)?)?"
    r"(?: ?\*+)?(?: ?(?P<sign>[+-]) ?(?P<points>[0-9]+)(?:d[0-9]+)?(?: ?hp)?)?"
    r"(?: ?\*+)?(?: ?hd)?(?: ?\([^()]*\))?"
)
_POINTS_ALONE = re.compile(r"(?:1 ?[d-] ?)?([0-9]+) ?(?:hp|hit points?)\*{0,9}")


def hit_dice(text: str) -> Fraction:
    """`3+1`, `3d8` and `3*` are three; `1/2` and `1-4 hp` are less than one."""
    if found := _POINTS_ALONE.fullmatch(text):
        if int(found[1]) >= 8:
            raise Unreadable(f"is a number of dice, and “{text}” gives only hit points.")
        return Fraction(0)
    if re.fullmatch("< ?1", text):
        return Fraction(0)
    if not (found := _HIT_DICE.fullmatch(text)):
        return number(text)
    count = number(found["count"].strip() or "1") / (2 if found["halved"] else 1)
    if found["sign"] == "-" and int(found["points"]) > count and "d" not in text.strip("hd"):
        raise Unreadable(f"is unclear: “{text}” may be a range. Give this creature's own.")
    return Fraction(math.floor(count))


def chance_in(text: str) -> tuple[int, int] | None:
    """`2-in-6` as (2, 6), or `None` if it is not of that form."""
    found = re.fullmatch(
        rf"(?:1 ?- ?(?=[0-9]))?({_WHOLE})(?:[ -]?(?:in|out of)[ -]?| ?/ ?| (?:on|in) (?:an? |1)?d)"
        rf"({_WHOLE})(?: chance)?",
        text,
    )
    return (int(found[1]), int(found[2])) if found else None
