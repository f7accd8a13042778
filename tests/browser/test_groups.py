"""A call for several is one card."""

import pytest
from playwright.async_api import expect

from tests.browser.support import (
    accessible,
    button,
    cards,
    choose,
    field,
    press,
    tab,
    unfold,
    working,
)
from tests.support.wire import NPC, PC, STRENGTH

GOBLINS = [f"goblin-{number}" for number in range(6)]


@pytest.fixture(autouse=True)
async def goblins(game):
    for left, goblin in enumerate(GOBLINS, 1):
        sheet = {"id": goblin, "name": "Goblin", "hit_points": left, "max_hit_points": 7}
        await game.gm.ok("put_character", character=NPC | sheet)


def selected(gm):
    return gm.locator(".vr-chip[aria-pressed=true]")


async def test_six_goblins_fit_and_those_who_failed_are_selected(pages, game):
    gm = pages.gm
    await game.call(STRENGTH, 20, 1, 20, 20, 2, 20, characters=GOBLINS, disclosure="open")
    await expect(cards(gm).locator(".vr-tally")).to_have_text("Most pass · Success: 4 · Failure: 2")
    for page in (gm, pages.other):
        await expect(cards(page).locator(".vr-check")).to_have_count(6)
        assert (await cards(page).bounding_box())["height"] <= 320
        await accessible(page)
    await expect(cards(pages.other).locator(".vr-name")).to_have_text(["Goblin"] * 6)
    signs = await gm.locator(".vr-outcome").evaluate_all(
        "(all) => all.map((each) => getComputedStyle(each, '::before').content)"
    )
    assert len(set(signs)) == 2
    await press(gm, "Select those who failed")
    await expect(selected(gm)).to_have_text(["Goblin 2 2/7 hp", "Goblin 5 5/7 hp"])
    await press(gm, "Select those who passed")
    await expect(selected(gm)).to_have_count(4)


async def test_reveal_for_all_leaves_secret_rows_unless_they_are_ticked_in(pages, game):
    gm = pages.gm
    await game.call(characters=[GOBLINS[0], "pc"])
    await press(gm, "Reveal all")
    await expect(gm.get_by_label("Narration for")).to_have_count(1)
    await press(gm, "Show the total")
    await expect(cards(pages.other).locator(".vr-name")).to_have_text(["Fighter"])
    await expect(cards(pages.other)).to_contain_text("Total")
    await field(gm, "Those kept secret too").check()
    await field(gm, "Narration for Goblin 1").fill("It heaves.")
    await press(gm, "Tell the narration")
    await expect(cards(pages.other)).to_contain_text("It heaves.")
    assert [view["view"] for view in await game.other.checks()] == [
        "narrative",
        "total",
        "narrative",
    ]


async def test_all_damage_is_applied_at_once(pages, game):
    attack = {"kind": "attack", "opponent": "pc", "damage": "1d4"}
    await game.call(attack, 20, 1, 20, 2, characters=GOBLINS[:2])
    await press(pages.gm, "Apply all")
    await expect(pages.gm.get_by_text("hit points left")).to_have_count(2)
    for _ in range(2):
        await working(cards(pages.gm))
    await expect(pages.gm.get_by_role("button", name="Undo")).to_have_count(2)
    assert (await game.state("owner"))["characters"][0]["sheet"]["hit_points"] == 13


async def test_call_that_a_page_cuts_is_counted_whole(pages, game):
    await game.call(STRENGTH, *[20] * 5, 1, characters=GOBLINS)
    for _ in range(28):
        await game.gm.ok("call", characters=["pc"], terms=STRENGTH)
    await pages.gm.reload()
    await expect(pages.gm.locator(".vr-tally")).to_contain_text("Success: 5 · Failure: 1")


async def test_roll_the_rest_survives_a_roll_between_down_and_up(pages, game):
    gm = pages.gm
    await game.gm.ok("put_character", character=PC | {"id": "elf", "name": "Elf"})
    first = await game.call(characters=["pc", "elf"], ask=True)
    await button(gm, "Roll the rest").hover()
    await gm.mouse.down()
    await game.owner.ok("roll", check=first["id"])
    await game.owner.ok("post", text="A new card above it [d6]")
    await expect(cards(pages.other)).to_have_count(2)
    await gm.mouse.up()
    await expect(gm.locator(".vr-outcome")).to_have_count(2)
    await expect(gm.get_by_role("alert")).to_have_count(0)


async def test_those_who_can_try_are_offered_the_roll(pages, game):
    gm = pages.gm
    await game.gm.ok("put_character", character={"id": "mule", "name": "Mule", "owners": ["other"]})
    await press(gm, "Whole party")
    await choose(gm, "tracking")
    await expect(gm.locator(".vr-odds")).to_contain_text("Mule")
    await press(gm, "Ask the 1 who can")
    await expect(cards(gm).locator(".vr-name")).to_have_text(["Fighter"])


async def test_one_against_many_is_one_prompt_and_one_result(pages, game):
    gm = pages.gm
    await choose(gm, "contest dex", "Fighter")
    await field(gm, "Opponent").select_option(label="Goblin 1")
    await field(gm, "More opponents").select_option(label="Goblin 2")
    await field(gm, "Opponents' attribute, if another").select_option("wis")
    game.dice.script(1, 20, 10)
    await press(gm, "Ask players to roll")
    await unfold(gm, "Enter dice")
    await pages.owner.locator(".vr-prompt button").click()
    await expect(cards(gm).locator(".vr-outcome")).to_have_text("Loss")
    await expect(cards(pages.owner).locator(".vr-check")).to_have_count(1)
    assert "Goblin" not in "".join(pages.owner.received)


async def test_asked_contest_offers_no_dice_box_that_cannot_work(pages, game):
    await game.gm.ok("put_character", character=PC | {"id": "elf", "name": "Elf"})
    await game.call({"kind": "contest", "attribute": "str"}, characters=["pc", "elf"], ask=True)
    await unfold(cards(pages.gm), "Fighter")
    await expect(button(pages.gm, "Roll for them")).to_be_visible()
    await expect(button(pages.gm, "Use these")).to_have_count(0)


async def test_what_waits_shows_on_every_tab_and_takes_no_focus(pages, game):
    gm, strip = pages.gm, pages.gm.locator(".vr-waiting")
    await tab(gm, "Table")
    await game.owner.ok("post", text="psst [d6]", audience="gm")
    await expect(strip).to_contain_text("Owner has whispered to you")
    await game.owner.ok("propose", character="pc", text="I knock")
    await tab(gm, "History")
    await expect(strip).to_have_text("Fighter proposes: I knock+1Show")
    await press(gm, "Show")
    reply = field(gm, "Your words, if you decide or decline")
    await reply.press_sequentially("No one")
    await game.owner.ok("propose", character="pc", text="I shout")
    await expect(gm.locator(".vr-queue .vr-card")).to_have_count(2)
    await gm.keyboard.type(" answers")
    await expect(reply).to_have_value("No one answers")
    await expect(gm.get_by_role("tab", name="Call")).to_have_attribute("data-count", "2")


async def test_results_come_before_the_form_on_a_phone(browsers, bridge, game):
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    gm = await browsers.open(f"http://127.0.0.1:{bridge.port}/#token={game.tokens['gm']}", **phone)
    await choose(gm, "str", "Fighter")
    await unfold(gm, "More options")
    await press(gm, "Roll now")
    await expect(cards(gm)).to_be_in_viewport(ratio=1)
