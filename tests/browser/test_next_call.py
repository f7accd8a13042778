"""What one call leaves in the form for the next."""

import pytest
from playwright.async_api import expect

from tests.browser.support import accessible, button, cards, choose, field, press, tab, unfold
from tests.support.wire import NPC, PC, STRENGTH


def level(gm):
    return gm.locator(".vr-ladder label:has(:checked)")


async def roll(gm, game, name="Roll now"):
    """The GM's view of the check that pressing the button makes."""
    await game.gm.news()
    before = await cards(gm).count()
    await press(gm, name)
    await expect(cards(gm)).to_have_count(before + 1)
    (check,) = await game.gm.checks()
    return check


async def call_again(gm):
    await unfold(cards(gm).first, "Reveal, reword")
    await press(gm, "Call again")


async def test_level_chosen_after_a_prepared_check_holds(pages, game):
    gm = pages.gm
    await game.gm.ok("put_prepared", name="Door", terms=STRENGTH, disclosure="open")
    await choose(gm, "door")
    await expect(level(gm)).to_have_text("Open")
    await choose(gm, "wis")
    await expect(level(gm)).to_have_text("Narrative")
    await choose(gm, "door")
    await field(gm, "Blind").check()
    await choose(gm, "wis")
    await expect(level(gm)).to_have_text("Blind")


async def test_nothing_but_the_gm_raises_the_level_or_widens_the_audience(pages, game, browsers):
    gm = pages.gm
    await game.call(disclosure="blind", audience="owners")
    await press(gm, "Call again")
    await game.call(disclosure="open")
    await expect(cards(gm)).to_have_count(2)
    await call_again(gm)
    await game.gm.ok("configure", settings={"disclosure": "total"})
    await choose(gm, "scores for")
    await expect(button(gm, "Use Total")).to_be_visible()
    await accessible(gm)
    other_tab = await browsers.open(gm.url, gm.context)
    await field(other_tab, "Open").check()
    for _ in range(2):
        await expect(level(gm)).to_have_text("Blind")
        await expect(field(gm, "Owners only")).to_be_checked()
        await gm.reload()
    await choose(gm, "scores for")
    await press(gm, "Use Total")
    await expect(level(gm)).to_have_text("Total")


@pytest.mark.parametrize("source", ["ladder", "again", "prepared", "kind", "table"])
async def test_secret_holds_through_a_search_and_a_reload(pages, game, source):
    gm = pages.gm
    await game.gm.ok("put_prepared", name="Door", terms=STRENGTH, disclosure="secret")
    await game.call(disclosure="secret")
    await {
        "ladder": field(gm, "Secret").check,
        "again": lambda: call_again(gm),
        "prepared": lambda: choose(gm, "door"),
        "kind": lambda: choose(gm, "service"),
        "table": lambda: game.gm.ok("configure", settings={"disclosure": "secret"}),
    }[source]()
    await expect(level(gm)).to_have_text("Secret")
    await game.gm.ok("configure", settings={"disclosure": "narrative"})
    await choose(gm, "wis")
    await expect(level(gm)).to_have_text("Secret")
    await gm.reload()
    await expect(level(gm)).to_have_text("Secret")


@pytest.mark.parametrize("chosen", ["Secret", "Open"])
async def test_preparing_leaves_the_live_level_alone(pages, game, chosen):
    gm = pages.gm
    await field(gm, chosen).check()
    await unfold(gm, "Keep as a prepared")
    await field(gm, "Name, for you alone").fill("Trap")
    await press(gm, "Save")
    await expect(gm.locator(".vr-origin")).to_contain_text("Prepared: Trap")
    await expect(level(gm)).to_have_text(chosen)
    await expect(gm.get_by_text("next check is back at Narrative")).to_have_count(
        int(chosen == "Secret")
    )
    await choose(gm, "wis")
    await expect(level(gm)).to_have_text("Narrative")
    assert (await game.state())["prepared"][0]["disclosure"] == chosen.lower()


async def test_call_again_keeps_the_cover_and_not_the_granted_try(pages, game):
    gm = pages.gm
    terms = {"kind": "bend_bars", "obstacle": "gate", "retry": True}
    await game.call(terms, 99, label="{name} leans", narration={"any": "Dust falls."})
    await call_again(gm)
    await expect(gm.locator(".vr-odds")).to_contain_text("already failed at gate")
    await unfold(gm, "More options")
    await field(gm, "Grant another try").check()
    check = await roll(gm, game)
    assert (check["label"], check["narration"]) == ("Fighter leans", "Dust falls.")
    await expect(field(gm, "Grant another try")).not_to_be_checked()
    await press(gm, "Call again")
    await choose(gm, "wis")
    assert (await roll(gm, game))["label"] == "Wisdom check"


