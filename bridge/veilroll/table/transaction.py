"""One request's passage through a table: what it changes and who is to be told."""

from collections.abc import Callable, Iterator
from collections.abc import Collection as Users
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, NamedTuple

from veilroll.dice.source import Dice
from veilroll.messages.frames import Frame
from veilroll.table.state import IN_RULEBOOK, SINGLE, Collection, Entry, Table, Who


class Only(NamedTuple):
    """These players, and no GM."""

    users: Users[str]


class PlayersBut(NamedTuple):
    """Every other player, and no GM."""

    users: Users[str]


Address = Literal["gms", "players", "steward"] | Only | PlayersBut
Sequel = Callable[["Transaction"], None]
"""Pushes that would take too long to make at once. It changes nothing, and may have a sequel."""


class Grant(NamedTuple):
    """A new token or pairing code. Only its hash is stored."""

    who: Who
    secret: str
    single_use: bool


class Transaction:
    """A request's changes, and who is to be told of them.

    The table shows each change at once, so that a handler reads its own work. Nothing reaches the
    store or a socket until the handler has returned, and `roll_back` leaves no trace if it raises.
    """

    __slots__ = (
        "_copied",
        "_undo",
        "at",
        "dice",
        "documents",
        "entries",
        "from_foundry",
        "granted",
        "pushes",
        "restated",
        "revoked",
        "sequel",
        "signature",
        "signed_out",
        "table",
        "unfinished",
        "who",
    )

    _copied: tuple[str, ...]

    def __init__(
        self, table: Table, who: Who, dice: Dice, at: int, *, from_foundry: bool = False
    ) -> None:
        self.table = table
        self.who = who
        self.dice = dice
        self.at = at
        self.from_foundry = from_foundry
        self.signature: str | None = None
        """What a GM's posts go by. Several GMs in Foundry may share one sign-in."""
        self._begin()

    def keep(self, collection: Collection, key: str, document: object) -> None:
        """Put or, with `None`, remove a document."""
        name = "rulebook" if collection in IN_RULEBOOK else collection
        held = getattr(self.table, name)
        if collection in SINGLE or collection in IN_RULEBOOK:
            self._undo.append(partial(setattr, self.table, name, held))
        elif key not in held:
            if document is None:
                return
            self._undo.append(partial(self.table.put, collection, key, None))
        elif document is None:
            if name not in self._copied:  # Putting it back would move it to the end.
                self._copied += (name,)
                self._undo.append(partial(setattr, self.table, name, dict(held)))
        else:
            self._undo.append(partial(self.table.put, collection, key, held[key]))
        self.table.put(collection, key, document)
        self.documents.append((collection, key, document))

    def record(self, entry: Entry, *, new: bool) -> None:
        """Stage a check or a post for history. This tells no one."""
        self.entries.append((entry, new))

    def find(self, entry_id: str) -> Entry | None:
        """As this transaction has left it."""
        staged = (entry for entry, _ in reversed(self.entries) if entry.id == entry_id)
        found = next(staged, None) or self.table.waiting.get(entry_id)
        return found or self.table.archive.find(entry_id)

    def tell(self, address: Address, frame: Frame) -> None:
        """Frames go out in this order, after the commit."""
        self.pushes.append((address, frame))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the block raises, it has changed nothing, and what came before it stands."""
        staged: list[list[Any]] = [self.documents, self.entries, self.pushes]
        lengths, steps = [len(part) for part in staged], len(self._undo)
        self._copied = ()
        try:
            yield
        except Exception:
            while len(self._undo) > steps:
                self._undo.pop()()
            for part, length in zip(staged, lengths, strict=True):
                del part[length:]
            self._copied = ()
            raise

    def roll_back(self) -> None:
        for step in reversed(self._undo):
            step()
        self._begin()

    def _begin(self) -> None:
        self._undo: list[Callable[[], None]] = []
        self._copied = ()
        self.documents: list[tuple[Collection, str, object]] = []
        self.entries: list[tuple[Entry, bool]] = []
        self.pushes: list[tuple[Address, Frame]] = []
        self.restated: tuple[str, ...] = ()
        """Players to be sent their whole state. Each one's is made in their own turn."""
        self.unfinished = False
        """It has only cleared the way. The request comes again, and is answered then."""
        self.sequel: Sequel | None = None
        self.granted: Grant | None = None
        self.revoked: list[Who] = []
        self.signed_out = False
