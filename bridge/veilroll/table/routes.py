"""Each request's handler, who may send it, and whether a repeat gets the first answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from veilroll.messages import requests as r
from veilroll.messages.frames import Ok
from veilroll.table import (
    applying,
    calling,
    characters,
    clock,
    configuring,
    history,
    members,
    memory,
    notices,
    packs,
    posts,
    prepared,
    previews,
    proposals,
    receipts,
    rolling,
    telling,
    told,
)
from veilroll.table.transaction import Transaction


class Route(NamedTuple):
    handle: Callable[[Transaction, Any], Ok]
    players: bool = False
    once: bool = True
    """False if a repeat changes nothing anyway, or if the answer must not be stored."""
    reads: bool = False
    """It changes nothing, so it is dropped if its connection has closed."""


def _reading(handle: Callable[[Transaction, Any], Ok], *, players: bool = False) -> Route:
    return Route(handle, players, once=False, reads=True)


ROUTES: dict[type[r.Request[Ok]], Route] = {
    r.Invite: Route(members.invite, once=False),
    r.Pair: Route(members.pair, once=False),
    r.Revoke: Route(members.revoke),
    r.RenameMember: Route(members.rename),
    r.SignOut: Route(members.sign_out, players=True, once=False),
    r.PutCharacter: Route(characters.put),
    r.EditCharacter: Route(characters.edit),
    r.SyncActor: Route(characters.put),
    r.DeleteCharacter: Route(characters.delete),
    r.Derive: _reading(characters.derived),
    r.PutModifier: Route(characters.put_modifier),
    r.DeleteModifier: Route(characters.delete_modifier),
    r.Call: Route(calling.call),
    r.Roll: Route(rolling.roll, players=True),
    r.Cancel: Route(rolling.cancel),
    r.Odds: _reading(previews.odds),
    r.Preview: _reading(previews.preview),
    r.PutPrepared: Route(prepared.put),
    r.DeletePrepared: Route(prepared.delete),
    r.Fire: Route(prepared.fire),
    r.Disclose: Route(telling.disclose),
    r.Confirm: Route(telling.confirm),
    r.Pick: Route(applying.pick, players=True),
    r.Apply: Route(applying.apply),
    r.Void: Route(applying.void),
    r.SendPost: Route(posts.post, players=True),
    r.CardPosted: Route(receipts.card_posted, once=False),
    r.ActorChanged: Route(receipts.actor_changed, once=False),
    r.DismissNotice: Route(notices.dismiss, once=False),
    r.History: _reading(history.history, players=True),
    r.Look: _reading(history.look, players=True),
    r.Export: _reading(history.exported, players=True),
    r.Propose: Route(proposals.propose, players=True),
    r.Decline: Route(proposals.decline),
    r.Dismiss: Route(proposals.dismiss, players=True),
    r.PutFact: Route(memory.put_fact),
    r.DeleteFact: Route(memory.delete_fact),
    r.BeginAttunement: Route(told.begin),
    r.TellFact: Route(told.tell),
    r.UntellFact: Route(told.untell),
    r.PassDays: Route(clock.pass_days),
    r.WorldTime: Route(clock.world_time),
    r.Configure: Route(configuring.configure),
    r.PutPack: Route(packs.put),
    r.PreviewPack: _reading(packs.preview),
    r.GetPack: _reading(packs.get),
    r.DeletePack: Route(packs.delete),
}
