"""The disclosure ladder. Nothing else makes a player's view of a check or a post."""

from typing import Any

from msgspec.structs import asdict, replace

from veilroll.errors import Refusal
from veilroll.messages.frames import CheckPush
from veilroll.messages.views import (
    BlindCheck,
    Check,
    NarrativeCheck,
    OpenCheck,
    PlayerCheck,
    Post,
    Status,
    TotalCheck,
)
from veilroll.rules.mechanics import Line
from veilroll.table import steward
from veilroll.table.gm_view import gm_view
from veilroll.table.record import Record
from veilroll.table.state import Entry, Table, Who
from veilroll.table.transaction import Only, PlayersBut, Transaction

BYSTANDER = Who("player", "")
"""A player who owns nothing: no real user has an empty id."""


def player_view(record: Record, *, owner: bool) -> PlayerCheck | None:
    """`None` if that player is not to know of it."""
    level, private, result = record.disclosure, record.audience == "owners", record.result
    if level == "secret" or (private and not owner):
        return None
    if level == "blind" or result is None:
        can_roll = owner and record.status == "waiting"
        return BlindCheck(
            id=record.id,
            group_id=record.group_id,
            at=record.at,
            name=record.name,
            label=record.label,
            status=record.status,
            private=private,
            can_roll=can_roll,
            portrait=record.portrait,
            prime=record.trial.prime if can_roll and level in ("total", "open") else None,
        )
    narrative = NarrativeCheck(
        id=record.id,
        group_id=record.group_id,
        at=record.at,
        name=record.name,
        label=record.label,
        status=record.status,
        private=private,
        portrait=record.portrait,
        narration=record.narration,
    )
    # Both sides' totals together would tell how a contest went.
    if level == "narrative" or (level == "total" and result.contested and not owner):
        return narrative
    shown: dict[str, Any] = asdict(narrative) | {
        "sides": result.die,
        "by_hand": record.by_hand and result.own_dice > 0,
        "from_post": bool(record.post_id) and result.own_dice > 0,
        "prime": record.trial.prime,
        "row": result.row,
        "start": record.start,
        "can_pick": owner
        and bool(result.row)
        and record.start is None
        and record.status == "rolled",
    }
    if level == "total":
        return TotalCheck(**shown, dice=result.dice[: result.own_dice], total=result.own_total)
    shown["by_hand"] = record.by_hand
    outcome = record.outcome(record.standing)
    return OpenCheck(
        **shown,
        dice=result.dice,
        total=result.total,
        outcome=outcome.id,
        outcome_label=outcome.label,
        target=result.target,
        damage=result.damage,
        working=[_shown_line(line) for line in result.working],
    )


def _shown_line(line: Line) -> Line:
    cover = "GM's modifier" if line.secret else line.cover
    return Line(cover, line.value, line.style) if cover else line


def check_view(table: Table, who: Who, record: Record) -> PlayerCheck | Check | None:
    if who.role == "gm":
        return gm_view(table, record)
    return player_view(record, owner=who.user in table.owners(record))


def entry_view(table: Table, who: Who, entry: Entry) -> PlayerCheck | Check | Post | None:
    if isinstance(entry, Post):
        if who.role == "gm":
            return entry
        shown = entry.audience == "table" or who.user in entry.to or who == (entry.role, entry.user)
        return players_post(entry) if shown else None
    return check_view(table, who, entry)


def players_post(post: Post) -> Post:
    return replace(post, to=[], character_id="", judged={})


def no_such_check(field: str = "check") -> Refusal:
    """The one answer to "not there", "not yours" and "not for your eyes"."""
    return Refusal("not_found", f"`{field}` is not a check that you can use.", field)


def find_check(
    tx: Transaction, check_id: str, status: Status | None = None, *, must_own: bool = True
) -> Record:
    """A check that the sender may see, and that has that `status` if one is given."""
    who, record = tx.who, tx.find(check_id)
    if not isinstance(record, Record):
        raise no_such_check()
    if who.role != "gm":
        owner = who.user in tx.table.owners(record)
        if (must_own and not owner) or player_view(record, owner=owner) is None:
            raise no_such_check()
    if status and record.status != status:
        state = (
            f"already {record.status}" if status == "waiting" else f"{record.status}, not {status}"
        )
        raise Refusal("refused", f"That check is {state}.", "check")
    return record


def publish(tx: Transaction, record: Record, before: Record | None = None) -> None:
    """Store a check, and push it to each person whose view of it has changed."""
    tx.record(record, new=before is None)
    if record.status == "waiting" or (before and before.status == "waiting"):
        tx.keep("waiting", record.id, record if record.status == "waiting" else None)
    tx.tell("gms", CheckPush(gm_view(tx.table, record)))
    owners = tx.table.owners(record)
    others = _changed_view(record, before, owner=False)
    theirs = _changed_view(record, before, owner=True) if owners else None
    if others and (others == theirs or not owners):
        tx.tell("players", CheckPush(others))
    else:
        if theirs:
            tx.tell(Only(owners), CheckPush(theirs))
        if others:
            tx.tell(PlayersBut(owners), CheckPush(others))
    if others and record.result:
        steward.owe_card(tx, others)


def _changed_view(record: Record, before: Record | None, *, owner: bool) -> PlayerCheck | None:
    view = player_view(record, owner=owner)
    return None if before and view == player_view(before, owner=owner) else view
