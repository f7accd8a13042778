import json
import time
from unittest.mock import ANY

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.wire import STRENGTH
from veilroll import limits
from veilroll.server import bridge as server


async def closed(wire):
    with pytest.raises(ConnectionClosed):
        await wire.receive()
    return wire.socket.close_code


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"token": "wrong"}, "unauthorized"),
        ({}, "unauthorized"),
        ({"token": "x", "protocol": 2, "novelty": 1}, "protocol"),
        ({"token": "x", "type": "history"}, "protocol"),
        ({"tokn": "x"}, "invalid"),
    ],
)
async def test_bad_hello_gets_an_error_and_a_close(bridge, wires, fields, code):
    wire = await wires.hello(bridge.url, **fields)
    assert (wire.welcome["type"], wire.welcome["code"], await closed(wire)) == ("error", code, 1008)


async def test_second_hello_is_an_error_and_changes_no_role(game):
    await game.owner.socket.send(
        json.dumps({"type": "hello", "protocol": 1, "token": game.tokens["gm"]})
    )
    assert (await game.owner.receive())["code"] == "protocol"
    assert (await game.owner.error("pair"))["code"] == "forbidden"


async def test_request_sent_before_the_welcome_is_answered_after_it(game):
    wire = await game.wires.open(game.url)
    await wire.socket.send(json.dumps({"type": "hello", "protocol": 1, "token": game.tokens["gm"]}))
    await wire.ok("history")
    assert [frame["type"] for frame in wire.frames] == ["welcome", "ok"]


async def test_pairing_code_works_once_and_not_for_long(game, monkeypatch):
    code, late = [(await game.gm.ok("pair"))["code"] for _ in range(2)]
    assert (await game.wires.hello(game.url, token=code)).welcome["type"] == "error"
    token = (await game.wires.hello(game.url, code=code)).welcome["token"]
    assert (await game.wires.hello(game.url, token=f" {token.upper()}\n")).welcome["role"] == "gm"
    assert (await game.wires.hello(game.url, code=code)).welcome["type"] == "error"
    later = time.time() + limits.PAIRING_SECONDS + 2
    monkeypatch.setattr(time, "time", lambda: later)
    assert (await game.wires.hello(game.url, code=late)).welcome["type"] == "error"


async def test_repeated_invite_makes_another_token_and_none_is_stored(game, bridge):
    tokens = [
        (await game.gm.ok("invite", id="same", user="u", name="U"))["token"] for _ in range(2)
    ]
    assert tokens[0] != tokens[1]
    stored = b"".join(path.read_bytes() for path in bridge.data.iterdir())
    for token in tokens:
        assert (await game.wires.hello(game.url, token=token)).welcome["user"] == "u"
        assert token.encode() not in stored


async def test_relayed_connection_is_an_ordinary_players(game):
    relayed = await game.again("gm", **{"as": "owner", "foundry": True})
    assert relayed.welcome == game.owner.welcome
    await game.call()
    assert await relayed.news() == await game.owner.news()
    assert (await relayed.error("invite", user="x", name="x"))["code"] == "forbidden"
    assert (await game.again("other", **{"as": "owner"})).welcome["type"] == "error"


async def test_revoking_closes_connections_at_once(game):
    relayed = await game.again("gm", **{"as": "owner"})
    await game.gm.ok("revoke", user="owner")
    for wire in (game.owner, relayed):
        assert ((await wire.receive())["code"], await closed(wire)) == ("unauthorized", 1008)
    assert (await game.again("owner")).welcome["type"] == "error"
    assert (await game.again("gm", **{"as": "owner"})).welcome["type"] == "error"
    await game.gm.ok("invite", user="owner", name="Back")
    assert (await game.again("gm", **{"as": "owner"})).welcome["type"] == "welcome"


async def test_revoking_a_co_gm_ends_what_their_token_relays(game):
    token = (await game.gm.ok("invite", user="co", name="Co", role="gm"))["token"]
    relayed = await game.wires.hello(game.url, token=token, **{"as": "other"})
    await game.gm.ok("revoke", user="co", role="gm")
    assert (await relayed.receive())["code"] == "unauthorized"
    await game.other.ok("history")


