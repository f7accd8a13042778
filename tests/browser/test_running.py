"""Running the table, and playing at it, on the bridge's page."""

from playwright.async_api import expect

from tests.browser.support import accessible, cards, choose, field, picker, press, tab, unfold
from tests.rules.test_characteristic_saves import ROW_DICE
from tests.support.process import BridgeProcess
from tests.support.wire import STRENGTH

MARKUP = "<img src=x onerror=alert(1)><b>{name}</b>"


async def test_gm_writes_a_sheet_and_its_player_reads_it(pages, game):
    gm = pages.gm
    await tab(gm, "Characters")
    await press(gm, "New character")
    for label, value in {
        "Name": "Elf",
        "Level": "2",
        "Strength": "10",
        "Dexterity": "15",
        "Pounds carried": "80",
    }.items():
        await field(gm, label).fill(value)
    await field(gm, "Armour").select_option("chain")
    await field(gm, "Other").check()
    skills = gm.get_by_role("group", name="Skills and lore")
    await press(skills, "Add a row")
    await field(skills, "Name").fill("Swimming")
    await field(skills, "Value").fill("+25")
    await expect(gm.locator(".vr-values")).to_contain_text("Dexterity for saves9 (+0)")
    await game.call()
    await press(gm, "Save")
    await field(gm, "Blessing, wound or the like").fill("Blessed")
    await field(gm, "Plus or minus").fill("2")
    await field(gm, "Secret").uncheck()
    await press(gm, "Add")
    await accessible(gm)
    await tab(pages.other, "Sheet")
    for text in ("Swimming 25", "Blessed · all checks+2", "Loadmoderate"):
        await expect(pages.other.locator(".vr-sheet")).to_contain_text(text)
    await accessible(pages.other)


async def test_saving_a_sheet_keeps_a_wound_taken_meanwhile(pages, game):
    await tab(pages.gm, "Characters")
    await press(pages.gm, "Ogre NPC")
    await field(pages.gm, "Level").fill("9")
    strike = await game.call({"kind": "strike", "opponent": "npc", "damage": "d8"}, 50, 7)
    await game.gm.ok("apply", check=strike["id"])
    await expect(field(pages.gm, "Hit points")).to_have_value("15")
    await press(pages.gm, "Save")
    await expect(pages.gm.get_by_text("Saved.")).to_be_visible()
    await expect(field(pages.gm, "Hit points")).to_have_value("15")
    await expect(field(pages.gm, "Level")).to_have_value("9")


async def test_player_picks_a_run_on_the_ring(pages, game):
    await game.call({"kind": "score_row"}, *ROW_DICE, disclosure="narrative")
    await press(pages.gm, "Let the player pick")
    await field(pages.owner, "Start at place 10, with 7").check()
    await expect(pages.owner.locator(".vr-ring dd")).to_have_text(
        ["7 (−1)", "14 (+1)", "10 (+0)", "9 (+0)", "12 (+0)", "6 (−1)"]
    )
    await accessible(pages.owner)
    await expect(pages.other.locator(".vr-ring")).to_have_count(0)
    await expect(cards(pages.owner)).to_contain_text("Fighter has scores already")
    await press(pages.owner, "Replace the scores")
    await press(pages.owner, "Replace the scores: sure?")
    await tab(pages.owner, "Sheet")
    await expect(pages.owner.locator(".vr-scores")).to_contain_text("Strength 7Dexterity 14")


async def test_attunement_runs_from_item_to_roll(pages, game):
    gm = pages.gm
    await tab(gm, "Memory")
    await field(gm, "Item").fill("Ring")
    await field(gm, "Days to attune").fill("7")
    await press(gm, "Remember")
    attempt = gm.locator("section", has_text="Begin an attunement")
    await field(attempt, "Character").select_option("pc")
    await field(attempt, "Item").fill("ring")
    await press(gm, "Begin")
    await expect(gm.get_by_text("to Ring: 7 days to go")).to_be_visible()
    await accessible(gm)
    await press(gm, "Next week")
    await tab(gm, "Call")
    await press(gm, "Call the roll")
    game.dice.script(99)
    await press(gm, "Roll now")
    await tab(gm, "Memory")
    spent = gm.locator(".vr-line", has_text="failed to attune")
    await press(spent, "Forget")
    await press(spent, "Forget: sure?")
    await expect(spent).to_have_count(0)


async def test_gm_invites_and_revokes(pages, browsers):
    gm = pages.gm
    await tab(gm, "Table")
    await field(gm, "Name of a new player").fill("Newcomer")
    await press(gm, "Invite")
    guest = await browsers.open(
        await field(gm, "Link for Newcomer: send it to them alone").input_value()
    )
    await expect(guest.get_by_role("tab", name="Play")).to_be_visible()
    await unfold(gm, "Class abilities")
    await accessible(gm)
    row = gm.locator(".vr-line", has_text="Newcomer")
    await press(row, "Revoke")
    await press(row, "Revoke: sure?")
    await expect(guest.locator(".vr-banner")).to_contain_text("revoked your access")
    await accessible(guest)


