"""Who belongs to the table."""

import secrets
from typing import get_args

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Member, Role
from veilroll.table.state import Who
from veilroll.table.transaction import Grant, Transaction

FIRST_GM = Who("gm", "gm")


def new_grant(who: Who, *, single_use: bool = False) -> Grant:
    # Hexadecimal, so that one never starts with a dash and a double click selects it whole.
    return Grant(who, secrets.token_hex(12 if single_use else 24), single_use)


def enrol(tx: Transaction, who: Who, name: str | None = None) -> None:
    known = tx.table.members.get(who.key)
    name = name or (known.name if known else "GM" if who == FIRST_GM else who.user)
    if (member := Member(id=who.key, user=who.user, role=who.role, name=name)) != known:
        _save(tx, member)


def invite(tx: Transaction, request: requests.Invite) -> frames.Invited:
    tx.granted = new_grant(Who(request.role, request.user))
    enrol(tx, tx.granted.who, request.name)
    return frames.Invited(request.id, tx.granted.secret)


def pair(tx: Transaction, request: requests.Pair) -> frames.Pairing:
    tx.granted = new_grant(tx.who, single_use=True)
    return frames.Pairing(request.id, tx.granted.secret)


def revoke(tx: Transaction, request: requests.Revoke) -> frames.Ok:
    seats = [Who(role, request.user) for role in get_args(Role) if request.role in (role, None)]
    tx.revoked = [who for who in seats if who.key in tx.table.members]
    if not tx.revoked:
        raise _no_such_member()
    for who in tx.revoked:
        if who != tx.who:
            _save(tx, replace(tx.table.members[who.key], revoked=True))
    return frames.Ok(request.id)


def rename(tx: Transaction, request: requests.RenameMember) -> frames.Ok:
    if (member := tx.table.members.get(Who(request.role, request.user).key)) is None:
        raise _no_such_member()
    _save(tx, replace(member, name=request.name))
    return frames.Ok(request.id)


def sign_out(tx: Transaction, request: requests.SignOut) -> frames.Ok:
    tx.signed_out = True
    return frames.Ok(request.id)


def _no_such_member() -> Refusal:
    return Refusal("not_found", "That person is not at this table (`user`).", "user")


def _save(tx: Transaction, member: Member) -> None:
    tx.keep("members", member.id, member)
    tx.tell("gms", frames.MemberPush(member))
