"""Changing a table's settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial

from veilroll import limits
from veilroll.messages import frames, requests
from veilroll.rules.patch import patched
from veilroll.rules.rulebook import Rulebook
from veilroll.table import snapshot
from veilroll.table.transaction import Only, Transaction


def configure(tx: Transaction, request: requests.Configure) -> frames.Ok:
    rulebook = tx.table.rulebook
    fields = rulebook.setting_values()
    fields = patched(fields, request.settings) if request.merge else fields | request.settings
    with new_rules(tx):
        tx.keep("settings", "", rulebook.checked(fields))
        if tx.table.undecided and "rule_sets" in request.settings:
            tx.keep("undecided", "", False)
    return frames.Ok(request.id)


@contextmanager
def new_rules(tx: Transaction) -> Iterator[None]:
    """After the block, tell the GMs, and each player whose sheet reads differently."""
    table, old = tx.table, tx.table.rulebook
    yield
    tx.tell("gms", frames.InfoPush(snapshot.info(table)))
    _retell(tx, old, [id for id, character in table.characters.items() if character.owners])


def _retell(tx: Transaction, old: Rulebook, played: list[str]) -> None:
    table, before = tx.table, copy(tx.table)
    before.rulebook = old
    for character in filter(None, map(table.characters.get, played[: limits.AT_A_TIME])):
        view = snapshot.own_character(table, character)
        if view != snapshot.own_character(before, character):
            tx.tell(Only(character.owners), frames.CharacterPush(view))
    if rest := played[limits.AT_A_TIME :]:
        tx.sequel = partial(_retell, old=old, played=rest)
