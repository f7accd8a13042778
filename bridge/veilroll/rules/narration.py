"""Choosing the words that players get."""

import re
from collections.abc import Mapping

from veilroll import limits
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.rules import diebot, reading
from veilroll.rules.kind import Kind
from veilroll.rules.outcomes import Outcome
from veilroll.rules.rulebook import ANY
from veilroll.text import canonical

_BLANK = re.compile(r"\{\s*(name|target|damage)\s*\}", re.IGNORECASE | re.ASCII)
_UNNAMED = {"name": "the party", "target": "the target"}
ROW = "{row}"
"""Stands for what was drawn from a roll table."""
ALWAYS_FITS = limits.TEXT_LENGTH // limits.NAME_LENGTH * len("{name}")
"""Words of this length fit with any name in them."""


def checked_narration(kind: Kind, written: dict[str, str]) -> dict[str, str]:
    checked = by_outcome(kind, written, "narration")
    for key, text in checked.items():
        require_rollable(text, f"narration.{key}")
    return checked


def by_outcome[T](kind: Kind, typed: Mapping[str, T], field: str) -> dict[str, T]:
    keys = (*kind.outcomes, ANY)
    return {reading.choose(key, keys, field, exactly=True): value for key, value in typed.items()}


def worded(
    outcomes: Mapping[str, Outcome],
    variants: Mapping[str, Outcome],
    written: dict[str, str],
    wording: dict[str, str],
) -> list[Outcome]:
    """With the GM's words for this call, else the table's for this kind, else the default.

    An outcome's variant stands for it in all but this call's own words.
    """
    own, tables = _texts(written, outcomes), _texts(wording, outcomes)
    chosen = []
    for id, outcome in outcomes.items():
        variant = variants.get(id, outcome)
        words = entry_for(outcome, outcomes, own) or entry_for(variant, outcomes, tables)
        chosen.append(outcome.saying(words or variant.words))
    return chosen


def fitting(text: str, field: str, name: str, **others: str) -> str:
    """As `filled`, for words as the GM sends them: a player's roll is never refused for them."""
    if len(whole := filled(text, name=name, **others)) > limits.TEXT_LENGTH:
        most = f"{limits.TEXT_LENGTH:,} characters"
        message = f"With “{name}” in place of each {{name}}, these words run past {most}."
        raise Refusal("limit", message, field)
    return whole


def require_rollable(text: str, field: str) -> None:
    try:
        diebot.require_readable(text)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field, refusal.span) from None


def thrown(text: str, dice: Dice, row: str | None = None) -> tuple[str, list[str]]:
    """Words with their dice rolled, and the working of those. Never refuses.

    This comes before they are `filled`, so that nothing in a name or a row is taken for dice.
    """
    try:
        text, rolls = diebot.totals(text, dice)
    except Refusal:
        rolls = []  # A check can have waited since before such words were read at the call.
    return (text if row is None else text.replace(ROW, row, 1)), rolls


def filled(text: str, **blanks: str) -> str:
    """With each of those blanks filled, all at once, so that no name is taken for a blank."""

    def value(found: re.Match[str]) -> str:
        if (given := blanks.get(blank := found[1].lower())) != "":
            return given or found[0]
        opens = not found.start() or text.endswith((". ", "! ", "? "), 0, found.start())
        return _UNNAMED[blank].capitalize() if opens else _UNNAMED[blank]

    return _BLANK.sub(value, text) if "{" in text else text


def _texts(written: dict[str, str], outcomes: Mapping[str, Outcome]) -> dict[str, str]:
    texts = {key: text for key, text in written.items() if key != "label" and text.strip()}
    # One spelling, lest a stray space tell them apart.
    return {ANY: next(iter(texts.values()))} if _all_alike(texts, outcomes) else texts


def entry_for[T](
    outcome: Outcome, outcomes: Mapping[str, Outcome], entries: Mapping[str, T]
) -> T | None:
    """Its own, else that of the one it is like, else the one for any."""
    while outcome.id not in entries and outcome.like:
        outcome = outcomes[outcome.like]
    return entries.get(outcome.id, entries.get(ANY))


def _all_alike(texts: dict[str, str], outcomes: Mapping[str, Outcome]) -> bool:
    """The same words for a good outcome and a bad one are meant for those between, too."""
    tones = {outcomes[key].tone for key in texts if key in outcomes}
    both_ways = bool(tones & {"great", "good"} and tones & {"bad", "awful"})
    return both_ways and len(set(map(canonical, texts.values()))) == 1
