"""A user's cost counts over all of their connections, and a table's over all of its users."""

import asyncio
import time

import pytest

from tests.support.wire import PC, STRENGTH, Game
from veilroll import limits
from veilroll.messages import requests
from veilroll.server import bridge as listening
from veilroll.server.buffers import Buffers
from veilroll.table import routes
from veilroll.testing import local_bridge

LONG = "𝄞" * limits.TEXT_LENGTH


@pytest.fixture
def most_held(monkeypatch):
    """The totals that all connections have held in memory."""
    totals, note = [0], Buffers.note

    def noting(buffers, *arguments):
        note(buffers, *arguments)
        totals.append(buffers._total)

    monkeypatch.setattr(Buffers, "note", noting)
    return totals


async def test_reconnecting_does_not_renew_the_rate(game, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_RATE", 1)
    monkeypatch.setattr(limits, "PLAYER_BURST", 30)
    token = (await game.gm.ok("invite", user="alone", name="Alone"))["token"]
    for wire in (game.gm, game.owner, game.other):
        await wire.socket.close()
    answers = []
    for _ in range(4):
        wire = await game.wires.hello(game.url, token=token)
        answers += [(await wire.ask("post", text="x"))["type"] for _ in range(30)]
        await wire.socket.close()
        await asyncio.sleep(0.4)
    assert 30 <= answers.count("ok") < 50


@pytest.mark.parametrize(("limit", "users"), [("PLAYER_UNREAD_BYTES", 1), ("UNREAD_BYTES", 8)])
async def test_unread_output_is_counted_together(game, monkeypatch, most_held, limit, users):
    monkeypatch.setattr(limits, "PLAYER_TIME_PERCENT", 100)
    monkeypatch.setattr(limits, limit, 10**6)
    for _ in range(16):
        await game.gm.ok("post", text=LONG)
    stalled = [await game.again("gm", **{"as": f"user {n % users}"}) for n in range(8)]
    for wire in stalled:
        wire.socket.transport.pause_reading()
        for _ in range(40):
            await wire.send("history", posts=True)
    await (await game.again("gm", **{"as": "user 0"})).ok("history")
    assert 10**6 / 2 < max(most_held) < 4 * 10**6
    assert len(await game.owner.news()) == 16


async def test_unfinished_frames_are_counted_together(game, monkeypatch, most_held):
    monkeypatch.setattr(limits, "PLAYER_UNREAD_BYTES", 500_000)
    hoarders = [await game.again("other") for _ in range(10)]
    for wire in hoarders:
        wire.socket.transport.write(b"\x81\xff" + (250_000).to_bytes(8) + bytes(200_004))
    for closed, ending in enumerate(
        asyncio.as_completed([w.socket.wait_closed() for w in hoarders])
    ):
        await ending
        if closed == 7:
            break
    assert max(most_held) < 600_000
    assert await game.other.news() == []


async def test_steady_reader_keeps_up_with_another_players_large_posts(game, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_BYTES_A_SECOND", 200_000)
    for _ in range(100):
        await game.owner.send("post", text=LONG)
    for _ in range(20):
        await game.other.receive()
    await game.gm.ok("post", text="Meanwhile")
    posts = [frame["post"] for frame in await game.other.news()]
    assert (len(posts) < 60, ["Meanwhile"] in [post["parts"] for post in posts]) == (True, True)


async def test_closed_connections_changes_are_made_and_its_reading_is_dropped(game, monkeypatch):
    exported, route = [], routes.ROUTES[routes.r.Export]
    counting = route._replace(handle=lambda *given: exported.append(1) or route.handle(*given))
    monkeypatch.setitem(routes.ROUTES, routes.r.Export, counting)
    for _ in range(16):
        await game.gm.ok("post", text="*" * limits.TEXT_LENGTH)
    await game.gm.news()
    for _ in range(280):
        await game.owner.send("export", format="markdown")
    await game.owner.send("post", text="Goodbye")
    await game.owner.socket.close()
    assert (await game.gm.receive())["post"]["parts"] == ["Goodbye"]
    assert len(exported) < 100


async def test_more_users_gain_a_table_no_more_turns(game, bridge):
    elsewhere = await Game.start(game.wires, game.url, await bridge.token("elsewhere"))
    for _ in range(200):
        await game.gm.send("post", text="[20d6]")
    await game.gm.news()
    crowd = [await game.again("gm", **{"as": str(n)}) for n in range(60)]
    await game.gm.news()
    for wire in crowd:
        await wire.send("export", format="markdown")
        await wire.send("post", text="Done")
    await elsewhere.gm.ok("post", text="Meanwhile")
    assert len(await game.gm.news()) < 30


async def test_silent_strangers_make_way(game, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 10)
    monkeypatch.setattr(listening, "_SPARE_CONNECTIONS", 0)
    oldest, *_ = [await game.wires.open(game.url) for _ in range(20)]
    await oldest.socket.wait_closed()
    assert (await game.again("owner")).welcome["type"] == "welcome"
    assert await game.other.news() == []


async def test_stopping_leaves_a_long_queue_unanswered(tmp_path, wires, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_BYTES_A_SECOND", 1000)
    async with local_bridge(tmp_path) as bridge:
        game = await Game.start(wires, bridge.url, await bridge.token())
        for _ in range(20):
            await game.owner.send("post", text=LONG)
        await game.gm.receive()
    await game.owner.drained()
    assert ([f["type"] for f in game.owner.frames].count("ok"), game.owner.socket.close_code) == (
        1,
        1001,
    )


async def test_one_request_may_save_only_so_much(game):
    party = [f"c{n}" for n in range(100)]
    for id in party:
        await game.sheet(id=id)
    await game.owner.news()
    before = await game.state()
    refusal = await game.refused(STRENGTH, party, narration={"any": LONG}, note=LONG)
    assert (refusal["code"], f"{limits.REQUEST_BYTES:,}" in refusal["message"]) == ("limit", True)
    assert (await game.state(), await game.owner.news()) == (before, [])
    await game.call(characters=party, narration={"any": "x" * 4000}, note="x" * 4000, ask=True)


async def test_full_table_takes_no_more_but_plays_on(game, monkeypatch):
    waiting = await game.call({"kind": "bend_bars", "obstacle": "gate"}, ask=True)
    plan = {"name": "Door", "terms": STRENGTH, "note": LONG}
    prepared = await game.gm.ok("put_prepared", **plan)
    monkeypatch.setattr(limits, "TABLE_BYTES", 10_000)
    for refusal in (
        await game.gm.error("put_character", character=PC | {"id": "new"}),
        await game.refused(STRENGTH, ask=True),
        (await game.again("gm", **{"as": "newcomer"})).welcome,
    ):
        assert (refusal["code"], "table is full" in refusal["message"]) == ("limit", True)
    await game.call()
    await game.owner.ok("roll", check=waiting["id"])
    await game.gm.ok("delete_prepared", prepared_id=prepared["made_id"])
    await game.sheet(id="new")


async def test_cards_owed_to_foundry_are_bounded_in_bytes(game, monkeypatch):
    monkeypatch.setattr(limits, "CARD_BYTES_OWED", 50_000)
    await (await game.again("gm", foundry=True)).socket.close()
    posts = [(await game.owner.ok("post", text=LONG))["made_id"] for _ in range(10)]
    news = await (await game.again("gm", foundry=True)).news()
    assert [frame["entry"]["id"] for frame in news if frame["type"] == "card"] == posts[-4:]


async def test_table_takes_only_so_many_proposals(game, monkeypatch):
    monkeypatch.setattr(limits, "PROPOSALS_A_TABLE", 1)
    await game.owner.ok("propose", character="pc", text="x")
    assert (await game.owner.error("propose", character="pc", text="y"))["code"] == "limit"


async def test_long_requests_are_made_rare_only_while_another_table_plays(
    game, bridge, monkeypatch
):
    route = routes.ROUTES[routes.r.Configure]

    def slowly(*given):
        until = time.thread_time() + 0.08
        while time.thread_time() < until:
            pass
        return route.handle(*given)

    monkeypatch.setitem(routes.ROUTES, routes.r.Configure, route._replace(handle=slowly))
    for _ in range(3):
        await game.gm.ok("configure", settings={})
    await Game.start(game.wires, game.url, await bridge.token("elsewhere"))
    answers = [await game.gm.ask("configure", id=str(n), settings={}) for n in range(3)]
    assert [answers[0]["type"], answers[2]["code"]] == ["ok", "rate_limit"]
    assert "held up other tables" in answers[2]["message"]
    assert await game.gm.ask("configure", id="0", settings={}) == answers[0]
    await game.call()


async def test_a_long_deletion_is_done_in_steps_and_answered_once(game, monkeypatch):
    monkeypatch.setattr(limits, "AT_A_TIME", 2)
    withdrawn, delete = [], routes.ROUTES[requests.DeleteCharacter]

    def counting(tx, request):
        answer = delete.handle(tx, request)
        withdrawn.append(len(tx.entries))
        return answer

    monkeypatch.setitem(routes.ROUTES, requests.DeleteCharacter, delete._replace(handle=counting))
    for _ in range(5):
        await game.call(ask=True, audience="owners")
    await asyncio.gather(game.gm.news(), game.owner.news())
    deleting = await game.gm.send("delete_character", character="pc")
    late = await game.refused(STRENGTH, ask=True)
    assert late["code"] == "not_found"
    assert withdrawn == [2, 2, 1]
    assert [f["type"] for f in game.gm.frames if f.get("id") == deleting] == ["ok"]
    assert [check["status"] for check in await game.owner.checks()] == ["cancelled"] * 5
    assert (await game.state())["waiting"] == []


async def test_new_rules_reach_every_sheet_that_they_change_in_steps(game, monkeypatch):
    monkeypatch.setattr(limits, "AT_A_TIME", 2)
    ids = [f"c{n}" for n in range(6)]
    for id in ids:
        await game.gm.ok("put_character", character=PC | {"id": id})
    await game.gm.ok("put_character", character={"id": "x", "name": "Blank", "owners": ["other"]})
    await asyncio.gather(game.owner.news(), game.other.news())
    await game.gm.ok("configure", settings={"rule_sets": ["attribute_checks"]})
    await game.gm.news()
    pushed = [push["character"] for push in await game.owner.news()]
    assert pushed == (await game.state("owner"))["characters"]
    await game.other.news()
    await game.gm.ok("configure", settings={"critical_percent": 20})
    await game.gm.news()
    assert await game.owner.news() == await game.other.news() == []


async def test_a_player_of_many_characters_is_sent_them_all_in_one_state(game, monkeypatch):
    monkeypatch.setattr(limits, "AT_A_TIME", 2)
    for n in range(7):
        await game.gm.ok("put_character", character=PC | {"id": f"c{n}", "owners": []})
        await game.gm.ok("edit_character", character=f"c{n}", owners={"late": True})
    late = await game.again("gm", **{"as": "late"})
    assert [len(each["derived"]) > 5 for each in late.welcome["state"]["characters"]] == [True] * 7
    assert await late.news() == []
