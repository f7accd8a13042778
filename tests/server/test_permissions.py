"""Every request, from every sort of sender."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.kinds import HOUSE
from tests.support.wire import NPC, PC, STRENGTH, Game
from veilroll.messages.requests import REQUESTS

FOR_ANY_PLAYER = {"post", "history", "export", "look", "sign_out"}
FOR_THE_OWNER = {"roll", "pick", "propose", "dismiss"}
FOR_THE_HOST = {"list_tables", "open_table", "rename_table", "delete_table", "back_up"}
NAMING_AN_ID = {
    "roll", "cancel", "disclose", "confirm", "void", "apply", "pick", "look", "fire",
    "delete_prepared", "decline", "dismiss", "delete_fact", "get_pack", "delete_pack",
}  # fmt: skip


async def valid_requests(game):
    gm, call = game.gm, {"characters": ["pc"], "terms": STRENGTH}
    waiting = {"check": (await game.call(ask=True))["id"]}
    strike = {
        "check": (await game.call({"kind": "strike", "opponent": "npc", "damage": "d4"}, 1, 1))[
            "id"
        ]
    }
    row = (await game.call({"kind": "score_row"}))["id"]
    plan = {"name": "Door", "terms": STRENGTH}
    prepared = {"prepared_id": (await gm.ok("put_prepared", **plan))["made_id"]}
    proposal = {
        "proposal_id": (await game.owner.ok("propose", character="pc", text="x"))["made_id"]
    }
    modifier = {"character": "pc", "modifier": {"name": "Luck", "value": 1}}
    await gm.ok("put_modifier", **modifier)
    await gm.ok("put_fact", fact={"fact": "item", "item": "ring"})
    await gm.ok("put_pack", text=HOUSE)
    return {
        "list_tables": {},
        "open_table": {"table": "main"},
        "rename_table": {"table": "main", "name": "Other"},
        "delete_table": {"table": "main"},
        "back_up": {},
        "put_pack": {"text": HOUSE},
        "preview_pack": {"text": HOUSE},
        "get_pack": {"pack": "house"},
        "delete_pack": {"pack": "house"},
        "invite": {"user": "u", "name": "U"},
        "revoke": {"user": "other"},
        "pair": {},
        "sign_out": {},
        "put_character": {"character": PC | {"level": 20}},
        "edit_character": {"character": "pc", "sheet": {"level": 20}},
        "sync_actor": {"character": NPC},
        "delete_character": {"character": "npc"},
        "derive": {"sheet": {}, "character": "npc"},
        "put_modifier": modifier,
        "delete_modifier": {"character": "pc", "name": "Luck"},
        "call": call,
        "preview": call,
        "odds": call,
        "put_prepared": plan,
        "delete_prepared": prepared,
        "fire": {"characters": ["pc"], **prepared},
        "roll": waiting,
        "cancel": waiting,
        "disclose": {"disclosure": "open", **strike},
        "confirm": {"confirmed": True, **strike},
        "void": strike,
        "apply": strike,
        "pick": {"check": row, "start": 0},
        "look": strike,
        "post": {"text": "[d6]"},
        "history": {},
        "export": {"format": "csv"},
        "propose": {"character": "pc", "text": "x"},
        "decline": proposal,
        "dismiss": proposal,
        "put_fact": {"fact": {"fact": "item", "item": "hat"}},
        "delete_fact": {"fact_id": "item\nring"},
        "begin_attunement": {"character": "pc", "item": "ring"},
        "pass_days": {"days": 1},
        "world_time": {"seconds": 1},
        "configure": {"settings": {"row_length": 6}},
        "card_posted": {"card_id": "x"},
        "actor_changed": {"change_id": "x"},
        "dismiss_notice": {"notice_id": "x"},
    }


@pytest.mark.parametrize("name", REQUESTS)
async def test_request_is_open_only_to_whom_it_is_meant_for(game, bridge, name):
    fields = (await valid_requests(game))[name]
    elsewhere = await Game.start(game.wires, game.url, await bridge.token("elsewhere"))
    token = (await game.gm.ok("invite", user="gone", name="Gone"))["token"]
    revoked, stranger = (
        await game.wires.hello(game.url, token=token),
        await game.wires.open(game.url),
    )
    revoked.socket.transport.pause_reading()  # So that it goes on sending after it is told.
    await game.gm.ok("revoke", user="gone")
    before = await game.state()
    await game.gm.news()

    for outsider in (revoked, stranger):
        await outsider.socket.send(json.dumps({"type": name, "id": "1", **fields}))
        outsider.socket.transport.resume_reading()
        assert (await outsider.receive())["code"] in ("unauthorized", "protocol")
        with pytest.raises(ConnectionClosed):
            await outsider.receive()
    for neighbour in (elsewhere.owner, elsewhere.gm):
        answer = await neighbour.ask(name, **fields)
        assert not answer.get("checks") or name in ("call", "history")
        assert name not in NAMING_AN_ID or answer["code"] in ("not_found", "forbidden")
    if name not in FOR_ANY_PLAYER:
        code = "not_found" if name in FOR_THE_OWNER else "forbidden"
        assert (await game.other.error(name, **fields))["code"] == code
    if name not in FOR_ANY_PLAYER | FOR_THE_OWNER:
        assert (await game.owner.error(name, **fields))["code"] == "forbidden"
    host = await game.wires.host(bridge)
    if name != "sign_out":
        wire = game.gm if name in FOR_THE_HOST else host
        assert (await wire.error(name, **fields))["code"] == "forbidden"
    assert (await game.gm.news(), await game.state()) == ([], before)

    allowed = [game.other, game.owner, game.gm] if name in FOR_ANY_PLAYER else [game.gm]
    for wire in (
        [game.owner] if name in FOR_THE_OWNER else [host] if name in FOR_THE_HOST else allowed
    ):
        await wire.ok(name, **fields)


@pytest.mark.parametrize("name", sorted(FOR_THE_OWNER - {"propose"}))
async def test_gm_may_act_for_an_owner(game, name):
    assert (await game.gm.ask(name, **(await valid_requests(game))[name]))["type"] == "ok"
