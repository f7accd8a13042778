"""From a call to a record for each character, with every number and word fixed but no dice."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules import consequences, reading
from veilroll.rules.consequences import Search, Then
from veilroll.rules.fields import LEVELS, Disclosure, Values
from veilroll.rules.kind import Kind, Terms
from veilroll.rules.narration import (
    ALWAYS_FITS,
    checked_narration,
    fitting,
    require_rollable,
    worded,
)
from veilroll.rules.opposed import Opposed
from veilroll.rules.outcomes import Outcome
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
    about = _about(table, kind, values, request.proposal_id)
    if request.prepared_id and (plan := table.prepared.get(request.prepared_id)):
        about = " · ".join(dict.fromkeys(filter(None, (plan.name, about))))
    records = [
        Record(
            id=new_id(),
            group_id=group,
            at=at,
            character_id=character.id,
            life=character.life,
            name=character.name,
            portrait=character.portrait,
            label=fitting(label, character.name, "label"),
            status="waiting",
            disclosure=_disclosure(table, request, kind, character, trial),
            audience=request.audience,
            kind=kind.id,
            terms=values,
            trial=_naming_rivals(table, request, kind, trial),
            outcomes=list(kind.outcomes.values()),
            about=about,
            note=request.note,
            written={"label": request.label, **narration} if request.label else narration,
        )
        for character, trial in fixed
    ]
    if narration or wording or request.search or kind.variants or kind.longest_words > ALWAYS_FITS:
        _word(records, kind, narration, wording, request.search)
    if request.then:
        _foresee(records, kind, consequences.checked_then(table.rulebook, kind, request.then))
    return records


def checked_outcome(outcomes: list[Outcome], typed: str | None) -> str | None:
    if typed is None:
        return None
    if len(outcomes) == 1:
        message = "This roll has no outcome to decide. Give its dice instead (`dice`)."
        raise Refusal("invalid", message, "outcome")
    return reading.choose(typed, tuple(outcome.id for outcome in outcomes), "outcome")


def _word(
    records: list[Record],
    kind: Kind,
    narration: dict[str, str],
    wording: dict[str, str],
    search: Search | None,
) -> None:
    """Once for all who have the same variants."""
    made: dict[tuple[tuple[str, str], ...], list[Outcome]] = {}
    longest_name = max([record.name for record in records], key=len)
    for record in records:
        cover = "" if narration else record.trial.cover
        variant_ids = dict.fromkeys(kind.outcomes, cover) if cover else record.trial.wording
        if (chosen := tuple(variant_ids.items())) not in made:
            variants = {id: kind.variants[variant] for id, variant in chosen}
            made[chosen] = worded(kind.outcomes, variants, narration, wording)
            if search:
                made[chosen] = consequences.searched(
                    made[chosen], search, neutral=record.trial.neutral
                )
            for outcome in made[chosen]:
                fitting(outcome.words, longest_name, "search" if search else "narration")
                require_rollable(outcome.words, "narration")
        record.outcomes, record.search = made[chosen], search


def _foresee(records: list[Record], kind: Kind, then: Then) -> None:
    ahead = consequences.by_outcome(kind, then)
    longest_name = max([record.name for record in records], key=len)
    for key, entry in then.items():
        fitting(entry.whisper, longest_name, f"then.{key}.whisper")
    for record in records:
        record.then, record.ahead = then, ahead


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


def _about(table: Table, kind: Kind, values: Values, proposal_id: str | None) -> str:
    parts: list[str] = []
    opponents: list[str] = []
    for field in kind.fields:
        if field.subject and (value := values[field.name]):
            if field.widget in ("character", "characters"):
                opponents += [value] if isinstance(value, str) else value
            else:
                labels = (choice.label for choice in field.choices if choice.value == value)
                parts.insert(0, next(labels, title(value)))
    if opponents:
        parts.append(f"against {', '.join(table.character(id).name for id in opponents)}")
    if proposal := table.proposals.get(proposal_id or ""):
        cut = "…" if len(proposal.text) > _QUOTED else ""
        parts.append(f"“{proposal.text[:_QUOTED]}{cut}”")
    return " · ".join(parts)
