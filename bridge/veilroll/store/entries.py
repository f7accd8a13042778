"""History: checks and posts, appended in order.

One full-text index finds them by id, by who may see them, by filter and by word. It is brought up
to date before a search, and otherwise many entries at a time, so a commit only appends.
"""

import hashlib
import itertools
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache

import msgspec

from veilroll.messages.views import Post
from veilroll.store import search
from veilroll.store.set_aside import UNREADABLE, SetAside
from veilroll.table.record import Record
from veilroll.table.state import Entry, Query
from veilroll.text import canonical

_decode = msgspec.json.Decoder(Entry).decode
_encode = msgspec.json.Encoder().encode
_ID = re.compile(r"[0-9a-f]{16}")
STEP_LENGTH = 128_000
"""The characters that are indexed at a time, so that no table waits long for it."""
# Starts every tag, so that tags do not sort among the words that a search completes.
_MARK = "0"
_SEVERAL = f"{_MARK}to"
"""Each tag after this one is a player's."""
_END = 2**62
_MOST_UNWRITTEN_BYTES = 64 * 1024
_UNINDEXED = """
    SELECT seq, id, tags, length(words) FROM entries
    WHERE seq > (SELECT entries FROM indexed) ORDER BY seq
"""

Row = tuple[str, str, bytes]


@lru_cache(maxsize=16_384)
def _tag(table: int, aspect: str, value: str = "") -> str:
    if aspect in ("kind", "outcome"):
        value = canonical(value)
    return _MARK + hashlib.blake2s(f"{table} {aspect} {value}".encode(), digest_size=7).hexdigest()


@lru_cache(maxsize=16_384)
def _check_tags(table: int, seen_by: str, life: str, *values: str) -> str:
    aspects = ("character", "kind", "outcome", "disclosure", "status")
    tags = [_tag(table, aspect, value) for aspect, value in zip(aspects, values, strict=True)]
    if seen_by:
        tags.append(_tag(table, seen_by, life if seen_by == "owners" else ""))
    return " ".join((_tag(table, "check"), *tags))


def row_of(table: int, entry: Entry) -> Row:
    """An entry's tags, its searchable words and its body.

    The tags start with its id and the one that GMs find it by. Any that players do is last.
    """
    if isinstance(entry, Post):
        author = f"{entry.role}:{entry.user}"
        seen_by = ("public post",) if entry.audience == "table" else ("author", author)
        recipients = [_tag(table, "author", f"player:{user}") for user in entry.to]
        prose = (part if isinstance(part, str) else part.text for part in entry.parts)
        readers = " ".join([_SEVERAL, *recipients]) if recipients else _tag(table, *seen_by)
        tags = f"{_MARK}{entry.id} {_tag(table, 'post')} {readers}"
        return tags, " ".join((entry.name, entry.character, *prose)), _encode(entry)
    tags = _check_tags(
        table,
        "" if entry.disclosure == "secret" else entry.audience,
        entry.life,
        entry.character_id,
        entry.kind,
        entry.result.outcome if entry.result else "",
        entry.disclosure,
        entry.status,
    )
    words = f"{entry.name} {entry.label} {entry.narration} {entry.note} {entry.about}"
    return f"{_MARK}{entry.id} {tags}", words, _encode(entry)


