"""Choosing the words that players get."""

import re
from collections.abc import Mapping
from typing import TypeVar

from veilroll import limits
from veilroll.dice.source import Dice
from veilroll.errors import Refusal
from veilroll.rules import diebot, reading
from veilroll.rules.kind import Kind
from veilroll.rules.outcomes import Outcome
from veilroll.rules.rulebook import ANY
from veilroll.text import canonical

T = TypeVar("T")

_NAME = re.compile(r"\{\s*name\s*\}", re.IGNORECASE)
ROW = "{row}"
"""Stands for what was drawn from a roll table."""
ALWAYS_FITS = limits.TEXT_LENGTH // limits.NAME_LENGTH * len("{name}")
"""Words of this length fit with any name in them."""
_OPENING_NAME = re.compile(rf"(^|[.!?] ){_NAME.pattern}", re.IGNORECASE)


def checked_narration(kind: Kind, written: dict[str, str]) -> dict[str, str]:
    checked = by_outcome(kind, written, "narration")
    for key, text in checked.items():
        require_rollable(text, f"narration.{key}")
    return checked


def by_outcome(kind: Kind, typed: Mapping[str, T], field: str) -> dict[str, T]:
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


def fitting(text: str, name: str, field: str) -> str:
    """As `with_name`, for words as the GM sends them: a player's roll is never refused for them."""
    if len(filled := with_name(text, name)) > limits.TEXT_LENGTH:
        most = f"{limits.TEXT_LENGTH:,} characters"
        message = f"With “{name}” in place of each {{name}}, these words run past {most}."
        raise Refusal("limit", message, field)
    return filled


def require_rollable(text: str, field: str) -> None:
    try:
        diebot.require_readable(text)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field, refusal.span) from None


def spoken(text: str, name: str, dice: Dice, row: str | None = None) -> tuple[str, list[str]]:
    """Words as they are read, and the working of their dice. Never refuses.

    The dice come first, so that nothing in a name or a row is taken for any.
    """
    try:
        text, rolls = diebot.totals(text, dice)
    except Refusal:
        rolls = []  # A check can have waited since before such words were read at the call.
    if row is not None:
        return with_name(text.replace(ROW, row, 1), name)[: limits.TEXT_LENGTH], rolls
    return with_name(text, name), rolls


def with_name(text: str, name: str) -> str:
    """A check for no one is the party's."""
    if "{" not in text:
        return text
    if name:
        return name.join(_NAME.split(text))
    return _NAME.sub("the party", _OPENING_NAME.sub(r"\1The party", text))


def _texts(written: dict[str, str], outcomes: Mapping[str, Outcome]) -> dict[str, str]:
    texts = {key: text for key, text in written.items() if key != "label" and text.strip()}
    # One spelling, lest a stray space tell them apart.
    return {ANY: next(iter(texts.values()))} if _all_alike(texts, outcomes) else texts


def entry_for(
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
