"""Names and signs as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

# One character for one, so that a position in the result is a position in what was typed.
PLAIN_SIGNS = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\u2796"), "-"),
    **dict.fromkeys(map(ord, "\u00d7\u2715\u2716\u2217\u22c5\u00b7"), "*"),
    **dict.fromkeys(map(ord, "\u00f7\u2215\u2044"), "/"),
    **dict.fromkeys(map(ord, "\ufe62\u2795"), "+"),
    **dict.fromkeys(map(ord, "\u00a0\u2009\u200b\u202f\u2060\u3000\ufeff"), " "),
}
_WORD_BREAKS = str.maketrans("_-\u2019", "  '")

_WORTH_REMEMBERING = 200
"""Or long texts could fill the memory."""

_SPELLED_OUT = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
    "ma": "Magical aptitude",
}


def canonical(name: str) -> str:
    """Give `Move  Silently` and `move_silently` the same spelling."""
    return _remembered(name) if len(name) <= _WORTH_REMEMBERING else _canonical(name)


def _canonical(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).translate(PLAIN_SIGNS).translate(_WORD_BREAKS)
    return " ".join(plain.casefold().split())


_remembered = lru_cache(maxsize=4096)(_canonical)


def natural(name: str) -> list[str]:
    """A key by which "Room 2" sorts before "Room 10"."""
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", canonical(name))
    ]


def lookup[V](named: Mapping[str, V], name: str) -> V | None:
    wanted = canonical(name)
    return next((value for key, value in named.items() if canonical(key) == wanted), None)


@lru_cache(maxsize=4096)
def title(name: str) -> str:
    """Turn a name on the wire into one for people."""
    words = " ".join(name.replace("_", " ").split())
    return _SPELLED_OUT.get(name) or words[:1].upper() + words[1:]


def slug(name: str) -> str:
    """Give `Sleight of hand` and `sleight-of-hand` the same name on the wire."""
    return canonical(name).replace(" ", "_")
