"""Monsters written for these tests, in the forms that adventures use."""
# ruff: noqa: E501

import pytest

from veilroll.rules import stat_blocks

SAVES = {
    "death_save": 12,
    "wands_save": 13,
    "paralysis_save": 14,
    "breath_save": 15,
    "spells_save": 16,
}
FORMS = {
    "swords and wizardry, one line": (
        "Mire Hound: HD 3+1; HP 14; AC 6[13]; Atk bite (1d6+1); Move 15; Save 14; AL N; "
        "CL/XP 4/120; Special: howl, save or flee.",
        {
            "hit_dice": 3,
            "hit_points": 14,
            "armour_class": 13,
            "attacks": "bite (1d6+1)",
            "saving_throw": 14,
        },
    ),
    "swords and wizardry, several": (
        "Mire Hound\nHit Dice: 1d6 hp\nArmor Class: 7 [12]\nAttacks: Bite (1d6) or\nhowl\n"
        "Saving Throw: 18\nSpecial: None\nMove: 9\nAlignment: Chaos\nChallenge Level/XP: B/10",
        {"hit_dice": 0, "armour_class": 12, "attacks": "Bite (1d6) or howl", "saving_throw": 18},
    ),
    "old-school essentials, one line": (
        "Mire Hound\nAC 5 [14], HD 2* (9hp), Att 1 \u00d7 bite (1d6 + \ufb01re), THAC0 18 [+1], MV 120\u2019 "
        "(40\u2019), SV D12 W13\nP14 B15 S16 (2), ML 8, AL Neutral, XP 25, NA 1d4 (2d4), TT None",
        {
            "hit_dice": 2,
            "hit_points": 9,
            "armour_class": 14,
            "attack_bonus": 1,
            "attacks": "1 \u00d7 bite (1d6 + fire)",
            "numbers": SAVES | {"morale": 8},
        },
    ),
    "old-school essentials, several": (
        "Mire Hound\nA lean, wet dog.\nArmour Class\t7 [12]\nHit Dice\t\u00bd (2hp)\nAttacks\t1 x bite (1d3)\n"
        "THAC0\t19 [0]\nMovement\t90' (30')\nSaving Throws\tD12 W13 P14 B15 S16 (1)\nMorale\t6 (8 in a pack)",
        {
            "hit_dice": 0,
            "hit_points": 2,
            "armour_class": 12,
            "attack_bonus": 0,
            "attacks": "1 x bite (1d3)",
            "numbers": SAVES | {"morale": 6},
        },
    ),
    "pasted from a forum, with no commas": (
        "> **Mire Hound** \u00d73: **AC** 7 [12] HD \u00bd (hp 2, 3, 1) Att Bite (1d3) THAC0 19 [+0] ML 8, flees from fire",
        {
            "hit_dice": 0,
            "hit_points": 2,
            "armour_class": 12,
            "attack_bonus": 0,
            "attacks": "Bite (1d3)",
            "numbers": {"morale": 8},
        },
    ),
    "descending, by its thac0": (
        "Mire Hound: AC 6 HD 1\u20131 THAC0 19 ML 7",
        {"hit_dice": 1, "armour_class": 13, "attack_bonus": 0, "numbers": {"morale": 7}},
    ),
    "basic fantasy, one line": (
        "Mire Hound: AC 14, HD 2+2, #At 1 bite, Dam 1d8, Mv 50', Sv F2, Ml 9\nHP 11",
        {
            "hit_dice": 2,
            "hit_points": 11,
            "armour_class": 14,
            "attacks": "1 bite, 1d8",
            "numbers": {"morale": 9},
        },
    ),
    "basic fantasy, several": (
        "Mire Hound\r\nArmor Class: 15 (13)\r\nHit Dice: 9** (+8)\r\nNo. of Attacks: 2 claws\r\nDamage: 1d4/1d4\r\n"
        "Movement: 40'\r\nNo. Appearing: 1d4\r\nSave As: Fighter: 9\r\nMorale: 10\r\nXP: 1,225",
        {
            "hit_dice": 9,
            "attack_bonus": 8,
            "armour_class": 15,
            "attacks": "2 claws, 1d4/1d4",
            "numbers": {"morale": 10},
        },
    ),
    "castles and crusades, prose": (
        "MIRE HOUND (This neutral creature\u2019s vital stats are HD 3d8, HP 17, AC\n14, and move 40 ft. Its pri-\n"
        "mary attributes are physical. It attacks with a \ufb02aming bite for 1d8 dam-\nage. It can track by scent.)",
        {
            "hit_dice": 3,
            "hit_points": 17,
            "armour_class": 14,
            "primes": ["physical"],
            "attacks": "a flaming bite for 1d8 damage",
        },
    ),
    "castles and crusades, several": (
        "Mire Hound\nNO. ENCOUNTERED: 1-4\nSIZE: Medium\nHD: 4 (d8)\nMOVE: 40 ft.\nAC: 16\n"
        "ATTACKS: Bite (1d10)\nSAVES: M, P\nINT: Animal",
        {
            "hit_dice": 4,
            "armour_class": 16,
            "attacks": "Bite (1d10)",
            "primes": ["mental", "physical"],
        },
    ),
}


