"""Abilities and skills whose result a player must not be able to read from the default words."""

from msgspec.structs import replace

from veilroll.rules.forms import Mark
from veilroll.rules.outcomes import Outcome
from veilroll.rules.trial import Trial
from veilroll.text import canonical

LOOKS = "{name} takes a careful look."
_LISTENING = Outcome("listening", words="{name} keeps still and listens.")
_SEARCHING = Outcome("searching", words=LOOKS)
_HIDING = Outcome("hiding", words="{name} tries to go unnoticed.")
VARIANTS = (_LISTENING, _SEARCHING, _HIDING)

_NAMES = {
    _LISTENING: "listen, listening, hear noise",
    _SEARCHING: "traps, find traps, detect traps, track, tracking, secret doors, perception, "
    "search, searching, spot",
    _HIDING: "hide, hiding, conceal, move silently, sneak, sneaking, stalk, stalking, stealth",
}
_BY_NAME = {name: variant for variant, names in _NAMES.items() for name in names.split(", ")}
MARKS: dict[str, Mark] = {
    name: "conceal" if variant is _HIDING else "search" for name, variant in _BY_NAME.items()
}


def guarded(trial: Trial, name: str) -> Trial:
    """With one sentence for every outcome, if `name` is a search or hiding."""
    if (variant := _BY_NAME.get(canonical(name))) is None:
        return trial
    return replace(trial, cover=variant.id, neutral=True)
