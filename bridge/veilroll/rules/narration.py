"""Choosing the words that players get."""

import re
from collections.abc import Mapping

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.rules import reading
from veilroll.rules.kind import Kind
from veilroll.rules.outcomes import Outcome
from veilroll.rules.rulebook import ANY
from veilroll.text import canonical

_NAME = re.compile(r"\{\s*name\s*\}", re.IGNORECASE)
ALWAYS_FITS = limits.TEXT_LENGTH // limits.NAME_LENGTH * len("{name}")
"""Words of this length fit with any name in them."""
_OPENING_NAME = re.compile(rf"(^|[.!?] ){_NAME.pattern}", re.IGNORECASE)


def checked_narration(kind: Kind, written: dict[str, str]) -> dict[str, str]:
    keys = (*kind.outcomes, ANY)
    return {reading.choose(k, keys, "narration", exactly=True): text for k, text in written.items()}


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
    spoken = []
    for id, outcome in outcomes.items():
        variant = variants.get(id, outcome)
        words = _words_for(outcome, outcomes, own) or _words_for(variant, outcomes, tables)
        spoken.append(outcome.saying(words or variant.words))
    return spoken


def fitting(text: str, name: str, field: str) -> str:
    """As `with_name`, for words as the GM sends them: a player's roll is never refused for them."""
    if len(filled := with_name(text, name)) > limits.TEXT_LENGTH:
        most = f"{limits.TEXT_LENGTH:,} characters"
        message = f"With “{name}” in place of each {{name}}, these words run past {most}."
        raise Refusal("limit", message, field)
    return filled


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


def _words_for(
    outcome: Outcome, outcomes: Mapping[str, Outcome], texts: dict[str, str]
) -> str | None:
    while outcome.id not in texts and outcome.like:
        outcome = outcomes[outcome.like]
    return texts.get(outcome.id) or texts.get(ANY)


def _all_alike(texts: dict[str, str], outcomes: Mapping[str, Outcome]) -> bool:
    """The same words for a good outcome and a bad one are meant for those between, too."""
    tones = {outcomes[key].tone for key in texts if key in outcomes}
    both_ways = bool(tones & {"great", "good"} and tones & {"bad", "awful"})
    return both_ways and len(set(map(canonical, texts.values()))) == 1
