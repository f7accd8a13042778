"""From one of a pack's tables to a `Kind`, with every check that needs no numbers."""

from collections.abc import Iterator

from veilroll.dice import formulas
from veilroll.dice.formulas import Applied, Formula, Throw
from veilroll.rules import reading
from veilroll.rules.kind import Kind
from veilroll.rules.outcomes import Outcome
from veilroll.rules.packs.file import KindEntry, mistake
from veilroll.rules.packs.outcomes import mark_of, outcomes_of
from veilroll.rules.packs.recipe import PLACEHOLDER, Recipe, variant_id
from veilroll.rules.packs.scope import Profile, Scope, Term, Written, require_small
from veilroll.rules.packs.terms import MODIFIER, field_of, terms_of
from veilroll.text import slug, title


def kind_of(
    game: str, id: str, entry: KindEntry, sheet: Scope, shared: dict[str, Term]
) -> tuple[Kind, Recipe]:
    path, name = f"kinds.{id}", entry.title or title(id)
    used = [reading.choose(n, tuple(shared), f"{path}.uses", exactly=True) for n in entry.uses]
    terms = {n: shared[n] for n in used} | terms_of(entry.terms, f"{path}.terms", sheet.steps)
    scope, lead = sheet.with_terms(terms), _lead(entry, terms, path)
    outcomes = outcomes_of(entry.outcomes, f"{path}.outcomes")
    roll = Written.read(f"{path}.roll", entry.roll, scope.steps)
    target = None
    if entry.target is not None:
        target = Written.read(f"{path}.target", entry.target, scope.steps)
    elif entry.modifies == "target":
        raise mistake(f"{path}.modifies", "This kind has no `target`.")
    conditions = [
        Written.read(f"{path}.outcomes[{place}].when", outcome.when or "", None)
        for place, outcome in enumerate(entry.outcomes[:-1])
    ]
    profiles = _checked(scope, path, roll, target, conditions)
    asked = [part for when in conditions for part in formulas.parts(when.formula)]
    mark, neutral = mark_of(entry, path)
    recipe = Recipe(
        id=f"{game}.{id}",
        label=_label(entry, name, terms, lead, path),
        scope=scope,
        terms=terms | {"modifier": MODIFIER},
        roll=roll,
        target=target,
        modifies_target=entry.modifies == "target",
        modifiable=entry.modifiers,
        in_percent=set(_sides(roll, terms, set())) == {100},
        when=tuple(zip([when.text for when in conditions], outcomes, strict=False)),
        outcomes=list(outcomes),
        asked={p.name: p for p in asked if isinstance(p, formulas.Name) and p.name[0] == "@"},
        # Innermost first, so that each is known to be safe before it is part of another.
        divisors=[p.operands[1] for p in asked[::-1] if isinstance(p, Applied) and p.name == "/"],
        neutral=bool(mark),
        for_players=False if entry.disclosure == "secret" else entry.players,
        parts=sum(profile.parts for profile in profiles),
    )
    kind = Kind(
        id=recipe.id,
        title=name,
        game=game,
        read=recipe.read,
        fields=[field_of(n, term, lead=n == lead) for n, term in recipe.terms.items()],
        # The others cross the wire even at their defaults, which the next pack may change.
        defaults={"modifier": 0},
        outcomes={n: o.saying(neutral) if mark else o for n, o in outcomes.items()},
        variants={variant.id: variant for variant in _variants(terms)},
        disclosure=entry.disclosure,
        modifiable=entry.modifiers,
        in_percent=recipe.in_percent,
        for_no_one=not any(profile.needs_sheet for profile in profiles),
        also=entry.also,
        mark=mark,
        samples={n: term.sample for n, term in terms.items() if term.default is None},
    )
    return kind, recipe


def _checked(
    scope: Scope, path: str, roll: Written, target: Written | None, conditions: list[Written]
) -> list[Profile]:
    profiles = [scope.profile(roll)]
    profiles += [scope.without_dice(target, "A target")] if target else []
    profiles += [scope.without_dice(when, "A condition") for when in conditions]
    for id in scope.terms:
        scope.of_term(id)
    require_small(path, sum(profile.parts for profile in profiles))
    scope.keep_secrets_apart(roll)
    for when in conditions:
        for word in formulas.names(when.formula):
            if word.name == "target" and not target:
                when.reject(word, "This kind has no `target`.")
            if word.name.startswith(("natural", "count")) and not profiles[0].dice:
                when.reject(word, "This kind rolls no dice.")
    return profiles


def _lead(entry: KindEntry, terms: dict[str, Term], path: str) -> str | None:
    lead = entry.lead and slug(entry.lead)
    if lead and not (lead in terms and terms[lead].options):
        raise mistake(f"{path}.lead", f"“{entry.lead}” is not one of its terms with `choices`.")
    return lead


def _label(entry: KindEntry, name: str, terms: dict[str, Term], lead: str | None, path: str) -> str:
    label = entry.label or (f"{name}: {{{lead}}}" if lead and not terms[lead].secret else name)
    for typed in PLACEHOLDER.findall(label):
        if (id := slug(typed)) != "name" and (id not in terms or terms[id].secret):
            message = f"Players read this, and “{typed.strip()}” is not a term with secret = false."
            raise mistake(f"{path}.{'label' if entry.label else 'title'}", message)
    return label


def _variants(terms: dict[str, Term]) -> Iterator[Outcome]:
    for id, term in terms.items():
        for value, option in term.options.items():
            if option.mark:
                yield Outcome(variant_id(id, value), words=option.neutral)


def _sides(written: Written, terms: dict[str, Term], seen: set[str]) -> Iterator[Formula]:
    for part in formulas.parts(written.formula):
        if isinstance(part, Throw):
            yield part.operands[1]
        elif isinstance(part, formulas.Name) and (id := part.name[1:]) in terms.keys() - seen:
            seen.add(id)
            for option in terms[id].options.values():
                yield from _sides(option.value, terms, seen)
