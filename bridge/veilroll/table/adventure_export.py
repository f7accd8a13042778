"""A folder, with all that it uses, as a file that a person could have written."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import msgspec
import tomli_w

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Prepared
from veilroll.rules import roll_tables
from veilroll.rules.fields import Values
from veilroll.table import folders, snapshot
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction
from veilroll.text import canonical

_WARNING = "# A Veilroll adventure. It holds the GM's secrets: keep it from the players.\n"


def export(tx: Transaction, request: requests.ExportAdventure) -> frames.Exported:
    table = tx.table
    plans = _plans(table, request.folder)
    used = {id for plan in plans for id in _characters(table, plan)}
    cast = [
        c
        for id, c in table.characters.items()
        if id in used or not (request.folder or c.owners or c.synced)
    ]
    names = _distinct({character.id: character.name for character in cast})
    paths = _distinct({plan.id: folders.path_of(plan.folder, plan.name) for plan in plans})
    drawn = [canonical(p.terms["name"]) for p in plans if p.terms["kind"] == "roll_table"]
    tables = roll_tables.reached(table.roll_tables, *drawn) if request.folder else table.roll_tables
    entries = [
        *(("checks", _check(table, plan, paths, names)) for plan in plans),
        *(("tables", {"name": t.name, "text": t.text}) for _, t in sorted(tables.items())),
        *(
            ("npcs", _keyed(c.name, c.name, names[c.id]) | msgspec.to_builtins(c.sheet))
            for c in cast
            if not c.owners
        ),
    ]
    text = _WARNING + "".join(f"\n[[{sort}]]\n{''.join(_lines(one))}" for sort, one in entries)
    if len(msgspec.json.encode(text)) > limits.ADVENTURE_BYTES - 200:
        message = "That is more than one file may hold. Export one folder at a time."
        raise Refusal("limit", message, "folder")
    return frames.Exported(request.id, text)


def renamed(table: Table, terms: Values, rename: Callable[[str, str], str | None]) -> Values:
    """With another name for each character. `rename` is told the term, and may drop an entry."""
    kind, changed = table.rulebook.kinds.get(str(terms.get("kind"))), dict(terms)
    for field in kind.fields if kind else ():
        value, name = terms.get(field.name), field.name
        if field.widget == "character" and isinstance(value, str):
            changed[name] = rename(value, name)
        elif field.widget == "characters" and isinstance(value, list):
            changed[name] = [rename(str(each), name) for each in value]
        elif field.widget == "per_character" and isinstance(value, dict):
            if field.of and field.of.widget == "character":
                value = {id: rename(str(each), name) for id, each in value.items()}
            changed[name] = {new: v for old, v in value.items() if (new := rename(old, ""))}
    return changed


def _plans(table: Table, folder: str) -> list[Prepared]:
    """Those in it, and any others that they fire."""
    ahead = [id for id, plan in table.prepared.items() if folders.holds(folder, plan.folder)]
    if folder and not ahead:
        raise Refusal("not_found", f"Nothing is prepared in “{folder}”.", "folder")
    found: set[str] = set()
    while ahead:
        if (id := ahead.pop()) not in found and (plan := table.prepared.get(id)):
            found.add(id)
            ahead += [entry.fire for entry in plan.then.values()]
    plans = [plan for id, plan in table.prepared.items() if id in found]
    return folders.in_order(plans)


def _characters(table: Table, plan: Prepared) -> list[str]:
    ids: list[str] = []
    renamed(table, plan.terms, lambda one, _: ids.append(one))
    return ids


def _distinct(names: dict[str, str]) -> dict[str, str]:
    """What each is called where it is used: its name, numbered if others share that."""
    counts, seen = Counter(map(canonical, names.values())), Counter[str]()
    keys = {}
    for id, name in names.items():
        seen[key := canonical(name)] += 1
        keys[id] = f"{name} #{seen[key]}" if counts[key] > 1 else name
    return keys


def _keyed(name: str, usual: str, key: str) -> Values:
    return {"name": name} if key == usual else {"name": name, "key": key}


def _check(table: Table, plan: Prepared, paths: dict[str, str], names: dict[str, str]) -> Values:
    entry: Values = msgspec.to_builtins(snapshot.prepared(table, plan))
    for local in ("id", "name", "folder", "order", "used"):
        entry.pop(local, None)
    entry["terms"] = renamed(table, entry["terms"], lambda one, _: names.get(one, "(deleted)"))
    for consequence in entry.get("then", {}).values():
        if target := paths.get(consequence.pop("fire", "")):
            consequence["fire"] = target
    place = {"folder": plan.folder} if plan.folder else {}
    return (
        place | _keyed(plan.name, folders.path_of(plan.folder, plan.name), paths[plan.id]) | entry
    )


def _lines(values: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """With dotted keys, so that an entry needs no headings of its own."""
    for key, value in values.items():
        if isinstance(value, dict) and value:
            yield from _lines(value, f"{prefix}{_spelled(key)}.")
        elif value is not None:
            text = (
                "{}\n" if value == {} else tomli_w.dumps({"_": value}, multiline_strings=True)[4:]
            )
            yield f"{prefix}{_spelled(key)} = {text}"


@lru_cache(maxsize=256)
def _spelled(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
