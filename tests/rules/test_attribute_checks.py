import pytest

from tests.support.wire import NPC, STRENGTH
from veilroll.games.scores import attribute_modifier


@pytest.mark.parametrize(
    ("scores", "modifier"),
    [
        ([-1], -6), ([0], -5), ([1], -4), ([2, 3], -3), ([4, 5], -2), ([6, 8], -1), ([9, 12], 0),
        ([13, 15], 1), ([16, 17], 2), ([18, 19], 3), ([20], 4), ([21], 5), ([25], 9),
    ],
)  # fmt: skip
def test_score_gives_modifier(scores, modifier):
    assert {attribute_modifier(score) for score in scores} == {modifier}


async def test_gm_sees_working(game):
    check = await game.call(STRENGTH, 11)
    assert [(line["label"], line["value"]) for line in check["working"]] == [
        ("d20", 11),
        ("Level", 5),
        ("Strength 16", 2),
        ("Total", 18),
        ("Base (prime)", 12),
        ("Challenge level", 4),
        ("Challenge class", 16),
    ]


async def test_natural_faces_are_not_special(game):
    assert (await game.call(STRENGTH | {"challenge_level": 16}, 20))["outcome"] == "failure"
    assert (await game.call(STRENGTH | {"challenge_level": -4}, 1))["outcome"] == "success"


@pytest.mark.parametrize(
    ("attribute", "categories"),
    {
        "Strength": "paralysis,constriction",
        "Dexterity": "breath_weapon,traps",
        "Constitution": "disease,Energy  Drain,poison",
        "Intelligence": "arcane magic,illusion",
        "Wisdom": "confusion,divine_magic,gaze,petrification,polymorph",
        "Charisma": "death,charm,fear",
    }.items(),
)
async def test_category_fixes_attribute(game, attribute, categories):
    for category in categories.split(","):
        check = await game.call({"kind": "saving_throw", "category": category})
        assert check["working"][2]["label"].startswith(attribute)
        assert check["label"] == "Saving throw"


@pytest.mark.parametrize(
    ("terms", "target"),
    [
        ({}, 12),
        ({"difficulty": "easy"}, 13),
        ({"difficulty": "difficult"}, 18),
        ({"difficulty": "very difficult"}, 23),
        ({"difficulty": "heroic"}, 27),
        ({"opponent": "npc"}, 16),
        ({"opponent": "npc", "challenge_level": 0}, 12),
        ({"challenge_level": 3, "challenge_levels": {"pc": -2}}, 10),
    ],
)
async def test_challenge_level_comes_from(game, terms, target):
    assert (await game.call({"kind": "attribute", "attribute": "str", **terms}))["target"] == target


@pytest.mark.parametrize(
    ("primes", "targets"),
    [
        ("P", [12, 18]),
        ("m", [18, 12]),
        ("P, M", [12, 12]),
        (["P", "M"], [12, 12]),
        ("none", [18, 18]),
    ],
)
async def test_monster_uses_hit_dice_and_letters(game, primes, targets):
    monster = {"id": "wolf", "name": "Wolf", "hit_dice": 3, "primes": primes}
    await game.gm.ok("put_character", character=monster)
    for attribute, target in zip(("con", "int"), targets, strict=True):
        terms = {"kind": "attribute", "attribute": attribute}
        check = await game.call(terms, 10, characters=["wolf"])
        assert (check["total"], check["target"]) == (13, target)


async def test_outsider_needs_leave_and_gets_lesser_success(game):
    terms = {"kind": "class_ability", "ability": "Open Locks"}
    assert "allow_non_class" in (await game.refused(terms))["message"]
    check = await game.call(terms | {"allow_non_class": True}, 18)
    assert (check["total"], check["outcome"]) == (18, "success")
    assert "after a fashion" in check["narration"]
    assert check["follow_up"] == {"kind": "attribute", "attribute": "wis"}
    assert "follow_up" not in await game.call(terms | {"allow_non_class": True}, 17)


