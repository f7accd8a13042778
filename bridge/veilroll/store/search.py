"""From what a GM typed to a query of the full-text index."""

import sqlite3
from contextlib import closing

_MOST_WORDS = 8
_MOST_ENDINGS = 24
# The tokenizer is the index's. Python and SQLite disagree on which characters are letters.
_SPLITTER = """
    CREATE VIRTUAL TABLE typed USING fts5 (text, tokenize = "unicode61 remove_diacritics 2");
    CREATE VIRTUAL TABLE words USING fts5vocab (typed, instance);
"""


def clauses(db: sqlite3.Connection, typed: str) -> list[str]:
    """One for each typed word, which matches the words that start so."""
    return [f"words: ({_endings(db, word)})" for word in _words(typed)] if typed else []


def _words(typed: str) -> list[str]:
    with closing(sqlite3.connect(":memory:")) as splitter:
        splitter.executescript(_SPLITTER)
        splitter.execute("INSERT INTO typed VALUES (?)", (typed,))
        select = "SELECT term FROM words ORDER BY offset LIMIT ?"
        return [word for (word,) in splitter.execute(select, (_MOST_WORDS,))]


def _endings(db: sqlite3.Connection, start: str) -> str:
    """A prefix query reads all of its entries before giving the first, so few words are listed."""
    words = [start]
    following = "SELECT term FROM vocabulary WHERE term >= ? AND term <= ? LIMIT 1"
    while len(words) <= _MOST_ENDINGS:
        row = db.execute(following, (f"{words[-1]} ", f"{start}\U0010ffff")).fetchone()
        if row is None:
            return " OR ".join(f'"{word}"' for word in words)
        words.append(row[0])
    return f'"{start}"*'
