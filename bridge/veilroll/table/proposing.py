"""A player's proposal: their own words, or one of the tries that their sheet offers."""

from msgspec.structs import replace

from veilroll import limits, names
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Proposal
from veilroll.rules.fields import Values
from veilroll.rules.tries import Try
from veilroll.table import proposals, searching
from veilroll.table.state import new_id
from veilroll.table.transaction import Transaction
from veilroll.text import canonical, title


def propose(tx: Transaction, request: requests.Propose) -> frames.Made:
    character, book = tx.table.played(tx.who, request.character), tx.table.rulebook
    proposal = Proposal(
        id=new_id(),
        at=tx.at,
        user=tx.who.user,
        character_id=character.id,
        name=character.name,
        text=request.text or "",
    )
    if request.terms is not None:
        offer, value = _chosen(book.tries(character.sheet), request.terms)
        proposal = replace(proposal, terms=offer.terms(value), label=offer.label(value))
        if tx.table.party and book.kinds[offer.kind].mark_with(offer.term, value) == "search":
            return frames.Made(request.id, searching.propose(tx, proposal))
    elif not request.text:
        raise Refusal("invalid", "`text` is needed.", "text")
    return frames.Made(request.id, proposals.queue(tx, proposal))


def _chosen(tries: list[Try], typed: Values) -> tuple[Try, str]:
    """A refusal is made from `tries` alone, which the player has been sent."""
    given = {name: value for name, value in typed.items() if value is not None}
    kind = canonical(str(given.pop("kind", ""))[: limits.NAME_LENGTH])
    offers = {offer.term: offer for offer in tries if canonical(offer.kind) == kind}
    extra = [name for name in given if not name or name not in offers] or list(given)[1:]
    if offers and extra:
        field = f"terms.{extra[0][:60]}"
        raise Refusal("forbidden", f"Only a GM may give `{field}`.", field)
    term, value = next(iter(given.items()), ("", ""))
    if offer := offers.get(term):
        if not term:
            return offer, ""
        spelled = {form: v for v in offer.values for form in (v, offer.labels.get(v, title(v)))}
        found = {spelled[form] for form in names.same(str(value)[: limits.NAME_LENGTH], spelled)}
        if len(found) == 1:
            return offer, found.pop()
    raise Refusal("invalid", "That is not something that this sheet lets you try.", "terms")