class Entries:
    """`unindexed` mirrors the open transaction, so `reload` must follow each rollback."""

    def __init__(self, db: sqlite3.Connection, set_aside: SetAside) -> None:
        self._db = db
        self._cursor = db.cursor()
        self._set_aside = set_aside
        self._unwritten: list[tuple[int, str, str, str, bytes]] = []
        """Whatever reads the rows calls `write` first."""
        self._unwritten_bytes = 0
        self.unindexed: dict[str, int] = {}
        self.unindexed_length = 0
        self._recent: dict[str, list[int]] = defaultdict(list)
        """The unindexed, by the tags that pages go by. A page's cost then shows nothing hidden."""

    def reload(self) -> None:
        self._unwritten, self._unwritten_bytes = [], 0
        self.unindexed, self.unindexed_length, self._recent = {}, 0, defaultdict(list)
        for seq, entry_id, tags, length in self._db.execute(_UNINDEXED):
            self.unindexed[entry_id] = seq
            self.unindexed_length += length
            self._file_under(tags, seq)

    def settle(self) -> None:
        """Index one step's worth."""
        self.write()
        if self.unindexed_length <= STEP_LENGTH:
            self.index()
            return
        with closing(self._db.execute(_UNINDEXED)) as rows:
            through = length = 0
            while length < STEP_LENGTH and (row := rows.fetchone()):
                through, length = row[0], length + row[3]
        self.index(through)

    def index(self, through: int = _END) -> None:
        self.write()
        if not self.unindexed:
            return
        self._db.execute(
            "INSERT INTO finder (rowid, tags, words) SELECT seq, tags, words FROM entries"
            " WHERE seq > (SELECT entries FROM indexed) AND seq <= ?",
            (through,),
        )
        mark = "UPDATE indexed SET entries = (SELECT max(seq) FROM entries WHERE seq <= ?)"
        self._db.execute(mark, (through,))
        self.reload()

    def put(self, table: int, entry_id: str, row: Row, *, new: bool) -> None:
        """A new one is lost unless `write` comes before the commit."""
        if new:
            if not self._db.in_transaction:
                self._db.execute("BEGIN IMMEDIATE")  # So that `write` never meets another's lock.
            self._unwritten.append((table, entry_id, *row))
            self._unwritten_bytes += len(row[2])
            self.unindexed_length += len(row[1])
            if self._unwritten_bytes > _MOST_UNWRITTEN_BYTES:
                self.write()
            return
        update = "UPDATE entries SET tags = ?, words = ?, body = ? WHERE seq = ?"
        self._db.execute(update, (*row, self._seq(entry_id)))
        if seq := self.unindexed.get(entry_id):
            self.unindexed_length += len(row[1])
            self._file_under(row[0], seq)

    def write(self) -> None:
        """Rows cost a third as much one after another as they do between requests."""
        rows, self._unwritten, self._unwritten_bytes = self._unwritten, [], 0
        for row in rows:
            added = self._cursor.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?)", row)
            self.unindexed[row[1]] = seq = added.lastrowid or 0
            self._file_under(row[2], seq)

    def find(self, table: int, entry_id: str) -> Entry | None:
        return self._at(table, self._seq(entry_id))

    def call_of(self, table: int, record: Record) -> list[Record]:
        """A call's checks were written together, so they lie side by side."""

        def beside(step: int) -> Iterator[Record]:
            for seq in itertools.count((self._seq(record.id) or 0) + step, step):
                found = self._at(table, seq)
                if not isinstance(found, Record) or found.group_id != record.group_id:
                    return
                yield found

        return [*reversed(list(beside(-1))), record, *beside(1)]

    def walk(self, table: int, query: Query) -> Iterator[Entry]:
        return filter(None, (self._at(table, seq) for seq in self._seqs(table, query)))

    def purge(self, table: int) -> Iterator[None]:
        """Empty the table's entries, one at each step."""
        self.write()
        self.reload()
        for seq in self._seqs(table, Query(wanted=1000, oldest_first=True, posts=True)):
            self._empty(seq)
            yield

    def _seqs(self, table: int, query: Query) -> Iterator[int]:
        self.write()
        if query.words or query.filters:
            self.index()
        seen = _seen_by(table, query)
        clauses = [f"tags: ({' OR '.join(seen)})", *search.clauses(self._db, query.words)]
        clauses += [f"tags: {_tag(table, *pair)}" for pair in query.filters.items()]
        recent = {seq for tag in seen for seq in self._recent.get(tag, ())}
        past = self._seq(query.past or "") or (0 if query.oldest_first else _END)
        while True:
            seqs = self._following(" AND ".join(clauses), recent, past, query)
            yield from seqs
            if len(seqs) < query.wanted:
                return
            past = seqs[-1]

    def _following(self, match: str, recent: set[int], past: int, query: Query) -> list[int]:
        beyond, order = (">", "ASC") if query.oldest_first else ("<", "DESC")
        rows = self._db.execute(
            f"SELECT rowid FROM finder WHERE finder MATCH ? AND rowid {beyond} ?"  # noqa: S608
            f" ORDER BY rowid {order} LIMIT ?",
            (match, past, query.wanted),
        )
        seqs = {seq for (seq,) in rows}
        seqs.update(seq for seq in recent if (seq > past if query.oldest_first else seq < past))
        return sorted(seqs, reverse=not query.oldest_first)[: query.wanted]

    def _file_under(self, tags: str, seq: int) -> None:
        if listed := tags.split():
            self._recent[listed[1]].append(seq)
            for tag in listed[3:] if listed[2] == _SEVERAL else listed[-1:]:
                self._recent[tag].append(seq)

    def _at(self, table: int, seq: int | None) -> Entry | None:
        select = "SELECT seq, id, body FROM entries WHERE seq = ? AND table_number = ?"
        row = self._db.execute(select, (seq, table)).fetchone()
        return self._read(table, *row) if row else None

    def _read(self, table: int, seq: int, entry_id: str, body: bytes) -> Entry | None:
        try:
            entry: Entry = _decode(body)
        except UNREADABLE as error:
            self._set_aside.add(table, "entries", entry_id, body, error)
            self._empty(seq)
            return None
        return entry

    def _empty(self, seq: int) -> None:
        """Not deleted, so that its place in the order is never given again."""
        emptied = "tags = '', words = '', body = '', table_number = 0"
        self._db.execute(f"UPDATE entries SET {emptied} WHERE seq = ?", (seq,))  # noqa: S608

    def _seq(self, entry_id: str) -> int | None:
        self.write()
        if (seq := self.unindexed.get(entry_id)) or not _ID.fullmatch(entry_id):
            return seq
        select = "SELECT rowid FROM finder WHERE finder MATCH ?"
        row = self._db.execute(select, (f"tags: {_MARK}{entry_id}",)).fetchone()
        return row[0] if row else None


def _seen_by(table: int, query: Query) -> list[str]:
    if query.viewer is None:
        return [_tag(table, "check")] + [_tag(table, "post")] * query.posts
    seen = [_tag(table, "table"), *(_tag(table, "owners", mine.life) for mine in query.owned)]
    if query.posts:
        seen += [_tag(table, "public post"), _tag(table, "author", query.viewer.key)]
    return seen


class TableArchive:
    """One table's share of the entries."""

    def __init__(self, entries: Entries, table: int) -> None:
        self._entries = entries
        self._table = table

    def find(self, entry_id: str) -> Entry | None:
        return self._entries.find(self._table, entry_id)

    def call_of(self, record: Record) -> list[Record]:
        return self._entries.call_of(self._table, record)

    def walk(self, query: Query) -> Iterator[Entry]:
        return self._entries.walk(self._table, query)
