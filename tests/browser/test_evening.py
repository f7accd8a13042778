"""The manual's worked evening, step by step. Its pictures are taken here."""

import re

from playwright.async_api import expect

from tests.browser.support import cards, choose, field, press, tab, unfold, working
from tests.support.docs import blocks, page

CRYPT = "Crypt/Antechamber"
RESULTS = {"width": 1000, "height": 520, "half": 1}
PHONE = {"width": 340, "height": 520}


def adventurer(name, owner, dexterity, wisdom, primes):
    scores = {"str": 12, "dex": dexterity, "con": 12, "int": 10, "wis": wisdom, "cha": 10}
    sheet = {"level": 3, "scores": scores, "primes": primes, "hit_points": 18, "max_hit_points": 18}
    return {"id": name, "name": name, "class": name, "owners": [owner], **sheet}


async def seated(browsers, bridge):
    table, address = await bridge.gm(), f"http://127.0.0.1:{bridge.port}/#token="
    await table.request("configure", settings={"rule_sets": ["attribute_checks"]})
    token = await table.invite("player")
    for sheet in (("Fighter", "friend", 10, 9, ["str"]), ("Rogue", "player", 16, 13, ["dex"])):
        await table.request("put_character", character=adventurer(*sheet))
    dark = {"color_scheme": "dark"}
    gm = await browsers.open(address + await bridge.token(), **dark)
    return gm, await browsers.open(address + token, **dark)


async def keep(gm, name, folder):
    if not await field(gm, "Folder").count():
        await unfold(gm, "Keep as a prepared check")
    await field(gm, "Name, for you alone").fill(name)
    await field(gm, "Folder").fill(folder)


async def save(gm, name):
    await press(gm, "Save")
    await expect(gm.locator(".vr-origin")).to_contain_text(name)


async def test_worked_evening(browsers, bridge, picture):
    gm, player = await seated(browsers, bridge)

    async def both(name):
        await picture(name, gm, **RESULTS)
        await picture(f"{name}-player", player, **PHONE)

    await choose(gm, "search")
    await field(gm, "Is anything there?").check()
    await field(gm, "What is found").fill(
        "{name} finds a loose flagstone, and [2d6] gold under it."
    )
    await keep(gm, "Search the floor", CRYPT)
    await field(gm, "Ask players to roll").uncheck()
    await picture("prepare", gm, width=1000, height=900, half=0)
    await save(gm, "Search the floor")

    await choose(gm, "traps save")
    await field(gm, "Challenge level").fill("2")
    await unfold(gm, "What follows")
    await field(gm, "Add something that follows").select_option("failure")
    await field(gm, "Damage: dice, half or double").fill("1d6")
    await keep(gm, "Darts", CRYPT)
    await field(gm, "Ask players to roll").check()
    await save(gm, "Darts")

    await tab(gm, "Prepared")
    await unfold(gm, "Roll tables")
    await field(gm, "Name of the roll table").fill("Crypt wanderers")
    await field(gm, "Its rows, as the book prints them").fill(*blocks("an-evening", "text"))
    await press(gm, "Save the roll table")
    await tab(gm, "Call")
    await choose(gm, "wanderers")
    await keep(gm, "Who comes", "Crypt")
    await save(gm, "Who comes")
    await choose(gm, "flat chance")
    await gm.get_by_label("Chance").first.fill("1-in-6")
    await field(gm, "Add something that follows").select_option("success")
    await field(gm, "Then this prepared check").select_option(label="Crypt/Who comes")
    await keep(gm, "Wandering monsters", "Crypt")
    await field(gm, "By itself, every so many turns").fill("2")
    await save(gm, "Wandering monsters")

    await field(gm, "Where the party is").select_option(CRYPT)
    bridge.dice.script(6, 18, 4, 5)
    await press(gm, "Search the floor")
    await expect(cards(player)).to_contain_text(re.compile("careful look.*9 gold"))
    await both("search")

    bridge.dice.script(4, 15, 7)
    await press(gm, "Darts")
    await player.locator(".vr-prompt").wait_for()
    await picture("trap-player", player, **PHONE)
    await player.locator(".vr-prompt button").click()
    await expect(player.locator(".vr-prompt")).to_have_count(0)
    await press(gm, "Roll the rest")
    await expect(cards(gm).first).to_contain_text("4 damage")
    await picture("trap", gm, **RESULTS)
    await press(gm, "Apply all")
    await expect(cards(gm).first).to_contain_text("hit points left: 14")

    await press(gm, "Next turn")
    await expect(gm.get_by_text("Turn 1")).to_be_visible()
    bridge.dice.script(1, 2, 3, 2)
    await press(gm, "Next turn")
    await expect(cards(gm).first).to_contain_text("5 giant rats")
    await picture("wandering", gm, **RESULTS)
    await expect(cards(player)).to_have_count(2)

    darts = cards(gm).filter(has_text="Fighter").first
    await press(darts, "Reveal all")
    await press(darts, "Show everything")
    await expect(cards(player).first).to_contain_text("vs 14")
    await working(cards(player).first)
    await both("reveal")

    screens = await gm.evaluate("fetch('module/lang/en.json').then((file) => file.text())")
    pressed = re.findall(r"\*\*(.+?)\*\*", " ".join(page("an-evening").split()))
    assert [words for words in pressed if words not in screens + "".join(gm.received)] == []
