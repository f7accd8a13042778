"""Actors and the canvas, in the Foundry stand-in."""

from playwright.async_api import expect

from tests.browser.seats import paired, until
from tests.browser.stand_in.server import World
from tests.browser.support import accessible, cards, choose, field, press, tab, unfold
from tests.browser.worlds import crusade
from tests.rules.test_characteristic_saves import ROW_DICE

CHIEF = "Scene.map.Token.chief.Actor.ogre"


async def cast(bridge):
    gm = await bridge.connect(await bridge.token())
    return {character.id: character for character in gm.welcome.state.characters}


async def test_unknown_system_says_so_and_takes_a_mapping(browsers, bridge, link, generation):
    data = {"attributes": {"lvl": {"value": "4"}, "skills": {"Swim": {"value": "35%"}}}}
    actors = {"a": {"name": "Diver", "owners": ["one"], "system": data}}
    async with World(generation, "worldbuilding", actors, {}).served() as world:
        gm = await paired(browsers, world, link)
        await tab(gm, "Table")
        await expect(gm.get_by_role("tabpanel")).to_contain_text("does not know the game system")
        mapping = gm.get_by_label("Mapping:")
        await mapping.fill("levl = attributes.lvl.value")
        await press(gm, "Save the mapping")
        await expect(gm.get_by_role("alert")).to_contain_text("Did you mean level?")
        await mapping.fill(
            "\ufeffLevel: system.attributes.lvl.value\r\n\n"
            "skills.Swim = attributes.skills.Swim.value"
        )
        await press(gm, "Save the mapping")
        await accessible(gm, "#veilroll")
        await tab(gm, "Characters")
        await press(gm, "Diver")
        await expect(gm.get_by_text("From Foundry: swim 35")).to_be_visible()
    assert (await cast(bridge))["Actor.a"].synced.level == 4


async def test_sheet_follows_edits_keeps_what_was_entered_and_is_flagged(session, bridge):
    gm, world = session.gm, session.world
    await tab(gm, "Characters")
    await press(gm.locator("#veilroll"), "Fighter")
    await field(gm, "Armour").select_option("plate")
    await press(gm, "Save")
    await tab(gm, "Call")
    await choose(gm, "str", "Fighter")
    await press(gm, "Roll now")
    await expect(cards(gm)).to_have_count(1)
    await session.one.evaluate(
        "game.actors.get('fighter').update({ 'system.abilities.str.value': 18 })"
    )
    await expect(gm.locator(".vr-odds-row strong")).to_have_text("85%")
    await press(gm, "Roll now")
    await expect(cards(gm).first).to_contain_text("changed since the last check: Strength: 16 → 18")
    assert (await cast(bridge))["Actor.fighter"].entered.armour == "plate"

    world.write("Actor", "fighter", {"system.level.value": "<i>lots</i>"})
    await expect(gm.locator("#notifications")).to_contain_text(
        "must be a number, not “<i>lots</i>”"
    )
    await expect(gm.locator(".vr-odds")).to_contain_text("Fighter has no “Level”")


async def test_canvas_calls_with_selection_and_a_hovered_opponent(session, bridge):
    gm, world = session.gm, session.world
    await press(gm, "Close window")
    await gm.locator("#token-fighter").click()
    await gm.locator("#token-spy").click(modifiers=["Shift"])
    assert "Actor.spy" not in await cast(bridge)
    await press(gm.locator("#hud"), "Call a check")
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_text(
        ["Fighter", "Merchant NPC"]
    )
    await gm.keyboard.press("Tab")
    await expect(field(gm, "Challenge level")).to_be_focused()
    await press(gm, "Close window")
    await gm.locator("#token-fighter").click()
    await gm.keyboard.press("Shift+V")
    await expect(field(gm, "Check")).to_be_focused()
    await gm.locator("#token-fighter").click()
    await gm.locator("#token-chief").hover()
    await gm.keyboard.press("Shift+O")
    await expect(field(gm, "Opponent")).to_have_value(CHIEF)
    await expect(gm.locator(".vr-odds-row strong")).to_have_text("45%")

    world.write("Actor", "ogre", {"system.armorClass.value": 20})
    await choose(gm, "melee")
    await expect(gm.locator(".vr-odds-row strong")).to_have_text("30%")
    world.write("Token", "chief", None)
    await expect(gm.locator(".vr-chip", has_text="Ogre chief")).to_have_count(0)


async def test_opponent_is_made_from_the_search_box_and_from_the_hud(session):
    gm = session.gm
    await gm.locator("#token-fighter").click()
    await gm.keyboard.press("Shift+V")
    await expect(field(gm, "Check")).to_be_focused()
    await gm.locator("#token-chief").hover()
    await gm.keyboard.press("Shift+O")
    await expect(field(gm, "Opponent")).to_have_value(CHIEF)
    await expect(field(gm, "Check")).to_have_value("Strength · Attribute check")

    await gm.locator("#token-spy").click()
    await press(gm.locator("#hud"), "Make opponent")
    await expect(field(gm, "Opponent")).to_have_value("Actor.spy")
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_have_text(["Fighter"])


