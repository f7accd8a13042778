"""Players get the words on the GM's screen, and only those whom the screen names get them."""

from playwright.async_api import expect

from tests.browser.support import accessible, cards, field, press, tab, unfold
from tests.support.wire import PC, STRENGTH


async def test_release_all_sends_the_words_on_each_card(pages, game):
    gm, party = pages.gm, ["pc", "elf", "imp"]
    for name in party[1:]:
        await game.gm.ok("put_character", character=PC | {"id": name, "name": name.title()})
    await game.call(characters=party, disclosure="blind")
    boxes = gm.get_by_label("Narration for")
    for place, words in enumerate(["Silence.", "", "{name} waits."]):
        await boxes.nth(place).fill(words)
    await expect(gm.locator(".vr-for-all")).to_contain_text("Release allto the whole table")
    await press(gm, "Reveal all")
    for control in ("Release all", "Tell the narration", "Show the total"):
        await press(gm, control)
        await expect(gm.get_by_role("alert")).to_contain_text("The narration for Elf is empty")
    assert {view["view"] for view in await game.other.checks()} == {"blind"}
    await tab(gm, "History")
    await expect(boxes.nth(0)).to_have_value("Silence.")
    await boxes.nth(1).fill("Nothing.")
    await tab(gm, "Call")
    await expect(boxes.nth(1)).to_have_value("Nothing.")
    await press(gm, "Release all")
    await expect(cards(pages.other).locator(".vr-narration")).to_have_text(
        ["Silence.", "Nothing.", "Imp waits."]
    )


async def test_another_gms_rewording_shows_once_mine_is_sent(pages, game):
    check = (await game.call(disclosure="blind"))["id"]
    await field(pages.gm, "Narration").fill("Mine.")
    await press(pages.gm, "Save the wording")
    await expect(cards(pages.gm).locator(".vr-narration")).to_have_text("Mine.")
    await game.gm.ok("disclose", check=check, disclosure="blind", narration="Theirs.")
    await expect(field(pages.gm, "Narration")).to_have_value("Theirs.")
    await press(pages.gm, "Tell the narration")
    await expect(cards(pages.other)).to_contain_text("Theirs.")


async def test_grievous_words_wait_for_yes(pages, game):
    await game.call(
        {"kind": "strike"}, 1, narration={"grievous": "An arm falls.", "any": "A blow."}
    )
    await expect(cards(pages.gm)).to_contain_text("Yes makes the narration: “An arm falls.”")
    await expect(cards(pages.other)).to_contain_text("A blow.")
    await press(pages.gm, "Yes")
    await expect(cards(pages.other)).to_contain_text("An arm falls.")


async def test_secret_check_is_revealed_to_whom_the_card_says(pages, game):
    gm, who = pages.gm, field(pages.gm, "A reveal goes to")
    await game.call(STRENGTH, disclosure="secret", label="Hunch")
    await unfold(gm, "Reveal, reword")
    await expect(who.locator(":checked")).to_have_text("Owner only")
    await game.sheet(owners=["other"])
    await expect(who.locator(":checked")).to_have_text("Other only")
    await accessible(gm)
    await press(gm, "Tell the narration")
    await expect(cards(pages.other)).to_contain_text("Hunch")
    await expect(cards(gm)).to_contain_text("A reveal or rewording goes to Other only.")
    assert await game.owner.checks() == []

    await game.call(STRENGTH, disclosure="secret", audience="owners", label="Omen")
    await expect(cards(gm)).to_have_count(2)
    await unfold(gm, "Reveal, reword")
    await who.select_option(label="the whole table")
    await press(gm, "Tell the narration")
    await expect(cards(pages.owner)).to_contain_text("Omen")


async def test_proposal_is_decided_for_its_author_unless_the_gm_says_otherwise(pages, game):
    gm, who = pages.gm, field(pages.gm, "“It works” or “It fails” goes to")
    await game.owner.ok("propose", character="pc", text="I pocket the gem")
    await expect(who.locator(":checked")).to_have_text("Owner only")
    await press(gm, "It works")
    await expect(cards(pages.owner)).to_contain_text("Owners only")
    assert await game.other.news() == []
    await game.owner.ok("propose", character="pc", text="I shout")
    await who.select_option(label="the whole table")
    await game.owner.ok("propose", character="pc", text="I hide")
    await expect(gm.locator(".vr-queue .vr-card")).to_have_count(2)
    await press(gm, "It fails")
    await expect(cards(pages.other)).to_contain_text("does not go as Fighter hoped")