async def test_revoking_drops_what_a_closed_connection_left_waiting(game, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_BYTES_A_SECOND", 1650)  # The first post earns a wait.
    for text in ("x" * 4000, "too late"):
        await game.other.send("post", text=text)
    await game.other.receive()
    game.other.socket.transport.close()
    await game.gm.ok("history")
    await game.gm.ok("revoke", user="other")
    await (await game.again("gm", **{"as": "other"})).drained()  # It waits its turn behind them.
    assert len((await game.gm.ok("history", posts=True))["posts"]) == 1


async def test_gm_revokes_own_other_tokens(game, bridge):
    lost = await game.wires.hello(game.url, token=await bridge.token())
    await game.gm.ok("revoke", user="gm", role="gm")
    assert (await lost.receive())["code"] == "unauthorized"
    assert (await game.again("gm")).welcome["type"] == "welcome"


async def test_player_named_gm_shares_nothing_with_the_gm(game):
    token = (await game.gm.ok("invite", user="gm", name="Sly"))["token"]
    first = await game.gm.ok("post", id="same", text="secret", audience="gm")
    sly = await game.wires.hello(game.url, token=token)
    assert "posts" not in await sly.ok("history", posts=True)
    assert await sly.ok("post", id="same", text="x") != first


async def test_steward_hands_over_with_the_cards_it_has_not_posted(game):
    first, second = [await game.again("gm", foundry=True) for _ in range(2)]
    for options in ({"label": "posted"}, {"label": "owed"}, {"audience": "owners"}, {"ask": True}):
        await game.call(STRENGTH, **options)
    told = [push for push in await first.news() if push["type"] != "check"]
    assert [push["type"] for push in told] == ["steward", "card", "card"]
    assert told[1]["entry"] == (await game.other.checks())[0]
    assert {push["type"] for push in await second.news()} == {"check"}
    await first.ok("card_posted", card_id=told[1]["card_id"])
    await first.socket.close()
    assert [await second.receive(), await second.receive()] == [told[0], told[2]]


async def test_silent_connection_is_closed(bridge, wires, monkeypatch):
    monkeypatch.setattr(limits, "SIGN_IN_SECONDS", 1)
    wire = await wires.open(bridge.url)
    assert ("hello" in (await wire.receive())["message"], await closed(wire)) == (True, 1008)


@pytest.fixture
def quick_pings(monkeypatch):
    monkeypatch.setattr(server, "PING_SECONDS", 1.5)


async def test_keep_alive_drops_only_a_dead_peer(quick_pings, game):
    dead = await game.again("gm", foundry=True)
    heir = await game.again("gm", foundry=True)
    dead.socket.transport.pause_reading()
    assert await heir.receive() == {"type": "steward", "badge": ANY}
    await game.owner.ok("history")


@pytest.mark.parametrize(("role", "left"), [(None, []), ("gm", ["player"]), ("player", ["gm"])])
async def test_revoking_with_no_role_ends_both(game, role, left):
    tokens = [
        game.tokens["owner"],
        (await game.gm.ok("invite", user="owner", name="O", role="gm"))["token"],
    ]
    await game.gm.ok("revoke", user="owner", role=role)
    welcomes = [(await game.wires.hello(game.url, token=token)).welcome for token in tokens]
    assert [welcome["role"] for welcome in welcomes if welcome["type"] == "welcome"] == left


async def test_browsers_that_share_an_invitation_are_signed_out_one_by_one(game):
    invited = (await game.gm.ok("invite", user="co", name="Co", role="gm"))["token"]
    kept, lost = [await game.wires.hello(game.url, token=invited, exchange=True) for _ in "ab"]
    program = await game.wires.hello(game.url, token=invited)
    assert len({invited, kept.welcome["token"], lost.welcome["token"]}) == 3
    await kept.ok("revoke", user="co")
    for wire in (lost, program):
        assert "from another one" in (await wire.receive())["message"]
    tokens = (kept.welcome["token"], lost.welcome["token"], invited)
    answers = [(await game.wires.hello(game.url, token=token)).welcome for token in tokens]
    assert [answer["type"] for answer in answers] == ["welcome", "error", "error"]
    assert "revoked or signed out" in answers[1]["message"]


async def test_signing_out_ends_one_token_and_all_that_use_it(game):
    phone = await game.again("owner", exchange=True)
    tab = await game.wires.hello(game.url, token=phone.welcome["token"])
    await phone.ok("sign_out")
    for wire in (phone, tab):
        assert (await wire.receive())["message"] == "You signed this browser out."
    assert (await game.wires.hello(game.url, token=phone.welcome["token"])).welcome[
        "type"
    ] == "error"
    await game.owner.ok("history")


async def test_relayed_player_neither_ends_nor_gains_a_token(game):
    relayed = await game.again("gm", **{"as": "owner"})
    assert (await relayed.error("sign_out"))["code"] == "forbidden"
    assert (await game.again("gm", exchange=True, **{"as": "owner"})).welcome["type"] == "error"
    await game.gm.ok("sign_out")
    assert "that connected you" in (await relayed.receive())["message"]
