"""A failed search and an empty room read the same, and dice in words are rolled."""

import pytest

from tests.support.kinds import ALL_GAMES, NUMBERS, turn_everything_on
from tests.support.wire import STRENGTH

SEARCHES = [
    {"kind": "search"},
    {"kind": "search_roll"},
    {"kind": "perception"},
    {"kind": "skill", "skill": "Tracking"},
    {"kind": "class_ability", "ability": "listen", "allow_non_class": True},
    {"kind": "class_ability", "ability": "Move Silently", "allow_non_class": True},
    {"kind": "old_school.explore", "task": "secret_doors"},
    {"kind": "dnd5e.skill", "skill": "perception", "dc": 15},
    {"kind": "pf2e.perception", "dc": 15},
]


async def read(game, terms, outcome, **options):
    await game.other.news()
    await game.call(terms, outcome=outcome, **options)
    (view,) = await game.other.checks()
    return view["view"], view["label"], view["narration"]


@pytest.mark.parametrize("terms", SEARCHES, ids=lambda terms: terms["kind"])
async def test_only_a_success_with_something_there_reads_differently(game, terms):
    await turn_everything_on(game.gm)
    await game.sheet(numbers=NUMBERS)
    await game.gm.ok("configure", settings={"disclosure": "open"})
    there = {"search": {"finds": "{name} finds a door."}}
    alike = {
        await read(game, terms, outcome, **options)
        for outcome, options in [
            ("failure", there),
            ("success", {"search": {}}),
            ("failure", {"search": {}}),
            ("success", {}),
            ("failure", {}),
        ]
    }
    ((level, label, _),) = alike
    assert await read(game, terms, "success", **there) == (level, label, "Fighter finds a door.")
    assert level == "narrative"


def test_every_shipped_rule_set_has_a_search():
    searching = {
        game.id
        for game in ALL_GAMES
        for kind in game.kinds
        if "search" in (kind.mark, *(c.mark for field in kind.fields for c in field.choices))
    }
    assert {game.id for game in ALL_GAMES} - searching == {None, "house"}


async def test_any_kind_can_be_a_search_and_its_narration_gives_way(game):
    options = {"search": {"finds": "A key.", "nothing": "Dust."}, "narration": {"failure": "No."}}
    lore = {"kind": "lore", "skill": "religious lore"}
    words = {o: (await read(game, lore, o, **options))[2] for o in ("partial_success", "blunder")}
    assert words == {"partial_success": "A key.", "blunder": "Dust."}
    assert (await read(game, STRENGTH, "success", search={}))[2] == "Fighter finds nothing."


async def test_dice_in_words_are_rolled_apart_from_the_checks_own_and_not_in_a_name(game):
    await game.sheet(name="Fighter [1d4]")
    words = {"any": "{name} takes [2d6+1] damage [sic]."}
    check = await game.call(STRENGTH, 3, 4, dice=[20], narration=words, disclosure="total")
    assert (check["narration"], check["dice"]) == ("Fighter [1d4] takes 8 damage [sic].", [20])
    assert check["remarks"] == ["2d6+1: [3, 4] + 1 = 8"]
    await game.gm.ok("disclose", check=check["id"], disclosure="open", narration=check["narration"])
    game.dice.script(5)
    await game.gm.ok("disclose", check=check["id"], disclosure="open", narration="Now [d6].")
    assert [view["narration"] for view in await game.other.checks()][1:] == [
        check["narration"],
        "Now 5.",
    ]


async def test_bad_dice_in_words_are_refused_at_the_call(game):
    for options, field in [
        ({"narration": {"failure": "takes [1d0]"}}, "narration.failure"),
        ({"search": {"finds": "[2d]"}}, "search.finds"),
        ({"then": {"failure": {"whisper": "[1d6"}}}, "then.failure.whisper"),
        ({"then": {"failure": {"damage": "lots"}}}, "then.failure.damage"),
        ({"then": {"success": {"damage": "half"}}}, "then.success.damage"),
    ]:
        assert (await game.refused(STRENGTH, ask=True, **options))["field"] == field
        assert (await game.gm.error("put_prepared", name="X", terms=STRENGTH, **options))[
            "field"
        ] == field
