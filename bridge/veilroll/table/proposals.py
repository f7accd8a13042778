"""Attempts that players propose, queued for the GM."""

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Proposal
from veilroll.rules.narration import fitting
from veilroll.rules.tries import Searched
from veilroll.table import snapshot
from veilroll.table.record import Record
from veilroll.table.transaction import Only, Transaction


def queue(tx: Transaction, proposal: Proposal) -> str:
    """Returns its id, which for a second press of one button is that of the first."""
    table, who = tx.table, tx.who
    for held in table.proposals.values() if proposal.terms else ():
        if held == replace(proposal, id=held.id, at=held.at, search=held.search):
            return held.id
    if sum(mine.user == who.user for mine in table.proposals.values()) >= limits.PROPOSALS_A_PLAYER:
        message = f"You may have {limits.PROPOSALS_A_PLAYER} proposals open. Dismiss one first."
        raise Refusal("limit", message)
    if len(table.proposals) >= limits.PROPOSALS_A_TABLE:
        raise Refusal("limit", f"The GM has {limits.PROPOSALS_A_TABLE} proposals waiting already.")
    _keep(tx, proposal)
    return proposal.id


def decline(tx: Transaction, request: requests.Decline) -> frames.Ok:
    proposal = find(tx, request.proposal_id)
    _keep(tx, replace(proposal, reply=fitting(request.reply, "reply", proposal.name)))
    return frames.Ok(request.id)


def dismiss(tx: Transaction, request: requests.Dismiss) -> frames.Ok:
    close(tx, find(tx, request.proposal_id).id)
    return frames.Ok(request.id)


def close(tx: Transaction, proposal_id: str) -> None:
    """The player cannot tell a proposal dismissed from one answered with a secret check."""
    if proposal := tx.table.proposals.get(proposal_id):
        tx.keep("proposals", proposal_id, None)
        tx.tell("gms", removed := frames.Removed("proposal", proposal_id))
        tx.tell(Only([proposal.user]), removed)


def answer(tx: Transaction, proposal_id: str, records: list[Record]) -> None:
    """With checks that are not yet rolled. One that its player can see uses up a search."""
    if (proposal := tx.table.proposals.get(proposal_id)) and proposal.search:
        for record in records:
            if record.character_id == proposal.character_id and record.disclosure != "secret":
                spent, effects = spending(proposal).kept(), record.trial.effects
                effects = {o.id: effects.get(o.id, {}) | spent for o in record.outcomes}
                record.trial = replace(record.trial, effects=effects)
    close(tx, proposal_id)


def spending(proposal: Proposal) -> Searched:
    """What the table remembers once that search has been made."""
    assert proposal.search
    check = " ".join((proposal.terms or {}).values())
    character, folder = proposal.character_id, proposal.search.folder
    return Searched(character=character, folder=folder, check=check, label=proposal.label)


def close_disowned(tx: Transaction, character_id: str, owners: list[str]) -> None:
    """An answer goes to the character's owners, so only they may have proposals open."""
    for proposal in list(tx.table.proposals.values()):
        if proposal.character_id == character_id and proposal.user not in owners:
            close(tx, proposal.id)


def find(tx: Transaction, proposal_id: str) -> Proposal:
    proposal = tx.table.proposals.get(proposal_id)
    if proposal is None or (tx.who.role != "gm" and proposal.user != tx.who.user):
        raise Refusal(
            "not_found", "That proposal is no longer open (`proposal_id`).", "proposal_id"
        )
    return proposal


def _keep(tx: Transaction, proposal: Proposal) -> None:
    tx.keep("proposals", proposal.id, proposal)
    tx.tell("gms", frames.ProposalPush(proposal))
    tx.tell(Only([proposal.user]), frames.ProposalPush(snapshot.own_proposal(proposal)))
