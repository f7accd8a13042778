"""From a call to a record for each character, with every number and word fixed but no dice."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Opponent
from veilroll.rules import consequences, reading
from veilroll.rules.adjustment import Harm
from veilroll.rules.consequences import Then
from veilroll.rules.fields import LEVELS, Disclosure, Values
from veilroll.rules.kind import Kind, Terms
from veilroll.rules.narration import (
    ALWAYS_FITS,
    checked_narration,
    filled,
    fitting,
    require_rollable,
    worded,
)
from veilroll.rules.opposed import Opposed
from veilroll.rules.outcomes import WITH_TARGET, Outcome
from veilroll.rules.trial import Trial
from veilroll.table.record import Record
from veilroll.table.state import NO_ONE, Character, Table, new_id
from veilroll.text import title

AnyCall = requests.Calling[frames.Ok]
_QUOTED = 200


def trials(table: Table, ids: list[str], kind: Kind, terms: Terms) -> list[tuple[Character, Trial]]:
    """Fix every character's numbers, or say all that stands in the way."""
    table.rulebook.require_on(kind)
    if len(set(ids)) < len(ids):
        raise Refusal("invalid", "`characters` names someone twice.", "characters")
    if not (ids or kind.for_no_one):
        message = f"“{kind.title}” reads a sheet, so pick someone (`characters`)."
        raise Refusal("invalid", message, "characters")
    fixed, refusals = [], {}
    for character in [table.character(id, "characters") for id in ids] or [NO_ONE]:
        try:
            fixed.append((character, terms.trial(table.situation(character, ids))))
        except Refusal as refusal:
            refusals[character.id] = frames.Error.of(None, refusal)
    if refusals:
        first = next(iter(refusals.values()))
        reasons = " ".join(dict.fromkeys(refusal.message for refusal in refusals.values()))
        raise Refusal(first.code, reasons, first.field, first.span, list(refusals) if fixed else ())
    return fixed


def drafts(table: Table, request: AnyCall, at: int) -> list[Record]:
    """Waiting records, in the order called. It changes nothing."""
    kind, terms = table.rulebook.terms(request.terms)
    narration = checked_narration(kind, request.narration) if request.narration else {}
    wording = table.rulebook.wording(kind)
    label = request.label.strip() or wording.get("label", "").strip()
    label = label or terms.label()
    fixed, values, group = trials(table, request.characters, kind, terms), terms.values(), new_id()
    if request.search:
        consequences.checked_search(request.search)
        narration = {}
    records = [
        Record(
            id=new_id(),
            group_id=group,
            at=at,
            character_id=character.id,
            life=character.life,
            name=character.name,
            portrait=character.portrait,
            label=fitting(label, "label", character.name),
            status="waiting",
            disclosure=_disclosure(table, request, kind, character, trial),
            audience=request.audience,
            kind=kind.id,
            terms=values,
            trial=_naming_rivals(table, request, kind, trial),
            outcomes=list(kind.outcomes.values()),
            opponent=(opponent := _opponent(table, trial, values)),
            about=_about(table, request, kind, values, opponent),
            note=request.note,
            unread=character.still_unread() if character.unread else [],
            written={"label": request.label, **narration} if request.label else narration,
        )
        for character, trial in fixed
    ]
    if narration or wording or request.search or kind.variants or kind.longest_words > ALWAYS_FITS:
        _word(table, request, records, kind, narration)
    if request.then:
        _add_consequences(
            records, kind, consequences.checked_then(table.rulebook, kind, request.then)
        )
    return records


def checked_outcome(outcomes: list[Outcome], typed: str | None) -> str | None:
    if typed is None:
        return None
    if len(outcomes) == 1:
        message = "This roll has no outcome to decide. Give its dice instead (`dice`)."
        raise Refusal("invalid", message, "outcome")
    return reading.choose(typed, tuple(outcome.id for outcome in outcomes), "outcome")


def quoted(text: str) -> str:
    return f"“{text[:_QUOTED]}{'…' if len(text) > _QUOTED else ''}”"