@pytest.mark.parametrize(
    ("sheet", "terms", "lines"),
    [
        ({"class": "Ranger"}, {}, ["Level", "Wisdom 9"]),
        ({"class": "Fighter / ROGUE 3"}, {}, ["Level", "Intelligence 10"]),
        ({"abilities": {"Traps": "dex"}}, {}, ["Level", "Dexterity 12"]),
        ({}, {"allow_non_class": True}, ["Intelligence 10", "Total"]),
        ({}, {"allow_non_class": True, "attribute": "wis"}, ["Wisdom 9", "Total"]),
    ],
)
async def test_class_picks_attribute_of_ability(game, sheet, terms, lines):
    await game.sheet(**sheet)
    check = await game.call({"kind": "class_ability", "ability": "traps", **terms})
    assert [line["label"] for line in check["working"][1:3]] == lines


async def test_surprise_leaves_out_level(game):
    check = await game.call({"kind": "surprise"}, 17)
    assert (check["total"], check["target"], check["outcome"]) == (17, 18, "failure")


@pytest.mark.parametrize(("face", "outcome"), [(3, "win"), (2, "tie"), (1, "loss")])
async def test_larger_margin_wins_even_below_zero(game, face, outcome):
    terms = {"kind": "contest", "attribute": "str", "opponent": "npc"}
    assert (await game.call(terms, face, 3))["outcome"] == outcome


@pytest.mark.parametrize("ask", [False, True])
async def test_one_against_many_rolls_once(game, ask):
    await game.gm.ok("put_character", character=NPC | {"id": "ally", "owners": ["other"]})
    terms = {"kind": "contest", "attribute": "str", "opponent": "npc"}
    game.dice.script(*([10, 15, 5] if ask else [15, 5, 10]))
    ids = (await game.gm.ok("call", characters=["pc", "ally"], terms=terms, ask=ask))["checks"]
    for check in ids * ask:
        await game.gm.ok("roll", check=check)
    views = [await game.gm.view(check) for check in ids]
    assert [(view["outcome"], view["target"]) for view in views] == [("win", 16), ("loss", 16)]
    assert not game.dice.faces


async def test_endurance_reports_rounds(game):
    terms = {"kind": "endurance", "attribute": "str"}
    await game.call(terms, 5, 6, 6, 6, 6, characters=["pc", "npc"])
    views = await game.gm.checks()
    assert [(v["dice"], v["total"], v["outcome"]) for v in views] == [
        ([5, 6, 6], 2, "win"),
        ([6, 6], 1, "loss"),
    ]


async def test_gm_learns_every_gap_before_anyone_rolls(game):
    for name in ("Imp", "Elf"):
        await game.gm.ok("put_character", character={"id": name, "name": name, "level": 1})
    error = await game.refused(STRENGTH, ["pc", "Imp", "Elf"])
    assert error["message"] == (
        "Imp has no `scores.str` on the sheet. Elf has no `scores.str` on the sheet."
    )
    assert await game.gm.checks() == []


@pytest.mark.parametrize("kind", ["contest", "endurance"])
@pytest.mark.parametrize(
    ("terms", "options", "field"),
    [
        ({"opponent_attribute": "wis"}, {}, "terms.opponent_attribute"),
        ({"modifier": 2}, {}, "terms.modifier"),
        ({}, {"outcome": "win"}, "outcome"),
        ({}, {"outcome": "loss"}, "outcome"),
    ],
)
async def test_what_favours_one_side_needs_an_opponent(game, kind, terms, options, field):
    terms = {"kind": kind, "attribute": "str", **terms}
    assert (await game.refused(terms, ["pc", "npc"], **options))["field"] == field
    await game.call(terms | {"opponent": "npc"}, **options)


async def test_contest_among_all_is_decided_only_as_a_tie_for_all(game):
    terms, sides = {"kind": "contest", "attribute": "str"}, ["pc", "npc"]
    assert (await game.call(terms, characters=sides, outcome="tie"))["outcome"] == "tie"
    waiting = (await game.call(terms, characters=sides, ask=True))["id"]
    for outcome in ("win", "tie"):
        assert (await game.gm.error("roll", check=waiting, outcome=outcome))["field"] == "outcome"


@pytest.mark.parametrize(
    "terms", [{"kind": "contest", "attribute": "str"}, {"kind": "attack"}, {"kind": "strike"}]
)
async def test_no_one_fights_themselves(game, terms):
    refused = await game.refused(terms | {"opponent": "pc"}, ["npc", "pc"])
    assert refused["message"].startswith("Fighter cannot be both")
