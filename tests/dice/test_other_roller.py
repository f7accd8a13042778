"""The same rolls, on the same faces, by `@dice-roller/rpg-dice-roller`."""

import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from veilroll.dice.notation import parse
from veilroll.dice.rolling import roll
from veilroll.dice.source import GivenDice


def pool(chance):
    """Our notation and theirs. They apply modifiers in a fixed order, so it is written in that.

    They roll a die's whole chain before the next die's, which gives the same faces to the same
    pool unless explosions are then rerolled.
    """
    size, sides = chance.randint(2, 6), chance.choice([4, 6, 8, 10, 20, 100])
    low, high, some = chance.randint(2, 3), sides - 1, chance.randint(1, size - 1)
    steps = [
        [(f"min{low}",) * 2],
        [(f"max{high}",) * 2],
        [
            ("x", "!"), (f"x>={high}", f"!>={high}"), ("r", "ro"), (f"r<{low}", f"ro<{low}"),
            ("rr", "r"), (f"rr<={low}", f"r<={low}"), (f"r>{high}", f"ro>{high}"),
        ],
        [(f"{name}{some}",) * 2 for name in ("k", "kh", "kl", "d", "dh", "dl")],
    ]  # fmt: skip
    chosen = [chance.choice(step) for step in steps if chance.random() < 0.45]
    ours, theirs = [f"{size}d{sides}" + "".join(pair[n] for pair in chosen) for n in (0, 1)]
    if chance.random() < 0.25 and theirs[-1] not in "!ro":
        target = chance.choice([f">{low}", f">={high}", f"<{high}", f"={low}"])
        return f"{ours}cs{target}", theirs + target
    return ours, theirs


def expression(chance, depth):
    if not depth:
        return pool(chance) if chance.random() < 0.8 else (str(chance.randint(1, 9)),) * 2
    form = chance.choice(
        [
            "{} + {}", "({}) - ({})", "({}) * ({})", "floor(({}) / 4) + {}", "ceil(({}) / 8) - {}",
            "round(abs({}) / 2) * {}", "min({}, {})", "max({}, {})", "(1 + 2)d6 + {} - {}",
        ]
    )  # fmt: skip
    left, right = expression(chance, depth - 1), expression(chance, chance.randrange(depth))
    return form.format(left[0], right[0]), form.format(left[1], right[1])


@pytest.mark.unix
def test_another_roller_gets_the_same_totals():
    chance, cases = Random(0), []
    for _ in range(1500):
        ours, theirs = expression(chance, chance.randrange(3))
        faces = roll(parse(ours), lambda sides: chance.randint(1, sides)).faces
        cases.append((ours, theirs, faces))
    done = subprocess.run(
        ["node", Path(__file__).with_name("other_roller.js")],
        input=json.dumps([case[1:] for case in cases]),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for (ours, _, faces), result in zip(cases, json.loads(done.stdout), strict=True):
        assert (ours, [roll(parse(ours), GivenDice(faces)).total, 0]) == (ours, result)
