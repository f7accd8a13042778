"""A record, as a GM is shown it."""

from veilroll.messages.views import Check
from veilroll.rules.mechanics import Result
from veilroll.table.record import Record, as_adjustment
from veilroll.table.state import Table

_UNROLLED = Result(outcome="")


def gm_view(table: Table, record: Record) -> Check:
    trial, result = record.trial, record.result or _UNROLLED
    view = Check(
        id=record.id,
        group_id=record.group_id,
        at=record.at,
        character_id=record.character_id,
        name=record.name,
        label=record.label,
        status=record.status,
        disclosure=record.disclosure,
        audience=record.audience,
        terms=table.rulebook.brief(record.kind, record.terms),
        portrait=record.portrait,
        about=record.about,
        note=record.note,
        written=record.written,
        remarks=trial.remarks + result.remarks,
        unread=record.unread,
        sheet_changes=record.sheet_changes,
        prime=trial.prime,
        opponent=record.opponent,
        weapon=trial.weapon,
        outcome=result.outcome or None,
        narration=record.narration,
        dice=result.dice,
        sides=result.die,
        by_hand=record.by_hand,
        from_post=bool(record.post_id),
        decided=record.decided,
        total=result.total,
        target=result.target,
        damage=result.damage,
        working=result.working,
        own_dice=result.own_dice,
        own_total=result.own_total,
        row=result.row,
        start=record.start,
        question=record.question.text if record.question else None,
        if_confirmed=record.if_confirmed,
        follow_up=trial.follow_ups.get(result.outcome),
        adjustment=record.adjustment,
        changes=record.changes,
    )
    if record.search or record.then:
        view.search, view.then, view.followed = record.search, record.then, record.followed
        if record.held and record.status == "rolled":
            view.held = record.ahead.get(record.standing)
    if record.result:
        outcome, kind = record.outcome(result.outcome), table.rulebook.kinds.get(record.kind)
        listed = kind and kind.outcomes.get(outcome.id)
        view.outcome_label = outcome.label
        if not (kind and listed and listed.tone == outcome.tone and table.rulebook.is_on(kind)):
            view.tone = outcome.tone
    elif record.status == "waiting":
        view.dice_fixed = trial.mechanic.dice_fixed
    if record.adjustment:
        view.pending = any(owed.check_id == record.id for owed in table.actor_changes.values())
        if record.applied is not None:
            undoing = [change.opposite() for change in record.applied]
            view.reversal = as_adjustment(record.adjustment.character_id, undoing)
            _show_wound(table, record, view)
    return view


def _show_wound(table: Table, record: Record, view: Check) -> None:
    wounds = [change for change in record.applied or () if change.path == "hit_points"]
    if not (wounds and view.damage and view.adjustment) or view.pending:
        return
    view.hit_points_left = left = wounds[0].after or 0
    taker = table.living(view.adjustment.character_id, record.adjusted_life)
    if taker and left <= 0:
        excess = view.damage - max(0, left - (wounds[0].added or 0))
        offers = (game.after_falling(taker.sheet, excess) for game in table.rulebook.playing)
        view.fallen = next(filter(None, offers), None)
