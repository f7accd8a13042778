"""The words that players get are the ones that the GM chose."""

import pytest

from tests.support.kinds import HOUSE, NUMBERS

NOTHING = "You find nothing."
TRACKING = {"kind": "skill", "skill": "tracking"}
CONTEST = {"kind": "contest", "attribute": "str", "opponent": "npc"}


async def told(game, terms, **options):
    """What a bystander reads for each outcome of the kind."""
    preview = await game.gm.ok("preview", characters=["pc"], terms=terms, **options)
    read = {}
    for outcome in preview["odds"]["pc"]:
        check = await game.call(terms, outcome=outcome, disclosure="narrative", **options)
        read[outcome] = (await game.other.view(check["id"]))["narration"]
    assert preview["narration"] == read
    return read


@pytest.mark.parametrize(
    ("terms", "narration"),
    [
        (TRACKING, {"any": NOTHING}),
        (TRACKING, {"success": NOTHING, "failure": NOTHING}),
        (TRACKING, {"success": NOTHING, "failure": " you find  nothing. ", "blunder": " "}),
        ({"kind": "lore", "skill": "religious lore"}, {"success": NOTHING, "blunder": NOTHING}),
        (CONTEST, {"win": NOTHING, "loss": NOTHING}),
        ({"kind": "service"}, {"favourable": NOTHING, "negative": NOTHING}),
    ],
)
async def test_same_words_are_read_whatever_happens(game, terms, narration):
    assert set((await told(game, terms, narration=narration)).values()) == {NOTHING}


async def test_outcome_takes_its_own_words_then_its_likes_then_any(game):
    await game.gm.ok("configure", settings={"wording": {"skill": {"near_success": "Table's."}}})
    read = await told(game, TRACKING, narration={"success": "Tracks.", "Any": "Mud."})
    assert list(read.values()) == ["Tracks."] * 2 + ["Mud."] * 5


async def test_different_words_leave_the_other_outcomes_to_the_table_and_the_default(game):
    await game.gm.ok("configure", settings={"wording": {"skill": {"near_success": "Table's."}}})
    narration = {"success": NOTHING, "failure": NOTHING, "blunder": "A false trail."}
    read = await told(game, TRACKING, narration=narration)
    assert [read[name] for name in ("near_success", "partial_success", "blunder")] == [
        "Table's.",
        "Fighter gets part of the way.",
        "A false trail.",
    ]


@pytest.mark.parametrize("words", [{"any": NOTHING}, {"success": NOTHING, "failure": NOTHING}])
async def test_tables_own_wording_follows_the_same_rule(game, words):
    await game.gm.ok("configure", settings={"wording": {"skill": {"label": "Search", **words}}})
    assert set((await told(game, TRACKING)).values()) == {NOTHING}


@pytest.mark.parametrize("typed", ["{name}", "{Name}", "{ NAME }"])
async def test_name_is_filled_in_wherever_the_gm_writes_for_players(game, typed):
    await game.sheet(name=r"Ser \1")
    await game.gm.ok("configure", settings={"wording": {"remember": {"label": f"{typed} thinks"}}})
    await game.call(TRACKING, label=f"{typed} looks", narration={"any": f"{typed} shrugs."})
    await game.call({"kind": "remember"}, ask=True)
    first, second = await game.other.checks()
    proposal = (await game.owner.ok("propose", character="pc", text="I fly"))["made_id"]
    await game.gm.ok("decline", proposal_id=proposal, reply=f"{typed} cannot.")
    reply = (await game.owner.news())[-1]["proposal"]["reply"]
    assert [first["label"], first["narration"], second["label"], reply] == [
        rf"Ser \1 {rest}" for rest in ("looks", "shrugs.", "thinks", "cannot.")
    ]


WOUNDS = {"grievous": "An arm falls.", "success": "A hit."}


