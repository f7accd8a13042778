"""Each game system's actors, in the shape that its public source gives them."""

import pytest
from playwright.async_api import expect

from tests.browser.seats import first_link, paired
from tests.browser.stand_in.server import World
from tests.browser.worlds import scores

SCORES = {"str": 16, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10}
HEALTH = {"hit_points": 7, "max_hit_points": 9}
BARE = {"armour": "none", "shield": "none"}
HP = {"value": "7", "max": 9}


def item(type_, name, **system):
    return {"type": type_, "name": name, "system": system}


def values(**given):
    return {key: {"value": value} for key, value in given.items()}


# An actor's data, the sheet that it should become, and any items.
CRUSADES = [
    (
        {"abilities": scores("16", ccprimary=True), "hitPoints": HP}
        | values(level=3, hdSize="1d10", **{"class": ""}),
        {"scores": SCORES, "primes": ["str"], "level": 3, "hit_die": 10, **HEALTH},
    ),
    *(
        (
            {"hitDice": {"number": 1, "size": "d4"}, "msaves": {"value": saves}},
            {"hit_dice": 1, "primes": ["physical", "mental"][::order]},
        )
        for saves, order in (("p+M", 1), ("P M", 1), ("MP", -1))
    ),
    (
        {},
        {"weapons": {"Long bow": {"damage": "1d6", "bonus": 1, "style": "missile"}}},
        item("weapon", "Long bow", **values(damage="1d6", bonusAb="+1", range="100 ft")),
    ),
]
WIZARDRY = [
    (
        {"abilities": scores(16, prime=False), "class": "Magic-User", "tHAACB": 0, "hp": HP}
        | values(save=14, aac=12, carryWeight=" 62.5"),
        {"scores": SCORES, "primes": [], "class": "Magic-User", "saving_throw": 14}
        | {"armour_class": 12, "attack_bonus": 0, "carried": 62.5, **HEALTH},
    ),
    (values(ac=6, aac=10), {"armour_class": 13}),
    ({"hd": "3+1"}, {"hit_dice": 3}),
    *(({"hd": dice}, {"hit_dice": 0}) for dice in ("½", "1d4 hp", "1d6")),
    ({"hd": "40 hp"}, {}),
    (
        {},
        {"weapons": {"Spear": {"damage": "1d6"}}},
        item("weapon", "Spear", damageFormula="1d6", modifier=0, missile=False),
    ),
]
ESSENTIALS = [
    (
        {"scores": scores(16), "details": {"level": "2", "class": "Elf"}}
        | {"hp": {**HP, "hd": "2d6"}, "thac0": {"bba": "+1"}, "saves": values(death=12)}
        | values(aac=14),
        {"scores": SCORES, "level": 2, "class": "Elf", "hit_die": 6, "attack_bonus": 1}
        | {"armour_class": 14, "numbers": {"death_save": 12}, **HEALTH, **BARE},
    ),
    (
        {"scores": {"dex": {"value": 18, "init": 2}}, "initiative": {"value": 0, "mod": 0}},
        {"scores": {"dex": 18}, "initiative": 2, **BARE},
    ),
    (
        {"scores": values(str=0, dex=0), **values(ac=6, aac=10)},
        {"armour_class": 13, **BARE, "armour": "leather"},
        item("armor", "Leather", type="light", equipped=True, **values(ac=6, aac=10)),
        item("armor", "Plate", type="heavy", equipped=False, **values(ac=3, aac=16)),
    ),
    ({"hp": {**HP, "hd": "4d8+1"}, "details": {}}, {"hit_dice": 4, **HEALTH}),
    *(({"hp": {"hd": dice}}, {"hit_dice": 0}) for dice in ("1d8 / 2", "1d4")),
    (
        {},
        {"weapons": {"Bite": {"damage": "2d4"}}},
        item("weapon", "Bite", damage="2d4", bonus=0, melee=True, missile=False),
    ),
]
BASIC = [
    (
        {"abilities": scores(16), "hitPoints": HP} | values(level=1, initBonus=-1, armorClass=11),
        {"scores": SCORES, "level": 1, "initiative": -1, "armour_class": 11, **HEALTH},
    ),
    (
        {"abilities": {"dex": {"value": 18, "bonus": 3}}, **values(initBonus=0)},
        {"scores": {"dex": 18}, "initiative": 3, "numbers": {"open_locks": 25}},
        item("feature", "Open Locks", **values(targetNumber=25)),
    ),
    ({"hitDice": {"number": 2, "size": "d8"}}, {"hit_dice": 2}),
    ({"hitDice": {"number": 1, "size": "d4"}}, {"hit_dice": 0}),
]
FIFTH = [
    (
        {"abilities": {"wis": {"value": 14, "save": {"value": 4}}}, "details": {"level": 3}}
        | {"skills": {"ste": {"total": -1}}}
        | {"attributes": {"hp": HP, "ac": {"value": 16, "equippedArmor": {"name": "Chain Mail"}}}},
        {"scores": {"wis": 14}, "numbers": {"wisdom_save": 4, "stealth": -1}, "level": 3}
        | {"class": "Cleric", "armour_class": 16, "armour": "chain", **HEALTH},
        item("class", "Cleric"),
    )
]
SECOND = [
    (
        {"saves": {"will": {"totalModifier": 6}}, "perception": {"totalModifier": 5}}
        | {"skills": {"sailing": {"lore": True, "totalModifier": 3}}, "details": values(level=-1)},
        {"numbers": {"will": 6, "perception": 5, "lore": 3}},
    )
]
SYSTEMS = {
    "castles-and-crusades": ("attribute_checks", CRUSADES),
    "swords-wizardry": ("characteristic_saves", WIZARDRY),
    "ose": ("old_school", ESSENTIALS),
    "basicfantasyrpg": ("old_school", BASIC),
    "dnd5e": ("dnd5e", FIFTH),
    "pf2e": ("pf2e", SECOND),
}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_actors_become_sheets_and_the_system_picks_the_game(browsers, bridge, wires, system):
    rule_set, samples = SYSTEMS[system]
    actors = {
        str(n): {"name": f"A{n}", "owners": ["one"], "system": data, "items": items}
        for n, (data, _, *items) in enumerate(samples)
    }
    crowd = {f"idle{n}": {"name": "Idle", "system": {}} for n in range(3000)}
    async with World(14, system, actors | crowd, {}).served() as world:
        gm = await paired(browsers, world, await first_link(bridge))
        await expect(gm.locator(".vr-chip")).to_have_count(len(actors))
    state = (await wires.hello(bridge.url, token=await bridge.token())).welcome["state"]
    for character, (_, sheet, *_) in zip(state["characters"], samples, strict=True):
        assert character["synced"] == sheet
    assert {tuple(each["owners"]) for each in state["characters"]} == {("one",)}
    assert state["info"]["settings"]["rule_sets"] == [rule_set]
    assert [len(each["unread"]) for each in state["characters"] if "unread" in each] == (
        [1] * (system == "swords-wizardry")
    )