@pytest.mark.parametrize(("text", "sheet"), FORMS.values(), ids=FORMS)
async def test_forms(game, text, sheet):
    answer = await game.gm.ok("read_stat_block", text=text)
    most = {"max_hit_points": sheet["hit_points"]} if "hit_points" in sheet else {}
    assert bool(answer["sheet"].pop("weapons", None)) == ("d" in sheet.get("attacks", ""))
    assert (answer["name"].lower(), answer["sheet"]) == ("mire hound", sheet | most)
    assert await game.gm.news() == []
    await game.gm.ok("put_character", character={"id": "new", "name": "New", **answer["sheet"]})


async def test_what_is_not_understood_is_listed(game):
    answer = await game.gm.ok(
        "read_stat_block",
        text="Rats (6): HD lots; HP 4, 3, 2; AC 7 [12], or worse; Move 12; Save F1",
    )
    assert (answer["name"], answer["count"], answer["hit_points_each"]) == ("Rats", 6, [4, 3, 2])
    assert sorted(answer["unread"]) == ["HD lots", "Move 12", "Save F1", "or worse"]


@pytest.mark.parametrize("lone", [6, 14])
async def test_lone_armour_class_is_asked_about(game, lone):
    text = f"Thing: AC {lone}, HD 1, #AT 1, D 1-6, Save F1, ML 7"
    answer = await game.gm.ok("read_stat_block", text=text)
    assert ("armour_class" in answer["sheet"], answer["lone_armour_class"]) == (False, lone)
    assert f"AC {lone}" in answer["unread"]
    for ascending, meant in ((True, lone), (False, 19 - lone)):
        answer = await game.gm.ok("read_stat_block", text=text, ascending=ascending)
        assert answer["sheet"]["armour_class"] == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A damp room.", "No hit dice"),
        ("Rat: HD 1; AC 7 [12]\nBat: HD 1; AC 6 [13]", "more than one"),
    ],
)
async def test_other_text_is_refused(game, text, cause):
    assert cause in (await game.gm.error("read_stat_block", text=text))["message"]


@pytest.mark.parametrize(
    ("printed", "weapons"),
    [
        ("Atk 2 claws (1d3), bite (2d6+1)", {"Claws": "1d3", "Bite": "2d6+1"}),
        (
            "Att 1 \u00d7 spear (1d6) or 1 \u00d7 short bow (1-6)",
            {"Spear": "1d6", "Short bow": "1d6"},
        ),
        ("No. of Attacks: 1 bite; Damage: 1d8", {"Bite": "1d8"}),
        ("#At 1; Dam 2d4", {"Attack": "2d4"}),
        ("Atk gaze (3-12), touch", {}),
    ],
)
def test_attacks_with_their_damage_become_weapons(printed, weapons):
    sheet = stat_blocks.read(f"Beast: HD 2; {printed}").sheet
    assert {name: weapon.damage for name, weapon in sheet.weapons.items()} == weapons
    missiles = [name for name, weapon in sheet.weapons.items() if weapon.style == "missile"]
    assert missiles == [name for name in weapons if "bow" in name]