async def test_gm_changes_rules_and_wording(pages, game):
    gm = pages.gm
    await tab(gm, "Table")
    await field(gm, "Percentile").uncheck()
    await field(gm, "Default disclosure").select_option("total")
    await press(gm, "Save the rules")
    await field(gm, "Failure").fill("{name} échoue.")
    await press(gm, "Save the wording")
    await expect(gm.get_by_text("Saved.")).to_have_count(2)
    await tab(gm, "Call")
    await picker(gm).fill("strike")
    await picker(gm).press("Enter")
    await expect(gm.get_by_role("option", name="No check matches")).to_be_visible()
    await choose(gm, "str", "Fighter")
    game.dice.script(1)
    await press(gm, "Roll now")
    await expect(cards(pages.other)).to_contain_text("1 Total 8Fighter échoue.")


async def test_gm_searches_pages_and_exports_history(pages, game):
    gm = pages.gm
    await game.call(label="Secret door", disclosure="secret")
    for _ in range(35):
        await game.gm.ok("call", characters=["pc"], terms=STRENGTH)
    await tab(gm, "History")
    await expect(cards(gm)).to_have_count(30)
    await press(gm, "Show older")
    await expect(cards(gm)).to_have_count(36)
    await field(gm, "Search").fill("doo")
    await expect(cards(gm)).to_have_count(1)
    await field(gm, "Disclosure").select_option("open")
    await expect(gm.get_by_text("Nothing matches")).to_be_visible()
    await unfold(gm, "Export")
    await accessible(gm)
    for name, secret in (("Recap as Markdown", False), ("GM's record as CSV", True)):
        async with gm.expect_download() as download:
            await press(gm, name)
        text = (await (await download.value).path()).read_text(encoding="utf-8")
        assert (text.count("Strength check"), "Secret door" in text) == (35, secret)


async def test_bad_roll_keeps_the_post_and_points_at_the_fault(pages):
    box = field(pages.owner, "Post or proposal")
    await box.fill("🎲 hit [1d0]")
    await press(pages.owner, "Post")
    await expect(pages.owner.get_by_role("alert")).to_contain_text("A die has from 1")
    await pages.owner.keyboard.type("2d1")
    await box.press("Control+Enter")
    await expect(cards(pages.gm)).to_contain_text("🎲 hit 2d1: [1, 1] = 2")
    await expect(box).to_have_value("")


async def test_markup_stays_text_everywhere(pages, game):
    await game.gm.ok("invite", user="owner", name=MARKUP)
    await game.sheet(name=MARKUP, skills={MARKUP: 1}, **{"class": MARKUP})
    await game.gm.ok("put_modifier", character="pc", modifier={"name": MARKUP, "value": 1})
    await game.gm.ok("put_prepared", name=MARKUP, note=MARKUP, terms=STRENGTH)
    await game.owner.ok("propose", character="pc", text=MARKUP)
    await game.owner.ok("post", text=MARKUP)
    await game.call(ask=True, label=MARKUP)
    words = {
        "label": MARKUP,
        "note": MARKUP,
        "narration": {"success": MARKUP},
        "disclosure": "open",
    }
    await game.call({"kind": "attune", "item": MARKUP}, 1, **words)
    for page in (pages.gm, pages.owner):
        for each in await page.get_by_role("tab").all():
            await each.click()
            await expect(page.get_by_role("tabpanel")).to_contain_text("<img src=x")
        await expect(page.locator("main img, main b")).to_have_count(0)


async def test_phone_fits_every_tab(browsers, bridge, game):
    await game.call({"kind": "strike", "damage": "d8"}, label="x" * 200, disclosure="open")
    await game.call({"kind": "score_row"})
    await game.call(ask=True)
    for token in (game.tokens["gm"], game.tokens["owner"]):
        phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
        page = await browsers.open(
            f"http://127.0.0.1:{bridge.port}/#token={token}", color_scheme="dark", **phone
        )
        await expect(cards(page)).to_have_count(3)
        for each in await page.get_by_role("tab").all():
            await each.tap()
            assert await page.get_by_role("tabpanel").evaluate(
                "(p) => [p.scrollWidth, innerWidth]"
            ) == [360, 360]
            await accessible(page)


async def test_restart_loses_nothing_typed_and_a_used_link_says_so(browsers, tmp_path):
    with BridgeProcess(tmp_path / "data", "--demo") as bridge:
        gm = await browsers.open(bridge.links[1])
        await choose(gm, "str", "Fighter")
        await field(gm, "Blind").check()
        await press(gm, "Roll now")
        await field(gm, "Narration").fill("Half a thought")
        await field(gm, "Challenge level").fill("7")
        late = await browsers.open(bridge.links[1])
        await expect(late.get_by_role("alert")).to_contain_text("used up or has expired")
        await accessible(late)
    await expect(gm.locator(".vr-banner")).to_contain_text("not answering")
    await press(gm, "Test the connection")
    await expect(gm.locator(".vr-banner")).to_contain_text("Nothing answers at")
    with BridgeProcess(bridge.data, port=bridge.port):
        await expect(gm.locator(".vr-banner")).to_be_hidden()
        await expect(field(gm, "Challenge level")).to_have_value("7")
        await press(gm, "Tell the narration")
        await expect(cards(gm).locator(".vr-narration")).to_have_text("Half a thought")
