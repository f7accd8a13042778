"""All that a table keeps in memory. History stays behind the `Archive`."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from msgspec import Struct

from veilroll.dice.source import random_word
from veilroll.errors import Refusal
from veilroll.messages.frames import ActorChange, Card
from veilroll.messages.views import Derived, Member, Notice, Post, Prepared, Proposal, Role
from veilroll.rules.fields import Values
from veilroll.rules.memory import DAY, TURN, Memory, Told
from veilroll.rules.packs import reader
from veilroll.rules.roll_tables import RollTable
from veilroll.rules.rulebook import Rulebook
from veilroll.rules.sheet import NUMBER_PATHS, LastingModifier, Sheet
from veilroll.rules.situation import Situation
from veilroll.table.record import Record

Entry = Record | Post


def new_id() -> str:
    """Sixteen letters and digits, which is also the form of a Foundry document's id."""
    return random_word().to_bytes(8).hex()


class Who(NamedTuple):
    """One user id may be both a GM and a player, and those are two people."""

    role: Role
    user: str

    @property
    def key(self) -> str:
        return f"{self.role}:{self.user}"


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """Replaced, never changed, so what is worked out from it can be kept on it."""

    id: str
    life: str
    """Random, so that a later character with the same id is not taken for this one."""
    name: str
    portrait: str = ""
    owners: list[str] = []
    entered: Sheet = Sheet()
    synced: Sheet | None = None
    unread: dict[str, str] = {}
    base: str | None = None
    inherited: Sheet | None = None
    """What is entered for its `base`."""
    offstage: bool = False
    in_foundry: bool = False
    """A GM's Foundry synced it, so changes to the synced numbers go to the steward."""
    modifiers: list[LastingModifier] = []
    last_checked: Sheet | None = None
    told: list[Told] = []
    edited_by: Literal["player", "actor"] | None = None
    """Set from such an edit until the GM next calls a check that its player can see."""

    @cached_property
    def sheet(self) -> Sheet:
        return beneath.under(self.entered) if (beneath := self.beneath) else self.entered

    @property
    def beneath(self) -> Sheet | None:
        """What holds where nothing is entered."""
        return self.synced.under(self.inherited) if self.synced and self.inherited else self.synced

    @property
    def in_party(self) -> bool:
        return bool(self.owners) and not self.offstage

    def still_unread(self) -> list[str]:
        """Of the actor's values, those that nothing on the bridge stands in for."""
        known = [
            path for path in self.unread if path in NUMBER_PATHS and self.sheet.at(path) is not None
        ]
        return [cause for path, cause in self.unread.items() if path not in known]

    @cached_property
    def derived(self) -> WeakKeyDictionary[Rulebook, tuple[list[Derived], dict[str, bool]]]:
        """What each rulebook has made of its sheet, and its primes, since that is slow to tell."""
        return WeakKeyDictionary()


NO_ONE = Character(id="", life="", name="")
"""Whom a check is for, if it was called with no characters."""


