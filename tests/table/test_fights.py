"""Weapons, targets, the words for them, and attacking again."""

import pytest

from tests.support.wire import NPC, PC, STRENGTH

ARMS = {
    "Longsword": {"damage": "1d8+1", "bonus": 1, "strike_chance": 70},
    "Sling": {"damage": "1d4", "style": "missile"},
}
ATTACK = {"kind": "attack", "opponent": "npc"}


@pytest.fixture
async def armed(game):
    await game.sheet(weapons=ARMS)
    return game


async def goblins(game, count, **sheet):
    ids = [f"g{n}" for n in range(count)]
    for id in ids:
        goblin = {"id": id, "name": "Goblin", "hit_dice": 1, "hit_points": 4, "armour_class": 12}
        weapons = {"weapons": {"Spear": {"damage": "1d6"}}, "attack_bonus": 1}
        await game.gm.ok("put_character", character=goblin | weapons | sheet)
    return ids


async def hit_points(game, id):
    (found,) = [c for c in (await game.state())["characters"] if c["id"] == id]
    return found["entered"]["hit_points"]


@pytest.mark.parametrize(
    ("terms", "dice", "weapon", "total", "damage"),
    [
        ({}, [10, 5], "Longsword", 16, 8),
        ({"style": "missile"}, [12, 3], "Sling", 15, 3),
        ({"weapon": " SLING "}, [12, 3], "Sling", 15, 3),
        ({"weapon": "long sword", "damage": "2d6"}, [10, 1, 1], "Longsword", 16, 4),
        ({"damage": "1d2"}, [10, 1], None, 15, 3),
    ],
)
async def test_weapon_fills_the_attack(armed, terms, dice, weapon, total, damage):
    check = await armed.call(ATTACK | terms, *dice)
    assert (check.get("weapon"), check["total"], check["damage"]) == (weapon, total, damage)


async def test_weapon_fills_the_strike(armed):
    check = await armed.call({"kind": "strike", "opponent": "npc"}, 50, 6)
    assert (check["target"], check["outcome"], check["damage"]) == (50, "success", 5)
    check = await armed.call({"kind": "strike", "opponent": "npc", "weapon": "Sling"}, 65, 4)
    assert (check["target"], check["damage"]) == (65, 2)


async def test_weapon_that_cannot_be_used_is_named(armed):
    assert "no weapon “Axe”" in (await armed.refused(ATTACK | {"weapon": "Axe"}))["message"]
    bent = {"weapons": {"Sling": {"damage": "1d"}}}
    refusal = await armed.gm.error("edit_character", character="pc", sheet=bent)
    assert refusal["field"] == "sheet.weapons.Sling.damage"


async def test_weapon_is_edited_part_by_part_and_flagged(armed):
    await armed.call()
    await armed.gm.ok(
        "edit_character", character="pc", sheet={"weapons": {"sling": {"bonus": "+2"}}}
    )
    assert (await armed.call())["sheet_changes"] == [
        "Sling (weapons): damage 1d4, style missile → damage 1d4, bonus 2, style missile"
    ]


async def test_castles_and_crusades_has_attacks_by_itself(armed):
    await armed.gm.ok("configure", settings={"rule_sets": ["attribute_checks"]})
    catalogue = (await armed.state())["info"]["catalogue"]
    assert [kind["rule_set"] for kind in catalogue["kinds"] if kind["kind"] == "attack"] == [
        "attribute_checks"
    ]
    (weapons,) = [field for field in catalogue["sheet"] if field["name"] == "weapons"]
    assert [part["name"] for part in weapons["of"]["parts"]] == ["damage", "bonus", "style"]
    assert (await armed.call(ATTACK, 9, 1))["outcome"] == "success"
    await goblins(armed, 1, attack_bonus=None, hit_dice=3)
    assert (await armed.call(ATTACK, 2, characters=["g0"]))["total"] == 5
    await armed.gm.ok("configure", settings={"rule_sets": ["percentile"]})
    assert (await armed.refused(ATTACK))["code"] == "refused"


async def test_several_attackers_have_a_target_each(armed):
    ids = await goblins(armed, 3)
    terms = {"kind": "attack", "opponent": "pc", "targets": {"g1": "npc"}}
    armed.dice.script(20, 2, 20, 3, 20, 4)
    checks = (await armed.gm.ok("call", characters=ids, terms=terms))["checks"]
    for check in checks:
        await armed.gm.ok("apply", check=check)
    views = [await armed.gm.view(check) for check in checks]
    assert [(view["opponent"]["name"], view["hit_points_left"]) for view in views] == [
        ("Fighter", 18),
        ("Ogre", 17),
        ("Fighter", 14),
    ]
    assert [view["about"] for view in views[:2]] == ["against Fighter", "against Ogre"]
    stranger = await armed.refused(terms, characters=["g0"])
    assert stranger["field"] == "terms.targets"


@pytest.mark.parametrize(
    ("opponent", "in_sight", "words"),
    [
        ("npc", [], "Fighter's attack lands."),
        ("npc", ["npc"], "Fighter's attack lands on Ogre."),
        ("friend", [], "Fighter's attack lands on Friend."),
    ],
)
async def test_default_words_name_only_a_target_that_players_know(armed, opponent, in_sight, words):
    await armed.gm.ok("put_character", character=PC | {"id": "friend", "name": "Friend"})
    await armed.call(ATTACK | {"opponent": opponent}, 20, 1, in_sight=in_sight)
    assert (await armed.other.checks())[0]["narration"] == words


