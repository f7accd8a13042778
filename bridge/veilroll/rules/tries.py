"""What a sheet lets its player try."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from veilroll import limits
from veilroll.rules.fields import Text, Values
from veilroll.rules.memory import Fact, Memory, Who
from veilroll.text import canonical, title


class Try(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A kind, with each value that a player may give one of its terms. It depends on no secret."""

    kind: str
    title: str
    term: str = ""
    """Empty if the kind is tried as it is."""
    values: list[str] = []
    labels: dict[str, str] = {}
    """Of the values that are not just spelled out."""
    listed_in: str = ""
    """The sheet's field that has those values as its entries, if one does."""

    def terms(self, value: str) -> Values:
        return {"kind": self.kind, self.term: value} if self.term else {"kind": self.kind}

    def label(self, value: str) -> str:
        return f"{self.labels.get(value) or title(value)} · {self.title}" if value else self.title


def first_few(values: Iterable[str]) -> list[str]:
    return list(islice(values, limits.TRIES_A_KIND))


class Searched(Fact, frozen=True, kw_only=True, tag="searched"):
    """A player's one try at a search in one place."""

    editable = False

    character: Who
    folder: Text
    check: Text
    """The kind and its value."""
    label: Text

    @property
    def key(self) -> str:
        return self.key_of(self.character, canonical(self.folder), canonical(self.check))

    def describe(self, name: str, memory: Memory) -> str:
        return f"{name} has tried “{self.label}”{self.folder and f' in {self.folder}'}."