async def test_monsters_override_reaches_its_unlinked_tokens(session, bridge):
    gm = session.gm
    await session.request("sync_actor", character={"id": "Actor.ogre", "name": "Ogre"})
    await gm.locator("#token-chief").click()
    await expect(gm.locator(".vr-chip[aria-pressed=true]")).to_contain_text("Ogre chief")
    for entered, in_effect in (({"armour_class": 19}, 19), ({"armour_class": None}, 14)):
        await session.request(
            "put_character", character={"id": "Actor.ogre", "name": "Ogre"} | entered
        )
        sheet = (await cast(bridge))[CHIEF].synced
        assert (sheet.armour_class, sheet.hit_dice) == (in_effect, 7)


async def test_whole_party_picks_a_character_once_though_its_token_is_unlinked(
    browsers, bridge, link
):
    data = crusade()
    data["tokens"]["fighter"]["system"] = {"hitPoints": {"value": 3, "max": 20}}
    async with World(14, **data).served() as world:
        gm = await paired(browsers, world, link)
        await gm.locator(".vr-chip", has_text="Knight").wait_for()
        await expect(gm.locator(".vr-chip", has_text="Fighter")).to_have_count(1)
        await press(gm, "Whole party")
        await press(gm, "Roll now")
        await expect(cards(gm).locator(".vr-result")).to_have_count(2)
    checks = await (await bridge.gm()).history()
    assert {check.character_id for check in checks} == {
        "Scene.map.Token.fighter.Actor.fighter",
        "Actor.knight",
    }


async def test_unread_value_is_left_out_alone_and_shows_on_the_card(session, bridge):
    gm = session.gm
    session.world.write("Actor", "fighter", {"system.abilities.str.value": 999})
    await expect(gm.locator("#notifications")).to_contain_text("Strength")
    assert len((await cast(bridge))["Actor.fighter"].synced.scores) == 5
    await choose(gm, "dex", "Fighter")
    await press(gm, "Roll now")
    await expect(cards(gm).first).to_contain_text("could not read it")
    assert "could not read" not in "".join(session.one.received)
    await session.request(
        "put_character", character={"id": "Actor.fighter", "name": "Fighter", "scores": {"str": 9}}
    )
    assert (await cast(bridge))["Actor.fighter"].unread == []


async def test_player_proposes_from_the_actor_sheet(session):
    one = session.one
    await one.locator("#token-knight").click()
    await expect(one.locator("#sheet button")).to_have_count(0)
    await one.locator("#token-fighter").click()
    await expect(one.locator("#sheet button")).to_have_count(2)
    await press(one, "Propose a check")
    await expect(field(one, "Post or proposal")).to_be_focused()
    await one.keyboard.type("I listen")
    await press(one, "Propose an attempt")
    await expect(session.gm.locator("#notifications")).to_contain_text("Fighter proposes")


async def test_one_click_applies_damage_and_scores_once(session, bridge):
    gm, actors = session.gm, session.world["Actor"]
    terms = {"kind": "attack", "opponent": "Actor.knight", "damage": "1d8"}
    await session.request("call", characters=["Actor.fighter"], terms=terms, dice=[20, 3])
    await gm.locator("#chat").get_by_role("button", name="Apply").wait_for()
    await gm.evaluate(
        "document.querySelectorAll('.vr-card .vr-primary').forEach((apply) => apply.click())"
    )
    await expect(gm.get_by_role("alert")).to_contain_text("applied already")
    await until(lambda: actors["knight"]["system"]["hitPoints"]["value"] == 15)
    await unfold(gm, "Reveal, reword")
    await press(gm, "Void")
    await press(gm, "Void: sure?")
    await until(lambda: actors["knight"]["system"]["hitPoints"]["value"] == 20)

    await session.request(
        "call", characters=["Actor.fighter"], terms={"kind": "score_row"}, dice=ROW_DICE
    )
    await press(session.one, "Replace the scores")
    await press(session.one, "Replace the scores: sure?")
    await press(gm, "Apply the new scores to Fighter")
    await until(lambda: actors["fighter"]["system"]["abilities"]["dex"]["value"] == 12)
    assert (await cast(bridge))["Actor.fighter"].entered.scores == {}


async def test_attunement_follows_world_time(session):
    await session.request("put_fact", fact={"fact": "item", "item": "Ring", "days": 2})
    await session.request("begin_attunement", character="Actor.fighter", item="Ring")
    session.world.write("Setting", "core.time", {"value": 2 * 86_400 - 1})
    await tab(session.gm, "Memory")
    await expect(session.gm.get_by_text("to Ring: 1 day to go")).to_be_visible()
    session.world.write("Setting", "core.time", {"value": 2 * 86_400})
    await expect(session.gm.locator("#notifications")).to_have_text(
        "Fighter is attuning to Ring: the roll is due."
    )
