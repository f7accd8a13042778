"""A check together with all that follows from it: made in one request, and taken back in one."""

from collections import defaultdict

from msgspec.structs import replace

from veilroll import limits
from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Followed, Prepared
from veilroll.rules.adjustment import Adjustment
from veilroll.rules.consequences import Consequence
from veilroll.rules.narration import thrown
from veilroll.table import (
    afflictions,
    applying,
    calling,
    disclosure,
    drafting,
    posts,
    prepared,
    rolling,
    telling,
)
from veilroll.table.record import Record
from veilroll.table.state import Table
from veilroll.table.transaction import Transaction


def call(tx: Transaction, request: requests.Call) -> frames.Called:
    checks = begin(tx, request)
    if request.prepared_id:
        prepared.use(tx, request.prepared_id)
    return frames.Called(request.id, checks)


def fire(tx: Transaction, request: requests.Fire) -> frames.Called:
    plan = prepared.find(tx.table, request.prepared_id)
    causes = [disclosure.find_check(tx, id, "rolled") for id in dict.fromkeys(request.after)]
    if not all(cause.followed and cause.followed.offer == plan.id for cause in causes):
        raise Refusal("refused", f"“{plan.name}” has been rolled for that check already.", "after")
    copies = [_copy(cause) for cause in causes]
    checks = _fire(tx, plan, request.characters, copies, depth=0)
    for (record, followed), before in zip(copies, causes, strict=True):
        followed.offer = ""
        disclosure.publish(tx, record, before)
    return frames.Called(request.id, checks)


def roll(tx: Transaction, request: requests.Roll) -> frames.Ok:
    if (record := rolling.roll(tx, request)).ahead:
        follow(tx, [record])
    return frames.Ok(request.id)


def confirm(tx: Transaction, request: requests.Confirm) -> frames.Ok:
    follow(tx, [telling.confirm(tx, request)])
    return frames.Ok(request.id)


def void(tx: Transaction, request: requests.Void) -> frames.Adjusted:
    disclosure.find_check(tx, request.check, "rolled")
    return adjusted(request.id, take_back(tx, [request.check]))


def begin(tx: Transaction, request: requests.Call, depth: int = 0) -> list[str]:
    records = calling.call(tx, request, depth)
    if request.then:
        follow(tx, records)
    return [record.id for record in records]


def take_back(tx: Transaction, checks: list[str]) -> list[Adjustment]:
    """Void or cancel them, and all that they fired. Returns what the sender must adjust itself."""
    shares: list[Adjustment] = []
    ahead = list(checks)
    while ahead:
        if not isinstance(record := tx.find(ahead.pop()), Record):
            continue
        if record.status == "waiting":
            rolling.withdraw(tx, record)
        elif record.status == "rolled":
            shares += filter(None, [applying.void(tx, record)])
            if record.followed:
                afflictions.lift(tx, record)
                ahead += record.followed.checks
    return shares


def require_steps_left(tx: Transaction) -> None:
    """Each check counts, and so does each roll or draw in its words, which leaves a remark."""
    results = [entry.result for entry, new in tx.entries if new and isinstance(entry, Record)]
    if sum(1 + len(result.remarks) if result else 1 for result in results) >= limits.CHAIN_STEPS:
        raise Refusal("limit", "Too much has been rolled at once already.")


def adjusted(request_id: str, shares: list[Adjustment]) -> frames.Adjusted:
    return frames.Adjusted(request_id, shares[0] if shares else None, shares[1:])


def fires_by_itself(table: Table, plan: Prepared, cause: Record) -> bool:
    """Otherwise players could tell from it how the first check went. May raise `Refusal`."""
    characters = [cause.character_id] if cause.character_id else []
    if characters and table.living(cause.character_id, cause.life) is None:
        raise Refusal("refused", "Its character has been deleted.")
    (draft,) = drafting.drafts(table, prepared.as_call(table, plan, characters), cause.at)
    as_wide = cause.audience == "table" or draft.audience == "owners"
    return draft.disclosure == "secret" or (cause.disclosure == "open" and as_wide)


Copy = tuple[Record, Followed]


def _copy(record: Record) -> Copy:
    followed = replace(record.followed or Followed())
    return replace(record, followed=followed), followed


def follow(tx: Transaction, records: list[Record]) -> None:
    """After the whole call has been published, so that its checks lie side by side in history."""
    changed: list[tuple[Record, Record]] = []
    firing: dict[str, list[Copy]] = defaultdict(list)
    for before in records:
        if not (before.result and before.ahead):
            continue
        record, followed = copy = _copy(before)
        entry, best = before.ahead.get(before.standing), before.result.outcome
        unsettled = before.ahead.get(best) if before.question else None
        record.ahead = {best: unsettled} if unsettled and unsettled != entry else {}
        changed.append((record, before))
        if entry:
            _tell_and_afflict(tx, record, followed, entry)
            if entry.fire and _may_fire(tx.table, copy, entry.fire):
                firing[entry.fire].append(copy)
    for id, causes in firing.items():
        _fire_for(tx, tx.table.prepared[id], causes)
    for record, before in changed:
        disclosure.publish(tx, record, before)


def _tell_and_afflict(
    tx: Transaction, record: Record, followed: Followed, entry: Consequence
) -> None:
    if entry.whisper and (owners := tx.table.owners(record)):
        words, rolls = thrown(entry.whisper, tx.dice)
        followed.whisper = record.says(words)
        posts.whisper(tx, followed.whisper, owners)
        record.remark(*rolls)
    elif entry.whisper:
        record.remark("The whisper was not sent: there is no player to get it.")
    if entry.modifier:
        try:
            modifier, replaced = afflictions.cause(tx, record, entry.modifier)
        except Refusal as refusal:
            record.remark(f"“{entry.modifier.name}” was left out. {refusal.message}")
        else:
            followed.modifiers = [*followed.modifiers, modifier]
            followed.replaced = followed.replaced + replaced


def _may_fire(table: Table, cause: Copy, prepared_id: str) -> bool:
    record, followed = cause
    if (plan := table.prepared.get(prepared_id)) is None:
        record.remark("The prepared check that was to follow has been deleted.")
        return False
    try:
        if record.depth + 1 >= limits.CHAIN_DEPTH:
            raise Refusal("limit", f"A chain ends after {limits.CHAIN_DEPTH} checks.")
        if fires_by_itself(table, plan, record):
            return True
    except Refusal as refusal:
        record.remark(f"“{plan.name}” was not rolled. {refusal.message}")
    followed.offer = plan.id
    return False


def _fire_for(tx: Transaction, plan: Prepared, causes: list[Copy]) -> None:
    characters = [record.character_id for record, _ in causes if record.character_id]
    try:
        require_steps_left(tx)
        with tx.attempt():
            _fire(tx, plan, characters, causes, causes[0][0].depth + 1)
    except Refusal as refusal:
        for record, followed in causes:
            record.remark(f"“{plan.name}” was not rolled. {refusal.message}")
            followed.offer = plan.id


def _fire(
    tx: Transaction, plan: Prepared, characters: list[str], causes: list[Copy], depth: int
) -> list[str]:
    checks = begin(tx, prepared.as_call(tx.table, plan, characters), depth)
    prepared.use(tx, plan.id)
    by_character = dict(zip(characters, checks, strict=False))
    for record, followed in causes:
        own = by_character.get(record.character_id)
        followed.checks = followed.checks + ([own] if own else checks)
    return checks
