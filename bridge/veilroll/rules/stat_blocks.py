"""Reading a monster as an adventure prints it: on one line, on several, or in prose."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.rules import reading
from veilroll.rules.mechanics import checked_damage
from veilroll.rules.sheet import Sheet
from veilroll.text import PLAIN_SIGNS, canonical, title

_LABELS = {
    "ascending": r"AAC|Ascending (?:AC|Armou?r Class)",
    "armour": r"AC|Armou?r Class",
    "hit_dice": r"HD|Hit Dice",
    "hit_points": r"HP|Hit Points",
    "thac0": r"THAC[0O]",
    "bonus": r"Attack Bonus|AB|BtH",
    "count_of_attacks": r"No\.? of Attacks|# ?At(?:t|tacks)?",
    "attacks": r"Attacks?|Atks?|Att",
    "damage": r"Damage|Dam|Dmg",
    "save_as": r"Save As",
    "saves": r"Saving Throws?|Saves?|SV",
    "morale": r"Morale|ML",
    "other": r"Movement|Move|MV|Special(?: Attacks| Defen[cs]es)?|Alignment|AL|CL ?/ ?XP|XP"
    r"|Challenge Level ?/ ?XP|NA|N(?:o\.?|umber) (?:Appearing|Encountered)|TT|Treasure(?: Type)?"
    r"|Size|Type|Int(?:elligence)?(?= ?:)|Gear|Equipment",
}
_LABEL = re.compile(
    r"(?<![\w#])(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _LABELS.items())
    + r")(?![a-z/])\.? ?:? ?",
    re.IGNORECASE,
)
_PROSE = re.compile(r"\bvital stat(?:istic)?s\b(?: are| is)?:?", re.IGNORECASE)
_PRIMES = re.compile(
    r"\b(?:(?:their|its|his|her) )?(?:primary|prime) attributes?(?: are| is|:)+ ([^.()]*)",
    re.IGNORECASE,
)
_PROSE_ATTACKS = re.compile(
    r"\b(?:(?:they|it|he|she) )?attacks? (?:with|by|using) ((?:[^.]|\.(?=\d))*)", re.IGNORECASE
)
_NAME = re.compile(r"(?:(\d{1,3}) ?[x\u00d7]? )?(.*?)(?:,? ?(?:\(|\bx|\u00d7) ?(\d{1,3}) ?\)?)?")
_POINTS = re.compile(r"\((\d+) ?hp\)|\(hp (\d[^()]*)\)", re.IGNORECASE)
_FIVE_SAVES = re.compile(r"D ?(\d+),? W ?(\d+),? P ?(\d+),? B ?(\d+),? S ?(\d+)", re.IGNORECASE)
_SAVE_NAMES = ("death_save", "wands_save", "paralysis_save", "breath_save", "spells_save")
_PAIR = re.compile(r"(-?\d+) ?\[ ?([+-]?\d+) ?\]")
_NUMBER = re.compile(r"[+-]?\d+(?!\d*d\d)")
_SIGNS = {code: sign for code, sign in PLAIN_SIGNS.items() if code != ord("\u00d7")}
_REMARK = re.compile(r"[,;.] (?=[A-Za-z]{2})(?![^()]*\))")
"""Where words that follow a number start, outside any brackets."""
_LINE_MARK = re.compile(r"^(?:#+|[>\u2022-]) ")
_DAMAGE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,2}(?![\dd]))?|\d{1,2}-\d{1,3}"
_BLOW = re.compile(rf"([^\W\d_]+(?: [^\W\d_]+)*)?[ (,:]*(?<!\w)({_DAMAGE})(?!\w)", re.IGNORECASE)
_JOINING = re.compile(r"^(?:(?:x|an?|or|and|by|with|their|its|damage)\b ?)*| (?:for|doing)$")
_MISSILE = re.compile(r"bows?\b|sling|javelin|dart|rock|boulder|spit", re.IGNORECASE)
_TRIMMED = " \n,;.:"


class StatBlock(Struct, kw_only=True):
    name: str | None = None
    count: int | None = None
    sheet: Sheet = Sheet()
    unread: list[str] = []
    hit_points_each: list[int] = []
    lone_armour_class: int | None = None


def read(typed: str, *, ascending: bool | None = None) -> StatBlock:
    """Raises `Refusal` only if nothing in it is understood."""
    text = unicodedata.normalize("NFKC", typed.replace("\u00bd", " 1/2")).translate(_SIGNS)
    text = re.sub(r"(?<=[a-z])[-\u00ad] ?\r?\n\s*(?=[a-z])|\u00ad", "", text)
    text = text.replace("*", "")  # Emphasis, or a mark of special powers that changes no number.
    bare = (_LINE_MARK.sub("", line) for line in text.splitlines())
    lines = [" ".join(line.split()) for line in bare if line.strip()]
    block = _Reader("\n".join(lines), ascending).block
    if block.sheet == Sheet() and block.lone_armour_class is None:
        message = "No hit dice, armour class or the like were found. Paste one monster's numbers."
        raise Refusal("invalid", message, "text")
    return block


class _Reader:
    def __init__(self, lines: str, ascending: bool | None) -> None:
        self.block = StatBlock()
        self._values: dict[str, Any] = {}
        text = lines.replace("\n", " ")
        if prose := _PROSE.search(text):
            self._name(re.split(r"\(|\b(?:Th(?:is|ese|eir|ey)|Its?|His|Her?|She)\b", text)[0])
            lines = text = self._without_sentences(text[prose.end() :])
        labels = [found for found in _LABEL.finditer(text) if _starts_field(lines, found)]
        if not prose:
            self._name(lines[: labels[0].start() if labels else None])
        fields = self._fields(lines, labels)
        ascends = True if prose else _form_ascends(fields)
        self._ascending = ascends if ascending is None else ascending
        self._take(fields)
        self._weapons()
        self.block.sheet = reading.convert(self._values, Sheet)

    def _name(self, opening: str) -> None:
        first, _, rest = opening.strip(_TRIMMED).partition("\n")
        first, _, more = first.partition(":")
        if (found := _NAME.fullmatch(first.strip(f"{_TRIMMED}(*-"))) and found[2]:
            name = found[2].strip(_TRIMMED)[: limits.NAME_LENGTH - 4]
            self.block.name = name.capitalize() if name.isupper() else name
            self.block.count = int(found[1] or found[3] or 0) or None
        self._unread(f"{more} {rest}")

    def _without_sentences(self, text: str) -> str:
        """Take the primes and the attacks, and leave the vital stats."""
        if primes := _PRIMES.search(text):
            listed = re.sub(r"\bboth\b(?=.*\w)", "", primes[1].lower())
            if not self._put("primes", listed):
                self._unread(primes[0])
        if attacks := _PROSE_ATTACKS.search(text):
            self._put("attacks", attacks[1].strip(f"{_TRIMMED})")[: limits.NAME_LENGTH])
        stats, *others = re.split(r"\. (?=[A-Z.])", _PROSE_ATTACKS.sub("", _PRIMES.sub("", text)))
        self._unread(". ".join(others).strip(f"{_TRIMMED})"))
        return re.sub(r",? and ", ", ", stats).rstrip(f"{_TRIMMED})")

    def _fields(self, lines: str, labels: list[re.Match[str]]) -> dict[str, tuple[str, str]]:
        """By sort, the label as it was printed and its value."""
        fields: dict[str, tuple[str, str]] = {}
        for label, end in zip(labels, [*(one.start() for one in labels[1:]), None], strict=False):
            value = lines[label.end() : end].replace("\n", " ").strip(f"{_TRIMMED}(")
            sort = str(label.lastgroup)
            if sort in ("armour", "hit_dice") and sort in fields:
                message = "That is more than one monster. Paste them one at a time."
                raise Refusal("invalid", message, "text")
            if sort == "other" or sort in fields:
                self._unread(label[0] + value)
            else:
                fields[sort] = label[0], value
        return fields

    def _take(self, fields: dict[str, tuple[str, str]]) -> None:
        takers: dict[str, Callable[[str], bool]] = {
            "armour": self._armour,
            "ascending": lambda value: self._first_number("armour_class", value),
            "hit_dice": self._hit_dice,
            "hit_points": self._hit_points,
            "thac0": self._thac0,
            "bonus": lambda value: self._first_number("attack_bonus", value),
            "saves": self._saves,
            "morale": self._morale,
        }
        blows = [
            fields.pop(sort) for sort in ("count_of_attacks", "attacks", "damage") if sort in fields
        ]
        if blows:
            self._put("attacks", ", ".join(value for _, value in blows)[: limits.NAME_LENGTH])
        if "ascending" in fields:
            fields.pop("armour", None)
        for sort, (label, value) in fields.items():
            own, *remarks = _REMARK.split(value, maxsplit=1)
            understood = sort in takers and takers[sort](own)
            self._unread("".join(remarks) if understood else label + value)

    def _weapons(self) -> None:
        """Each attack that is printed with its damage."""
        weapons: dict[str, dict[str, str]] = {}
        for words, damage in _BLOW.findall(self._values.get("attacks", "")):
            name = title(_JOINING.sub("", canonical(words))) or "Attack"
            with suppress(Refusal):
                style = "missile" if _MISSILE.search(name) else "melee"
                weapons.setdefault(name, {"damage": checked_damage(damage), "style": style})
        if weapons:
            self._put("weapons", weapons)

    def _unread(self, text: str) -> None:
        if text := " ".join(text.split()).strip(_TRIMMED):
            self.block.unread.append(text)

    def _put(self, field: str, value: object) -> bool:
        """False if a sheet cannot hold it."""
        try:
            reading.convert({field: value}, Sheet)
        except Refusal:
            return False
        self._values[field] = self._values.get(field, {}) | value if field == "numbers" else value
        return True

    def _first_number(self, field: str, value: str) -> bool:
        found = _NUMBER.match(value)
        return bool(found and self._put(field, found[0]))

    def _armour(self, value: str) -> bool:
        if pair := _PAIR.match(value):
            return self._put("armour_class", pair[0])
        if not (found := _NUMBER.match(value)) or len(found[0]) > 3:
            return False
        lone = int(found[0])
        if self._ascending is None:
            self.block.lone_armour_class = lone
            return False
        return self._put("armour_class", lone if self._ascending else 19 - lone)

    def _hit_dice(self, value: str) -> bool:
        if points := _POINTS.search(value):
            self._hit_points(points[1] or points[2])
        if bonus := re.search(r"\(([+-]\d+)\)", value):  # Basic Fantasy's attack bonus.
            self._put("attack_bonus", bonus[1])
        return self._put("hit_dice", re.sub(r"\([^()]*\)?", "", value).strip())

    def _hit_points(self, value: str) -> bool:
        listed = re.match(r"\d{1,5}(?:, ?\d{1,5})*(?![\dd-])", value)
        if not listed:
            return False
        each = [int(points) for points in listed[0].split(",")][: limits.CHARACTERS_A_CALL]
        self.block.hit_points_each = each if each[1:] else []
        return self._put("hit_points", each[0]) and self._put("max_hit_points", each[0])

    def _thac0(self, value: str) -> bool:
        if pair := _PAIR.match(value):
            return self._put("attack_bonus", pair[2])
        found = re.match(r"\d\d?(?!\d)", value)
        return bool(found and self._put("attack_bonus", 19 - int(found[0])))

    def _saves(self, value: str) -> bool:
        if five := _FIVE_SAVES.match(value):
            return self._put("numbers", dict(zip(_SAVE_NAMES, five.groups(), strict=True)))
        if re.fullmatch(r"[PM](?: ?(?:[,+/&]|and) ?[PM])?", value, re.IGNORECASE):
            return self._put("primes", value)
        return self._first_number("saving_throw", value)

    def _morale(self, value: str) -> bool:
        found = _NUMBER.match(value)
        return bool(found and self._put("numbers", {"morale": found[0]}))


def _starts_field(lines: str, label: re.Match[str]) -> bool:
    """A label's word may also stand within a value, as in "Special: save or die"."""
    before = lines[max(0, label.start() - 2) : label.start()]
    if label[0][0].islower() and not (label["hit_points"] or label["other"] or lines.islower()):
        return ":" in label[0] and (not before or before.endswith("\n"))
    if label["hit_points"] and lines.count("(", 0, label.start()) > lines.count(
        ")", 0, label.start()
    ):
        return not before.endswith("(") and bool(re.match(r"[,;] ", before))
    opens = not before.strip() or before.endswith(
        ("\n", "(", ", ", "; ", ": ", ". ", ",", ";", ") ", "] ")
    )
    return opens or ":" in label[0] or (label[0].strip().isupper() and not label["other"])


def _form_ascends(fields: dict[str, tuple[str, str]]) -> bool | None:
    """Whether the block's form says which way a lone armour class runs."""
    labels = {sort: label.strip(" :.").lower() for sort, (label, _) in fields.items()}
    found = _NUMBER.match(fields.get("armour", ("", ""))[1])
    high = bool(found and len(found[0]) < 4 and int(found[0]) >= 10)
    long_form = "count_of_attacks" in labels and "save_as" in labels
    short_form = (labels.get("damage"), labels.get("saves")) == ("dam", "sv")
    primes = re.match(r"[PM]\b", fields.get("saves", ("", ""))[1])
    if long_form or short_form or primes:
        return high or None
    if thac0 := fields.get("thac0"):
        return None if high or "[" in thac0[1] else False
    return None
