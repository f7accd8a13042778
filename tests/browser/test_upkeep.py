"""The GM's other tabs keep up with the table."""

from playwright.async_api import expect

from tests.browser.support import button, choose, field, press, tab, unfold
from tests.support.process import BridgeProcess
from tests.support.wire import STRENGTH


async def test_prepared_checks_are_sorted_edited_and_renamed_in_place(pages, game):
    gm, rows = pages.gm, pages.gm.locator(".vr-page .vr-card")
    for name in ("Room 10", "Room 2"):
        await game.gm.ok("put_prepared", name=name, terms=STRENGTH | {"opponent": "npc"})
    await tab(gm, "Prepared")
    await expect(rows.locator(".vr-title")).to_have_text(["Room 2", "Room 10"])
    await press(rows.first, "Rename")
    await gm.keyboard.type("Room 1\n")
    await expect(rows.first).to_contain_text(
        "Strength · Attribute check · Challenge level: 4 · Opponent: Ogre"
    )
    await press(rows.last, "Edit")
    await choose(gm, "wis")
    await field(gm, "Name, for you alone").fill("Room 3")
    await press(gm, "Save")
    await expect(gm.locator(".vr-origin")).to_contain_text("Prepared: Room 3")
    await tab(gm, "Prepared")
    await expect(rows.locator(".vr-title")).to_have_text(["Room 1", "Room 3"])
    await press(gm, "Fighter")
    await press(rows.last, "Roll for the selected")
    await expect(pages.other.locator(".vr-card")).to_contain_text("Wisdom check")


async def test_memory_corrects_a_fact_and_restarts_nothing_unasked(pages, game):
    gm = pages.gm
    await game.gm.ok("put_fact", fact={"fact": "item", "item": "Rnig", "days": 7})
    await tab(gm, "Memory")
    await expect(button(gm, "Back a day")).to_be_disabled()
    await press(gm, "Edit")
    await field(gm, "Item").fill("Ring")
    await press(gm, "Save")
    await expect(gm.locator(".vr-line > p")).to_have_text(["Ring: 7 days."])
    attempt = gm.locator("section", has_text="Begin an attunement")
    await field(attempt, "Character").select_option("pc")
    for step in ("Next day", None):
        await field(attempt, "Item").fill("ring")
        await press(gm, "Begin")
        if step:
            await expect(field(attempt, "Item")).to_have_value("")
            await press(gm, step)
    await expect(gm.get_by_role("alert")).to_contain_text("attuning to Ring already")
    assert "Fighter is attuning to Ring: 6 days to go." in await game.facts()


async def test_people_are_told_apart_and_renamed_everywhere(pages, game):
    gm = pages.gm
    await tab(gm, "Characters")
    await press(gm, "Fighter")
    await field(gm, "Level").fill("6")
    await game.gm.ok("rename_member", user="other", name="Owner")
    await expect(gm.get_by_role("group", name="Played by").locator("label")).to_have_text(
        ["Owner 1", "Owner 2"]
    )
    await tab(gm, "Table")
    await press(gm.locator(".vr-line", has_text="Owner 1 plays Fighter"), "Rename")
    await gm.keyboard.type("First\n")
    await expect(gm.get_by_text("First plays Fighter")).to_be_visible()
    await game.gm.ok("revoke", user="owner")
    await tab(gm, "Characters")
    await expect(field(gm, "First (revoked)")).to_be_checked()
    await expect(field(gm, "Level")).to_have_value("6")


async def test_filters_and_placeholders_follow_the_table(pages, game):
    gm = pages.gm
    await tab(gm, "History")
    await game.sheet(name="Champion")
    await expect(field(gm, "Character")).to_contain_text("Champion")
    await game.gm.ok("configure", settings={"wording": {"attribute": {"failure": "Raté."}}})
    await tab(gm, "Call")
    await unfold(gm, "Label, narration")
    await expect(field(gm, "Narration: Failure")).to_have_attribute("placeholder", "Raté.")


async def test_defaults_are_restored_for_a_rule_set_that_is_off(pages, game):
    gm = pages.gm
    await game.gm.ok(
        "configure", settings={"critical_percent": 30, "rule_sets": ["attribute_checks"]}
    )
    await tab(gm, "Table")
    await press(gm, "Restore the defaults")
    await press(gm, "Restore the defaults: sure?")
    await expect(gm.get_by_text("Saved.")).to_be_visible()
    await field(gm, "Percentile").check()
    await press(gm, "Save the rules")
    await expect(field(gm, "Critical, in % of the chance")).to_have_value("15")


async def test_connection_notices_end_when_they_stop_being_true(browsers, tmp_path):
    with BridgeProcess(tmp_path / "data", "--demo") as bridge:
        gm = await browsers.open(bridge.links[1])
        await tab(gm, "Table")
        await press(gm, "Test the connection")
        await expect(gm.get_by_text("All is well")).to_be_visible()
    await expect(gm.locator(".vr-banner")).to_contain_text("not answering")
    await expect(gm.get_by_text("All is well")).to_have_count(0)
    await press(gm, "Pair Foundry or another browser")
    await expect(gm.get_by_role("alert")).to_contain_text("not connected")
    with BridgeProcess(bridge.data, port=bridge.port):
        await expect(gm.locator(".vr-banner, [role=alert]")).to_have_count(0)
