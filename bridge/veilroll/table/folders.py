"""The paths under which prepared checks are kept."""

import re
from collections.abc import Iterable
from functools import lru_cache

from veilroll.messages.views import Prepared
from veilroll.table.state import Table
from veilroll.text import canonical, natural

Key = tuple[str, ...]
_BREAK = re.compile("[/\\\\\uff0f]")


def _parts(path: str) -> list[str]:
    return [" ".join(part.split()) for part in _BREAK.split(path) if part.strip()]


@lru_cache(maxsize=8192)
def key(path: str) -> Key:
    return tuple(map(canonical, _parts(path)))


def holds(folder: str, path: str) -> bool:
    """Whether `path` is that folder, or under it."""
    return key(path)[: len(key(folder))] == key(folder)


def path_of(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def in_order(plans: Iterable[Prepared]) -> list[Prepared]:
    return sorted(plans, key=lambda p: (key(p.folder), not p.order, p.order, natural(p.name)))


class Spelling:
    """Gives a folder the spelling that it has at the table already, so that it is only one."""

    def __init__(self, table: Table) -> None:
        self._known: dict[Key, str] = {}
        party = [table.party.folder, *table.party.apart.values()] if table.party else []
        for path in dict.fromkeys([*(plan.folder for plan in table.prepared.values()), *party]):
            self.of(path)

    def of(self, typed: str) -> str:
        whole = key(typed)
        parts = [self._known.setdefault(whole[:n], part) for n, part in enumerate(_parts(typed), 1)]
        return "/".join(parts)
