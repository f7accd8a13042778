"""Attempts that players propose, queued for the GM."""

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Proposal
from veilroll.rules.narration import fitting
from veilroll.table.state import new_id
from veilroll.table.transaction import Only, Transaction


def propose(tx: Transaction, request: requests.Propose) -> frames.Made:
    table, who = tx.table, tx.who
    character = table.characters.get(request.character)
    if who.role != "player" or character is None or who.user not in character.owners:
        raise Refusal(
            "not_found", "That is not a character whom you play (`character`).", "character"
        )
    if sum(mine.user == who.user for mine in table.proposals.values()) >= limits.PROPOSALS_A_PLAYER:
        message = f"You may have {limits.PROPOSALS_A_PLAYER} proposals open. Dismiss one first."
        raise Refusal("limit", message)
    if len(table.proposals) >= limits.PROPOSALS_A_TABLE:
        raise Refusal("limit", f"The GM has {limits.PROPOSALS_A_TABLE} proposals waiting already.")
    proposal = Proposal(
        id=new_id(),
        at=tx.at,
        user=who.user,
        character_id=request.character,
        name=character.name,
        text=request.text,
    )
    tx.keep("proposals", proposal.id, proposal)
    _tell(tx, proposal, frames.ProposalPush(proposal))
    return frames.Made(request.id, proposal.id)


def decline(tx: Transaction, request: requests.Decline) -> frames.Ok:
    proposal = _find(tx, request.proposal_id)
    declined = replace(proposal, reply=fitting(request.reply, "reply", proposal.name))
    tx.keep("proposals", declined.id, declined)
    _tell(tx, declined, frames.ProposalPush(declined))
    return frames.Ok(request.id)


def dismiss(tx: Transaction, request: requests.Dismiss) -> frames.Ok:
    close(tx, _find(tx, request.proposal_id).id)
    return frames.Ok(request.id)


def close(tx: Transaction, proposal_id: str) -> None:
    """The player cannot tell a proposal dismissed from one answered with a secret check."""
    if proposal := tx.table.proposals.get(proposal_id):
        tx.keep("proposals", proposal_id, None)
        _tell(tx, proposal, frames.Removed("proposal", proposal_id))


def close_disowned(tx: Transaction, character_id: str, owners: list[str]) -> None:
    """An answer goes to the character's owners, so only they may have proposals open."""
    for proposal in list(tx.table.proposals.values()):
        if proposal.character_id == character_id and proposal.user not in owners:
            close(tx, proposal.id)


def _find(tx: Transaction, proposal_id: str) -> Proposal:
    proposal = tx.table.proposals.get(proposal_id)
    if proposal is None or (tx.who.role != "gm" and proposal.user != tx.who.user):
        raise Refusal(
            "not_found", "That proposal is no longer open (`proposal_id`).", "proposal_id"
        )
    return proposal


def _tell(tx: Transaction, proposal: Proposal, frame: frames.Frame) -> None:
    tx.tell("gms", frame)
    tx.tell(Only([proposal.user]), frame)
