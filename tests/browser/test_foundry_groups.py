"""Groups, portraits and the compact bar, in the Foundry stand-in."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.seats import connected, until
from tests.browser.stand_in.server import World
from tests.browser.support import accessible, choose, field, press
from tests.browser.worlds import crusade
from tests.support.wire import STRENGTH

GOBLINS = [f"g{number}" for number in range(6)]


@pytest.fixture
async def world():
    data = crusade()
    data["actors"]["spy"]["img"] = "assassin.png"
    data["tokens"]["spy"]["img"] = "merchant.png"
    data["tokens"]["knight"] |= {"img": "ringed.png", "subject": "knight.png"}
    data["tokens"]["fighter"]["img"] = "fighter.webm"
    for left, goblin in enumerate(GOBLINS, 1):
        system = {"hitPoints": {"value": left, "max": 7}}
        data["tokens"][goblin] = {"name": "Goblin", "actor": "ogre", "system": system}
    async with World(14, **data).served() as served:
        yield served


@pytest.fixture
def generation():
    return 14


async def select(gm, *tokens):
    for place, token in enumerate(tokens):
        await gm.locator(f"#token-{token}").click(modifiers=["Shift"] if place else [])


def stored(world):
    return [json.loads(m["flags"]["veilroll"]["entry"]) for m in world["ChatMessage"].values()]


async def test_call_is_one_message_in_the_order_called_with_no_trace_of_an_npc(session):
    gm, two, world = session.gm, session.two, session.world
    await select(gm, "knight", "spy", "fighter")
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_count(3)
    two.received.clear()
    await press(gm, "Ask players to roll")
    await press(session.one, "Roll Strength check for Fighter")
    await expect(two.locator("#chat .vr-name")).to_have_text(["Fighter"])
    await press(two, "Roll Strength check for Knight")
    await expect(two.locator("#chat .vr-name")).to_have_text(["Knight", "Fighter"])
    await expect(gm.locator("#chat .vr-name strong")).to_have_text(
        ["Knight", "Merchant", "Fighter"]
    )
    assert [[view.get("portrait") for view in views] for views in stored(world)] == [
        ["knight.png", None]
    ]
    assert "erchant" not in "".join(two.received)

    await press(gm.locator("#chat"), "Reveal all")
    await field(gm.locator("#chat"), "Those kept secret too").check()
    await press(gm.locator("#chat"), "Tell the narration")
    await expect(two.locator("#chat .vr-name")).to_have_text(["Knight", "Merchant", "Fighter"])
    world.write("Token", "spy", {"img": "unmasked.png"})
    await expect(gm.locator(".vr-chip img[src='unmasked.png']")).to_be_attached()
    await gm.reload()
    await expect(gm.locator("#chat img[src='merchant.png']")).to_be_attached()
    assert "assassin" not in "".join(two.received)


async def test_goblins_fit_the_chat_log_and_their_rows_point_at_tokens(session, bridge):
    gm, two = session.gm, session.two
    await select(gm, *GOBLINS)
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_count(6)
    await field(gm, "Open").check()
    await field(gm, "NPCs too").check()
    bridge.dice.script(20, 1, 20, 1, 20, 20)
    await press(gm, "Roll now")
    for page in (two, gm):
        card = page.locator("#chat .vr-card")
        await expect(card.locator(".vr-check")).to_have_count(6)
        assert (await card.bounding_box())["height"] <= 320
        assert await card.evaluate("(card) => card.scrollWidth <= card.clientWidth")
    two.received.clear()
    await gm.locator("#chat .vr-check", has_text="Goblin 3").hover()
    await expect(gm.locator(".hovered")).to_have_id("token-g2")
    await press(gm, "Close window")
    await expect(gm.locator(".hovered")).to_have_count(0)
    await press(gm.locator("#chat"), "Select those who failed")
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_contain_text(
        ["Goblin 2", "Goblin 4"]
    )
    assert await gm.evaluate("canvas.tokens.controlled.map(({ id }) => id)") == ["g1", "g3"]
    assert two.received == []


async def test_compact_bar_calls_the_common_check_and_is_remembered(session, bridge):
    gm, bar = session.gm, session.gm.locator(".vr-compact-bar")
    await press(gm, "Compact bar")
    await gm.reload()
    await connected(gm)
    await select(gm, "fighter", "knight")
    await press(gm.locator("#controls"), "Veilroll")
    await expect(bar).to_contain_text("Fighter, Knight")
    await choose(gm, "poison save")
    await field(gm, "Challenge level").fill("3")
    await field(gm, "Disclosure").select_option("secret")
    bridge.dice.script(20, 1)
    await press(gm, "Roll now")
    await expect(bar).to_contain_text("Success: 1 · Failure: 1")
    size = await bar.bounding_box()
    assert (size["width"] <= 360, size["height"] <= 125) == (True, True)
    await accessible(gm, "#veilroll")
    checks = (await session.request("history"))["checks"]
    assert {(c["disclosure"], c["terms"]["challenge_level"]) for c in checks} == {("secret", 3)}
    await press(gm, "Open the full panel")
    await expect(field(gm, "Secret")).to_be_checked()
    assert (await gm.locator("#veilroll").bounding_box())["width"] > 800


async def test_message_of_one_check_from_an_earlier_release_is_shown_and_kept_current(session):
    world = session.world
    call = {"characters": ["Actor.fighter", "Actor.knight"], "terms": STRENGTH}
    first, _ = (await session.request("call", **call))["checks"]
    await until(lambda: [len(views) for views in stored(world)] == [2])
    (views,) = stored(world)
    world.write("ChatMessage", views[0]["group_id"], None)
    for view in views:
        flags = {"veilroll": {"entry": json.dumps(view), "at": view["at"]}}
        world.write("ChatMessage", view["id"], {"author": "gm", "content": "", "flags": flags})
    await expect(session.gm.locator("#chat .vr-card")).to_contain_text(["Fighter", "Knight"])
    await session.request("void", check=first)
    await expect(session.two.locator("#chat .vr-card")).to_contain_text(["Void", "Knight"])
    assert len(world["ChatMessage"]) == 2