async def test_tables_wording_leaves_an_unseen_target_unnamed(armed):
    wording = {"attack": {"success": "{target} reels. {name} hits {Target}."}}
    await armed.gm.ok("configure", settings={"wording": wording})
    unseen = await armed.call(ATTACK, 20, 1)
    assert unseen["narration"] == "The target reels. Fighter hits the target."
    seen = await armed.call(ATTACK, 20, 1, in_sight=["npc"])
    assert seen["narration"] == "Ogre reels. Fighter hits Ogre."


@pytest.mark.parametrize("level", ["blind", "narrative", "total", "open"])
async def test_no_level_shows_the_weapon_the_target_or_its_hit_points(armed, level):
    await armed.gm.ok("put_character", character=NPC | {"hit_points": 4321})
    await armed.gm.ok("apply", check=(await armed.call(ATTACK, 20, 1, disclosure=level))["id"])
    told = str(await armed.other.news())
    assert "Fighter" in told
    assert not [secret for secret in ("Ogre", "npc", "Longsword", "4317") if secret in told]


async def test_words_tell_the_target_and_the_damage(armed):
    words = {"any": "{name} deals {target} { damage }."}
    assert (await armed.call(ATTACK, 20, 4, narration=words))[
        "narration"
    ] == "Fighter deals Ogre 7."
    assert (await armed.call(ATTACK, 1, narration=words))["narration"] == "Fighter deals Ogre 0."
    then = {"any": {"damage": "2d6", "whisper": "You lose {damage}."}}
    fall = await armed.call(STRENGTH, 1, 2, 3, narration={"any": "{damage} lost."}, then=then)
    assert (fall["narration"], fall["followed"]["whisper"]) == ("5 lost.", "You lose 5.")


async def test_name_is_never_taken_for_a_blank(armed):
    await armed.sheet(name="{target} {damage}", weapons=ARMS)
    assert (await armed.call(ATTACK, 20, 4))["narration"] == "{target} {damage}'s attack lands."


async def test_falling_offers_the_constitution_loss(armed):
    await armed.gm.ok("put_character", character=NPC | {"hit_points": 5})
    check = (await armed.call(ATTACK, 20, 5))["id"]
    assert "fallen" not in await armed.gm.view(check)
    await armed.gm.ok("apply", check=check)
    view = await armed.gm.view(check)
    assert (view["hit_points_left"], view["fallen"]) == (
        -3,
        {"kind": "constitution_loss", "points": 3},
    )
    await armed.gm.ok("configure", settings={"rule_sets": ["attribute_checks"]})
    assert "fallen" not in await armed.gm.view(check)
    await armed.gm.ok("apply", check=check, undo=True)
    assert "hit_points_left" not in await armed.gm.view(check)


async def test_actors_hit_points_left_are_foundrys_own(armed):
    steward = await armed.again("gm", foundry=True)
    await steward.ok("sync_actor", character=NPC | {"id": "Actor.a", "hit_points": 5})
    check = (await armed.call(ATTACK | {"opponent": "Actor.a"}, 20, 5))["id"]
    await armed.gm.ok("apply", check=check)
    assert "hit_points_left" not in await armed.gm.view(check)
    (owed,) = [push for push in await steward.news() if push["type"] == "actor_change"]
    stopped = {"added": {"hit_points": -2}, "now": {"hit_points": 0}}
    await steward.ok("actor_changed", change_id=owed["change_id"], **stopped)
    view = await armed.gm.view(check)
    assert (view["hit_points_left"], view["fallen"]["points"]) == (0, 6)


async def test_repeat_is_the_call_as_first_made_without_the_fallen(armed):
    ids = await goblins(armed, 3)
    terms = {"kind": "attack", "opponent": "npc", "targets": {"g0": "pc", "g1": "pc"}}
    call = {"terms": terms, "narration": {"any": "At {target}!"}, "label": "Melee", "ask": True}
    first = (await armed.gm.ok("call", characters=[*ids, "pc"], audience="owners", **call))[
        "checks"
    ]
    await armed.owner.ok("roll", check=first[3])
    for check in first:
        await armed.gm.ok("disclose", check=check, disclosure="open", audience="table")
    await armed.gm.ok("edit_character", character="g0", sheet={"hit_points": 0})
    await armed.gm.ok("delete_character", character="g2")
    await armed.other.news()
    again = [
        await armed.gm.view(id) for id in (await armed.gm.ok("repeat", check=first[0]))["checks"]
    ]
    assert [(c["character_id"], c["disclosure"], c["status"], c["label"]) for c in again] == [
        ("g1", "secret", "rolled", "Melee"),
        ("pc", "narrative", "waiting", "Melee"),
    ]
    assert again[0]["narration"] == "At Fighter!"
    assert await armed.other.news() == []


async def test_repeat_says_when_no_one_is_left(armed):
    check = (await armed.call(ATTACK))["id"]
    await armed.sheet(hit_points=0)
    assert "is down" in (await armed.gm.error("repeat", check=check))["message"]
    assert await hit_points(armed, "npc") == 20


async def test_adventure_keeps_weapons_and_targets(armed):
    await goblins(armed, 1)
    await armed.gm.ok("put_prepared", name="Brawl", terms=ATTACK | {"targets": {"g0": "npc"}})
    text = (await armed.gm.ok("export_adventure"))["text"]
    assert 'terms.targets.Goblin = "Ogre"' in text
    assert 'weapons.Spear.damage = "1d6"' in text
    assert (await armed.gm.ok("import_adventure", text=text))["unchanged"] == 3