def _word(
    table: Table, request: AnyCall, records: list[Record], kind: Kind, narration: dict[str, str]
) -> None:
    """Once for all who have the same variants."""
    made: dict[object, list[Outcome]] = {}
    search, wording = request.search, table.rulebook.wording(kind)
    for record in records:
        cover = "" if narration else record.trial.cover
        variant_ids = dict.fromkeys(kind.outcomes, cover) if cover else record.trial.wording
        if named := _knows_opponent(table, request, record):
            naming = {id: f"{id}{WITH_TARGET}" for id in kind.outcomes}
            variant_ids = {id: v for id, v in naming.items() if v in kind.variants} | variant_ids
        if (chosen := (named, *variant_ids.items())) not in made:
            variants = {id: kind.variants[variant] for id, variant in variant_ids.items()}
            # Only words that were written for this call may name one whom players cannot see.
            usual = wording if named else {id: filled(t, target="") for id, t in wording.items()}
            made[chosen] = worded(kind.outcomes, variants, narration, usual)
            if search:
                made[chosen] = consequences.searched(
                    made[chosen], search, neutral=record.trial.neutral
                )
            for outcome in made[chosen]:
                _require_fit(outcome.words, "search" if search else "narration", records)
                require_rollable(outcome.words, "narration")
        record.outcomes, record.search = made[chosen], search


def _add_consequences(records: list[Record], kind: Kind, then: Then) -> None:
    ahead = consequences.by_outcome(kind, then)
    for key, entry in then.items():
        _require_fit(entry.whisper, f"then.{key}.whisper", records)
    for record in records:
        record.then, record.ahead = then, ahead


def _require_fit(words: str, field: str, records: list[Record]) -> None:
    if len(words) > ALWAYS_FITS:
        targets = [record.opponent.name for record in records if record.opponent]
        name = max([record.name for record in records], key=len)
        fitting(words, field, name, target=max(targets, key=len, default=""))


def _opponent(table: Table, trial: Trial, values: Values) -> Opponent | None:
    id = trial.adjusts.character if isinstance(trial.adjusts, Harm) else values.get("opponent")
    found = table.characters.get(id) if isinstance(id, str) else None
    return Opponent(found.id, found.name) if found else None


def _knows_opponent(table: Table, request: AnyCall, record: Record) -> bool:
    if record.opponent is None:
        return False
    id = record.opponent.character_id
    return id in request.in_sight or bool(table.characters[id].owners)


def _level(table: Table, request: AnyCall, kind: Kind, character: Character) -> Disclosure:
    if not character.owners:
        return request.npc_disclosure or request.disclosure or "secret"
    return request.disclosure or kind.disclosure or table.rulebook.settings.disclosure


def _disclosure(
    table: Table, request: AnyCall, kind: Kind, character: Character, trial: Trial
) -> Disclosure:
    level = _level(table, request, kind, character)
    if (trial.neutral or request.search) and character.owners and not request.disclosure:
        level = min(level, "narrative", key=LEVELS.index)
    if request.ask and level == "secret" and character.owners:
        message = "A player cannot be asked for a secret check. Raise the level (`disclosure`)."
        raise Refusal("invalid", message, "ask")
    return level


def _naming_rivals(table: Table, request: AnyCall, kind: Kind, trial: Trial) -> Trial:
    """A contest names a rival to players only if the rival's own check would be open to all."""
    if not isinstance(trial.mechanic, Opposed):
        return trial

    def shown(rival: str) -> bool:
        level = _level(table, request, kind, table.characters[rival])
        return (level, request.audience) == ("open", "table")

    return replace(trial, mechanic=trial.mechanic.showing(shown))


def _about(
    table: Table, request: AnyCall, kind: Kind, values: Values, opponent: Opponent | None
) -> str:
    parts: list[str] = []
    opponents = [opponent.character_id] if opponent else []
    for field in kind.fields:
        if field.subject and (value := values[field.name]):
            if field.widget == "characters":
                opponents += value
            elif field.widget != "character":
                labels = (choice.label for choice in field.choices if choice.value == value)
                parts.insert(0, next(labels, title(value)))
    if opponents:
        parts.append(f"against {', '.join(table.character(id).name for id in opponents)}")
    if (proposal := table.proposals.get(request.proposal_id or "")) and proposal.text:
        parts.append(quoted(proposal.text))
    if plan := table.prepared.get(request.prepared_id or ""):
        parts.insert(0, plan.name)
    return " · ".join(dict.fromkeys(parts))
