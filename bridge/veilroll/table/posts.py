"""Diebot posts, and the steward's receipts for chat cards."""

from veilroll.messages import frames, requests
from veilroll.messages.views import Post
from veilroll.rules import diebot
from veilroll.table.state import new_id
from veilroll.table.turn import Only, Turn


def post(turn: Turn, request: requests.SendPost) -> frames.Made:
    table, who = turn.table, turn.who
    entry = Post(
        id=new_id(),
        at=turn.at,
        user=who.user,
        role=who.role,
        name=table.members[who.key].name,
        audience=request.audience,
        parts=diebot.run(request.text, turn.dice, table.settings.initiative_die),
    )
    turn.record(entry, new=True)
    push = frames.PostPush(entry)
    turn.tell("gms", push)
    if entry.audience == "table":
        turn.tell("players", push)
        turn.tell("steward", frames.Card("", entry, request.speaker))
    elif who.role == "player":
        turn.tell(Only([who.user]), push)
    return frames.Made(request.id, entry.id)


def card_posted(turn: Turn, request: requests.CardPosted) -> frames.Ok:
    turn.posted_card = request.card_id
    return frames.Ok(request.id)
