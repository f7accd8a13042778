"""Formulas that Hypothesis writes: their odds against enumeration, their totals against Python."""

import math
from fractions import Fraction

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from tests.support.enumeration import assert_agree, enumerated
from veilroll.dice.effort import Effort
from veilroll.errors import Refusal
from veilroll.rules.packs import reader
from veilroll.rules.sheet import Sheet
from veilroll.rules.situation import alone


def joined(form, *parts):
    return st.tuples(*parts).map(lambda texts: form.format(*texts))


def trial(roll, conditions=(), target="2", **terms):
    outcomes = "".join(f'{{id = "o{n}", when = "{when}"}},' for n, when in enumerate(conditions))
    text = f"""id = "p"
        [kinds.k]
        roll = "{roll}"
        target = "{target}"
        terms.hidden = {{ default = 3 }}
        terms.open = {{ default = 2, secret = false }}
        outcomes = [{outcomes}{{id = "last"}}]"""
    return reader.read(text).recipes[0].read(terms).trial(alone(Sheet(level=3)))


MODIFIERS = ["kh", "kl", "kh2", "dl", "dh", "r1", "rr1", "r<3", "xo", "!", "min2", "max2"]
pools = joined(
    "{}d{}{}{}",
    st.sampled_from(["", "2", "3", "3", "(@open)"]),
    st.sampled_from(["3", "4", "(@level)"]),
    st.lists(st.sampled_from(MODIFIERS), max_size=2).map(" ".join),
    st.sampled_from(["", "", "", " cs>2"]),
)
numbers = st.sampled_from(["1", "2", "7", "1.5", "@level", "@open"])


def arithmetic(leaves, most):
    def grown(parts):
        return st.one_of(
            joined("{} {} {}", parts, st.sampled_from("+-*"), parts),
            joined("({}) / {}", parts, numbers),
            joined("{}({})", st.sampled_from(["floor", "ceil", "abs", "(-1) * "]), parts),
            joined("{}({}, {})", st.sampled_from(["min", "max"]), parts, parts),
        )

    return st.recursive(leaves, grown, max_leaves=most)


words = st.sampled_from(["total", "total", "natural", "count(1)", "count(3)"])
signs = st.sampled_from(["<", "<=", "==", "!=", ">=", ">"])
comparisons = joined(
    "{} {} {}", words, signs, st.sampled_from(["1", "2", "4", "target", "@hidden"])
)
conditions = st.recursive(
    comparisons,
    lambda part: joined("({} {} {})", part, st.sampled_from(["and", "or"]), part),
    max_leaves=3,
)
rolls = st.one_of(
    pools,
    joined("{} + {}", pools, arithmetic(numbers | st.just("1d2"), 3)),
    joined("max({}, 1d3) / 2 - @hidden + @level / 2", pools),
)


@settings(max_examples=150)
@given(rolls, st.lists(conditions, min_size=1, max_size=3))
@example("3d3x kh2", ["count(3) == 2", "natural > 4"])
@example("3d4 kh2 r1 + 1d2", ["count(1) == 1", "total > 6"])
@example("d3kh rr1", ["total > 2"])
@example("3d3xo dl", ["count(1) == 1", "total > 6"])
def test_odds_match_enumeration(roll, when):
    try:
        mechanic = trial(roll, when).mechanic
        odds = mechanic.odds(Effort())
    except Refusal as refusal:
        assert "Cannot" in refusal.message or refusal.code == "limit"  # noqa: PT017
        assume(False)
    assert_agree(odds, enumerated(lambda dice: mechanic.play(dice).outcome, 2e-4), 0.6)


def in_python(formula, **names):
    for name, number in names.items():
        formula = formula.replace(f"@{name}", f"F({number})")
    scope = {"F": Fraction, "floor": math.floor, "ceil": math.ceil}
    return eval(formula.replace("1.5", "F(3, 2)").replace("(", "(F(1) * "), scope)


@given(arithmetic(numbers, 6), arithmetic(numbers | st.just("@hidden"), 6), st.integers(-9, 9))
def test_total_and_target_are_rounded_down_once(bonus, target, hidden):
    result = trial(f"1d4 / 2 + {bonus} - @hidden", target=target, hidden=hidden).mechanic.play(
        lambda _: 3
    )
    names = {"level": 3, "open": 2, "hidden": hidden}
    assert result.own_total == math.floor(in_python(f"1.5 + {bonus}", **names))
    assert result.total == result.own_total - hidden
    assert result.target == math.floor(in_python(target, **names))
    own = result.working[: [line.label for line in result.working].index("Total")]
    assert sum(line.value for line in own) == result.total
