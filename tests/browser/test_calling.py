"""Calling checks from the bridge's page."""

import re

from playwright.async_api import expect

from tests.browser.support import (
    accessible,
    cards,
    choose,
    field,
    picker,
    press,
    tab,
    unfold,
    working,
)
from tests.support.kinds import KINDS, NUMBERS, turn_everything_on
from tests.support.wire import STRENGTH


async def test_three_actions_call_a_check_and_the_prompt_survives_a_reload(pages, game):
    await choose(pages.gm, "str", "Fighter")
    await press(pages.gm, "Ask players to roll")
    await expect(cards(pages.other)).to_contain_text("Waiting")
    await pages.owner.reload()
    game.dice.script(11)
    await accessible(pages.owner)
    await accessible(pages.gm)
    await press(pages.owner, "Roll Strength check for Fighter")
    await expect(await working(cards(pages.gm))).to_contain_text(
        "Total18Base (prime)12Challenge level+0"
    )
    for page in (pages.owner, pages.other):
        await expect(cards(page)).to_have_text(
            re.compile(r"^Strength check[\d:\sAPM]+FighterFighter manages it\.$")
        )
        await expect(page.locator(".vr-prompt, [data-tone]")).to_have_count(0)
    assert not [url for url in [*pages.owner.urls, pages.owner.url] if game.tokens["owner"] in url]


async def test_keyboard_alone_calls_and_rolls(pages):
    async def reach(page, wanted):
        for _ in range(20):
            await page.keyboard.press("Tab")
            if await wanted.evaluate("(element) => element === document.activeElement"):
                return
        raise AssertionError(f"Tab never reached {wanted}")

    gm = pages.gm
    await reach(gm, gm.get_by_role("button", name="Whole party"))
    await gm.keyboard.press("Space")
    await reach(gm, picker(gm))
    await gm.keyboard.type("pois saving")
    await accessible(gm)
    await gm.keyboard.press("Enter")
    await gm.keyboard.press("Enter")
    await expect(pages.owner.locator(".vr-prompt")).to_contain_text("Saving throw")
    await reach(pages.owner, pages.owner.locator(".vr-prompt button"))
    await pages.owner.keyboard.press("Enter")
    await expect(await working(cards(gm))).to_contain_text("Constitution 13")
    await expect(pages.owner.locator(".vr-announcer")).to_contain_text("Saving throw. Fighter")


async def test_odds_and_preview_follow_the_form(pages):
    gm, odds = pages.gm, pages.gm.locator(".vr-odds-row strong")
    await choose(gm, "str", "Fighter", "Ogre")
    await press(gm, "Difficult")
    await expect(odds).to_have_text(["50%", "45%"])
    await field(gm, "Challenge level").fill("−1")
    await expect(odds).to_have_text(["85%", "80%"])
    await field(gm, "Opponent").select_option("npc")
    await expect(odds).to_have_text(["60%", "55%"])
    await unfold(gm, "Label, narration")
    await field(gm, "Narration: Success").fill("The door gives for {name}.")
    await expect(gm.locator(".vr-call .vr-card")).to_contain_text("The door gives for Fighter.")
    await field(gm, "Secret").check()
    await expect(gm.locator(".vr-call .vr-card")).to_have_text("Nothing at all.")
    await field(gm, "Challenge level").fill("hard")
    await expect(field(gm, "Challenge level")).to_have_accessible_description(
        re.compile("a number")
    )


async def test_settings_are_remembered_but_nothing_is_more_public_than_it_looks(pages, game):
    gm = pages.gm
    await field(gm, "Secret").check()
    await choose(gm, "wis", "Fighter")
    await expect(field(gm, "Secret")).to_be_checked()
    await field(gm, "Open").check()
    await press(gm, "Roll now")
    await expect(await working(cards(pages.other))).to_contain_text("Challenge class")
    await gm.reload()
    await expect(field(gm, "Open")).to_be_checked()
    await expect(field(gm, "Check")).to_have_value("Wisdom · Attribute check")
    await gm.locator(".vr-chip", has_text="Ogre").click()
    for count, tick in enumerate((False, True, False, False), 2):
        if tick:
            await field(gm, "NPCs too").check()
        if count == 5:
            await press(gm, "Clear")
            await press(gm, "Ogre NPC")
        await press(gm, "Roll now")
        await expect(cards(gm)).to_have_count(count)
    assert [view["disclosure"] for view in await game.gm.checks()] == [
        "open",
        "secret",
        "open",
        "open",
        "secret",
    ]
    await choose(gm, "service")
    await expect(field(gm, "Secret")).to_be_checked()


async def test_folded_options_do_not_ride_along_on_the_next_call(pages, game):
    gm = pages.gm
    await choose(gm, "str", "Fighter")
    await unfold(gm, "More options")
    await field(gm, "Modifier").fill("3")
    await field(gm, "Dice rolled by hand").fill("10")
    await press(gm, "Roll now")
    await expect(cards(gm)).to_contain_text("Rolled by hand")
    await field(gm, "Decide without dice").select_option("failure")
    await press(gm, "Decide now")
    await expect(cards(gm)).to_have_count(2)
    first, second = await game.gm.checks()
    assert (first["total"], second["decided"], "modifier" in second["terms"]) == (20, True, False)


