"""Roll tables, pasted as books print them."""

import pytest

from veilroll import limits


async def put(game, text, name="Halls"):
    return await game.gm.ok("put_roll_table", name=name, text=text)


async def draw(game, *dice, name="halls", **options):
    return await game.call({"kind": "roll_table", "name": name}, *dice, characters=[], **options)


@pytest.mark.parametrize(
    ("text", "dice", "chances"),
    [
        ("1-2 A\n3 B\n4-6 C", "1d6", [2 / 6, 1 / 6, 3 / 6]),
        (
            "\ufeffd%\tResult\r\n01\u201305\tA\r\n06\u201395\tB\r\n96-00\tC\r\n",
            "1d100",
            [0.05, 0.9, 0.05],
        ),
        ("01-50 A\n51-99 B\n00 C", "1d100", [0.5, 0.49, 0.01]),
        (
            "| 2D6 | Mood |\n|---|---|\n| 2 or less | A |\n| 3 - 11 | B |\n| 12+ | C |",
            "2d6",
            [1 / 36, 34 / 36, 1 / 36],
        ),
        ("2 A\n3-11 B\n12+ C", "2d6", [1 / 36, 34 / 36, 1 / 36]),
        ("Halls by night\nRoll 1d4\n1. A\n2) B\n3, 4: C", "1d4", [0.25, 0.25, 0.5]),
        ("1-4 A\n5-8 B\n9-0 C", "1d10", [0.4, 0.4, 0.2]),
        ("d66\n11-36 A\n41-46 B\n51-66 C", "1d6*10+1d6", [0.5, 1 / 6, 1 / 3]),
        ("A\n\nB\nC\n", "1d3", [1 / 3] * 3),
        ("\u2022 A\n- B\n* C", "1d3", [1 / 3] * 3),
        ("2d2\nA\nB\nC", "2d2", [0.25, 0.5, 0.25]),
        ("\uff11 A\n\uff12 B\n\uff13 C", "1d3", [1 / 3] * 3),
    ],
)
async def test_printed_forms(game, text, dice, chances):
    answer = await put(game, text)
    assert (answer["dice"], [row["text"] for row in answer["rows"]]) == (dice, ["A", "B", "C"])
    assert [row["chance"] for row in answer["rows"]] == pytest.approx(chances)


async def test_broken_rows_counts_and_further_columns_are_kept(game):
    for text, rows in {
        "1 A bat, and\nits young\n2\tRats\t2d4": ["A bat, and its young", "Rats, 2d4"],
        "3d6 goblins\nAn ogre\n2 rats": ["3d6 goblins", "An ogre", "2 rats"],
    }.items():
        assert [row["text"] for row in (await put(game, text))["rows"]] == rows


@pytest.mark.parametrize(
    ("text", "at_fault", "cause"),
    [
        ("1-2 A\n4-6 B", "4-6 B", "gap before it: 1d6 can roll 3"),
        ("d8\n1-2 A\n3-6 B", "3-6 B", "gap after it: 1d8 can roll 7"),
        ("1-3 A\r\n\r\n3-6 B", "3-6 B", "Line 3 (“3-6 B”) overlaps line 1: both have 3"),
        ("1 A\n6-2 B", "6-2 B", "backwards"),
        ("1 A\n2 B\nOops\n3 C", "Oops", "no number"),
        ("1 A\n2", "2", "no words"),
        ("4 A\n5 B", "4 A", "Put its dice"),
        ("1 A\n2 [1d0] bats", "2 [1d0] bats", "dice that cannot be rolled"),
        ("1 A\n2 Roll on the Crypt table.", "2 Roll on the Crypt table.", "leads back"),
        ("1 [halls]\n2 B", "1 [halls]", "leads back"),
        ("99d9999\n1 A\n2 B", "99d9999", "cannot be rolled"),
    ],
)
async def test_mistakes_are_refused_by_row(game, text, at_fault, cause):
    await put(game, "[table: Halls]\nBones", "Crypt")
    error = await game.gm.error("put_roll_table", name="Halls", text=text)
    assert (text[slice(*error["span"])], cause in error["message"]) == (at_fault, True), error
    assert len((await game.state())["roll_tables"]) == 1


async def test_draw_rolls_a_rows_dice_and_tables_in_secret(game):
    await put(game, "1-2 3d6 goblins with [Loot] [sic]\n3 Quiet")
    await put(game, "1d4 \u00d7 1,000 coins\nA hat", "LOOT")
    check = await draw(game, 2, 1, 2, 3, 1, 4)
    assert check["narration"] == "6 goblins with 4000 coins [sic]"
    assert (check["disclosure"], check["about"], check["dice"]) == ("secret", "Halls", [2])
    for_player = await game.call({"kind": "roll_table", "name": "Halls"}, 3)
    assert (for_player["disclosure"], await game.other.news()) == ("secret", [])
    await game.gm.ok("disclose", check=check["id"], disclosure="open")
    assert "alls" not in str(await game.other.news())


async def test_waiting_draw_outlives_its_table_and_may_be_put_in_other_words(game):
    await put(game, "Bats\nRats")
    terms = {"kind": "roll_table", "name": "Halls", "modifier": 5}
    check = await game.call(
        terms, ask=True, disclosure="narrative", narration={"any": "{name}: {row}!"}
    )
    await game.gm.ok("delete_roll_table", name=" halls ")
    await game.owner.ok("roll", check=check["id"])
    assert (await game.owner.view(check["id"]))["narration"] == "Fighter: Rats!"
    assert (await game.refused(terms))["message"] == "There is no roll table “Halls”."


async def test_tables_that_multiply_stop_at_the_limit(game):
    for level in range(12):
        await put(game, f"[t{level + 1}] " * 10, f"t{level}")
    assert len((await draw(game, name="t0"))["remarks"]) == limits.DRAWS_A_ROLL


async def test_chance_for_no_one_reads_yes_or_no(game):
    for face, said in ((2, "Yes"), (3, "No")):
        check = await game.call({"kind": "judgement", "chance": "2-in-6"}, face, characters=[])
        assert (check["outcome_label"], check["narration"]) == (said, f"{said}.")
