"""What a character's owners have been told of the table's memory. Only a GM's word changes it."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.rules.fields import Values
from veilroll.rules.memory import Told
from veilroll.table import characters, memory, snapshot
from veilroll.table.state import Character
from veilroll.table.transaction import Only, Transaction
from veilroll.text import canonical


def tell(tx: Transaction, request: requests.TellFact) -> frames.Ok:
    if not _tell(tx, memory.find(tx.table, request.fact_id)):
        raise Refusal("refused", "That is nothing for a player's sheet.", "fact_id")
    return frames.Ok(request.id)


def untell(tx: Transaction, request: requests.UntellFact) -> frames.Ok:
    character = tx.table.character(request.character)
    characters.save(tx, replace(character, told=_others(character, request.subject)))
    return frames.Ok(request.id)


def begin(tx: Transaction, request: requests.BeginAttunement) -> frames.Ok:
    for fact in memory.act(tx, request).values():
        if fact and request.tell:
            _tell(tx, fact)
    return frames.Ok(request.id)


@contextmanager
def counting_down(tx: Transaction) -> Iterator[None]:
    """After the block, push each sheet on which a wait has grown shorter or longer."""
    table, before = tx.table, tx.table.clock.seconds
    yield
    for character in table.characters.values():
        if any(told.text(before) != told.text(table.clock.seconds) for told in character.told):
            tx.tell("gms", frames.CharacterPush(snapshot.gm_character(table, character)))
            view = snapshot.own_character(table, character)
            tx.tell(Only(character.owners), frames.CharacterPush(view))


def _tell(tx: Transaction, fact: Values) -> bool:
    if (told := tx.table.rulebook.fact(fact).for_owners(tx.table.memory)) is None:
        return False
    character = tx.table.character(fact["character"])
    if len(others := _others(character, told.subject)) >= limits.TOLD_A_CHARACTER:
        most = f"{limits.TOLD_A_CHARACTER} such things"
        raise Refusal("limit", f"A sheet may show {most}. Take one off {character.name}'s first.")
    characters.save(tx, replace(character, told=[*others, told]))
    return True


def _others(character: Character, subject: str) -> list[Told]:
    return [told for told in character.told if canonical(told.subject) != canonical(subject)]
