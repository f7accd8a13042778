"""Sheets, modifiers and settings, edited while other things change."""

from playwright.async_api import expect

from tests.browser.support import accessible, choose, field, press, tab, unfold


async def open_sheet(gm, name):
    await tab(gm, "Characters")
    await press(gm.get_by_role("tabpanel"), name)


async def test_each_lasting_modifier_starts_afresh_and_none_is_replaced_unasked(pages):
    gm = pages.gm
    rows = gm.locator("section", has_text="Lasting modifiers").locator(".vr-bar > p")

    async def add(name, value):
        await field(gm, "Blessing, wound or the like").fill(name)
        await field(gm, "Plus or minus").fill(value)
        await press(gm, "Add")

    await open_sheet(gm, "Fighter")
    await unfold(gm, "Only for some kinds")
    await expect(field(gm, "Flat chance")).to_have_count(0)
    await gm.get_by_role("checkbox", name="Strike").check()
    await add("Wound", "-2")
    await expect(rows).to_have_text(["Wound −2 · Strike · Secret"])
    await add("wound", "-1")
    await expect(gm.get_by_text("Fighter already has “Wound” at -2.")).to_be_visible()
    await accessible(gm)
    await press(gm, "Add this as “wound 2”")
    await expect(rows).to_have_text(
        ["Wound −2 · Strike · Secret", "wound 2 −1 · all checks · Secret"]
    )
    await add("Wound", "-5")
    await press(gm, "Replace it")
    await expect(rows).to_contain_text(["wound 2 −1", "Wound −5 · all checks"])


async def second_gm(browsers, bridge):
    return await browsers.open(f"http://127.0.0.1:{bridge.port}/#token={await bridge.token()}")


async def test_saving_one_score_keeps_a_loss_to_another(pages, game):
    await open_sheet(pages.gm, "Fighter")
    await field(pages.gm, "Dexterity").fill("17")
    loss = await game.call({"kind": "constitution_loss", "points": 4})
    await game.gm.ok("apply", check=loss["id"])
    await press(pages.gm, "Save")
    await expect(field(pages.gm, "Constitution")).to_have_value("9")
    await expect(field(pages.gm, "Dexterity")).to_have_value("17")


async def test_two_gms_save_one_sheet(pages, browsers, bridge):
    gms = first, second = pages.gm, await second_gm(browsers, bridge)
    for gm in gms:
        await open_sheet(gm, "Fighter")
    await field(first, "Name").fill("Champion")
    await field(first, "Other").check()
    await field(first, "Magic").fill("")
    await press(first.get_by_role("group", name="Skills and lore"), "Remove")
    await field(second, "Luck").fill("31")
    await field(
        second.get_by_role("group", name="Skills and lore").locator(".vr-pair").last, "Value"
    ).fill("6")
    for gm in gms:
        await press(gm, "Save")
        await expect(gm.get_by_text("Saved.")).to_be_visible()
    await tab(pages.other, "Sheet")
    await expect(pages.other.locator(".vr-sheet h2")).to_have_text("Champion")
    await expect(pages.other.locator(".vr-sheet")).to_contain_text("Percentile saveLuck 31Cast")
    await expect(pages.other.locator(".vr-sheet")).to_contain_text(
        "SkillInformation 6LoreReligious lore 20"
    )


async def test_two_gms_save_the_rules_and_the_wording(pages, browsers, bridge):
    gms = first, second = pages.gm, await second_gm(browsers, bridge)
    for gm, number, words in zip(
        gms,
        ("Initiative die (sides)", "Length of the row of scores"),
        ("Success", "Failure"),
        strict=True,
    ):
        await tab(gm, "Table")
        await field(gm, number).fill("8")
        await field(gm, words).fill(f"Our {words}")
    for gm in gms:
        await press(gm, "Save the rules")
        await press(gm, "Save the wording")
        await expect(gm.get_by_text("Saved.")).to_have_count(2)
    for gm in (first, second):
        for label in ("Initiative die (sides)", "Length of the row of scores"):
            await expect(field(gm, label)).to_have_value("8")
        for label in ("Success", "Failure"):
            await expect(field(gm, label)).to_have_value(f"Our {label}")


async def test_monster_and_chance_are_typed_as_the_book_prints_them(pages):
    gm = pages.gm
    await tab(gm, "Characters")
    await press(gm, "New character")
    typed = {"Name": "Owlbear", "Hit dice (monsters)": "5+1*", "Armour class (ascending)": "5 [14]"}
    for label, value in (typed | {"Pounds carried": "1.200"}).items():
        await field(gm, label).fill(value)
    await press(gm, "Save")
    await expect(gm.get_by_role("alert")).to_contain_text("could be 1200 or 1.2")
    await field(gm, "Pounds carried").fill("12 lb")
    await press(gm, "Save")
    await expect(field(gm, "Hit dice (monsters)")).to_have_value("5")
    await expect(field(gm, "Armour class (ascending)")).to_have_value("14")
    await tab(gm, "Call")
    await choose(gm, "flat", "Fighter")
    await field(gm, "Chance, such as 30 or 2-in-6").fill("3-in-6")
    await expect(gm.locator(".vr-odds-row strong")).to_have_text("50%")
