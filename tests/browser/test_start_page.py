"""From a first start to a first check, with no terminal."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.seats import paired
from tests.browser.support import accessible, button, cards, choose, double_click, field, press
from tests.support.process import BridgeProcess
from tests.support.wire import host_code


@pytest.mark.parametrize("generation", [14])
async def test_steps_are_ticked_as_they_happen(browsers, world, tmp_path, monkeypatch, picture):
    monkeypatch.setenv("VEILROLL_FOUNDRY_DATA", str(tmp_path / "nowhere"))
    manifest = tmp_path / "My Foundry/Data/modules/veilroll/module.json"
    manifest.parents[1].mkdir(parents=True)
    with BridgeProcess(tmp_path / "data") as bridge:
        page = await browsers.open(re.search(r"http\S+/host#\S+", bridge.banner)[0])
        done = page.locator(".vr-steps [data-done] h2")
        await accessible(page)
        await double_click(page, page.get_by_role("button", name="Castles & Crusades"))
        await expect(done).to_have_text(["Choose your game (done)"])

        await press(page, "Install the module")
        await expect(page.get_by_role("alert")).to_contain_text("Found no Foundry data")
        await field(page, "Foundry's User Data Path").fill(f' "{tmp_path / "My Foundry"}" ')
        await press(page, "Install the module")
        await expect(done).to_have_count(2)
        manifest.write_text(json.dumps({"version": "0.1.0"}))
        await page.reload()
        await expect(page.locator(".vr-warning")).to_contain_text("version 0.1.0 of the module")
        await press(page, "Update the module")
        await expect(done).to_have_count(2)

        await press(page, "Make the link")
        link = await page.get_by_label("Pairing link").input_value()
        await picture("start-page", page, width=720, height=790)
        gm = await paired(browsers, world, link)
        await expect(done).to_have_count(3)
        await choose(gm, "str", "Fighter")
        await press(gm, "Roll now")
        await expect(done).to_have_count(4)
        await accessible(page)

        await double_click(page, button(page, "Quit Veilroll"))
        await press(page, "Quit Veilroll: sure?")
        await expect(page.get_by_role("status")).to_contain_text("Veilroll has stopped")
        assert await asyncio.to_thread(bridge.process.wait, 15) == 0


async def test_demo_opens_for_a_gm_and_a_player(browsers, bridge):
    page = await browsers.open(
        f"http://127.0.0.1:{bridge.port}/host#code={await host_code(bridge.data)}"
    )
    await press(page, "Try the demo")
    seats = []
    for name in ("Open it as the GM", "Open it as a player", "Open it as the GM"):
        link = page.get_by_role("link", name=name)
        spent = await link.get_attribute("href")
        async with page.context.expect_page() as opened:
            await link.click()
        seats.append(await opened.value)
        await expect(link).not_to_have_attribute("href", spent)
    _, player, gm = seats
    await press(gm, "Listen at the door")
    await expect(cards(player)).to_contain_text("takes a careful look")


async def test_chosen_game_brings_its_initiative_die(browsers, bridge, wires):
    page = await browsers.open(
        f"http://127.0.0.1:{bridge.port}/host#code={await host_code(bridge.data)}"
    )
    await page.get_by_role("button", name="Pathfinder").click()
    await expect(page.locator(".vr-steps [data-done]")).to_have_count(1)
    state = (await wires.hello(bridge.url, token=await bridge.token())).welcome["state"]
    settings = state["info"]["settings"]
    assert (settings["rule_sets"], settings["initiative_die"]) == (["pf2e"], 20)
