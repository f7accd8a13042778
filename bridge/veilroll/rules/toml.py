"""TOML as people save and paste it."""

import re
import tomllib
import unicodedata
from typing import Any

from veilroll import limits
from veilroll.errors import Refusal

_FENCE = re.compile(r"^```", re.MULTILINE)
_OLD_BREAK = re.compile(r"\r(?!\n)")
_LINE = re.compile(r"line (\d+), column (\d+)")
# An unclosed string runs to the end of its line or the text, so nothing is scanned twice.
_NOT_SYNTAX = re.compile(
    r'"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}'
    r"|\x27{3}(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*",
    re.DOTALL,
)


def read(text: str) -> dict[str, Any]:
    if "\ufffd" in text or "\0" in text:
        raise Refusal("invalid", "Some of its characters were lost. Save the file as UTF-8.")
    text = _clean(text)
    for number, line in enumerate(outline(text), 1):
        # The cost of reading a dotted key grows with the square of its length.
        if line.count(".") > limits.DOTS_A_LINE:
            message = f"Line {number} has more than {limits.DOTS_A_LINE} full stops. Break it up."
            raise Refusal("limit", message)
    try:
        return tomllib.loads(unicodedata.normalize("NFC", text.removeprefix("\ufeff")))
    except RecursionError:
        raise Refusal("limit", "Its brackets are nested too deeply.") from None
    except ValueError as error:
        raise _not_toml(error, text) from None


def outline(text: str) -> list[str]:
    """Its lines, without their strings and comments."""
    return _NOT_SYNTAX.sub(lambda found: "\n" * found[0].count("\n"), _clean(text)).split("\n")


def span_of(text: str, line: int) -> tuple[int, int]:
    *before, own = _clean(text).split("\n")[:line]
    start = sum(map(len, before)) + len(before)
    return start, start + len(own)


def _clean(text: str) -> str:
    """As it comes when pasted from a forum or a chat. Every character stays where it was."""
    return _FENCE.sub("###", _OLD_BREAK.sub("\n", text.replace("\u00a0", " ")))


def _not_toml(error: ValueError, text: str) -> Refusal:
    message, place = f"This is not TOML. {error}.", _LINE.search(str(error))
    if not place:
        return Refusal("invalid", message)
    span = span_of(text, int(place[1]))
    if re.search("[“”\u2018\u2019]", text[slice(*span)]):
        message += " Quotes must be straight ones, which a word processor does not write."
    return Refusal("invalid", message, span=span)
