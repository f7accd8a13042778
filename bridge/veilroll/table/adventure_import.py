"""Reading an adventure into a table. A check is known by its folder and name, the rest by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Prepared
from veilroll.rules import printed_tables, reading, toml
from veilroll.rules.fields import Name, Shape, Values
from veilroll.table import characters, folders, prepared, roll_tables
from veilroll.table.adventure_export import renamed
from veilroll.table.state import Character, new_id
from veilroll.table.transaction import Transaction
from veilroll.text import canonical

_Key = Annotated[str, Meta(max_length=3 * limits.NAME_LENGTH)]


class _File(Shape, frozen=True, kw_only=True):
    checks: Annotated[list[dict[str, Any]], Meta(max_length=limits.PREPARED_CHECKS)] = []
    tables: Annotated[list[dict[str, Any]], Meta(max_length=limits.ROLL_TABLES)] = []
    npcs: Annotated[list[dict[str, Any]], Meta(max_length=limits.CHARACTERS_A_TABLE)] = []


class _Npc(requests.GivenSheet, frozen=True, kw_only=True):
    name: Name
    key: _Key = ""


class _Check(requests.PutPrepared, frozen=True, kw_only=True, tag="check"):
    key: _Key = ""


def read(
    tx: Transaction, request: requests.ImportAdventure | requests.PreviewAdventure
) -> frames.Imported:
    answer = _Import(tx, request.text).run(request.id)
    if isinstance(request, requests.PreviewAdventure):
        tx.roll_back()
    return answer


class _Import:
    def __init__(self, tx: Transaction, text: str) -> None:
        self._tx, self._table, self._text = tx, tx.table, text
        self._added: list[str] = []
        self._replaced: list[str] = []
        self._unchanged = 0
        self._remarks: dict[str, None] = {}
        self._cast: dict[str, str] = {}
        """Characters' ids, by what the file calls them."""

    def run(self, request_id: str) -> frames.Imported:
        try:
            values = toml.read(self._text)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, "text", refusal.span) from None
        with self._within("", 0):
            file = reading.convert(values, _File)
        if not (file.checks or file.tables or file.npcs):
            raise Refusal("invalid", "This file has no [[checks]], [[tables]] or [[npcs]].", "text")
        self._npcs(file.npcs)
        self._tables(file.tables)
        self._checks(file.checks)
        counts = self._added, self._replaced, self._unchanged
        return frames.Imported(request_id, *counts, list(self._remarks))

    def _npcs(self, entries: list[Values]) -> None:
        held: dict[Hashable, list[Character]] = defaultdict(list)
        for known in self._table.characters.values():
            self._cast.setdefault(canonical(known.name), known.id)
            if not (known.owners or known.synced):
                held[canonical(known.name)].append(known)
        seen: set[Hashable] = set()
        for place, entry in enumerate(entries):
            with self._within("npcs", place):
                npc = reading.convert(entry, _Npc)
                _require_new(seen, key := canonical(npc.key or npc.name))
                old = _next_of(held, canonical(npc.name))
                if not old and len(self._table.characters) >= limits.CHARACTERS_A_TABLE:
                    raise Refusal("limit", "The table has as many characters as there may be.")
                blank = Character(id=new_id(), life=new_id(), name=npc.name)
                new = replace(old or blank, name=npc.name, entered=npc.sheet())
                self._cast[key] = new.id
                if self._differs(f"NPC: {npc.name}", old, new):
                    characters.save(self._tx, new)

    def _tables(self, entries: list[Values]) -> None:
        typed, seen = [], set[Hashable]()
        for place, entry in enumerate(entries):
            with self._within("tables", place):
                typed.append(_as_request(entry, requests.PutRollTable))
                _require_new(seen, canonical(typed[-1].name))
        # Loops are looked for among the tables as they will be.
        others = {key: held for key, held in self._table.roll_tables.items() if key not in seen}
        for place, request in enumerate(typed):
            with self._within("tables", place):
                old = self._table.roll_tables.get(key := canonical(request.name))
                others[key], _ = printed_tables.read(request.name, request.text, others)
                if self._differs(f"Roll table: {request.name}", old, others[key]):
                    roll_tables.save(self._tx, others[key])

    def _checks(self, entries: list[Values]) -> None:
        table, spelling = self._table, folders.Spelling(self._table)
        held: dict[Hashable, list[Prepared]] = defaultdict(list)
        for plan in folders.in_order(table.prepared.values()):
            held[folders.key(plan.folder), canonical(plan.name)].append(plan)
        typed: list[tuple[_Check, str, str]] = []
        targets, seen = _Targets(), set[Hashable]()
        for place, entry in enumerate(entries):
            with self._within("checks", place):
                check = _as_request(entry, _Check)
                folder = spelling.of(check.folder or "")
                _require_new(
                    seen, folders.key(key := check.key or folders.path_of(folder, check.name))
                )
                old = _next_of(held, (folders.key(folder), canonical(check.name)))
                typed.append((check, id := old.id if old else new_id(), folder))
                targets.add(id, key, check.name)
        for plans in held.values():
            for plan in plans:
                targets.add(plan.id, folders.path_of(plan.folder, plan.name))
        orders = Counter[str]()
        for place, (check, id, folder) in enumerate(typed):
            with self._within("checks", place):
                orders[folder] += 1
                linked = self._linked(check, folder, targets)
                new = replace(prepared.checked(table, linked, id, folder), order=orders[folder])
                self._require_usable(new)
                old = table.prepared.get(id)
                self._differs(
                    folders.path_of(folder, new.name), old and replace(old, order=new.order), new
                )
                prepared.save(self._tx, new)

    def _linked(self, check: _Check, folder: str, targets: _Targets) -> _Check:
        then = {
            key: replace(entry, fire=targets.find(entry.fire, folder, f"then.{key}.fire"))
            for key, entry in check.then.items()
            if entry.fire
        }
        terms = renamed(self._table, check.terms, self._character)
        return replace(check, terms=terms, then=check.then | then)

    def _character(self, name: str, term: str) -> str | None:
        if (id := self._cast.get(canonical(name))) is None:
            if term:
                message = f"Neither this file nor the table has a character “{name}”."
                raise Refusal("not_found", message, f"terms.{term}")
            self._remarks[f"What was set for “{name}” alone is left out: they are not here."] = None
        return id

    def _require_usable(self, plan: Prepared) -> None:
        book = self._table.rulebook
        if not book.is_on(kind := book.kinds[plan.terms["kind"]]):
            title = book.rule_sets[kind.game or ""].title
            self._remarks[f"Some of its checks need the rule set “{title}”, which is off."] = None
        if (
            kind.id == "roll_table"
            and canonical(name := plan.terms["name"]) not in self._table.roll_tables
        ):
            self._remarks[f"Neither this file nor the table has a roll table “{name}”."] = None

    def _differs(self, name: str, old: object, new: object) -> bool:
        if old == new:
            self._unchanged += 1
        else:
            (self._replaced if old else self._added).append(name)
        return old != new

    @contextmanager
    def _within(self, sort: str, place: int) -> Iterator[None]:
        """A refusal names the line at fault."""
        try:
            yield
        except Refusal as refusal:
            line, message = _line_of(self._text, sort, place, refusal.field or ""), refusal.message
            if sort == "tables" and (row := re.match(r"Line (\d+) ", message)):
                line += _lines_into(self._text, line, int(row[1]))
                message = f"The row {message[row.end() :]}"
            span = toml.span_of(self._text, line)
            raise Refusal(refusal.code, f"Line {line}: {message}", "text", span) from None


