"""Chat and actors stay in step with the bridge, through slow and failing writes."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.browser.seats import Session, connected, enter, paired, until
from tests.browser.support import accessible, button, cards, press, unfold
from tests.browser.test_foundry_secrecy import FIGHTER
from tests.rules.test_characteristic_saves import ROW_DICE
from tests.support.process import BridgeProcess


@pytest.fixture
def generation():
    return 14


def hit_points(world):
    return world["Actor"]["knight"]["system"]["hitPoints"]["value"]


async def hit(session, damage):
    """It does two more, for strength."""
    terms = {"kind": "attack", "opponent": "Actor.knight", "damage": "1d8"}
    called = await session.request(
        "call", characters=["Actor.fighter"], terms=terms, dice=[20, damage]
    )
    return called["checks"][0]


async def settled(page):
    await expect(page.get_by_text("Waiting for Foundry").filter(visible=True)).to_have_count(0)


def hold(world, user):
    """That user's writes wait for the event that is returned, in `held`."""
    release = asyncio.Event()
    release.held = []

    async def hinder(writer, write):
        if writer == user:
            release.held.append(write)
            await release.wait()

    world.hinder = hinder
    return release


async def test_two_quick_hits_land_and_the_page_can_void_one(session, browsers, link):
    world, page = session.world, await browsers.open(link)
    for damage in (3, 5):
        await hit(session, damage)
    release = hold(world, "gm")
    await press(session.gm.locator("#veilroll"), "Apply −7 hit points to Knight")
    await press(page, "Apply −5 hit points to Knight")
    await expect(cards(page)).to_contain_text(["Waiting for Foundry"] * 2)
    await expect(cards(page).first).to_contain_text("against Knight")
    release.set()
    await settled(page)
    assert hit_points(world) == 8
    await unfold(page, "Reveal, reword")
    await press(page, "Void")
    await press(page, "Void: sure?")
    await until(lambda: hit_points(world) == 15)
    await expect(session.two.locator("#chat li").last).to_contain_text("Void")


async def test_undo_heals_the_actor_and_leaves_what_was_typed(session):
    check = await hit(session, 4)
    await session.request("apply", check=check)
    await session.request("edit_character", character="Actor.knight", sheet={"hit_points": 30})
    await until(lambda: hit_points(session.world) == 14)
    await press(session.gm.locator("#veilroll"), "Applied −6 hit points to Knight. Undo")
    await until(lambda: hit_points(session.world) == 20)
    derived = await session.gm.evaluate(
        "import('./modules/veilroll/scripts/foundry/session.js')"
        ".then(({ link }) => link.mirror.character.get('Actor.knight').entered)"
    )
    assert derived == {"hit_points": 30}


async def test_undo_respects_a_systems_floor_and_a_players_edit(session):
    world, abilities = session.world, session.world["Actor"]["fighter"]["system"]["abilities"]

    async def stop_at_zero(_, write):
        path = "system.hitPoints.value"
        if path in write["data"]:
            write["data"][path] = max(0, write["data"][path])

    world.hinder = stop_at_zero
    world.write("Actor", "knight", {"system.hitPoints.value": 3})
    row = await session.request(
        "call", characters=["Actor.fighter"], terms={"kind": "score_row"}, dice=ROW_DICE
    )
    await session.request("pick", check=row["checks"][0], start=0)
    checks = [await hit(session, 8), *row["checks"]]
    for check in checks:
        await session.request("apply", check=check)
    await until(lambda: (hit_points(world), abilities["str"]["value"]) == (0, 9))
    await session.one.evaluate(
        "game.actors.get('fighter').update({ 'system.abilities.dex.value': 18 })"
    )
    for check in checks:
        await session.request("void", check=check)
    await until(lambda: (hit_points(world), abilities["str"]["value"]) == (3, 16))
    assert abilities["dex"]["value"] == 18


async def test_failing_writes_are_tried_again_in_order(session):
    world, failed = session.world, []

    async def fail_twice(_, write):
        failed.append(write["id"])
        return "The disk is busy" if failed.count(write["id"]) <= 2 else None

    world.hinder = fail_twice
    checks = [await hit(session, damage) for damage in (1, 2)]
    for check in checks:
        await session.request("apply", check=check)
    await until(lambda: (len(world["ChatMessage"]), hit_points(world)) == (2, 13))
    assert [
        json.loads(m["flags"]["veilroll"]["entry"])[0]["id"] for m in world["ChatMessage"].values()
    ] == checks
    await settled(session.gm)
    await expect(session.gm.locator("#notifications li, .vr-notice")).to_have_count(0)


async def test_change_that_cannot_be_made_says_so_and_can_be_tried_again(session):
    gm, check = session.gm, await hit(session, 4)
    await session.request("edit_character", character="Actor.knight", sheet={"level": 3})
    session.world.write("Actor", "knight", None)
    await gm.wait_for_function("!game.actors.get('knight')")
    await session.request("apply", check=check)
    await expect(gm.locator(".vr-notices")).to_contain_text("not applied. That actor is no longer")
    await expect(button(gm, "Apply −6 hit points to Knight")).to_be_visible()
    await accessible(gm, "#veilroll")
    await press(gm, "Dismiss")
    await expect(gm.locator(".vr-notice")).to_have_count(0)


async def test_former_stewards_slow_writes_undo_nothing(session, browsers, link):
    world, heir = session.world, await paired(browsers, session.world, link, "co")
    first, second = await hit(session, 1), await hit(session, 2)
    await until(lambda: len(world["ChatMessage"]) == 2)
    release = hold(world, "gm")
    await session.request("disclose", check=first, disclosure="total")
    await session.request("apply", check=second)
    await until(lambda: len(release.held) == 2)
    await session.gm.close()
    session.gm = heir
    for type_ in ("apply", "void"):
        await session.request(type_, check=first)
    await session.request("apply", check=await hit(session, 3))
    await expect(session.two.locator("#chat li").first).to_contain_text("Void")
    await until(lambda: hit_points(world) == 11)
    await settled(heir)
    mends = []

    async def note(user, write):
        mends.append(write["type"])

    world.hinder = note
    release.set()
    await until(lambda: sorted(mends) == ["Actor", "ChatMessage"])
    await until(lambda: "Void" in next(iter(world["ChatMessage"].values()))["content"])
    assert hit_points(world) == 11


async def test_change_that_landed_unconfirmed_is_not_made_again(session, browsers):
    world, profile = session.world, session.gm.context
    check = await hit(session, 4)
    await until(lambda: world["ChatMessage"])
    release = hold(world, "gm")
    await session.request("apply", check=check)
    await until(lambda: release.held)
    await session.gm.close()
    release.set()
    await until(lambda: hit_points(world) == 14)
    gm = await enter(browsers, world, "gm", profile)
    await connected(gm)
    await expect(gm.locator("#chat")).to_contain_text("Applied")
    await settled(gm)
    assert (hit_points(world), len(release.held)) == (14, 1)


async def test_check_made_on_the_page_after_a_restart_reaches_chat(
    browsers, world, tmp_path, wires
):
    with BridgeProcess(tmp_path / "data") as bridge:
        token = bridge.token()
        session = await Session.start(browsers, world, bridge.links[0])
        await session.gm.close()
    with BridgeProcess(bridge.data, port=bridge.port):
        await (await wires.hello(bridge.url, token=token)).ok("call", **FIGHTER)
        await enter(browsers, world, "gm", session.gm.context)
        await expect(session.two.locator("#chat .vr-card")).to_contain_text("Strength check")
