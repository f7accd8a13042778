import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.enumeration import assert_agree, enumerated
from tests.support.kinds import (
    ALL_GAMES,
    KINDS,
    NUMBERS,
    RULE_SETS,
    sample_terms,
    turn_everything_on,
)
from tests.support.wire import NPC, PC, STRENGTH
from veilroll.dice.effort import Effort
from veilroll.messages.requests import Call, CharacterSheet
from veilroll.rules import printed_tables, reading
from veilroll.rules.mechanics import Line
from veilroll.rules.open_ended import skill_roll
from veilroll.rules.rulebook import Rulebook
from veilroll.table import calling, drafting
from veilroll.table.state import Character, Table


def drafts(terms, ids=("pc",)):
    table = Table("t", None, Rulebook(ALL_GAMES, {"rule_sets": RULE_SETS}))
    table.roll_tables["halls"] = printed_tables.read("Halls", "Dust\nBats", {})[0]
    for fields in (PC, NPC, NPC | {"id": "imp", "level": 2}):
        given = reading.convert(fields | {"numbers": NUMBERS}, CharacterSheet)
        character = Character(id=given.id, life=given.id, name=given.name, entered=given.sheet())
        table.characters[given.id] = character
    return drafting.drafts(table, Call(id="1", characters=list(ids), terms=terms), 0)


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"score_row", "contest", "endurance"}))
def test_odds_match_enumeration(kind):
    trial = drafts(sample_terms(*[Random(1)] * 3)[kind])[0].trial
    tally = enumerated(lambda dice: trial.mechanic.play(dice).outcome, 1e-7)
    assert_agree(trial.mechanic.odds(Effort()), tally, 3e-4)


@pytest.mark.parametrize(
    ("terms", "ids", "slack"),
    [
        ({"kind": "contest", "opponent": "npc"}, ["pc"], 1e-9),
        ({"kind": "contest"}, ["pc", "npc", "imp"], 1e-9),
        ({"kind": "endurance", "opponent": "npc", "challenge_level": 12}, ["pc"], 1e-3),
    ],
)
def test_contest_odds_match_enumeration(terms, ids, slack):
    records = drafts({"attribute": "str", **terms}, ids)

    def play(dice):
        calling.roll_rivals(copies := [replace(record) for record in records], dice, waiting=False)
        return copies[0].trial.mechanic.play(dice).outcome

    assert_agree(records[0].trial.mechanic.odds(Effort()), enumerated(play), slack)


def test_far_tails_of_open_ended_roll_are_exact():
    # At -500, leaving "blunder" takes 475 or more: four rolls of 96 to 100, then enough.
    odds = skill_roll([Line("", -500)]).odds(Effort())
    runs = Counter({0: 1.0})
    for _ in range(4):
        runs = Counter(
            {t: sum(runs[t - face] for face in range(96, 101)) / 100 for t in range(401)}
        )
    expected = sum(p * (100 - (475 - total) + 1) / 100 for total, p in runs.items() if p)
    assert sum(odds.values()) - odds["blunder"] == pytest.approx(expected, rel=1e-6)


async def test_gm_gets_every_outcome_of_every_kind(game):
    assert (await game.gm.ok("odds", characters=["pc", "npc"], terms=STRENGTH))["odds"] == {
        "pc": {"success": 0.6, "failure": 0.4},
        "npc": {"success": 0.55, "failure": 0.45},
    }
    await turn_everything_on(game.gm)
    await game.sheet(numbers=NUMBERS)
    for kind, terms in sample_terms(*[Random(2)] * 3).items():
        odds = (await game.gm.ok("odds", characters=["pc"], terms=terms))["odds"]["pc"]
        assert list(odds) == list(KINDS[kind].outcomes)
        assert sum(odds.values()) == pytest.approx(1)
    assert await game.facts() == []


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"roll_table"}))
def test_narration_names_character_and_has_no_numbers(kind):
    outcomes = KINDS[kind].outcomes | KINDS[kind].variants
    assert {outcome.like for outcome in outcomes.values()} <= {None, *outcomes}
    for sentence in (outcome.words for outcome in outcomes.values()):
        assert "{name}" in sentence or sentence in ("Yes.", "No.")
        assert re.fullmatch(r"\D+\.", sentence)
