"""Words within a roll. They change nothing, so any that seem meant to are refused."""

import re

from veilroll.dice.scanner import Scanner, plain
from veilroll.errors import Refusal

DIE = re.compile(r"(?<![^\W_x]|['\u2019])[0-9]*d[0-9%]")

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = rf"(?!x(?!{_LETTER})){_LETTER}(?:{_LETTER}|['\u2019.!?]|[-/](?={_LETTER}))*"
_WORDS = rf"{_WORD}(?:[\s,&]+{_WORD})*"
_BARE = re.compile(rf"\(\s*{_WORDS}\s*\)|{_WORDS}")
_AFTER_COMMA = re.compile(rf",\s*{_WORDS}$")
_MARKED = re.compile(r"\[[^\[\]]*\]")
_COMMENT = re.compile(r"[#:].*", re.DOTALL)
_BEFORE_TARGET = re.compile(r"\b(?:vs|versus|against|dc|ac|tn|target)\.?$")
_TARGET = re.compile(r"-?[0-9]+[^0-9]*$")

_FORMS = {
    "plus|minus|add|adding|times|half|halved|double|doubled|twice|per|each": "2d6+1, or 2d6*2",
    "keep|drop|lowest|highest|best|worst": "4d6kh3, or 4d6dl1",
    "adv|advantage|dis|disadv|disadvantage": "2d20kh, or 2d20kl",
    "r|rr|reroll|re-roll|rerolling": "2d6r1",
    "explode|explodes|exploding|ace|aces": "2d6x",
    "max|maximum|minimum": "2d6max4, or 2d6min2",
}
_INSTRUCTIONS = {re.compile(rf"\b(?:{words})\b"): form for words, form in _FORMS.items()}


def skip(scanner: Scanner) -> None:
    """Pass over the labels of one term: `2d6[fire]`, `2d6 fire`, `1d20 vs 15`."""
    while True:
        if found := scanner.take(_MARKED):
            require_no_dice(found[0], found.start())
        elif (scanner.spaced or scanner.text[scanner.at - 1] in ")]") and (
            found := scanner.take(_BARE)
        ):
            require_no_instruction(found[0], found.start())
            if _BEFORE_TARGET.search(found[0]):
                scanner.take(_TARGET)
        else:
            return


def skip_comment(scanner: Scanner) -> None:
    """Pass over the label of a whole roll: `2d6 # anything`."""
    if found := scanner.take(_COMMENT):
        require_no_dice(found[0], found.start())
    elif found := scanner.take(_AFTER_COMMA):
        require_no_instruction(found[0], found.start())


def require_no_dice(label: str, start: int) -> None:
    if found := DIE.search(plain(label)):
        message = "These dice stand in a label. Give each roll its own brackets: [4d6] [4d6]."
        raise Refusal("invalid", message, span=(start + found.start(), start + found.end()))


def require_no_instruction(label: str, start: int) -> None:
    for words, form in _INSTRUCTIONS.items():
        if found := words.search(plain(label)):
            message = (
                f"“{found[0]}” would do nothing. Write it in the dice, as in {form}. "
                "If it is only a label, put it after a #."
            )
            raise Refusal("invalid", message, span=(start + found.start(), start + found.end()))
