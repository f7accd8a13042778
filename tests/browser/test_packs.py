"""Choosing a game and writing one, through the screens."""

from playwright.async_api import expect

from tests.browser.support import (
    accessible,
    button,
    cards,
    choose,
    double_click,
    field,
    picker,
    press,
    tab,
    unfold,
    working,
)
from tests.support.kinds import HOUSE
from tests.support.process import BridgeProcess

TEXT = "The pack's text"


def level(page, name):
    return page.get_by_role("radio", name=name, exact=True)


async def test_gm_pastes_a_game_and_a_player_reads_its_result(pages, game):
    gm = pages.gm
    await tab(gm, "Table")
    await field(gm, TEXT).fill(HOUSE.replace("@nerve", "@nerv"))
    await expect(gm.get_by_text("Did you mean @nerve?")).to_be_visible()
    await expect(button(gm, "Save the pack")).to_be_disabled()
    await press(gm, "Show me where")
    await gm.keyboard.type("@nerve")
    await expect(gm.locator(".vr-sample")).to_contain_text("Unshaken 27.8%")
    await accessible(gm)
    await gm.reload()
    await tab(gm, "Table")
    await expect(field(gm, TEXT)).to_have_value(HOUSE)
    await expect(gm.locator(".vr-sample")).to_be_visible()
    await double_click(gm, button(gm, "Save the pack"))
    await expect(gm.get_by_text("Our house rules is saved and on.")).to_be_visible()

    await tab(gm, "Characters")
    await gm.locator(".vr-pane:visible").get_by_role("button", name="Fighter").click()
    await field(gm, "Nerve").fill("+1")
    await press(gm, "Save")
    await tab(gm, "Call")
    await choose(gm, "courage", "Fighter")
    await field(gm, "Difficulty").fill("11")
    await expect(gm.locator(".vr-call .vr-odds-row strong")).to_have_text("41.7%")
    await press(gm, "Ask players to roll")
    game.dice.script(4, 4)
    await press(pages.owner, "Roll Steady nerves for Fighter")
    await expect(cards(pages.other)).to_contain_text("Fighter holds.")
    await expect(await working(cards(gm))).to_contain_text("Difficulty11")
    assert "ifficulty" not in "".join(pages.owner.received + pages.other.received)


async def test_new_table_asks_for_its_game(browsers, tmp_path):
    with BridgeProcess(tmp_path / "data") as bridge:
        gm = await browsers.open(bridge.links[0])
        await expect(gm.get_by_text("Which game does this table play?")).to_be_visible()
        await accessible(gm)
        await gm.reload()
        await double_click(gm, gm.get_by_role("button", name="Pathfinder 2e"))
        await picker(gm).fill("sav")
        await expect(gm.get_by_role("listbox").get_by_role("option")).to_have_count(3)
        await tab(gm, "Table")
        await press(gm, "Restore the defaults")
        await press(gm, "Restore the defaults: sure?")
        await expect(gm.get_by_text("Saved.", exact=True)).to_be_visible()
        await gm.reload()
        await choose(gm, "seek")
        await expect(picker(gm)).to_have_value("Perception")


async def test_new_table_starts_from_an_uploaded_pack(browsers, tmp_path):
    (file := tmp_path / "ours.toml").write_text(HOUSE, encoding="utf-8-sig", newline="\r\n")
    with BridgeProcess(tmp_path / "data") as bridge:
        gm = await browsers.open(bridge.links[0])
        await unfold(gm, "Another game")
        async with gm.expect_file_chooser() as chooser:
            await press(gm, "Upload a file")
        await (await chooser.value).set_files(file)
        await press(gm, "Save the pack")
        await picker(gm).click()
        await expect(gm.get_by_role("listbox").get_by_role("option")).to_have_text(
            ["Steady nerves", "Initiative", "Flat chance"]
        )


async def test_editing_guards_typing_and_another_gms_work(pages, game):
    gm, row = pages.gm, pages.gm.get_by_role("group", name="Our house rules")
    await game.gm.ok("put_pack", text=HOUSE)
    await game.gm.ok("put_prepared", name="Crypt", terms={"kind": "house.steady"})
    await tab(gm, "Table")
    await press(row, "Edit")
    await expect(field(gm, TEXT)).to_have_value(HOUSE)
    await field(gm, TEXT).fill(mine := HOUSE.replace("kinds.steady", "kinds.calm"))
    await expect(gm.get_by_text("These checks would go: Steady nerves.")).to_be_visible()
    await press(gm, "Copy")
    await expect(gm.get_by_role("alert")).to_contain_text("not saved")
    await game.gm.ok("put_pack", text=HOUSE + "# Theirs")
    await press(gm, "Save the pack")
    await expect(gm.get_by_role("alert")).to_contain_text("Another GM has saved")
    await press(gm, "Save the pack")
    await expect(field(gm, TEXT)).to_have_value("")
    assert (await game.gm.ok("get_pack", pack="house"))["text"] == mine
    await tab(gm, "Prepared")
    await expect(gm.get_by_text("has gone from this table")).to_be_visible()


async def test_search_lowers_the_level_and_a_roll_for_no_one_stays_secret(pages, game):
    gm = pages.gm
    await game.gm.ok("configure", settings={"rule_sets": ["old_school"]})
    await expect(field(gm, "Against magic")).to_be_visible()  # The old rules had a reaction too.
    await choose(gm, "reaction")
    await level(gm, "Open").check()
    await expect(gm.get_by_text("With no one picked, it stays secret")).to_be_visible()
    game.dice.script(6, 6, 1)
    await press(gm, "Roll now")
    await expect(cards(gm)).to_contain_text("Friendly")
    await choose(gm, "secret doors", "Fighter")
    await expect(level(gm, "Narrative")).to_be_checked()
    await press(gm, "Roll now")
    await expect(cards(pages.other)).to_have_count(1)
    await expect(cards(pages.other)).to_contain_text("Fighter goes over the walls.")


async def test_advantage_is_for_one_call_and_the_form_outlives_its_pack(pages, game):
    gm = pages.gm
    text = (await game.gm.ok("get_pack", pack="dnd5e"))["text"].replace('"dnd5e"', '"ours"')
    await game.gm.ok("put_pack", text=text)
    await choose(gm, "arcana skill", "Fighter")
    await field(gm, "DC").fill("12")
    await field(gm, "Roll").select_option("advantage")
    await double_click(gm, button(gm, "Ask players to roll"))
    await expect(field(gm, "Roll")).to_have_value("normal")
    await game.gm.ok("delete_pack", pack="ours")
    await expect(field(gm, "DC")).to_have_count(0)
    game.dice.script(2, 12)
    await press(pages.owner, "Roll Arcana check for Fighter")
    await expect(cards(gm).locator(".vr-check")).to_have_attribute("data-tone", "good")
    await expect(cards(pages.other)).to_contain_text("Fighter succeeds.")
