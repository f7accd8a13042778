"""Diebot posts, and whispers."""

from msgspec.structs import replace

from veilroll.errors import Refusal
from veilroll.messages import frames, requests
from veilroll.messages.views import Post
from veilroll.rules import diebot
from veilroll.table import disclosure, steward
from veilroll.table.members import FIRST_GM
from veilroll.table.state import Who, new_id
from veilroll.table.transaction import Only, Transaction


def post(tx: Transaction, request: requests.SendPost) -> frames.Made:
    table, who, to = tx.table, tx.who, list(dict.fromkeys(request.to or ()))
    if to and who.role != "gm":
        raise Refusal("forbidden", "Only a GM may post to chosen players (`to`).", "to")
    for user in to:
        if Who("player", user).key not in table.members and not any(table.owned_by(user)):
            raise Refusal("not_found", f"That player is not at this table (`{user}`).", "to")
    parts = diebot.run(request.text, tx.dice, table.rulebook.settings.initiative_die)
    entry = _written(tx, who, parts, to)
    if request.audience == "table" and not to:
        entry = replace(entry, audience="table")
    if tx.signature:
        entry = replace(entry, name=tx.signature)
    speaker = table.characters.get(request.speaker or "")
    if speaker and who.role == "player" and who.user in speaker.owners:
        looks = {"character": speaker.name, "portrait": speaker.portrait}
        entry = replace(entry, character_id=speaker.id, **looks)
    _send(tx, entry, request.speaker)
    return frames.Made(request.id, entry.id)


def whisper(tx: Transaction, text: str, to: list[str]) -> None:
    """To those players, or with none to the GMs alone. Nothing in it is rolled."""
    _send(tx, _written(tx, FIRST_GM, [text], to))


def _written(tx: Transaction, who: Who, parts: list[str | diebot.PostRoll], to: list[str]) -> Post:
    member = tx.table.members.get(who.key)
    return Post(
        id=new_id(),
        at=tx.at,
        user=who.user,
        role=who.role,
        name=member.name if member else "GM",
        audience="gm",
        parts=parts,
        private=bool(to),
        to=to,
    )


def _send(tx: Transaction, entry: Post, speaker: str | None = None) -> None:
    tx.record(entry, new=True)
    tx.tell("gms", frames.PostPush(entry))
    push = frames.PostPush(disclosure.players_post(entry))
    if entry.to:
        tx.tell(Only(entry.to), push)
    elif entry.audience == "table":
        tx.tell("players", push)
        steward.owe_card(tx, push.post, speaker)
    elif entry.role == "player":
        tx.tell(Only([entry.user]), push)
