"""Players get the name on the placed token, never the actor's behind it."""

import pytest
from playwright.async_api import expect

from tests.browser.seats import paired
from tests.browser.stand_in.server import World
from tests.browser.support import choose, field, press, working
from tests.browser.worlds import crusade, crusader

TRUE_NAME = "Count Orlok"


@pytest.fixture(params=[[], ["two"]], ids=["unowned", "owned"])
async def world(generation, request):
    data = crusade()
    data["actors"] = {"count": crusader(TRUE_NAME, "", 18) | {"owners": request.param}} | data[
        "actors"
    ]
    data["tokens"] |= {
        "lord": {"name": TRUE_NAME, "actor": "count", "scene": "castle"},
        "lurker": {"name": "Lurker", "actor": "count", "hidden": True},
        "beggar": {"name": "Old beggar", "actor": "count"},
    }
    async with World(generation, **data).served() as served:
        yield served


def chosen(gm):
    return gm.locator(".vr-chip[aria-pressed=true]")


async def test_disguise_holds_in_chat_panel_and_working(session):
    gm, one, world = session.gm, session.one, session.world
    one.received.clear()
    await gm.locator("#token-beggar").click()
    await expect(chosen(gm)).to_contain_text("Old beggar")
    await choose(gm, "strength attr")
    if not world["Actor"]["count"]["owners"]:
        await field(gm, "NPCs too").check()
    await press(gm, "Roll now")
    await expect(one.locator("#chat .vr-name")).to_have_text("Old beggar")
    contest = {"kind": "contest", "attribute": "str", "opponent": "Actor.count"}
    for count, name in enumerate(("Pilgrim", " "), 2):
        world.write("Token", "beggar", {"name": name})
        await expect(chosen(gm)).to_contain_text(name.strip() or "Someone")
        await session.request(
            "call", characters=["Actor.fighter"], terms=contest, disclosure="open"
        )
        await expect(one.locator("#chat li")).to_have_count(count)
        await expect(await working(one.locator("#chat li").last)).to_contain_text(
            f"Margin of {name.strip() or 'Someone'}"
        )
    assert TRUE_NAME not in "".join(one.received)


@pytest.mark.parametrize("generation", [14])
async def test_name_follows_the_token_picked_and_the_scene_in_play(session, browsers, link):
    gm, world = session.gm, session.world
    world.write("Token", "lurker", {"hidden": False})
    co = await paired(browsers, world, link, "co")
    for page, token, name in (
        (gm, "beggar", "Old beggar"),
        (co, "lurker", "Lurker"),
        (gm, "beggar", "Old beggar"),
    ):
        await page.locator(f"#token-{token}").click()
        await expect(chosen(page)).to_contain_text(name)
        world.write("Actor", "count", {"system.level.value": len(page.received) % 100})
        await session.request("history")
        await expect(chosen(gm)).to_contain_text(name)
    world.write("Token", "beggar", None)
    await expect(chosen(gm)).to_contain_text("Lurker")
    world.write("Token", "lurker", {"hidden": True})
    world.write("Scene", "castle", {"active": True})
    await expect(chosen(gm)).to_contain_text(TRUE_NAME)
