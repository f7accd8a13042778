"""The demo's adventure, played by a GM and two players."""

import re
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.browser.seats import until
from tests.browser.support import (
    accessible,
    button,
    cards,
    choose,
    double_click,
    field,
    press,
    tab,
    unfold,
)
from tests.support.wire import PC, STRENGTH

DEMO = files("veilroll.server").joinpath("demo.toml").read_text(encoding="utf-8")


@pytest.fixture
def generation():
    return 14


async def upload(gm, text):
    async with gm.expect_file_chooser() as chooser:
        await press(gm, "Import a file")
    file = {"name": "cellar.toml", "mimeType": "text/plain", "buffer": text.encode("utf-8-sig")}
    await (await chooser.value).set_files(file)


async def enter(gm, room):
    await field(gm, "Where the party is").select_option(f"Salt Cellar/{room}")


async def test_salt_cellar(pages, game):
    gm, owner, other = pages.gm, pages.owner, pages.other
    await game.gm.ok(
        "put_character", character=PC | {"id": "elf", "name": "Elf", "owners": ["other"]}
    )
    await tab(gm, "Prepared")
    await unfold(gm, "Adventure files")
    await upload(gm, DEMO.replace('"2d4"', '"2d"'))
    await expect(gm.get_by_role("alert")).to_contain_text(
        re.compile(r"Nothing was imported.*Line \d+")
    )
    await upload(gm, DEMO)
    await expect(gm.get_by_role("tabpanel")).to_contain_text("It will replace (1)NPC: Ogre")
    await double_click(gm, button(gm, "Import it"))
    await unfold(gm, "2 Brine vats")
    await accessible(gm)

    await tab(gm, "Call")
    await unfold(gm, "Timers")
    await field(gm, "Torch, spell or the like").fill("Torch")
    await field(gm, "Turns").fill("2")
    await press(gm, "Start")
    await enter(gm, "1 Stair")
    game.dice.script(20, 1)
    await press(gm, "Listen at the door")
    nothing = ["Fighter takes a careful look.", "Elf takes a careful look."]
    await expect(cards(other).locator(".vr-narration")).to_have_text(nothing)
    await expect(button(gm, "Listen at the door")).to_have_attribute("data-used", "")

    await enter(gm, "2 Brine vats")
    game.dice.script(20, 1, 2, 3, 1)
    await press(gm, "Search the vats")
    await expect(cards(other).first).to_contain_text(f"a purse of 6 silver coins.Elf{nothing[1]}")
    await expect(cards(owner).first).to_contain_text("One coin is gold.")
    game.dice.script(4, 3, 1, 20)
    await press(gm, "The vat bursts")
    await press(owner, "Roll Leap clear for Fighter")
    await expect(cards(gm).first).to_contain_text("7 damage · Stinging eyes −2, turns: 3")
    await press(other, "Roll Leap clear for Elf")
    await expect(cards(gm).first).to_contain_text("3 damage")
    await double_click(gm, button(gm, "Apply all"))
    hit_points = [c["entered"].get("hit_points") for c in (await game.state())["characters"]]
    assert hit_points == [13, 22, 17]

    heard = len(other.received), len(owner.received)
    await double_click(gm, button(gm, "Next turn"))
    await expect(gm.locator(".vr-timer")).to_have_text("Torch: 1")
    game.dice.script(1, 2, 3, 4, 6, 6)
    await press(gm, "Next turn")
    await expect(cards(gm)).to_contain_text(
        ["Torch has run out", "Glad of the company", "7 salt rats", "Yes"]
    )
    await accessible(gm)
    await gm.reload()
    await press(gm, "Take back")
    await press(gm, "Take back: sure?")
    await expect(gm.locator(".vr-card[data-status=void]")).to_have_count(3)
    await expect(gm.locator(".vr-timer")).to_have_text("Torch: 1")
    assert heard == (len(other.received), len(owner.received))

    await enter(gm, "3 Counting room")
    await press(gm, "Elf")
    game.dice.script(20, 2)
    await press(gm, "Search the ledgers")
    await double_click(gm, button(gm, "Next: The hoard"))
    await expect(cards(owner).first).to_contain_text("A silver salt spoon")
    await unfold(cards(gm).nth(1), "Reveal, reword")
    await press(gm, "Void")
    await press(gm, "Void: sure?")
    await expect(owner.locator(".vr-card[data-status=void]")).to_have_count(2)
    told = "".join(other.received)
    assert not re.findall("Cellar|Strongbox|Stinging|Torch|rats|gold|Wandering", told)