class Clock(Struct, frozen=True, omit_defaults=True):
    """Game time. No turn up to `last_played` is played again."""

    seconds: int = 0
    foundry_seconds: int | None = None
    played: int = 0
    """The last turn that has fired, unless the clock is past it."""
    owed: int = 0
    """The seconds by which Foundry's clock has still to follow."""
    asked: list[int] = []
    """What the steward has been told to set it to, since it last said what it reads."""

    @property
    def turn(self) -> int:
        return max(0, self.seconds // TURN)

    @property
    def last_played(self) -> int:
        return max(self.played, self.turn)

    @property
    def day(self) -> int:
        """Foundry's clock can be wound back to before the table's first day."""
        return max(0, self.seconds // DAY)


class Timer(Struct, frozen=True):
    id: str
    name: str
    turns: int
    until: int
    """The turn at which it runs out."""


class Move(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a move of the clock did, so that it can be taken back."""

    seconds: int
    """The clock before it, as is `played`."""
    played: int
    turns: int
    with_foundry: bool
    checks: list[str] = []
    modifiers: list[tuple[str, str, LastingModifier]] = []
    """Those that it ended, each with its character's id and life."""


class Party(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where it is, as a folder. Those in `apart` are elsewhere."""

    folder: str = ""
    apart: dict[str, str] = {}
    timers: list[Timer] = []
    self_serve: bool = False


class Trail(Struct, frozen=True):
    """A value before checks set it, and what each check still in force set it to, oldest first."""

    base: Any
    writes: list[tuple[str, Any]]


Collection = Literal[
    "characters", "members", "prepared", "proposals", "facts", "waiting", "trails", "notices",
    "cards", "actor_changes", "settings", "packs", "undecided", "clock", "in_foundry",
    "roll_tables", "party", "moves", "badge",
]  # fmt: skip
DOCUMENT_TYPES: dict[Collection, Any] = {
    "characters": Character,
    "members": Member,
    "prepared": Prepared,
    "proposals": Proposal,
    "facts": Values,
    "waiting": Record,
    "trails": Trail,
    "notices": Notice,
    "cards": Card,
    "actor_changes": ActorChange,
    "settings": Values,
    "packs": str,
    "undecided": bool,
    "clock": Clock,
    "in_foundry": bool,
    "roll_tables": RollTable,
    "party": Party,
    "moves": list[Move],
    "badge": str,
}
SINGLE = ("settings", "undecided", "clock", "in_foundry", "party", "moves", "badge")
"""These hold one document, under an empty key."""
IN_RULEBOOK = ("settings", "packs")
STOCKED = (
    "characters",
    "members",
    "prepared",
    "facts",
    "waiting",
    "trails",
    "notices",
    "roll_tables",
    *IN_RULEBOOK,
)
"""What a GM can fill a table with. The others have limits of their own."""


class Query(Struct, frozen=True, kw_only=True):
    """Which entries of history to walk."""

    wanted: int
    """How many the caller is likely to take."""
    oldest_first: bool = False
    past: str | None = None
    """The id of the entry at which the last page ended."""
    posts: bool = False
    viewer: Who | None = None
    """A player, who owns the characters in `owned`; `None` is a GM."""
    owned: list[Character] = []
    words: str = ""
    filters: dict[str, str] = {}


class Archive(Protocol):
    """A table's history. It lacks whatever the present transaction has staged."""

    def find(self, entry_id: str) -> Entry | None: ...

    def call_of(self, record: Record) -> list[Record]:
        """It and those called with it, in order."""

    def walk(self, query: Query) -> Iterator[Entry]:
        """Each is read only when it is taken. Some may be ones that the viewer cannot see."""


class Table:
    """Only a `Transaction` changes it. Its documents are replaced, never changed in place."""

    def __init__(self, name: str, archive: Archive, rulebook: Rulebook) -> None:
        self.name = name
        self.archive = archive
        self.rulebook = rulebook
        self.characters: dict[str, Character] = {}
        self.members: dict[str, Member] = {}
        self.prepared: dict[str, Prepared] = {}
        """With every term, defaults too."""
        self.proposals: dict[str, Proposal] = {}
        self.facts: dict[str, Values] = {}
        self.waiting: dict[str, Record] = {}
        self.trails: dict[str, Trail] = {}
        self.notices: dict[str, Notice] = {}
        self.cards: dict[str, Card] = {}
        """What chat has still to take, by entry, in order."""
        self.actor_changes: dict[str, ActorChange] = {}
        self.roll_tables: dict[str, RollTable] = {}
        """By their names' canonical forms."""
        self.party: Party | None = None
        self.moves: list[Move] = []
        """The latest last."""
        self.undecided = False
        """Whether the panel is to ask which game it plays."""
        self.clock = Clock()
        self.in_foundry = False
        """Whether it has ever had a steward."""
        self.badge = ""
        """Random, and no secret. By this a Foundry world knows its own table."""
        self.sizes: dict[Collection, dict[str, int]] = defaultdict(dict)
        """Each document's bytes when the store last wrote it."""
        self.size = 0
        """Their sum, over the collections in `STOCKED`."""

    @property
    def memory(self) -> Memory:
        return Memory(self.facts, self.clock.seconds)

    def copy(self) -> Table:
        """Changing one leaves the other as it is."""
        twin = copy.copy(self)
        vars(twin).update(
            {name: dict(held) for name, held in vars(self).items() if type(held) is dict}
        )
        return twin

    def is_stocked_as(self, other: Table) -> bool:
        """Whether it has the same rules, and all that an adventure is made of."""
        parts = ("rulebook", "characters", "prepared", "roll_tables")
        return all(getattr(self, part) == getattr(other, part) for part in parts)

    def put(self, collection: Collection, key: str, document: Any) -> None:  # noqa: ANN401
        """Put or, with `None`, remove a document. Raises `Refusal` if the rulebook rejects it."""
        if collection == "facts" and document is not None:
            self.rulebook.fact(document)
        if (
            collection == "prepared"
            and document
            and not isinstance(document.terms.get("kind"), str)
        ):
            raise Refusal("invalid", "`terms.kind` is needed.", "terms.kind")
        if collection == "settings":
            self.rulebook = self.rulebook.with_settings(document)
        elif collection == "packs":
            self.rulebook = self.rulebook.with_pack(key, document and reader.read(document).game)
        elif collection in SINGLE:
            setattr(self, collection, document)
        elif document is None:
            getattr(self, collection).pop(key, None)
        else:
            getattr(self, collection)[key] = document

    def character(self, character_id: str, field: str = "character") -> Character:
        if (found := self.characters.get(character_id)) is None:
            message = (
                f"`{field}` names a character who is not at this table (`{character_id[:200]}`)."
            )
            raise Refusal("not_found", message, field)
        return found

    def played(self, who: Who, character_id: str) -> Character:
        """The refusal is the same whether or not there is such a character."""
        found = self.characters.get(character_id)
        if who.role != "player" or found is None or who.user not in found.owners:
            message = "That is not a character whom you play (`character`)."
            raise Refusal("not_found", message, "character")
        return found

    def living(self, character_id: str, life: str) -> Character | None:
        """That character, unless it has been deleted."""
        found = self.characters.get(character_id)
        return found if found and found.life == life else None

    def owners(self, record: Record) -> list[str]:
        found = self.living(record.character_id, record.life)
        return found.owners if found else []

    def owned_by(self, user: str) -> Iterable[Character]:
        return (character for character in self.characters.values() if user in character.owners)

    def situation(self, character: Character, called: list[str]) -> Situation:
        return Situation(
            character.id,
            character.life,
            character.name,
            character.sheet,
            character.modifiers,
            self.rulebook.all_settings,
            self.memory,
            called,
            lambda other: self.situation(self.character(other, "terms.opponent"), called),
            self.roll_tables,
        )
