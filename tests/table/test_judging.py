"""Judging a player's post with its own dice."""

import pytest

from tests.support.wire import PC, STRENGTH

POSTED = "Initiative [init+1], Base SC 85 [roll], Damage [1d10+3]"
STRIKE = {"kind": "strike", "opponent": "npc", "strike_chance": 85, "damage": "1d10+3"}


async def post(game, text, *dice, **more):
    game.dice.script(*dice)
    return (await game.owner.ok("post", text=text, **more))["made_id"]


async def seen_by_players(game):
    return [(await wire.ok("history", posts=True))["posts"] for wire in (game.owner, game.other)]


async def test_strike_takes_the_posts_dice_and_no_players_view_of_it_changes(game):
    id = await post(game, POSTED, 9, 42, 4)
    before = await seen_by_players(game)
    await game.other.news()
    check = await game.call(STRIKE, post_id=id, disclosure="total")
    assert (check["dice"], check["damage"], check["from_post"]) == ([42, 4], 5, True)
    (view,) = await game.other.news()
    assert (view["check"]["from_post"], "by_hand" in view["check"]) == (True, False)
    assert await seen_by_players(game) == before
    assert "42 (from a post)" in (await game.other.ok("export", format="csv"))["text"]


async def test_each_roll_is_judged_once_unless_that_is_voided(game):
    id = await post(game, f"{POSTED}, again [roll] [d10+3]", 9, 42, 4, 77, 6)
    first, second = [await game.call(STRIKE, post_id=id) for _ in range(2)]
    assert (first["dice"], second["dice"]) == ([42, 4], [77, 6])
    assert "no d100 left" in (await game.refused(STRIKE, post_id=id))["message"]
    assert "no roll left" in (await game.gm.error("read_post", post_id=id))["message"]
    await game.gm.ok("void", check=first["id"])
    assert (await game.call(STRIKE, post_id=id))["dice"] == [42, 4]


@pytest.mark.parametrize(
    ("text", "dice", "terms", "taken"),
    [
        ("[4d20kh1] [1d20!] [d6] [Shove: d20+2]", [1, 2, 3, 4, 5, 6, 7], STRENGTH, [7]),
        ("first [1d10] [roll] then [1d10+3]", [1, 2, 3], STRIKE, [2, 3]),
        ("Damage [1d10+3], to hit [roll]", [1, 2], STRIKE, [2, 1]),
        ("[skillroll] [roll]", [50, 60], {"kind": "remember"}, [60]),
        ("[roll] [skillroll+17]", [50, 97, 30], {"kind": "skill", "skill": "tracking"}, [97, 30]),
    ],
)
async def test_rolls_that_do_not_fit_are_skipped(game, text, dice, terms, taken):
    assert (await game.call(terms, post_id=await post(game, text, *dice)))["dice"] == taken


async def test_failed_roll_judged_as_bend_bars_spends_the_try(game):
    bars = {"kind": "bend_bars", "obstacle": "portcullis"}
    assert (await game.call(bars, post_id=await post(game, "[roll]", 99)))["outcome"] == "failure"
    assert "already failed" in (await game.refused(bars))["message"]


async def test_rival_in_a_contest_rolls_their_own_die(game):
    id = await post(game, "[d20] [d20]", 11, 12)
    check = await game.call(
        {"kind": "contest", "attribute": "str", "opponent": "npc"}, 3, post_id=id
    )
    assert check["dice"] == [11]
    assert [roll["dice"] for roll in (await game.gm.ok("read_post", post_id=id))["rolls"]] == [[12]]


async def test_roll_that_two_checks_share_is_free_once_both_are_void(game):
    await game.gm.ok("put_character", character=PC | {"id": "elf"})
    id = await post(game, "[2d20]", 5, 6)
    checks = (await game.gm.ok("call", characters=["pc", "elf"], terms=STRENGTH, post_id=id))[
        "checks"
    ]
    for check in checks:
        await game.refused(STRENGTH, post_id=id)
        await game.gm.ok("void", check=check)
    assert (await game.call(post_id=id))["dice"] == [5]


@pytest.mark.parametrize("type_", ["call", "preview"])
@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"ask": True}, "ask"),
        ({"dice": [1]}, "dice"),
        ({"outcome": "success"}, "outcome"),
        ({"post_id": "0" * 16}, "post_id"),
        ({"terms": STRIKE}, "post_id"),
        ({"terms": {"kind": "constitution_loss", "points": 1}}, "post_id"),
    ],
)
async def test_judging_that_cannot_be_done_spends_nothing(game, type_, more, field):
    call = {"characters": ["pc"], "terms": STRENGTH, "post_id": await post(game, "[d20] [roll]")}
    assert (await game.gm.error(type_, **call | more))["field"] == field
    await game.gm.ok("call", **call)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        (POSTED, {"kind": "strike", "strike_chance": 85, "damage": "1d10 + 3"}),
        (
            "With my mace, \uff33\uff23: 70% [roll] [dmg: 2d4]",
            {"kind": "strike", "weapon": "Mace", "strike_chance": 70, "damage": "2d4"},
        ),
        ("I bend the bars [roll]", {"kind": "bend_bars"}),
        ("I cast *Light* [roll]", {"kind": "cast", "spell": "light"}),
        ("[skillroll+17] for tracking", {"kind": "skill", "skill": "tracking"}),
        ("Here goes [roll]", None),
    ],
)
async def test_post_suggests_its_check(game, text, terms):
    await game.gm.ok("configure", settings={"rule_sets": ["percentile"]})
    await game.sheet(weapons={"Mace": {}})
    reading = await game.gm.ok("read_post", post_id=await post(game, text))
    assert (reading["characters"], reading.get("terms")) == (["pc"], terms)


async def test_post_names_only_the_players_own_character(game):
    await game.gm.ok("put_character", character=PC | {"id": "elf", "name": "Elf"})
    ids = [await post(game, "[d6]", speaker=speaker) for speaker in ("elf", "npc", "none")]
    posts = [push["post"] for push in await game.other.news()]
    assert [one.get("character") for one in posts] == ["Elf", None, None]
    assert "elf" not in str(posts)
    assert [(await game.gm.ok("read_post", post_id=id))["characters"] for id in ids] == [
        ["elf"],
        [],
        [],
    ]