async def test_every_kind_can_be_called_from_the_catalogue(pages, game):
    gm = pages.gm
    needs = {
        "saving_throw": {"Category": "fear"},
        "class_ability": {"Ability": "hide"},
        "constitution_loss": {"Points taken": "2"},
        "cast": {"Spell": "Light"},
        "bend_bars": {"Obstacle": "gate"},
        "attune": {"Item": "ring"},
        "skill": {"Skill": "tracking"},
        "lore": {"Lore": "religious lore"},
    }
    await game.sheet(**{"class": "rogue"}, numbers=NUMBERS)
    await press(gm, "Whole party")
    searches = {
        "dnd5e.check": "ability check d20",
        "pf2e.perception": "seek",
        "roll_table": "weather",
    }
    await game.gm.ok("put_roll_table", name="Weather", text="Rain\nFog")
    await turn_everything_on(game.gm)
    forms = (await game.state())["info"]["catalogue"]["kinds"]
    titles = {form["kind"]: form["title"] for form in forms}
    for count, (name, kind) in enumerate(KINDS.items(), 1):
        await choose(gm, searches.get(name, titles[name]))
        against = {"DC": "12"} if kind.game in ("dnd5e", "pf2e") else {}
        for label, value in needs.get(name, against).items():
            await field(gm, label).fill(value)
        if name in ("contest", "endurance", "attack"):
            await field(gm, "Opponent").select_option("npc")
        await press(gm, "Roll now")
        await expect(cards(gm)).to_have_count(count)
    assert [view["terms"]["kind"] for view in await game.gm.checks()] == list(KINDS)
    for scheme in ("light", "dark"):
        await gm.emulate_media(color_scheme=scheme)
        await accessible(gm)


async def test_group_summary_counts_only_what_its_viewer_knows(pages, game):
    await game.gm.ok(
        "put_character",
        character={
            "id": "elf",
            "name": "Elf",
            "owners": ["other"],
            "level": 1,
            "scores": {"str": 9},
        },
    )
    await game.call(STRENGTH, 20, characters=["pc", "elf", "npc"], ask=True)
    game.dice.script(20, 1)
    await press(pages.owner, "Roll Strength check for Fighter")
    summaries = [page.locator(".vr-tally") for page in (pages.gm, pages.other)]
    await expect(summaries[0]).to_have_text("2 of 3 rolled · Success: 2")
    await expect(summaries[1]).to_have_text("1 of 2 rolled")
    await press(pages.gm, "Roll the rest")
    await expect(summaries[0]).to_have_text("Most pass · Success: 2 · Failure: 1")


async def test_gm_enters_dice_decides_or_cancels_for_an_absent_player(pages, game):
    gm = pages.gm
    for step, shown in (
        ("dice", "Rolled by hand"),
        ("Failure", "Decided"),
        ("Cancel", "Cancelled"),
    ):
        await game.call(ask=True)
        await unfold(gm, "Enter dice")
        if step == "dice":
            await field(gm.locator(".vr-feed"), "Dice rolled by hand").fill("12")
        await press(cards(gm).first, "Use these" if step == "dice" else step)
        await expect(cards(gm).first).to_contain_text(shown)
    await expect(pages.owner.locator(".vr-prompt")).to_have_count(0)


async def test_gm_holds_words_releases_raises_and_voids(pages, game):
    gm, seen = pages.gm, cards(pages.other)
    await game.call({"kind": "bend_bars", "obstacle": "gate"}, 99, disclosure="blind")
    await expect(seen).to_contain_text("Only the GM knows")
    await field(gm, "Narration").fill("It seems to shift.")
    await game.owner.ok("post", text="Hurry up [d6]")
    await expect(cards(gm)).to_have_count(2)
    await expect(field(gm, "Narration")).to_be_focused()
    await press(gm, "Tell the narration")
    await expect(seen.last).to_contain_text("It seems to shift.")
    await unfold(gm, "Reveal, reword")
    await press(gm, "Show the total")
    await expect(seen.last).to_contain_text("Total 99")
    await press(gm, "Void")
    await press(gm, "Void: sure?")
    await expect(seen.last).to_contain_text("Void")
    assert await game.facts() == []


async def test_lesser_success_offers_the_follow_up(pages, game):
    await game.call({"kind": "class_ability", "ability": "hide", "allow_non_class": True}, 20)
    await press(pages.gm, "Does anyone notice?")
    await expect(field(pages.gm, "Check")).to_have_value("Wisdom · Attribute check")


async def test_prepared_check_is_kept_found_and_fired(pages):
    gm = pages.gm
    await choose(gm, "dex")
    await unfold(gm, "Label, narration")
    await field(gm, "Label that players see").fill("Leap the gap")
    await unfold(gm, "Keep as a prepared")
    await field(gm, "Name, for you alone").fill("Chasm")
    await press(gm, "Save")
    await expect(gm.locator(".vr-origin")).to_contain_text("Prepared: Chasm")
    await gm.reload()
    await press(gm, "Whole party")
    await tab(gm, "Prepared")
    await field(gm, "Search").fill("CHAS")
    await accessible(gm)
    await press(gm, "Ask the selected")
    await expect(pages.owner.locator(".vr-prompt")).to_contain_text("Leap the gap")


async def test_proposal_is_set_terms_decided_or_declined(pages):
    gm, owner = pages.gm, pages.owner

    async def propose(text):
        await field(owner, "Post or proposal").fill(text)
        await press(owner, "Propose an attempt")
        await expect(gm.locator(".vr-queue")).to_contain_text(text)

    await propose("I force the door")
    await accessible(gm)
    await press(gm, "Set the terms")
    await choose(gm, "str")
    await press(gm, "Ask players to roll")
    await expect(owner.locator(".vr-prompt")).to_be_visible()
    for text, answer in (("I knock", "It works"), ("I fly", "Decline")):
        await expect(gm.locator(".vr-queue .vr-card")).to_have_count(0)
        await propose(text)
        await field(gm, "Your words, if you decide or decline").fill(f"Reply to {text}")
        await press(gm, answer)
        await expect(owner.locator(".vr-page")).to_contain_text(f"Reply to {text}")
