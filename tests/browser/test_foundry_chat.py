"""Chat, dice, combat, journals and macros, in the Foundry stand-in."""

import json
import re

from playwright.async_api import expect

from tests.browser.seats import enter, paired, say, until
from tests.browser.support import cards, field, press, tab, working
from tests.browser.test_foundry_secrecy import FIGHTER
from tests.rules.test_diebot import TEXT
from tests.support.docs import blocks
from tests.support.wire import STRENGTH


async def test_one_card_grows_with_disclosure_and_dice_are_shown_once(session, bridge):
    gm, two = session.gm, session.two
    bridge.dice.script(17)
    (check,) = (await session.request("call", disclosure="blind", **FIGHTER))["checks"]
    card = two.locator("#chat .vr-card")
    for level, shown in (
        ("blind", "Only the GM knows"),
        ("total", "Total 24"),
        ("open", "vs 12"),
    ):
        await session.request("disclose", check=check, disclosure=level)
        await expect(card).to_contain_text(shown)
        # An answer comes after every push before it, and the card may come by a quicker way.
        await two.evaluate("game.modules.get('veilroll').api.request('history', {})")
        thrown = [] if level == "blind" else [[False, 17]]
        assert await two.evaluate("game.dice3d.shown") == thrown
    assert await gm.evaluate("game.dice3d.shown") == [[False, 17]]
    await expect(await working(card)).to_contain_text("Challenge class12")
    assert len(session.world["ChatMessage"]) == 1
    await gm.reload()
    await expect(gm.locator("#chat .vr-card")).to_contain_text("Reveal, reword or void")


async def test_chat_box_rolls_commands_and_leaves_the_rest_alone(session, bridge):
    one, messages = session.one, session.world["ChatMessage"]
    ordinary = [*TEXT, "/r [1d6]", "/w two psst [1d6]"]
    for text in ordinary:
        await say(one, text)
    await until(lambda: len(messages) == len(ordinary))
    assert {message["author"] for message in messages.values()} == {"one"}

    bridge.dice.script(3, 4)
    await say(one, "a <b>&amp; [[1d6]] @UUID[x]\n［２Ｄ６ − 1］")
    card = session.two.locator(".veilroll-message")
    await expect(card.locator(".vr-prose")).to_have_text(
        "a <b>&amp; [[1d6]] @UUID[x] ２Ｄ６ − 1: [3, 4] - 1 = 6"
    )
    stored = list(messages.values())[-1]["content"]
    assert not [sign for sign in ("<b>", "[[", "@UUID") if sign in stored]


async def test_whisper_or_private_mode_stays_private(session):
    one = session.one
    await say(one, "/w gm first [d6]")
    await expect(cards(one)).to_have_count(1)
    mode = ["messageMode", "gm"] if session.world["generation"] >= 14 else ["rollMode", "gmroll"]
    await one.evaluate("(mode) => game.settings.set('core', ...mode)", mode)
    await say(one, "second [d6]")
    await expect(cards(session.gm)).to_contain_text(["second", "first"])
    assert session.world["ChatMessage"] == {}
    assert "second" not in "".join(session.two.received)


async def test_bad_command_is_given_back(session):
    await say(session.one, "/w gm I swing [1d0]")
    await expect(field(session.one, "Post or proposal")).to_have_value("I swing [1d0]")
    await expect(field(session.one, "To the GM only")).to_be_checked()
    await expect(session.one.get_by_role("alert")).to_contain_text("A die has from 1")


async def test_command_typed_before_the_bridge_has_answered_is_given_back(browsers, world, link):
    one = await enter(browsers, world, "one")
    await say(one, "early [d6]")
    await expect(one.get_by_role("alert")).to_contain_text("nothing was sent")
    await paired(browsers, world, link)
    await expect(field(one, "Post or proposal")).to_have_value("early [d6]")
    assert world["ChatMessage"] == {}


async def test_whisper_to_a_gm_by_name_is_rolled_and_shown_to_a_closed_panel(session, bridge):
    gm = session.gm
    await press(gm, "Close window")
    for number, whom in enumerate(("co-gm", "[GM, Co-GM]"), 1):
        bridge.dice.script(number)
        await say(session.one, f"/w {whom} <i>hush</i> [d6]")
        await expect(gm.locator("#notifications li").last).to_have_text(
            f"Player One, to the GM only: <i>hush</i> [d6: {number}]"
        )
    assert session.world["ChatMessage"] == {}
    await say(gm, "/w gm mine [d6]")
    await expect(cards(gm).first).to_contain_text("mine")


async def test_secret_check_fired_with_the_panel_closed_brings_it_up(session):
    gm = session.gm
    made = await session.request("put_prepared", name="Door", terms=STRENGTH, disclosure="secret")
    await press(gm, "Close window")
    await gm.locator("#token-knight").click()
    await gm.evaluate("(id) => game.modules.get('veilroll').api.fire(id)", made["made_id"])
    await expect(cards(gm).first).to_contain_text("Knight")


async def test_prepared_check_is_dragged_to_a_journal_and_the_hotbar(session):
    gm, world = session.gm, session.world
    await session.request("put_prepared", name="Poison needle", label="Careful", terms=STRENGTH)
    await tab(gm, "Prepared")
    for target in ("#editor", "#hotbar"):
        await gm.get_by_role("button", name="Drag or copy").drag_to(gm.locator(target))
    await until(lambda: "hotbar" in world["User"]["gm"])
    await expect(gm.locator("#journal button")).to_have_text("Poison needle")
    await expect(session.one.locator("#journal")).to_have_text("Check")
    assert "Poison" not in json.dumps(world.data)

    await gm.locator("#journal button").click()
    await expect(gm.locator(".vr-origin")).to_contain_text("Prepared: Poison needle")
    await press(gm, "Close window")
    await gm.locator("#token-knight").click()
    await press(gm.locator("#controls"), "Veilroll")
    await expect(gm.locator(".vr-call .vr-card")).to_contain_text(re.compile("Careful.*Knight"))
    await session.two.evaluate("Hooks.on('veilroll.check', (check) => (globalThis.heard = check))")
    for count, link in enumerate(("#journal button", "#hotbar"), 1):
        await gm.locator(link).click()
        await expect(session.two.locator("#chat .vr-card")).to_have_count(count)
    assert await session.two.evaluate("[heard.view, heard.name]") == ["narrative", "Knight"]


async def test_macros_in_the_manual_run(session):
    fire, listen = blocks("foundry", "js")
    prepared = (await session.request("put_prepared", name="Door", terms=STRENGTH))["made_id"]
    await session.gm.locator("#token-knight").click()
    await session.one.evaluate(f"() => {{ {listen} }}")
    async with session.one.expect_console_message(
        lambda line: line.text.startswith("Knight Knight")
    ):
        await session.gm.evaluate(f"async () => {{ {fire.replace('PREPARED_ID', prepared)} }}")
    await session.one.evaluate("game.modules.get('veilroll').api.post('psst [d1]', { toGm: true })")
    await expect(cards(session.gm).first).to_contain_text("To the GM")
