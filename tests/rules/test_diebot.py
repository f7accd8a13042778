import json
import subprocess
from random import Random

import pytest

from tests.server.fuzz import PIECES
from veilroll.dice.source import GivenDice
from veilroll.errors import Refusal
from veilroll.rules import commands, diebot

TEXT = [
    "[hello]", "[12]", "[1+2]", "[[1d6]]", "[[/r 1d6[fire]]]", "@UUID[d20]{x}", "[roll call]",
    "[D&D]", "[2nd]", "[3d glasses]", "[initial]", "[d20](https://example.com)", "[]",
    "2d6", "[and 5]", "[he nods]", "[Day 3]", "AC 7 [12]", "[R2D2]", "[DC 15]", "[I'd 20]",
    "[initiative order]", "[OOC: was that 1d6 or 1d8?]", ":[ I need a d20", "[Note: well-known]",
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


@pytest.mark.parametrize(
    ("text", "shown", "sides", "total"),
    [
        ("[2d6[fire]]", "2d6[fire]", [6, 6], 6),
        ("[Punch: 1d20+8]", "Punch: 1d20+8", [20], 11),
        ("［Ｐｕｎｃｈ： １ｄ２０］", "Ｐｕｎｃｈ： １ｄ２０", [20], 3),
        ("[1d20+6 dex save]", "1d20+6 dex save", [20], 9),
        ("[Damage floor(2d6/4)]", "Damage floor(2d6/4)", [6, 6], 1),
        ("[I swing at the big orc with all my might 1d20+5]", None, [20], 8),
        ("[roll]1d20+8[/roll]", "1d20+8", [20], 11),
        ("[DICE=Bite]1d4[acid][/DICE]", "Bite: 1d4[acid]", [4], 3),
        ("[/r 1d20]", None, [20], 3),
        ("[roll 1d20]", None, [20], 3),
        ("[Luck: roll+10%]", None, [100], 13),
        ("[OOC: I swing [1d20] now]", "1d20", [20], 3),
    ],
)
def test_labelled_roll_is_rolled_and_keeps_its_label(text, shown, sides, total):
    (roll,) = rolls(text, *[3] * len(sides))
    assert (roll.text, roll.sides, roll.total) == (shown or text[1:-1], sides, total)


@pytest.mark.parametrize("text", ["[initiative+1]", "[Init: +1]", "[Orcs: init+1]", "[init 1d6+1]"])
def test_initiative_reads_as_typed(text):
    assert [(roll.total, roll.initiative) for roll in rolls(text, 3)] == [(4, True)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[4dF+1]", "Fate dice"), ("[dF]", "Fate dice"), ("[Flip: 2dc]", "Coins"),
        ("[{1d6,1d8}kh]", "Pools in braces"), ("[1d6!!]", "Compounding"),
        ("[1d6!p]", "Penetrating"), ("[4d6cf1]", "Counting failures"), ("[2d6r1=1]", "A cap"),
        ("[5dFk4]", "Fate dice"), ("[2d6r!=5]", "not equal"),
    ],
)  # fmt: skip
def test_what_is_not_taken_is_refused_by_name(text, name):
    with pytest.raises(Refusal, match=name):
        rolls(text)


@pytest.mark.parametrize("text", TEXT)
def test_other_brackets_stay_text(text):
    assert diebot.run(text, GivenDice([])) == [text]


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("[1d0]", "1d0"), ("[2d]", "]"), ("[1d6+]", "]"), ("[1d6 2]", "2"), ("[1d8fire]", "fire"),
        ("[4d6kh5]", "4d6kh5"), ("[d1!]", "d1!"), ("[1d6/0]", "0"), ("[1d6/d2]", "d2"),
        ("[9999d6]", "9999d6"), ("[skillroll 43]", "43"), ("[init+]", "]"), ("[(1d6]", "]"),
        ("[600d6] [600d6]", "[600d6]"), ("[1d6²]", "²"), ("[1.5d6]", "."), ("[4dF]", "F"),
        ("[STR + d20]", "STR"), ("[Attack: 1d20 + @dex]", "@dex"), ("[Attack +5: 1d20]", "+5"),
        ("[1d20+5)", "[1d20+5)."), ("(1d20+5]", "(1d20+5]"), ("[6#4d6]", "4d6"),
        ("[roll]1d20+8", "[roll]1d20+8."), ("[roll]1d20+[/roll]", "["), ("[/gmr 1d20]", "/gmr"),
        ("[4d6 drop lowest]", "drop"), ("[1d20 ADV]", "ADV"), ("[half 2d6]", "half"),
        ("[1d6 x level]", "level"), ("[1d20 dex 3]", "3"), ("[1d20+5, 1d8]", ","),
        ("[5d10>7]", ">"), ("[1d6r7]", "1d6r7"), ("[1d6rr<7]", "1d6rr<7"), ("[5d10csx]", "x"),
        ("[(1d4-2)d6]", "(1d4-2)d6"), ("[1d6*1.000]", "1.000"), ("[sqrt(1d6)]", "sqrt("),
        ("[skillroll tracking]", "tracking"),
    ],
)  # fmt: skip
def test_bad_roll_is_pointed_at_and_nothing_is_rolled(text, culprit):
    post = f"First [1d4], then {text}."
    with pytest.raises(Refusal) as refused:
        diebot.run(post, lambda _: pytest.fail("a die was rolled"))
    assert post[slice(*refused.value.span)] == culprit


@pytest.mark.unix
def test_javascript_finds_the_same_commands():
    chance = Random(0)
    posts = [f"[{''.join(chance.choices([*PIECES, 'd6'], k=6))}] [d4]" for _ in range(5000)] + TEXT
    script = """
      const [pattern, posts] = JSON.parse(require("fs").readFileSync(0, "utf-8"));
      const found = posts.map((post) => [...post.matchAll(new RegExp(pattern, "gi"))]);
      console.log(JSON.stringify(found.map((all) => all.flatMap((match) => match[1] ?? []))));
    """
    given = json.dumps([commands.PATTERN, posts])
    printed = subprocess.check_output(["node", "-e", script], input=given, encoding="utf-8")
    assert json.loads(printed) == [[found[1] for found in commands.find(post)] for post in posts]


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
