import pytest

from veilroll.dice.source import GivenDice
from veilroll.errors import Refusal
from veilroll.rules import diebot

TEXT = [
    "[hello]", "[12]", "[1+2]", "[[1d6]]", "[[/r 1d6[fire]]]", "@UUID[d20]{x}", "[roll call]",
    "[D&D]", "[2nd]", "[3d glasses]", "[initial]", "[d20](https://example.com)", "[]", "[1d6",
    "2d6", "[and 5]",
]  # fmt: skip


def rolls(text, *faces):
    dice = GivenDice(faces)
    parts = diebot.run(text, dice)
    dice.finish()
    return [part for part in parts if not isinstance(part, str)]


def test_post_rolls_left_to_right():
    found = rolls("I go on [init+2], swing at 70 [roll] and deal [2d4+1]", 7, 55, 1, 4)
    assert [(roll.dice, roll.total, roll.outcome) for roll in found] == [
        ([7], 9, None),
        ([55], 55, None),
        ([1, 4], 6, None),
    ]
    assert [roll.initiative for roll in found] == [True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "[skillroll-10]",
        "[ Skill Roll − 10 ]",
        "［ｓｋｉｌｌｒｏｌｌ－１０］",
        "[SKILLROLL\u00a0–10]",
    ],
)
def test_skillroll_reads_as_typed(text):
    (roll,) = rolls(text, 3, 52)
    assert (roll.total, roll.outcome, roll.working) == (-59, "blunder", "[3] - [52] - 10")


@pytest.mark.parametrize("text", TEXT)
def test_other_brackets_stay_text(text):
    assert diebot.run(text, GivenDice([])) == [text]


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("[1d0]", "1d0"), ("[2d]", "]"), ("[1d6+]", "]"), ("[1d6 2]", "2"), ("[1d8 fire]", "f"),
        ("[4d6kh5]", "4d6kh5"), ("[d1!]", "d1!"), ("[1d6/0]", "0"), ("[1d6/d2]", "d2"),
        ("[9999d6]", "9999d6"), ("[skillroll 43]", "43"), ("[init+]", "]"), ("[(1d6]", "]"),
        ("[600d6] [600d6]", "[600d6]"), ("[1d6²]", "²"), ("[1.5d6]", "."), ("[4dF]", "F"),
    ],
)  # fmt: skip
def test_bad_roll_is_pointed_at_and_nothing_is_rolled(text, culprit):
    post = f"First [1d4], then {text}."
    with pytest.raises(Refusal) as refused:
        diebot.run(post, lambda _: pytest.fail("a die was rolled"))
    assert post[slice(*refused.value.span)] == culprit


async def test_post_reaches_table_or_gm_only(game):
    for audience in ("table", "gm"):
        await game.owner.ok("post", text=f"{audience} [d6]", audience=audience)
    await game.gm.ok("post", text="mine [d6]", audience="gm")
    for wire, seen in (
        (game.gm, ["table ", "gm ", "mine "]),
        (game.owner, ["table ", "gm "]),
        (game.other, ["table "]),
    ):
        assert [push["post"]["parts"][0] for push in await wire.news()] == seen
        page = await wire.ok("history", posts=True)
        assert [post["parts"][0] for post in page["posts"]] == seen[::-1]
