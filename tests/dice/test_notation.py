import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilroll.dice.extent import extent
from veilroll.dice.notation import parse
from veilroll.dice.rolling import roll
from veilroll.dice.source import GivenDice, fair_dice
from veilroll.errors import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d20", [7], 7), ("D%", [100], 100), ("2d6 x 10", [1, 2], 30), ("1d4+2*3", [1], 7),
        ("(1d4+2)×3", [1], 9), ("1d6/2", [5], 2), ("1d6÷2*2", [5], 5), ("-d6/2", [5], -3),
        ("4d6kh3", [1, 6, 3, 3], 12), ("2d20kl1", [15, 4], 4), ("2d20k", [15, 4], 15),
        ("4d6dl1", [2, 2, 3, 4], 9), ("4d6d1", [2, 2, 3, 4], 9), ("3d6dh2", [5, 1, 3], 1),
        ("2d6!", [6, 6, 1, 2], 15), ("2d6!kh2", [6, 1, 4], 10), ("10-2-d4", [3], 5),
        ("1d8 + 1d6 − −1", [8, 6], 15), ("2 d 6", [1, 1], 2), ("4d6 k h 3", [1, 6, 3, 3], 12),
        ("1d6x+2", [4], 6), ("1d6x+2", [6, 1], 9), ("1d10x10", [7], 70), ("1d6x(1+1)", [6], 12),
        ("2d6 x d4", [6, 1, 2], 14), ("1d6x>4", [5, 6, 4], 15), ("1d6xo", [6, 6], 12),
        ("2d6k1!", [6, 2, 5], 11), ("2d6!k1", [6, 2, 5], 6), ("2d6r1", [1, 3, 1], 4),
        ("2d6rr1", [1, 3, 1, 2], 5), ("1d20r≤2", [2, 9], 9), ("2d6min3r3", [1, 4, 1], 5),
        ("2d6r3min3", [1, 4], 7), ("3d6max4", [6, 5, 1], 9), ("4d6kh3dl1", [1, 2, 3, 4], 7),
        ("5d10cs>7", [7, 8, 10, 1, 9], 3), ("3d6cs", [6, 5, 6], 2), ("2d6xcs>=5+1", [6, 1, 5], 3),
        ("floor(1d6/2)*2", [5], 4), ("ceil(1d6/2)", [5], 3), ("round(1d6/2)", [5], 3),
        ("round(-1d6/2)", [5], -2), ("abs(1d4-9)", [1], 8), ("max(1,100)", [], 100),
        ("min(1d6, 1d8, 3)", [5, 4], 3), ("(1d4)d6", [2, 6, 5], 11), ("(1d2-1)d6", [1], 0),
        ("(3/2)d(2*3)", [6], 6), ("d00", [100], 100), ("1d6*1.5", [3], 4),
        ("2d6 x 1,000 gp", [1, 1], 2000), ("2d6[fire] + 1d4[+1 cold]", [6, 1, 4], 11),
        ("1d8 fire + 1d6 cold", [8, 6], 14), ("1d6 min", [1], 1), ("2d4 rd", [1, 2], 3),
        ("2d6 xp", [6, 6], 12), ("1d20+2 DC 15", [3], 5), ("1d20+5 dégâts", [3], 8),
        ("1d20 # keep watch, +2", [3], 3), ("1d8 (two-handed)", [3], 3),
    ],
)  # fmt: skip
def test_expression_gives_total(text, faces, total):
    dice = GivenDice(faces)
    rolled = roll(parse(text), dice)
    dice.finish()
    assert (rolled.total, rolled.faces) == (total, faces)


@pytest.mark.parametrize("before", ["4d6", "4d6kh3"])
@pytest.mark.parametrize(
    "modifier",
    [
        *("k", "kh", "kl2", "dl", "dh1", "r1", "r<3", "rr1", "rr<3", "rr ≤ 2", "ro1", "ro<3"),
        *("x", "x>4", "xo", "xo5", "!", "min2", "max5", "cs", "cs>4"),
    ],
)
def test_space_before_a_modifier_makes_no_difference(before, modifier):
    assert parse(f"{before} {modifier}") == parse(before + modifier) != parse(before)


@pytest.mark.parametrize("text", ["1d4 r", "d100 RR", "d100 RR 50"])
def test_reroll_that_may_be_a_label_is_refused(text):
    with pytest.raises(Refusal, match="only a label"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        *("(" * 21 + "d6" + ")" * 21, "d6" + "+1" * 100, "d6*999999*9999999", "d10001"),
        *("*".join(["d2!"] * 39), "(1d2000)d6", "999d20rr>1", "99d9" + "max1xo1" * 9),
    ],
)
def test_oversized_expression_is_refused(text):
    with pytest.raises(Refusal, match=r"up to|no more than|from 1 to"):
        parse(text)


def joined(children):
    def join(left, operator, right):
        value = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}
        return f"({left[0]}){operator}({right[0]})", value[operator]

    halved = children.map(lambda inner: (f"({inner[0]})/2", Fraction(inner[1]) / 2))
    return st.builds(join, children, st.sampled_from("+-*"), children) | halved


PIECES = [
    *"0123456dDkhl!%+-*/x()<>=r,. ",
    *["d6", "2d4", "xo", "cs", "min", "max(", "abs(", "round(", "[a]", " fire", "(d4)"],
]
# Text, with its value when every die shows its highest face.
EXPRESSIONS = st.recursive(
    st.integers(0, 20).map(lambda n: (str(n), n))
    | st.builds(
        lambda n, sides: (f"{n}d{sides}", n * sides), st.integers(1, 4), st.integers(1, 12)
    ),
    joined,
    max_leaves=5,
)


@given(EXPRESSIONS)
def test_arithmetic_is_exact(expression):
    text, value = expression
    assert roll(parse(text), lambda sides: sides).total == math.floor(value)


@given(EXPRESSIONS, st.sampled_from(["x", "X", "×", "＊"]), st.sampled_from(["−", "–", "-"]))
def test_spelling_makes_no_difference(expression, times, minus):
    text = expression[0]
    typed = text.upper().replace("*", f" {times} ").replace("-", minus).replace("(", "（\u00a0")
    assert parse(typed) == parse(text)


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.sampled_from(["", "4d6"]))
@settings(max_examples=1500)
def test_whatever_parses_rolls_and_the_rest_is_pointed_at(tail, head):
    text = head + tail
    try:
        tree = parse(text)
    except Refusal as refusal:
        start, end = refusal.span
    else:
        source = Random(0)
        rolled = roll(tree, lambda sides: source.randint(1, sides))
        assert all(1 <= face <= n for face, n in zip(rolled.faces, rolled.sides, strict=True))
        low, high, dice, _ = extent(tree)
        assert math.floor(low) <= rolled.total <= high
        assert bool(dice) == bool(rolled.faces)
        return
    assert 0 <= start < end <= len(text) + 1


@pytest.mark.parametrize("sides", [6, 20, 100])
def test_real_dice_are_uniform(sides):
    # By Laurent and Massart's bound, fair dice fail this less than once in e^30 runs.
    each, freedom, x = 2000, sides - 1, 30
    counts = Counter(fair_dice(sides) for _ in range(each * sides))
    assert set(counts) == set(range(1, sides + 1))
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < freedom + 2 * math.sqrt(freedom * x) + 2 * x