class _Targets:
    """A check to fire is named by its path, or by its name if that leaves no doubt."""

    def __init__(self) -> None:
        self._by_path: dict[folders.Key, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)

    def add(self, id: str, path: str, name: str = "") -> None:
        self._by_path.setdefault(folders.key(path), id)
        self._by_name[canonical(name)].append(id)

    def find(self, typed: str, folder: str, field: str) -> str:
        for path in (typed, folders.path_of(folder, typed)):
            if id := self._by_path.get(folders.key(path)):
                return id
        if len(named := self._by_name.get(canonical(typed), [])) != 1:
            cause = "Several checks are called" if named else "There is no check"
            message = f"{cause} “{typed}”. Name it with its folder, as in “Crypt/Room 4/Dart”."
            raise Refusal("not_found", message, field)
        return named[0]


def _as_request[R: Shape](entry: Values, wanted: type[R]) -> R:
    if own := entry.keys() & {"id", "type", "prepared_id"}:
        raise reading.unknown_field(min(own), (), "")
    try:
        return msgspec.convert(entry | {"id": "-"}, wanted)
    except msgspec.ValidationError:
        return reading.convert(entry | {"id": "-", "type": wanted.__struct_config__.tag}, wanted)


def _next_of[T](held: dict[Hashable, list[T]], key: Hashable) -> T | None:
    return held[key].pop(0) if held.get(key) else None


def _require_new(seen: set[Hashable], key: Hashable) -> None:
    if key in seen:
        raise Refusal("invalid", "The file has this name twice.", "name")
    seen.add(key)


def _line_of(text: str, sort: str, place: int, field: str) -> int:
    """Of the entry's key that shares the most with the field's path, or else of the entry."""
    wanted = re.sub(r"\[\d*\]", "", field).split(".")
    best, shared, count, heading = 1, 0, -1, list[str]()
    for number, line in enumerate(toml.outline(text), 1):
        path = re.findall(r"[\w-]+", line.partition("=")[0])
        if opens := line.lstrip("\ufeff \t").startswith("["):
            heading = path
            count += "[[" in line and path == [sort]
        elif "=" not in line:
            continue
        whole = path if opens else heading + path
        if sort and (count != place or whole[:1] != [sort]):
            continue
        pairs = zip(whole[bool(sort) :], wanted, strict=False)
        depth = 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        if depth > shared:
            best, shared = number, depth
    return best


def _lines_into(text: str, line: int, row: int) -> int:
    """How far below its key's line a string's own line lies."""
    opening = text[slice(*toml.span_of(text, line))].strip()
    quotes = ('"""', "'''")
    if opening.endswith(quotes) and sum(map(opening.count, quotes)) == 1:
        return row
    return row - 1 if any(sign in opening for sign in quotes) else 0
