"""Each request's handler, who may send it, and whether a repeat gets the first answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from veilroll.messages import requests as r
from veilroll.messages.frames import Ok
from veilroll.table import (
    adventure_export,
    adventure_import,
    applying,
    chains,
    characters,
    clock,
    configuring,
    history,
    judging,
    members,
    memory,
    notices,
    packs,
    party,
    posts,
    prepared,
    previews,
    proposals,
    proposing,
    receipts,
    repeating,
    roll_tables,
    rolling,
    searching,
    telling,
    told,
)
from veilroll.table.transaction import Transaction


class Route(NamedTuple):
    """`handle` returns the answer, or raises `Refusal` and is rolled back."""

    handle: Callable[[Transaction, Any], Ok]
    players: bool = False
    once: bool = True
    """False if a repeat changes nothing anyway, or if the answer must not be stored."""
    reads: bool = False
    """It changes nothing, so it is dropped if its connection has closed."""
    long: bool = False
    """It can take long and reads no history, so it is worked out beside the engine."""


def _reading(handle: Callable[[Transaction, Any], Ok], *, players: bool = False) -> Route:
    return Route(handle, players, once=False, reads=True)


ROUTES: dict[type[r.Request[Ok]], Route] = {
    r.Invite: Route(members.invite, once=False),
    r.Pair: Route(members.pair, once=False),
    r.Revoke: Route(members.revoke),
    r.RenameMember: Route(members.rename),
    r.SignOut: Route(members.sign_out, players=True, once=False),
    r.PutCharacter: Route(characters.put),
    r.EditCharacter: Route(characters.edit, players=True),
    r.SyncActor: Route(characters.put),
    r.DeleteCharacter: Route(characters.delete),
    r.Derive: _reading(characters.derived),
    r.PutModifier: Route(characters.put_modifier),
    r.DeleteModifier: Route(characters.delete_modifier),
    r.Call: Route(chains.call),
    r.Roll: Route(chains.roll, players=True),
    r.Repeat: Route(repeating.repeat),
    r.Cancel: Route(rolling.cancel),
    r.Odds: _reading(previews.odds),
    r.Preview: _reading(previews.preview),
    r.PutPrepared: Route(prepared.put),
    r.DeletePrepared: Route(prepared.delete),
    r.Fire: Route(chains.fire),
    r.MarkPrepared: Route(prepared.mark),
    r.ArrangePrepared: Route(prepared.arrange),
    r.PutRollTable: Route(roll_tables.put),
    r.PreviewRollTable: _reading(roll_tables.put),
    r.DeleteRollTable: Route(roll_tables.delete),
    r.Enter: Route(party.enter),
    r.PutTimer: Route(party.put_timer),
    r.DeleteTimer: Route(party.delete_timer),
    r.PassTurns: Route(clock.pass_turns),
    r.TakeBackTurns: Route(clock.take_back),
    r.ExportAdventure: _reading(adventure_export.export)._replace(long=True),
    r.ImportAdventure: Route(adventure_import.read, long=True),
    r.PreviewAdventure: _reading(adventure_import.read)._replace(long=True),
    r.ReadStatBlock: _reading(characters.read_stat_block),
    r.Disclose: Route(telling.disclose),
    r.Confirm: Route(chains.confirm),
    r.Pick: Route(applying.pick, players=True),
    r.Apply: Route(applying.apply),
    r.Void: Route(chains.void),
    r.SendPost: Route(posts.post, players=True),
    r.ReadPost: _reading(judging.read),
    r.CardPosted: Route(receipts.card_posted, once=False),
    r.ActorChanged: Route(receipts.actor_changed, once=False),
    r.DismissNotice: Route(notices.dismiss, once=False),
    r.History: _reading(history.history, players=True),
    r.Look: _reading(history.look, players=True),
    r.Export: _reading(history.exported, players=True),
    r.Propose: Route(proposing.propose, players=True),
    r.Allow: Route(searching.allow),
    r.Follow: Route(searching.follow),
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
