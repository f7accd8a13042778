"""What Foundry is owed is kept until a steward confirms it."""

from unittest.mock import ANY

import pytest

from tests.support.wire import NPC, Game
from veilroll import limits
from veilroll.testing import local_bridge

APPOINTED = {"type": "steward", "badge": ANY}
WOLF = NPC | {"id": "Actor.wolf", "name": "Wolf"}
BITE = {"kind": "strike", "opponent": "Actor.wolf", "damage": "1d8", "protection": 0}


async def owed(steward, type_):
    return [push for push in await steward.news() if push["type"] == type_]


async def seated(game):
    steward = await game.again("gm", foundry=True)
    await steward.ok("sync_actor", character=WOLF)
    return steward


async def bite(game, damage):
    check = (await game.call(BITE, 50, damage))["id"]
    assert "adjustment" not in await game.gm.ok("apply", check=check)
    return check


async def test_cards_and_changes_outlive_restarts_and_come_in_order(tmp_path, wires):
    async with local_bridge(tmp_path) as bridge:
        game = await Game.start(wires, bridge.url, await bridge.token(), bridge.dice)
        await seated(game)
    async with local_bridge(tmp_path) as bridge:
        game.url, game.dice = bridge.url, bridge.dice
        game.gm = await game.again("gm")
        first, second = await bite(game, 3), await bite(game, 5)
        await game.gm.ok("void", check=first)
    async with local_bridge(tmp_path) as bridge:
        game.url = bridge.url
        steward = await game.again("gm", foundry=True)
        _, *cards, change = await steward.news()
        assert [(card["entry"]["id"], card["entry"]["status"]) for card in cards] == [
            (first, "void"),
            (second, "rolled"),
        ]
        for card in cards:
            await steward.ok("card_posted", card_id=card["card_id"])
        made = []
        while change:
            assert (await steward.view(first))["pending"]
            made.append(change["add"]["hit_points"])
            for _ in range(2):
                await steward.ok("actor_changed", change_id=change["change_id"])
            (change,) = await owed(steward, "actor_change") or [None]
        assert (made, "pending" in await steward.view(first)) == ([-3, -5, 3], False)
    async with local_bridge(tmp_path) as bridge:
        game.url = bridge.url
        assert await (await game.again("gm", foundry=True)).news() == [APPOINTED]


async def test_receipt_for_a_stale_card_leaves_the_later_one_owed(game):
    first, heir = await seated(game), await game.again("gm", foundry=True)
    await game.gm.ok("void", check=(await game.call())["id"])
    stale, later = await owed(first, "card")
    assert stale["at"] < later["at"]
    await first.ok("card_posted", card_id=stale["card_id"])
    await heir.news()
    await first.socket.close()
    assert [await heir.receive(), await heir.receive()] == [APPOINTED, later]


@pytest.mark.parametrize("undone_first", [False, True])
async def test_undo_gives_back_only_what_the_actor_lost(game, undone_first):
    steward = await seated(game)
    check = await bite(game, 8)
    (change,) = await owed(steward, "actor_change")
    steps = [
        lambda: steward.ok(
            "actor_changed", change_id=change["change_id"], added={"hit_points": -2}
        ),
        lambda: game.gm.ok("apply", check=check, undo=True),
    ]
    for step in steps[::-1] if undone_first else steps:
        await step()
    assert [change["add"] for change in await owed(steward, "actor_change")] == [{"hit_points": 2}]


@pytest.mark.parametrize("undone", [False, True])
async def test_change_that_foundry_refuses_is_not_applied_and_not_undone(game, undone):
    steward = await seated(game)
    check = await bite(game, 8)
    if undone:
        await game.gm.ok("apply", check=check, undo=True)
    (change,) = await owed(steward, "actor_change")
    await steward.ok("actor_changed", change_id=change["change_id"], failure="It is locked.")
    assert not {"reversal", "pending"} & set(await game.gm.view(check))
    notices = [notice["text"] for notice in (await game.state()).get("notices", [])]
    assert ["not applied. It is locked." in text for text in notices] == [True] * (not undone)
    await game.gm.ok("void", check=check)
    assert await owed(steward, "actor_change") == []


async def test_undo_that_foundry_refuses_says_what_to_do_by_hand(game):
    steward = await seated(game)
    await game.gm.ok("void", check=await bite(game, 8))
    for failure in (None, "It is locked."):
        (change,) = await owed(steward, "actor_change")
        await steward.ok("actor_changed", change_id=change["change_id"], failure=failure)
    assert (await game.state())["notices"][0]["text"].endswith("Do it by hand: hit points +8.")


async def test_what_is_owed_is_bounded(game, monkeypatch):
    monkeypatch.setattr(limits, "CARDS_OWED", 2)
    monkeypatch.setattr(limits, "ACTOR_CHANGES_OWED", 2)
    await (await seated(game)).socket.close()
    checks = [await bite(game, 1), await bite(game, 2), (await game.call(BITE, 50, 3))["id"]]
    assert (await game.gm.error("apply", check=checks[2]))["code"] == "limit"
    cards = await owed(await game.again("gm", foundry=True), "card")
    assert [card["entry"]["id"] for card in cards] == checks[1:]
    await game.gm.ok("void", check=checks[0])


async def test_table_that_never_had_a_steward_keeps_no_cards(game):
    await game.call()
    assert await (await game.again("gm", foundry=True)).news() == [APPOINTED]
