"""A double click or a held key is one press, whatever slides into its place."""

import asyncio

from playwright.async_api import expect

from tests.browser.seats import until
from tests.browser.support import button, cards, choose, double_click, field, press, tab, unfold
from tests.support.wire import STRENGTH


async def test_gm_double_clicks_through_a_check(pages, game):
    gm = pages.gm
    await double_click(gm, button(gm, "Fighter"))
    await choose(gm, "strike")
    await field(gm, "Opponent").select_option("npc")
    await field(gm, "Damage, such as 1d8+3").fill("1d8")
    game.dice.script(50, 7)
    await double_click(gm, button(gm, "Roll now"))
    await expect(cards(gm)).to_have_count(1)
    await double_click(gm, button(gm, "Apply −5 hit points to Ogre"))
    await expect(cards(gm)).to_contain_text("Applied")
    await unfold(gm, "Reveal, reword")
    await double_click(gm, button(gm, "Show the total"))
    await double_click(gm, button(gm, "Void"))
    await expect(button(gm, "Void: sure?")).to_be_visible()
    assert [(view["view"], view["status"]) for view in await game.other.checks()] == [
        ("narrative", "rolled"),
        ("total", "rolled"),
    ]
    await double_click(gm, field(gm, "Owners only"))
    await expect(field(gm, "Owners only")).to_be_checked()
    await tab(gm, "Characters")
    await press(gm.get_by_role("tabpanel"), "Ogre NPC")
    await double_click(gm, button(gm, "Delete"))
    assert len((await game.state())["characters"]) == 2


async def test_double_click_answers_one_proposal_and_one_prompt(pages, game):
    for _ in range(2):
        await game.owner.ok("propose", character="pc", text="I try")
        await game.call(ask=True)
    await expect(pages.owner.locator(".vr-prompt")).to_have_count(2)
    await double_click(pages.gm, button(pages.gm, "It works"))
    await double_click(pages.owner, button(pages.owner, "Roll Strength check for Fighter"))
    state = await game.state()
    assert (len(state["proposals"]), len(state["waiting"])) == (1, 1)


async def test_double_tap_rolls_one_prompt(browsers, bridge, game):
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    for _ in range(2):
        await game.call(ask=True)
    page = await browsers.open(
        f"http://127.0.0.1:{bridge.port}/#token={game.tokens['owner']}", **phone
    )
    box = await button(page, "Roll Strength check for Fighter").bounding_box()
    for drift in (0, 12):
        await page.touchscreen.tap(box["x"] + 20 + drift, box["y"] + 20)
        await asyncio.sleep(0.15)
    await expect(page.locator(".vr-prompt")).to_have_count(1)
    assert len((await game.state())["waiting"]) == 1


async def test_doubled_or_held_key_presses_once(pages, game):
    gm = pages.gm
    await choose(gm, "str", "Fighter")
    for _ in range(2):
        await gm.keyboard.press("Control+Enter")
        await asyncio.sleep(0.1)
    await pages.owner.locator(".vr-prompt button").click()
    await unfold(gm, "Reveal, reword")
    await button(gm, "Void").focus()
    for _ in range(8):
        await gm.keyboard.down("Enter")
        await asyncio.sleep(0.1)
    await gm.keyboard.up("Enter")
    assert [view["status"] for view in await game.other.checks()] == ["waiting", "rolled"]
    await gm.keyboard.press("Enter")
    await expect(cards(pages.other)).to_contain_text("Void")


async def test_journal_link_hotbar_and_chat_card_take_a_double_click(session):
    gm, world = session.gm, session.world
    await session.request("put_prepared", name="Door", terms=STRENGTH)
    await tab(gm, "Prepared")
    for target in ("#editor", "#hotbar"):
        await button(gm, "Drag or copy").drag_to(gm.locator(target))
    await until(lambda: "hotbar" in world["User"]["gm"])
    await gm.locator("#token-knight").click()
    for link in ("#journal button", "#hotbar"):
        await double_click(gm, gm.locator(link))
    await unfold(gm.locator("#chat"), "Reveal, reword")
    await double_click(gm, button(gm.locator("#chat"), "Show the total"))
    checks = (await session.request("history"))["checks"]
    assert [check["disclosure"] for check in checks] == ["narrative", "total"]
