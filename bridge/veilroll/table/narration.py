"""Choosing the words that players get."""

from veilroll.messages import tidy
from veilroll.rules.settings import Settings
from veilroll.rules.trial import Terms

# A GM who wrote only "success" and "failure" must not have a degree give itself away.
_PLAINER = {
    "grievous": "critical",
    "critical": "success",
    "absolute_success": "success",
    "lesser_success": "success",
    "blunder": "absolute_failure",
    "absolute_failure": "failure",
    "very_favourable": "favourable",
}


def checked_narration(terms: Terms, written: dict[str, str]) -> dict[str, str]:
    return {tidy.choose(key, terms.outcomes, "narration"): text for key, text in written.items()}


def default_label(terms: Terms, settings: Settings) -> str:
    return settings.wording.get(terms.kind, {}).get("label", "").strip() or terms.label()


def narrate(
    terms: Terms, name: str, outcome: str, variant: str, written: dict[str, str], settings: Settings
) -> str:
    """The GM's words for this call, else the table's for this kind, else our own."""
    text = (
        _nearest(written, outcome)
        or _nearest(settings.wording.get(terms.kind, {}), variant)
        or terms.narration[variant]
    )
    return with_name(text, name)


def with_name(text: str, name: str) -> str:
    return text.replace("{name}", name)


def _nearest(texts: dict[str, str], outcome: str | None) -> str | None:
    while texts and outcome:
        if texts.get(outcome, "").strip():
            return texts[outcome]
        outcome = _PLAINER.get(outcome)
    return None
