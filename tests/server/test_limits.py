import asyncio
import gc
import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.wire import STRENGTH
from veilroll import limits
from veilroll.errors import Refusal


@pytest.mark.parametrize(
    "frame",
    ["", "nope", "[]", "null", '{"type":"history"}', '{"id":"1"}', '{"type":"history","id":5}',
     '{"type":"post","id":"1","text":"\\ud800"}', b"\xff\xfe", "[" * 100_000,
     '{"type":"configure","id":"1","settings":{"a":' + "[" * 50_000 + "]" * 50_000 + "}}"],
    ids=lambda frame: ascii(frame[:20]),
)  # fmt: skip
async def test_malformed_frame_gets_an_error_and_the_connection_lives(game, frame):
    await game.gm.socket.send(frame)
    assert (await game.gm.receive())["code"] in ("malformed", "invalid")
    assert await game.gm.news() == []


@pytest.mark.parametrize(
    ("type_", "fields"),
    [
        ("roll", {"check": "x", "dice": [1] * 20_000}),
        ("roll", {"check": "x"}),
        ("call", {"characters": ["pc"], "terms": STRENGTH | {"challenge_level": 10**6}}),
        ("call", {"characters": ["pc", "npc"], "terms": {"kind": "skill", "skill": "juggling"}}),
        ("put_pack", {"text": "id = ["}),
        ("import_adventure", {"text": "[[checks]]\nname = 5"}),
    ],
)
async def test_refused_request_is_freed_without_waiting_for_the_collector(game, type_, fields):
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        assert (await game.gm.ask(type_, **fields))["type"] == "error"
        await game.gm.ok("history")
        gc.collect()
        assert [held for held in gc.garbage if isinstance(held, Refusal)] == []
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


async def test_frame_may_have_a_bom_or_come_in_fragments(game):
    await game.gm.socket.send(['\ufeff{"type":', "", '"history","id":"1"}'])
    assert await game.gm.receive() == {"type": "ok", "id": "1", "checks": []}


@pytest.mark.parametrize("pieces", [1, 4])
async def test_oversized_frame_closes_naming_the_limit(game, pieces):
    await game.owner.socket.send(["x" * (limits.FRAME_BYTES // pieces + 1)] * pieces)
    with pytest.raises(ConnectionClosed, match=f"1009.*{limits.FRAME_BYTES}"):
        await game.owner.receive()


async def test_gm_may_send_a_burst(game):
    for _ in range(2000):
        await game.gm.send("call", characters=["pc"], terms=STRENGTH)
    await game.gm.ok("history")
    assert [frame["type"] for frame in game.gm.frames] == ["check", "ok"] * 2000 + ["ok"]


async def test_flooding_player_is_refused_and_others_are_served_meanwhile(game):
    flood = 5 * limits.PLAYER_BURST
    for _ in range(flood):
        await game.other.send("history")
    await game.owner.ok("post", text="[d6]")
    answers = []
    while len(answers) < flood:
        if (frame := await game.other.receive())["type"] != "post":
            answers.append(frame)
    refused = [frame for frame in answers if frame["type"] == "error"]
    assert limits.PLAYER_BURST <= flood - len(refused) < flood / 2
    assert {frame["code"] for frame in refused} == {"rate_limit"}
    assert len({frame["id"] for frame in answers}) == flood
    assert f"{limits.PLAYER_RATE} requests a second" in refused[0]["message"]


async def test_costly_queue_does_not_hold_up_another_user(game):
    for _ in range(200):
        await game.gm.send("call", characters=["pc"], terms=STRENGTH)
    await game.gm.news()
    for _ in range(400):
        await game.other.send("history", limit=200)
    await game.owner.ok("post", text="meanwhile")
    await game.other.ok("history")
    kinds = [frame["type"] for frame in game.other.frames]
    assert kinds[kinds.index("post") :].count("ok") > 200


async def test_stalled_reader_is_dropped_and_catches_up(game, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_UNREAD_BYTES", 100_000)
    stalled = await game.again("other")
    stalled.socket.transport.pause_reading()
    told = dict.fromkeys(("success", "failure"), "𝄞" * limits.TEXT_LENGTH)
    for number in range(1000):
        await game.gm.ok(
            "call", characters=["pc"], terms=STRENGTH, narration=told, label=str(number)
        )
    stalled.socket.transport.resume_reading()
    with pytest.raises(ConnectionClosed):
        await stalled.news()
    assert len(stalled.frames) < 1000 == len(await game.owner.checks())
    assert (await (await game.again("other")).ok("history", limit=1))["checks"][0]["label"] == "999"


@pytest.mark.parametrize(
    ("limit", "most"), [("CONNECTIONS", 4), ("CONNECTIONS_A_TABLE", 4), ("CONNECTIONS_A_USER", 2)]
)
async def test_one_connection_too_many_is_told_so(game, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert (await game.again("owner")).welcome["type"] == "welcome"
    refused = (await game.again("owner")).welcome
    assert (refused["code"], f"{most} connections" in refused["message"]) == ("limit", True)


async def test_thousands_sign_in_from_one_address(game):
    async def visit():
        wire = await game.again("other")
        await wire.socket.close()
        return wire.welcome["type"]

    for _ in range(20):
        assert set(await asyncio.gather(*(visit() for _ in range(100)))) == {"welcome"}


async def test_overlong_text_is_refused_naming_the_limit(game):
    await game.owner.socket.send(json.dumps({"type": "post", "id": "1", "text": "x" * 4001}))
    assert (await game.owner.receive())[
        "message"
    ] == "`text` may have up to 4000 characters, and this has 4001."


async def test_explosions_count_toward_the_largest_total(game):
    product = "*".join(["d2!"] * 39)
    strike = {"kind": "strike", "opponent": "npc", "damage": product}
    pack = f'id="big"\n[kinds.k]\nroll="{product[:39]}"\noutcomes=[{{id="success"}}]'
    for refusal in (
        await game.owner.error("post", text=f"[{product}]"),
        await game.refused(strike),
        await game.gm.error("put_pack", text=pack),
    ):
        assert f"{limits.LARGEST_TOTAL:,}" in refusal["message"]


@pytest.mark.parametrize("message", [b'{"type":"post","id":"1","text":"\xff"}', [b"\xe2", b"\x82"]])
async def test_text_frame_that_is_not_unicode_closes_with_1007(game, message):
    await game.owner.socket.send(message, text=True)
    with pytest.raises(ConnectionClosed, match="1007"):
        await game.owner.receive()
    assert await game.gm.news() == []


async def test_character_may_be_split_between_fragments(game):
    await game.owner.socket.send(
        [b'{"type":"post","id":"1","text":"\xe2', b'\x82\xac"}'], text=True
    )
    assert (await game.gm.receive())["post"]["parts"] == ["€"]