async def test_opponent_and_damage_stay_with_their_attacker(pages, game):
    gm = pages.gm

    async def attack():
        await field(gm, "Opponent").select_option("npc")
        await field(gm, "Damage, such as 1d8").fill("1d10")
        return (await roll(gm, game))["terms"]

    await choose(gm, "melee", "Fighter")
    first = await attack()
    await expect(field(gm, "Armour class (ascending)")).to_have_attribute(
        "placeholder", "opponent's"
    )
    assert (await roll(gm, game))["terms"] == first
    for leave in (lambda: gm.reload(), lambda: press(gm, "Ogre NPC")):
        await leave()
        await expect(field(gm, "Opponent")).to_have_value("")
        await expect(field(gm, "Damage, such as 1d8")).to_have_value("")
        await press(gm, "Whole party")
        await attack()
    await choose(gm, "poison")
    assert (await roll(gm, game))["target"] == 18
    await field(gm, "Opponent").select_option("npc")
    await choose(gm, "fear")
    assert (await roll(gm, game))["target"] == 22


async def test_proposal_is_answered_only_by_its_own_call(pages, game):
    gm = pages.gm
    plan = {"label": "Heave", "narration": {"any": "The vault opens."}, "outcome": "success"}
    await game.gm.ok("put_prepared", name="Door", terms=STRENGTH, **plan)
    await game.owner.ok("propose", character="pc", text="I listen")
    await press(gm, "Set the terms")
    await press(gm, "Clear")
    await choose(gm, "wis", "Ogre")
    await roll(gm, game)
    await expect(gm.locator(".vr-queue")).to_contain_text("I listen")
    await choose(gm, "door")
    await press(gm, "Set the terms")
    await expect(gm.locator(".vr-origin")).to_have_text(["Answering Fighter: “I listen”×"])
    check = await roll(gm, game)
    assert (check["label"], check["target"]) == ("Strength check", 12)
    assert not {"written", "decided"} & set(check)
    await expect(gm.locator(".vr-queue .vr-card, .vr-origin")).to_have_count(0)


async def test_prepared_check_keeps_its_decision(pages, game):
    gm = pages.gm
    await choose(gm, "str", "Fighter")
    await unfold(gm, "More options")
    await field(gm, "Decide without dice").select_option("failure")
    await field(gm, "Opponent").select_option("npc")
    await field(gm, "Dice rolled by hand").fill("3")
    await unfold(gm, "Keep as a prepared")
    await field(gm, "Name, for you alone").fill("Illusion")
    await press(gm, "Save")
    await expect(gm.get_by_role("alert")).to_contain_text("cannot keep dice")
    await field(gm, "Dice rolled by hand").fill("")
    await press(gm, "Save")
    await choose(gm, "wis")
    await choose(gm, "illusion prep")
    checks = [await roll(gm, game, "Decide now") for _ in range(2)]
    await tab(gm, "Prepared")
    await expect(gm.get_by_role("tabpanel")).to_contain_text("Decided: Failure")
    await press(gm, "Roll for the selected")
    await expect(cards(gm)).to_have_count(3)
    checks += await game.gm.checks()
    assert [(check["outcome"], check["decided"]) for check in checks] == [("failure", True)] * 3


async def test_prepared_terms_reach_the_roll_whole(pages, game):
    gm, terms = pages.gm, {"kind": "attribute", "attribute": "str"}
    await game.gm.ok("put_character", character=PC | {"id": "elf", "name": "Elf"})
    await game.gm.ok("put_character", character=NPC | {"id": "imp"})
    for name, more in {
        "Cliff": {"difficulty": "very_difficult", "challenge_levels": {"elf": 2}},
        "Duel": {"opponent": "imp"},
    }.items():
        await game.gm.ok("put_prepared", name=name, terms=terms | more)
    await game.gm.ok("delete_character", character="imp")
    await choose(gm, "cliff", "Fighter")
    assert (await roll(gm, game))["target"] == 23
    await press(gm, "Clear")
    await press(gm, "Elf")
    assert (await roll(gm, game))["target"] == 14
    await choose(gm, "duel")
    await expect(field(gm, "Opponent").locator(":checked")).to_have_text("(deleted)")
    await expect(gm.locator(".vr-fault")).to_have_text(
        "“Opponent” names a character who is not at this table."
    )
