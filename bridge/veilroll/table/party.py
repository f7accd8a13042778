"""Where the party is, and the GM's timers."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.table import folders, snapshot
from veilroll.table.state import Party, Table, Timer, new_id
from veilroll.table.transaction import Transaction


@contextmanager
def exploring(tx: Transaction) -> Iterator[None]:
    """After the block, tell the GMs if the place, the turn or a timer has changed."""
    before = snapshot.exploration(tx.table)
    yield
    if (after := snapshot.exploration(tx.table)) and after != before:
        tx.tell("gms", frames.ExplorationPush(after))


def enter(tx: Transaction, request: requests.Enter) -> frames.Ok:
    table, party = tx.table, tx.table.party or Party()
    folder = folders.Spelling(table).of(request.folder)
    if request.self_serve is not None:
        party = replace(party, self_serve=request.self_serve)
    if request.characters is None:
        return _keep(tx, request, replace(party, folder=folder, apart={}))
    moved = {table.character(id, "characters").id: folder for id in request.characters}
    apart = {id: at for id, at in (party.apart | moved).items() if id in table.characters}
    rest = party.folder
    if apart and all(
        id in apart for id, character in table.characters.items() if character.in_party
    ):
        rest = folder  # No one is left where the party was.
    apart = {id: at for id, at in apart.items() if at != rest}
    return _keep(tx, request, replace(party, folder=rest, apart=apart))


def places(table: Table) -> dict[str, list[str]]:
    """Those who are in each folder."""
    party = table.party or Party()
    found: dict[str, list[str]] = {party.folder: []}
    for id, character in table.characters.items():
        if character.in_party or id in party.apart:
            found.setdefault(party.apart.get(id, party.folder), []).append(id)
    return found


def put_timer(tx: Transaction, request: requests.PutTimer) -> frames.Made:
    party = tx.table.party or Party()
    id = new_id() if request.timer_id is None else _timer(party, request.timer_id).id
    timer = Timer(id, request.name, request.turns, tx.table.clock.last_played + request.turns)
    timers = {held.id: held for held in (*party.timers, timer)}
    if len(timers) > limits.TIMERS:
        raise Refusal("limit", f"A table may have {limits.TIMERS} timers.")
    _keep(tx, request, replace(party, timers=list(timers.values())))
    return frames.Made(request.id, id)


def delete_timer(tx: Transaction, request: requests.DeleteTimer) -> frames.Ok:
    party = tx.table.party or Party()
    gone = _timer(party, request.timer_id)
    return _keep(tx, request, replace(party, timers=[t for t in party.timers if t is not gone]))


def _timer(party: Party, id: str) -> Timer:
    for timer in party.timers:
        if timer.id == id:
            return timer
    raise Refusal("not_found", "That timer has been put away (`timer_id`).", "timer_id")


def _keep(tx: Transaction, request: requests.Request[frames.Ok], party: Party) -> frames.Ok:
    with exploring(tx):
        tx.keep("party", "", party)
    return frames.Ok(request.id)