@pytest.mark.parametrize(
    ("ending", "read"),
    [
        (("confirm", {"confirmed": True}), ("grievous", "An arm falls.")),
        (("confirm", {"confirmed": False}), ("critical", "A hit.")),
        (("void", {}), ("critical", "A hit.")),
    ],
)
@pytest.mark.parametrize("how", [{"dice": [1]}, {"outcome": "grievous"}])
async def test_grievous_is_told_only_once_it_is_confirmed(game, ending, read, how):
    check = (await game.call({"kind": "strike"}, narration=WOUNDS, disclosure="open", ask=True))[
        "id"
    ]
    await game.gm.ok("roll", check=check, **how)
    await game.gm.ok("disclose", check=check, disclosure="open", narration="A hit.")
    await game.other.ok("export", format="csv")
    assert not [word for word in ("grievous", "An arm") if word in str(game.other.frames)]
    await game.gm.ok(ending[0], check=check, **ending[1])
    view = await game.other.view(check)
    assert (view["outcome"], view["narration"]) == read


async def test_confirming_keeps_a_rewording(game):
    check = (await game.call({"kind": "strike"}, 1, narration=WOUNDS))["id"]
    await game.gm.ok("disclose", check=check, disclosure="narrative", narration="Silence.")
    await game.gm.ok("confirm", check=check, confirmed=True)
    assert (await game.other.view(check))["narration"] == "Silence."


@pytest.mark.parametrize("kind", ["contest", "endurance"])
@pytest.mark.parametrize("sides", [{"opponent": "npc"}, {}])
@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"disclosure": "open"}, True),
        ({"disclosure": "open", "npc_disclosure": "secret"}, False),
        ({"disclosure": "open", "npc_disclosure": "secret", "ask": True}, False),
        ({}, False),
    ],
)
async def test_contest_names_only_a_rival_who_is_open(game, kind, sides, options, named):
    terms = {"kind": kind, "attribute": "str", **sides}
    call = {"characters": ["pc"] if sides else ["pc", "npc"], **options}
    preview = await game.gm.ok("preview", terms=terms, **call)
    check = (await game.call(terms, **call))["id"]
    await game.gm.ask("roll", check=check)
    await game.gm.ok("disclose", check=check, disclosure="open")
    working = str((await game.other.view(check))["working"])
    assert ("Ogre" in working, "The other side" in working) == (named, not named)
    assert ("rolled" in working) == (named and kind == "contest")
    assert ("Ogre" in str(preview["views"])) == named
    assert "Ogre" in str((await game.gm.view(check))["working"])


async def test_words_must_fit_with_the_name_filled_in(game):
    await game.sheet(name="N" * 200)
    fits, overlong = "{name}" * 20, "{name}" * 21
    assert len((await game.call(narration={"any": fits}))["narration"]) == 4000
    waiting = {"check": (await game.call(ask=True))["id"]}
    strike = await game.call({"kind": "strike", "opponent": "npc", "damage": "d4"}, 1, 1)
    proposal = await game.owner.ok("propose", character="pc", text="x")
    await game.gm.ok("put_pack", text=HOUSE.replace("{name} falters.", overlong))
    await game.gm.ok("edit_character", character="pc", sheet={"numbers": NUMBERS})
    await game.gm.ok("configure", settings={"wording": {"remember": {"failure": overlong}}})
    await game.owner.news()
    for refusal in (
        await game.refused(TRACKING, ["npc", "pc"], narration={"blunder": overlong}, ask=True),
        await game.refused(TRACKING, label=overlong),
        await game.refused({"kind": "remember"}),
        await game.refused({"kind": "house.steady"}),
        await game.gm.error("disclose", disclosure="open", narration=overlong, **waiting),
        await game.gm.error("confirm", check=strike["id"], confirmed=True, narration=overlong),
        await game.gm.error("decline", proposal_id=proposal["made_id"], reply=overlong),
    ):
        assert (refusal["code"], "4,000 characters" in refusal["message"]) == ("limit", True)
    assert await game.owner.news() == []
