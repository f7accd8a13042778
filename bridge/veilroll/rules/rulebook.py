"""The games and settings of one table."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.rules import reading
from veilroll.rules.fields import Name, Shape, Values
from veilroll.rules.kind import Game, Kind, Terms
from veilroll.rules.memory import Fact
from veilroll.rules.settings import Settings
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import alone
from veilroll.rules.tries import Try

ANY = "any"
"""In place of an outcome: the words for every outcome that has none."""
_RuleSets: Any = Annotated[list[Name], msgspec.Meta(max_length=100)]


class Rulebook:
    """It never changes: new settings make a new one. It knows the games that are off, too."""

    def __init__(
        self, shipped: Sequence[Game], values: Values, packs: Mapping[str, Game] | None = None
    ) -> None:
        """Raises `Refusal` if a setting is wrong. One left out or `None` is its default.

        Rule sets and wording may name what is not there, and wait for a pack that has it.
        """
        self.shipped, self.packs, self._values = shipped, packs or {}, values
        by_id = {game.id: game for game in (*shipped, *self.packs.values())}
        self.games = games = sorted(by_id.values(), key=lambda game: game.id is None)
        self.rule_sets = {game.id: game for game in games if game.id}
        self.facts = {str(f.__struct_config__.tag): f for game in games for f in game.facts}
        general = dict(values)
        self.all_settings: dict[type[Shape], Shape] = {}
        for part in dict.fromkeys(game.settings for game in games):
            own = {name: general.pop(name, None) for name in part.__struct_fields__}
            self.all_settings[part] = reading.convert(own, part, "settings")
        if general.get("rule_sets") is None:
            general["rule_sets"] = [id for id, game in self.rule_sets.items() if game.starts_on]
        settings = reading.convert(general, Settings, "settings")
        self.playing = [game for game in games if game.id in (None, *settings.rule_sets)]
        self.kinds = {kind.id: kind for game in (*games, *self.playing) for kind in game.kinds}
        """Of two games' kinds with one id, that of the last game that is on."""
        on = [game.id for game in self.playing if game.id]
        self.all_settings[Settings] = self.settings = replace(settings, rule_sets=on)

    def with_settings(self, values: Values) -> Rulebook:
        """`values` are all of them, not changes. Raises `Refusal`."""
        return Rulebook(self.shipped, values, self.packs)

    def with_pack(self, id: str, pack: Game | None) -> Rulebook:
        """A table's pack takes the place of a shipped one with its id. `None` removes it."""
        packs = {key: game for key, game in {**self.packs, id: pack}.items() if game}
        return Rulebook(self.shipped, self._values, packs)

    def checked(self, typed: Values) -> Values:
        """Settings as a GM typed them, made whole and clean. Raises `Refusal`."""
        ids, wanted = tuple(self.rule_sets), typed.get("rule_sets")
        if wanted is not None:
            listed = wanted.split(",") if isinstance(wanted, str) else wanted
            path = "settings.rule_sets"
            if not (chosen := reading.convert(listed, _RuleSets, path)):
                raise Refusal("invalid", f"`{path}` needs at least one rule set.", path)
            typed = typed | {"rule_sets": [reading.choose(name, ids, path) for name in chosen]}
        book = self.with_settings(typed)
        wording = dict(self._wording(*pair) for pair in book.settings.wording.items())
        return book.setting_values() | {"wording": wording}

    def setting_values(self) -> Values:
        """Every game's, defaults too, in one flat map."""
        parts = [msgspec.to_builtins(part) for part in self.all_settings.values()]
        return {name: value for part in parts for name, value in part.items()}

    def wording(self, kind: Kind) -> dict[str, str]:
        """The table's own label and words for it."""
        texts = self.settings.wording.get(kind.id)
        return {key: text for key, text in texts.items() if key in _keys(kind)} if texts else {}

    def terms(self, typed: Values) -> tuple[Kind, Terms]:
        """Of any kind, whether or not its game is on."""
        name = typed.get("kind")
        if (kind := self.kinds.get(name) if isinstance(name, str) else None) is None:
            kind = self.kinds[reading.tag(typed, "kind", tuple(self.kinds), "terms")]
        return kind, kind.read(typed)

    def is_on(self, kind: Kind) -> bool:
        return not kind.game or kind.game in self.settings.rule_sets

    def require_on(self, kind: Kind) -> None:
        """Raises `Refusal` if its game is off."""
        if kind.game and not self.is_on(kind):
            message = f"The rule set “{self.rule_sets[kind.game].title}” is off at this table."
            raise Refusal("refused", message, "terms.kind")

    def modified_kinds(self, typed: list[str], field: str) -> list[str]:
        """The kinds that a lasting modifier names."""
        ids = [reading.choose(kind, tuple(self.kinds), field) for kind in typed]
        if flat := [self.kinds[id].title for id in ids if not self.kinds[id].modifiable]:
            raise Refusal("invalid", f"“{flat[0]}” takes no modifiers.", field)
        return ids

    def brief(self, kind: str, terms: Values) -> Values:
        """Terms as they cross the wire, without those that are at their defaults."""
        defaults = known.defaults if (known := self.kinds.get(kind)) else {}
        given = {name: value for name, value in terms.items() if defaults.get(name) != value}
        return {"kind": kind, **given}

    def fact(self, typed: Values) -> Fact:
        """Of any game, on or off. Raises `Refusal`."""
        tag = reading.tag(typed, "fact", tuple(self.facts), "fact")
        return reading.convert(typed, self.facts[tag], "fact")

    def derive(self, sheet: Sheet) -> dict[str, str]:
        """By label, what the games that are on make of it. Its player is sent this."""
        parts = [game.derive(sheet, self.all_settings[game.settings]) for game in self.playing]
        return {label: value for part in parts for label, value in part.items() if value}

    def primes(self, sheet: Sheet) -> dict[str, bool]:
        return {name: prime for game in self.playing for name, prime in game.primes(sheet).items()}

    def tries(self, sheet: Sheet) -> list[Try]:
        """What its player may start. It reads only the sheet and the settings."""
        who = alone(sheet, self.all_settings)
        found = {(one.kind, one.term): one for game in self.playing for one in game.tries(who)}
        return [one for one in found.values() if one.values or not one.term]

    def unentered(self, sheet: Sheet) -> dict[str, str]:
        """By label, what stands in for numbers that it lacks. For the GM alone."""
        return {label: n for game in self.playing for label, n in game.unentered(sheet).items()}

    def _wording(self, name: str, texts: dict[str, str]) -> tuple[str, dict[str, str]]:
        """What the table holds already stays, even if its kind or outcome has gone."""
        held = self.settings.wording.get(name, {})
        if name in self.settings.wording and texts.keys() <= held.keys():
            return name, texts
        kind = self.kinds[reading.choose(name, tuple(self.kinds), "settings.wording")]
        keys, path = (*_keys(kind), *held), f"settings.wording.{kind.id}"
        return kind.id, {reading.choose(key, keys, path): text for key, text in texts.items()}


def _keys(kind: Kind) -> tuple[str, ...]:
    return ("label", ANY, *kind.outcomes, *kind.variants)
