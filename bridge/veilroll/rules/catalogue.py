"""A rulebook, described for the panel."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from veilroll.rules.fields import Disclosure, Values
from veilroll.rules.forms import Choice, Field, Mark, fields_of
from veilroll.rules.kind import Game, Kind
from veilroll.rules.narration import worded
from veilroll.rules.outcomes import Tone
from veilroll.rules.rulebook import Rulebook
from veilroll.rules.settings import Settings
from veilroll.rules.sheet import Sheet
from veilroll.text import title

_FOR_MONSTERS = ("hit_dice", "attacks")


class OutcomeChoice(Struct, frozen=True):
    value: str
    label: str
    tone: Tone


class KindForm(Struct, frozen=True, omit_defaults=True):
    """All that the panel knows of a kind that is on. For GMs alone."""

    kind: str
    title: str
    fields: list[Field]
    outcomes: list[OutcomeChoice]
    narration: dict[str, str]
    rule_set: str | None = None
    disclosure: Disclosure | None = None
    modifiable: bool = True
    for_no_one: bool = False
    also: list[str] = []
    mark: Mark | None = None
    samples: Values = {}
    """A likely value for each term that has no default."""
    worded: dict[str, str] = {}
    """By outcome, what the table's own wording reads in place of `narration`."""


class GameForm(Struct, frozen=True, omit_defaults=True):
    """A rule set, whether it is on or off."""

    id: str
    title: str
    about: str = ""
    pack: bool = False
    """`get_pack` gives its text."""
    own: bool = False
    """This table put it, and may delete it."""


class FactForm(Struct, frozen=True):
    fact: str
    title: str
    fields: list[Field]


class Catalogue(Struct, frozen=True):
    """The forms of one table, from which the panel is drawn with no rule of its own."""

    kinds: list[KindForm]
    sheet: list[Field]
    settings: list[Field]
    facts: list[FactForm]
    games: list[GameForm]


def catalogue(rulebook: Rulebook) -> Catalogue:
    kinds, titles = [], Counter(kind.title for game in rulebook.playing for kind in game.kinds)
    for game in rulebook.playing:
        likely = game.suggestions(rulebook.all_settings[game.settings])
        for kind in game.kinds:
            if kind is not rulebook.kinds[kind.id]:
                continue
            shared = titles[kind.title] > 1 and not game.starts_on
            form = _kind_form(kind, f" ({game.title})" if shared else "", likely)
            if wording := rulebook.wording(kind):
                spoken = worded(kind.outcomes, {}, {}, wording)
                form = replace(form, worded={outcome.id: outcome.words for outcome in spoken})
            kinds.append(form)
    editable = {tag: fact for tag, fact in rulebook.facts.items() if fact.editable}
    facts = [FactForm(tag, title(tag), fields_of(fact)) for tag, fact in editable.items()]
    sheet = [*_standard_form(rulebook), *_numbers_form(rulebook.playing)]
    return Catalogue(kinds, sheet, _settings_form(rulebook), facts, games_of(rulebook))


def games_of(rulebook: Rulebook) -> list[GameForm]:
    return [
        GameForm(id, game.title, game.about, bool(game.text), id in rulebook.packs)
        for id, game in rulebook.rule_sets.items()
    ]


def players_form(rulebook: Rulebook) -> list[Field]:
    """A sheet's fields, without a word of any pack that players have no button for."""
    games = [
        replace(game, numbers={n: v for n, v in game.numbers.items() if n in game.players_numbers})
        for game in rulebook.playing
    ]
    fields = [field for field in _standard_form(rulebook) if field.name not in _FOR_MONSTERS]
    fields += [replace(field, label="Numbers") for field in _numbers_form(games)]
    return [replace(field, rule_set=None) for field in fields]


def outcome_choices(kind: Kind) -> list[OutcomeChoice]:
    return [OutcomeChoice(id, outcome.title, outcome.tone) for id, outcome in kind.outcomes.items()]


def _kind_form(kind: Kind, suffix: str, likely: dict[str, list[Choice]]) -> KindForm:
    return KindForm(
        kind.id,
        kind.title + suffix,
        [
            replace(field, choices=likely[field.suggest]) if field.suggest in likely else field
            for field in sorted(kind.fields, key=lambda f: (not f.lead, not f.required))
        ],
        outcome_choices(kind),
        {id: outcome.words for id, outcome in (kind.outcomes | kind.variants).items()},
        kind.game,
        kind.disclosure,
        kind.modifiable,
        kind.for_no_one,
        kind.also,
        kind.mark,
        kind.samples,
    )


def _standard_form(rulebook: Rulebook) -> list[Field]:
    claimed = {name for game in rulebook.games if game.starts_on for name in game.sheet}
    shown = {name: game.id for game in reversed(rulebook.playing) for name in game.sheet}
    hidden, fields = claimed - shown.keys(), []
    for field in fields_of(Sheet):
        if field.name == "scores" and field.name not in hidden:
            scores = [score for score in field.choices if f"scores.{score.value}" not in hidden]
            fields.append(replace(field, choices=scores))
        elif field.of and field.of.parts and field.name not in hidden:
            parts = [part for part in field.of.parts if f"{field.name}.{part.name}" not in hidden]
            fields.append(replace(field, of=replace(field.of, parts=parts)))
        elif field.name not in hidden:
            fields.append(
                replace(field, rule_set=shown[field.name] if field.name in claimed else None)
            )
    return fields


def _numbers_form(playing: list[Game]) -> list[Field]:
    games = [game for game in playing if game.numbers]
    labels = {name: label for game in games for name, label in game.numbers.items()}
    field = Field(
        widget="map",
        name="numbers",
        label=", ".join(game.title for game in games),
        choices=[Choice(name, label) for name, label in labels.items()],
        of=Field(widget="number"),
    )
    return [field] if games else []


def _settings_form(rulebook: Rulebook) -> list[Field]:
    rule_sets, *general = fields_of(Settings)
    ids = [Choice(id, game.title) for id, game in rulebook.rule_sets.items()]
    own = [
        replace(f, rule_set=game.id) for game in rulebook.games for f in fields_of(game.settings)
    ]
    return [replace(rule_sets, choices=ids), *general, *own]
