"""A player's own search, rolled against the room. It looks the same whatever the room holds."""

from msgspec.structs import replace

from veilroll import names
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Prepared, Proposal, Searching
from veilroll.rules.consequences import Search
from veilroll.rules.fields import Values
from veilroll.table import (
    chains,
    disclosure,
    drafting,
    folders,
    harm,
    memory,
    prepared,
    proposals,
    rolling,
    sheet_changes,
)
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction


def propose(tx: Transaction, proposal: Proposal) -> str:
    """Returns the id of the check or, if it has to wait for the GM, of the proposal."""
    table, party = tx.table, tx.table.party
    assert party
    character = table.characters[proposal.character_id]
    folder = party.apart.get(character.id, party.folder)
    plan = _hidden(table, proposal, folder)
    search = Searching(
        folder=folder,
        terms=_terms(table, proposal, plan),
        prepared_id=plan.id if plan else None,
        edited=party.self_serve and bool(character.edited_by),
    )
    proposal = replace(proposal, search=search)
    if party.self_serve:
        if proposals.spending(proposal).key in table.facts:
            message = f"{character.name} has tried that here already. The GM can grant another try."
            raise Refusal("refused", message, "terms")
        if not (search.edited or _is_waiting(table, proposal)):
            try:
                empty = _draft(tx, proposal, None)
            except Refusal:
                pass  # The sheet lacks a number, which the GM's queue will name.
            else:
                return _roll(tx, proposal, empty, plan, sheet_changes.unchecked(character))
    return proposals.queue(tx, proposal)


def allow(tx: Transaction, request: requests.Allow) -> frames.Called:
    proposal = proposals.find(tx, request.proposal_id)
    if proposal.search is None:
        raise Refusal("refused", "That is no search of a place. Call it instead.", "proposal_id")
    empty = _draft(tx, proposal, None)
    proposals.close(tx, proposal.id)
    character = tx.table.characters[proposal.character_id]
    changes = sheet_changes.since_last_check(tx, character, seen=True)
    plan = _hidden(tx.table, proposal, proposal.search.folder)
    return frames.Called(request.id, [_roll(tx, proposal, empty, plan, changes)])


def follow(tx: Transaction, request: requests.Follow) -> frames.Ok:
    before = disclosure.find_check(tx, request.check, "rolled")
    if not before.held:
        raise Refusal("refused", "Nothing is waiting to follow that check.", "check")
    harm.roll([record := replace(before, held=False)], tx.dice)
    harm.take(record)
    disclosure.publish(tx, record, before)
    chains.follow(tx, [record])
    return frames.Ok(request.id)


def _is_waiting(table: Table, proposal: Proposal) -> bool:
    """Then rolling it now would leave a second try in the GM's queue."""
    key = proposals.spending(proposal).key
    waiting = (held for held in table.proposals.values() if held.search and held.reply is None)
    return any(proposals.spending(held).key == key for held in waiting)


def _hidden(table: Table, proposal: Proposal, folder: str) -> Prepared | None:
    """Of several, the first that has something still to be found."""
    tried, place = proposal.terms or {}, folders.key(folder)
    plans = [
        plan
        for plan in table.prepared.values()
        if plan.terms["kind"] == tried["kind"]
        and folders.key(plan.folder) == place
        and all(_is_meant(table, plan, term, value) for term, value in tried.items())
    ]
    return min(
        folders.in_order(plans),
        key=lambda plan: (not (plan.search and plan.search.finds.strip()), plan.used),
        default=None,
    )


def _is_meant(table: Table, plan: Prepared, term: str, value: str) -> bool:
    """A prepared check keeps a typed name as it was typed, and a choice as its id."""
    kind, planned = table.rulebook.kinds[plan.terms["kind"]], str(plan.terms.get(term))
    typed = any(field.name == term and field.widget == "text" for field in kind.fields)
    return bool(names.meant(planned, [value])) if typed else planned == value


def _terms(table: Table, proposal: Proposal, plan: Prepared | None) -> Values:
    tried = proposal.terms or {}
    if (kind := table.rulebook.kinds.get(tried["kind"])) is None:
        raise Refusal("refused", "That kind of check has gone from this table.", "proposal_id")
    secret = {field.name for field in kind.fields if field.secret}
    hidden = {name: value for name, value in plan.terms.items() if name in secret} if plan else {}
    return kind.samples | hidden | tried


def _draft(tx: Transaction, proposal: Proposal, plan: Prepared | None, nothing: str = "") -> Record:
    finds = plan.search.finds if plan and plan.search else ""
    call = requests.Call(
        id=proposal.id,
        characters=[proposal.character_id],
        terms=_terms(tx.table, proposal, plan),
        disclosure="narrative",
        search=Search(finds=finds, nothing=nothing),
        then=plan.then if plan else {},
        prepared_id=plan.id if plan else None,
    )
    return drafting.drafts(tx.table, call, tx.at)[0]


def _roll(
    tx: Transaction, proposal: Proposal, empty: Record, plan: Prepared | None, changes: list[str]
) -> str:
    record, remark = empty, "Nothing is prepared here for this search."
    if plan:
        try:
            stocked = _draft(tx, proposal, plan, nothing=empty.outcomes[-1].words)
            rolling.resolve(tx, stocked, None, tx.dice)
            record, remark = replace(stocked, label=empty.label), ""
        except Refusal as refusal:
            remark = f"“{plan.name}” could not be rolled, so nothing was found. {refusal.message}"
    if record is empty:
        rolling.resolve(tx, record, None, tx.dice)
        record.remark(remark)
    spent = proposals.spending(proposal)
    said = drafting.quoted(proposal.text) if proposal.text else ""
    record.about = " · ".join(filter(None, (spent.folder, record.about, said)))
    record.changes = record.changes + memory.cause(tx, record.id, spent.kept())
    record.sheet_changes = changes
    finds = bool(record.search and record.search.finds.strip())
    found = finds and record.outcome(record.standing).succeeds
    record.held = not found and record.standing in record.ahead
    if found:
        harm.roll([record], tx.dice)
    rolling.conclude(record)
    disclosure.publish(tx, record)
    if found and plan:
        prepared.use(tx, plan.id)
        chains.follow(tx, [record])
    return record.id