async def test_gm_stocks_a_room_from_the_form(pages, game):
    gm = pages.gm
    await game.gm.ok("put_prepared", name="Dart", terms=STRENGTH, folder="Hall")
    await field(gm, "Where the party is").select_option("Hall")
    await field(gm, "Open").check()
    await choose(gm, "search", "Fighter")
    await expect(field(gm, "Narrative")).to_be_checked()
    await field(gm, "Is anything there?").check()
    await press(gm, "Roll now")
    await expect(gm.locator(".vr-fault")).to_have_text("Fill in “What is found”.")
    await field(gm, "What is found").fill("A wire.")
    await unfold(gm, "What follows")
    await field(gm, "Add something that follows").select_option("failure")
    await field(gm, "Damage: dice, half or double").fill("lots")
    await expect(gm.locator(".vr-fault")).to_contain_text("“Damage” cannot be rolled")
    await field(gm, "Damage: dice, half or double").fill("1-4")
    await field(gm, "Then this prepared check").select_option(label="Hall/Dart")
    await expect(gm.locator(".vr-consequences dd p")).to_have_text(
        ["Damage: 1d4", "“Dart” is offered to you"]
    )
    await accessible(gm)
    game.dice.script(20)
    await press(gm, "Roll now")
    await expect(cards(pages.other)).to_contain_text("A wire.")
    await expect(field(gm, "Is anything there?")).not_to_be_checked()
    await expect(gm.locator(".vr-follows")).to_have_count(0)
    await double_click(gm, button(gm, "Keep the last call here"))
    await expect(gm.locator(".vr-room button")).to_have_text(["Dart", "Search"])
    await tab(gm, "Prepared")
    await gm.get_by_role("button", name="Move up").last.click()
    await expect(gm.locator(".vr-page .vr-title")).to_have_text(["Search", "Dart"])
    async with gm.expect_download() as download:
        await press(gm, "Export")
    text = (await (await download.value).path()).read_text(encoding="utf-8")
    assert 'then.failure.fire = "Hall/Dart"' in text

    await press(gm, "Edit")
    await expect(field(gm, "What is found")).to_have_value("A wire.")
    await field(gm, "By itself, every so many turns").fill("3")
    await expect(field(gm, "Secret")).to_be_checked()
    await press(gm, "Save")
    await expect(gm.locator(".vr-room button")).to_have_text(["Dart"])


async def test_gm_pastes_a_roll_table_and_a_monster_and_whispers(pages, game):
    gm = pages.gm
    await tab(gm, "Prepared")
    await unfold(gm, "Roll tables")
    await field(gm, "Name of the roll table").fill("Omens")
    await field(gm, "Its rows, as the book prints them").fill("1-2 <b>Crows</b>\n4 Frost")
    await expect(gm.locator(".vr-fault")).to_contain_text("Line 2 (“4 Frost”) has a gap")
    await field(gm, "Its rows, as the book prints them").fill("1-3 <b>Crows</b>\n4 Frost")
    await expect(gm.locator(".vr-rows tbody tr")).to_have_text(
        ["1\u20133<b>Crows</b>75%", "4Frost25%"]
    )
    await accessible(gm)
    await press(gm, "Save the roll table")
    await tab(gm, "Call")
    await choose(gm, "omens")
    game.dice.script(4)
    await press(gm, "Roll now")
    await expect(cards(gm)).to_contain_text("Frost")

    await tab(gm, "Characters")
    await press(gm, "Paste a monster")
    await field(gm, "Its stat block").fill("Bog rat (3): HD 1; HP 4, 2, 3; AC 7; Move 12")
    await expect(button(gm, "Add as NPCs")).to_have_count(0)
    await field(gm, "The block does not say which way its armour class runs").select_option("down")
    await expect(gm.locator(".vr-warning")).to_have_text("Move 12")
    await accessible(gm)
    await double_click(gm, button(gm, "Add as NPCs"))
    rats = [
        (c["name"], *map(c["entered"].get, ("hit_points", "armour_class")))
        for c in (await game.state())["characters"][2:]
    ]
    assert rats == [("Bog rat 1", 4, 12), ("Bog rat 2", 2, 12), ("Bog rat 3", 3, 12)]

    await tab(gm, "Call")
    await unfold(gm, "Diebot")
    await field(gm, "Post or proposal").fill("You hear breathing.")
    await field(gm, "Owner").check()
    await press(gm, "Post")
    await expect(cards(pages.owner)).to_contain_text("Whisper")
    assert await game.other.news() == []


async def test_compact_bar_runs_a_trap_and_a_turn_in_foundry(session, bridge):
    gm, world = session.gm, session.world
    await session.request("import_adventure", text=DEMO)
    await press(gm, "Compact bar")
    await enter(gm, "2 Brine vats")
    bridge.dice.script(4, 3, 1, 20)
    for name in ("The vat bursts", "Roll the rest", "Apply all"):
        await press(gm.locator("#veilroll"), name)
    points = [world["Actor"][id]["system"]["hitPoints"] for id in ("fighter", "knight")]
    await until(lambda: [each["value"] for each in points] == [13, 17])

    def clock():
        return world["Setting"].get("core.time", {}).get("value")

    await press(gm, "Next turn")
    await until(lambda: clock() == 600)
    bridge.dice.script(1, 6, 1, 1)
    world.write("Setting", "core.time", {"value": 1200})
    await expect(gm.locator(".vr-last")).to_contain_text(
        ["Wandering monsters: Yes", "sleepwalking", "Spoiling"]
    )
    await accessible(gm, "#veilroll")
    world.write("Setting", "core.time", {"value": 1200 + 8 * 3600})
    await expect(gm.locator(".vr-last")).to_contain_text(["48 turns passed"])
    await press(gm, "Take back 48")
    await press(gm, "Take back 48: sure?")
    await until(lambda: clock() == 1200)
    await expect(gm.locator(".vr-dungeon strong")).to_have_text("Turn 2")
    assert len(world["ChatMessage"]) == 1

    await press(gm, "Open the full panel")
    await gm.locator("#token-chief").click()
    await tab(gm, "Characters")
    await press(gm, "Paste a monster")
    await field(gm, "Its stat block").fill("Ogre mage: HD 9; HP 41; AC 2 [17]")
    await press(gm, "Give these numbers to Ogre chief")
    await expect(gm.get_by_text("The bridge now uses these numbers")).to_be_visible()
    assert world["Token"]["chief"]["system"] == {"hitDice": {"number": 7}}
    await session.request(
        "call", characters=["Scene.map.Token.chief.Actor.ogre"], terms=STRENGTH, dice=[1]
    )
    assert (await session.request("history"))["checks"][0]["total"] == 10
