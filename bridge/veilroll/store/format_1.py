"""What format 1 stored of one table, read as plain JSON and rewritten for format 2.

Format 1 left its kinds' defaults and words to the code. `format_1_kinds.json` holds them as they
were, so that a later change to a game cannot change what was stored.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from veilroll import limits
from veilroll.rules.narration import worded
from veilroll.rules.outcomes import Outcome
from veilroll.table.record import SheetChange
from veilroll.table.state import Trail
from veilroll.text import title

Old = dict[str, Any]

_KEPT = (
    "id", "group_id", "at", "character_id", "name", "label", "status", "disclosure", "audience",
    "note", "written", "sheet_changes", "narration", "by_hand", "decided", "if_confirmed", "start",
    "changes", "adjustment",
)  # fmt: skip
_RESULT = (
    "outcome",
    "dice",
    "total",
    "target",
    "working",
    "own_dice",
    "own_total",
    "damage",
    "row",
)
_SUBJECTS = ("category", "ability", "skill", "spell", "save", "item", "obstacle", "npc")
_SUMS = {"hit_points": "hit_points", "max_hit_points": "max_hit_points", "con": "scores.con"}
_QUESTION = {
    "text": "Is this a grievous wound? Until you confirm, it counts as a critical.",
    "otherwise": "critical",
}
_DIE = re.compile(r"d\s*([0-9]+|%)", re.IGNORECASE)
_ROW_MODIFIERS = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


class _Kind(Struct):
    defaults: Old = {}
    outcomes: list[Outcome] = []
    variants: list[Outcome] = []


@cache
def _kinds() -> dict[str, _Kind]:
    text = Path(__file__).with_name("format_1_kinds.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, _Kind])


def _only(old: Old, names: tuple[str, ...]) -> Old:
    return {name: old[name] for name in names if name in old}


def _is_actor(character: Old) -> bool:
    return "synced" in character and str(character.get("id")).startswith(("Actor.", "Scene."))


class Converter:
    """Give it the table's checks oldest first, and only then ask for its `trails`."""

    def __init__(self, documents: dict[str, dict[str, Old]]) -> None:
        self.documents = documents
        self._characters = documents.get("characters", {})
        self.in_foundry = any(map(_is_actor, self._characters.values()))
        self._trails: dict[str, Trail] = {}
        self._voided: set[str] = set()

    def document(self, collection: str, old: Old) -> object:
        match collection:
            case "characters":
                kept = {name: old[name] for name in old if name not in ("sheet", "generation")}
                return kept | {"life": self._life(old["id"]), "in_foundry": _is_actor(old)}
            case "prepared":
                return old | {"terms": self._kind(old).defaults | old["terms"]}
            case "waiting":
                return self.record(old["check"])
            case _:
                return old

    def record(self, old: Old) -> Old:
        terms = self._kind(old).defaults | old["terms"]
        kind = terms.pop("kind")
        life = f"{old.get('generation', 0)} {old['character_id']}"
        new: Old = _only(old, _KEPT) | {
            "view": "record",
            "kind": kind,
            "terms": terms,
            "life": life,
        }
        new["about"] = self._about(terms)
        if old["status"] == "waiting":
            return new | self._waiting(old, kind, terms)
        new["trial"] = _only(old, ("prime", "remarks")) | {"mechanic": {"mechanic": "unrecorded"}}
        if adjusts := self._adjusts(old, kind, terms):
            new["trial"]["adjusts"] = adjusts
        if "outcome" in old:
            self._add_result(old, new)
        return new

    def trails(self) -> dict[str, Trail]:
        def kept(value: object) -> object:
            gone = isinstance(value, dict) and value.get("character") not in (
                None,
                *self._characters,
            )
            return None if gone else value

        trails = {}
        for key, trail in self._trails.items():
            writes = [(id, kept(value)) for id, value in trail.writes if id not in self._voided]
            older, writes = writes[: -limits.UNDO_DEPTH], writes[-limits.UNDO_DEPTH :]
            if writes:
                trails[key] = Trail(older[-1][1] if older else kept(trail.base), writes)
        return trails

    def _kind(self, old: Old) -> _Kind:
        return _kinds().get(old["terms"]["kind"], _Kind())

    def _life(self, character_id: str) -> str:
        known = self._characters.get(character_id)
        return f"{known.get('generation', 0)} {character_id}" if known else "deleted"

    def _about(self, terms: Old) -> str:
        parts = [title(terms[name]) for name in _SUBJECTS if terms.get(name)]
        if opponent := terms.get("opponent"):
            parts.append(f"against {self._characters.get(opponent, {}).get('name', opponent)}")
        return " · ".join(parts)

    def _adjusts(self, old: Old, kind: str, terms: Old) -> Old | None:
        bearing = {
            "attack": "harm",
            "strike": "harm",
            "hit_points": "growth",
            "constitution_loss": "drain",
        }
        whom = terms.get("opponent") if bearing.get(kind) == "harm" else old["character_id"]
        if kind not in bearing or whom is None:
            return None
        whose = {"bearing": bearing[kind], "character": whom, "life": self._life(whom)}
        return whose | _only(terms, ("points",))

    def _waiting(self, old: Old, kind: str, terms: Old) -> Old:
        stored = self.documents["waiting"][old["id"]]
        trial, mechanic = dict(stored["trial"]), dict(stored["trial"]["mechanic"])
        match mechanic["mechanic"]:
            case "ladder":
                mechanic["mechanic"] = "bands"
                if "damage" in mechanic:
                    mechanic["damage"] = mechanic["damage"] | {
                        "doubled_by": ["critical", "grievous"]
                    }
            case "opposed":
                mechanic["mutual"] = not terms["opponent"]
            case "score_row":
                mechanic["modifiers"] = _ROW_MODIFIERS
        trial |= {"mechanic": mechanic, "adjusts": self._adjusts(old, kind, terms)}
        if kind == "strike":
            trial |= {"wording": {}, "questions": {"grievous": _QUESTION}}
        outcomes = {outcome.id: outcome for outcome in self._kind(old).outcomes}
        variants = {
            str(variant.like): variant
            for variant in self._kind(old).variants
            if trial.get("wording")
        }
        if variants:
            trial["follow_ups"] = {"success": {"kind": "attribute", "attribute": "wis"}}
        wording = self.documents.get("settings", {}).get("", {}).get("wording", {}).get(kind, {})
        spoken = worded(outcomes, variants, stored["narration"], wording)
        return {"trial": trial, "outcomes": msgspec.to_builtins(spoken)}

    def _add_result(self, old: Old, new: Old) -> None:
        result = new["result"] = _only(old, _RESULT) | {"die": old.get("sides")}
        result["contested"] = new["kind"] in ("contest", "endurance")
        result["sides"] = _sides(old, new["terms"].get("damage"))
        if result["contested"] and old["disclosure"] != "open":
            result["working"] = [_covered(line) for line in old.get("working", [])]
        had = (old["outcome"], "critical" if "question" in old else None)
        new["outcomes"] = msgspec.to_builtins([o for o in self._kind(old).outcomes if o.id in had])
        if "question" in old:
            new["question"] = _QUESTION | {"text": old["question"]}
        if "follow_up" in old:
            new["trial"]["follow_ups"] = {old["outcome"]: old["follow_up"]}
        if old["status"] == "void":
            self._voided.add(old["id"])
        for change in old.get("changes", []):
            self._extend(change["key"], old["id"], change.get("before"), change.get("after"))
        if "reversal" in old:
            new["applied"] = msgspec.to_builtins(self._applied(old))

    def _applied(self, old: Old) -> list[SheetChange]:
        """Format 1 did not say where a change was made: it is taken to be where it counts now."""
        reversal = old["reversal"]
        character = self._characters.get(reversal["character_id"], {})

        def on_actor(path: str) -> bool:
            field, _, key = path.partition(".")
            layers = [character.get(layer, {}) for layer in ("entered", "synced")]
            held = [key in layer.get(field, {}) if key else field in layer for layer in layers]
            return held == [False, True]

        changes = [
            SheetChange(path=path, on_actor=on_actor(path), added=-reversal[name])
            for name, path in _SUMS.items()
            if name in reversal
        ]
        for score, before in reversal.get("scores", {}).items():
            path, after = f"scores.{score}", old["adjustment"]["scores"][score]
            changes.append(
                SheetChange(path=path, on_actor=on_actor(path), before=before, after=after)
            )
            key = changes[-1].trail_key(self._life(reversal["character_id"]))
            self._extend(key, old["id"], before, after)
        return changes

    def _extend(self, key: str, check_id: str, before: object, after: object) -> None:
        """A trail's last value is always what the next check found there."""
        trail = self._trails.get(key, Trail(before, []))
        writes = trail.writes
        while writes and writes[-1][1] != before and writes[-1][0] in self._voided:
            writes.pop()  # It was voided before this check came.
        if (writes[-1][1] if writes else trail.base) != before:
            trail = Trail(before, [])
        trail.writes.append((check_id, after))
        self._trails[key] = trail


def _sides(old: Old, damage: str | None) -> list[int]:
    """Damage's sides were not stored. They are known if all of its dice are of one size."""
    dice = len(old.get("dice", []))
    own = dice if damage is None else old.get("own_dice", 0)
    sizes = set(_DIE.findall(damage or ""))
    further = int(sizes.pop().replace("%", "100")) if len(sizes) == 1 else 0
    return [old.get("sides", 0)] * own + [further] * (dice - own)


def _covered(line: Old) -> Old:
    """A rival may have been secret, and the check may yet be opened."""
    if line["label"].startswith("Margin of "):
        return {"cover": "The other side had a margin of"} | line
    rival = line["label"].endswith(" lasted") and line["label"] != "Rounds lasted"
    return {"cover": "The other side lasted"} | line if rival else line
