"""Actors and the canvas, in the Foundry stand-in."""

import pytest
from playwright.async_api import expect

from tests.browser.seats import paired, until
from tests.browser.stand_in.server import World
from tests.browser.support import accessible, cards, choose, field, press, tab, unfold
from tests.browser.worlds import scores
from tests.rules.test_characteristic_saves import ROW_DICE

SCORES = {"str": 16, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10}
HEALTH = {"hit_points": 7, "max_hit_points": 9}
HP = {"value": "7", "max": 9}
CHIEF = "Scene.map.Token.chief.Actor.ogre"

# For each system: actors' data, with the sheet that each should become.
SYSTEMS = {
    "castles-and-crusades": [
        (
            {
                "abilities": scores("16", ccprimary=True),
                "level": {"value": 3},
                "class": {"value": ""},
                "hitPoints": HP,
                "hdSize": {"value": "1d10"},
            },
            {"scores": SCORES, "primes": ["str"], "level": 3, "hit_die": 10, **HEALTH},
        ),
        (
            {"hitDice": {"number": 4}, "msaves": {"value": "p+M"}},
            {"hit_dice": 4, "primes": ["physical", "mental"]},
        ),
    ],
    "swords-wizardry": [
        (
            {
                "abilities": scores(16, prime=False),
                "class": "Magic-User",
                "save": {"value": 14},
                "aac": {"value": 12},
                "tHAACB": 0,
                "carryWeight": {"value": " 62.5"},
                "hp": HP,
            },
            {
                "scores": SCORES,
                "primes": [],
                "class": "Magic-User",
                "saving_throw": 14,
                "armour_class": 12,
                "attack_bonus": 0,
                "carried": 62.5,
                **HEALTH,
            },
        ),
        ({"hd": "3+1"}, {"hit_dice": 3}),
        ({"hd": "½"}, {"hit_dice": 0}),
        ({"hd": "1d4 hp"}, {"hit_dice": 0}),
    ],
    "ose": [
        (
            {
                "scores": scores(16),
                "details": {"level": "2", "class": "Elf"},
                "hp": {**HP, "hd": "2d6"},
                "thac0": {"bba": "+1"},
                "aac": {"value": 14},
            },
            {
                "scores": SCORES,
                "level": 2,
                "class": "Elf",
                "hit_die": 6,
                "attack_bonus": 1,
                "armour_class": 14,
                **HEALTH,
            },
        ),
        ({"hp": {**HP, "hd": "4d8+1"}, "details": {}}, {"hit_dice": 4, **HEALTH}),
    ],
    "basicfantasyrpg": [
        (
            {
                "abilities": scores(16),
                "level": {"value": 1},
                "initBonus": {"value": -1},
                "armorClass": {"value": 11},
                "hitPoints": HP,
            },
            {"scores": SCORES, "level": 1, "initiative": -1, "armour_class": 11, **HEALTH},
        ),
        ({"hitDice": {"number": 2, "size": "d8"}}, {"hit_dice": 2}),
    ],
}


async def cast(bridge):
    gm = await bridge.connect(await bridge.token())
    return {character.id: character for character in gm.welcome.state.characters}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_actors_become_sheets(browsers, bridge, wires, link, generation, system):
    actors = {
        str(n): {"name": f"A{n}", "owners": ["one"], "system": data}
        for n, (data, _) in enumerate(SYSTEMS[system])
    }
    crowd = {f"idle{n}": {"name": "Idle", "system": {}} for n in range(3000)}
    async with World(generation, system, actors | crowd, {}).served() as world:
        gm = await paired(browsers, world, link)
        await expect(gm.locator(".vr-chip")).to_have_count(len(actors))
    characters = (await wires.hello(bridge.url, token=await bridge.token())).welcome["state"][
        "characters"
    ]
    assert [character["synced"] for character in characters] == [
        sheet for _, sheet in SYSTEMS[system]
    ]
    assert {tuple(character["owners"]) for character in characters} == {("one",)}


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
