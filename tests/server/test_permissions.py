"""Every request, from every sort of sender."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.requests import FOR_ANY_PLAYER, FOR_THE_HOST, FOR_THE_OWNER, valid_requests
from tests.support.wire import Game
from veilroll.messages.requests import REQUESTS

NAMING_AN_ID = {
    "roll", "cancel", "disclose", "confirm", "void", "apply", "pick", "look", "fire",
    "delete_prepared", "decline", "dismiss", "delete_fact", "get_pack", "delete_pack",
    "tell_fact", "repeat", "allow", "follow", "read_post",
}  # fmt: skip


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

    if name == "restore":
        fields = {"file": (await host.ok("back_up"))["made"]}
    allowed = [game.other, game.owner, game.gm] if name in FOR_ANY_PLAYER else [game.gm]
    for wire in (
        [game.owner] if name in FOR_THE_OWNER else [host] if name in FOR_THE_HOST else allowed
    ):
        await wire.ok(name, **fields)


@pytest.mark.parametrize("name", sorted(FOR_THE_OWNER - {"propose"}))
async def test_gm_may_act_for_an_owner(game, name):
    assert (await game.gm.ask(name, **(await valid_requests(game))[name]))["type"] == "ok"
