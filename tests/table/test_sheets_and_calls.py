"""What a player's sheet and prompt say, and what a GM is told of a whole call."""

import pytest

from tests.support.wire import NPC, PC, STRENGTH

RING = {"fact": "item", "item": "Ring", "days": 7}


async def told(game):
    return (await game.state("owner"))["characters"][0].get("told", [])


@pytest.mark.parametrize("level", ["blind", "narrative", "total", "open"])
async def test_waiting_check_says_prime_only_to_its_owner_from_total_up(game, level):
    await game.call({"kind": "saving_throw", "category": "paralysis"}, ask=True, disclosure=level)
    (own,), (others,) = await game.owner.checks(), await game.other.checks()
    assert (own.get("prime"), others.get("prime")) == (level in ("total", "open") or None, None)


async def test_own_sheet_has_its_primes_and_its_modifiers_scopes(game):
    for name, kind, secret in (("Luck", "strike", False), ("Curse", "cast", True)):
        modifier = {"name": name, "value": 1, "kinds": [kind], "secret": secret}
        await game.gm.ok("put_modifier", character="pc", modifier=modifier)
    (own,) = (await game.state("owner"))["characters"]
    assert own["scopes"] == {"strike": "Strike"}
    assert [name for name, prime in own["primes"].items() if prime] == ["Strength"]
    await game.gm.ok("configure", settings={"rule_sets": ["characteristic_saves"]})
    assert "primes" not in (await game.state("owner"))["characters"][0]


async def test_portrait_is_fixed_at_the_call(game):
    await game.sheet(portrait="tokens/beggar.webp")
    check = await game.call(ask=True)
    await game.sheet(portrait="tokens/count.webp")
    await game.gm.ok("roll", check=check["id"])
    assert {view["portrait"] for view in await game.other.checks()} == {"tokens/beggar.webp"}


async def test_attunement_is_on_the_sheet_only_as_far_as_it_was_told(game):
    await game.gm.ok("put_fact", fact=RING)
    await game.gm.ok("begin_attunement", character="pc", item="ring")
    assert await told(game) == []
    await game.gm.ok("begin_attunement", character="pc", item="ring", tell=True)
    await game.gm.ok("pass_days", days=6)
    assert (await game.owner.news())[-1]["character"]["told"] == [
        {"label": "Ring", "value": "Attuning: 1 day to go"}
    ]
    await game.gm.ok("pass_days", days=1)
    await game.owner.news()
    await game.call({"kind": "attune", "item": "ring"}, 1, disclosure="secret")
    await game.gm.ok("put_fact", fact=RING | {"days": 70})
    assert await game.owner.news() == []
    await game.gm.ok("tell_fact", fact_id="attuned\nring")
    assert await told(game) == [{"label": "Ring", "value": "Attuned"}]
    await game.gm.ok("untell_fact", character="pc", subject="RING")
    assert (await told(game), await game.other.news()) == ([], [])
    assert (await game.gm.error("tell_fact", fact_id="item\nring"))["code"] == "refused"


async def test_memory_is_corrected_without_surprises(game):
    await game.gm.ok("put_fact", fact=RING)
    await game.gm.ok("begin_attunement", character="pc", item="ring")
    await game.gm.ok("pass_days", days=2)
    again = await game.gm.error("begin_attunement", character="pc", item="ring", restart=False)
    assert "attuning to Ring already" in again["message"]
    await game.gm.ok("put_fact", fact=RING | {"item": "Band"}, replaces="item\nring")
    assert [fact.get("due") for fact in (await game.state())["facts"]] == [None, None]
    assert "forgotten" in (await game.refused({"kind": "attune", "item": "ring"}))["message"]
    await game.gm.ok("put_fact", fact=RING, replaces="item\nband")
    assert await game.facts() == ["Fighter is attuning to Ring: 5 days to go.", "Ring: 7 days."]


async def test_there_is_no_day_before_the_first(game):
    assert "no day before" in (await game.gm.error("pass_days", days=-1))["message"]
    for seconds, day in ((10**6, 0), (0, 0), (10**6 + 86_400, 1)):
        await game.gm.ok("world_time", seconds=seconds)
        assert (await game.state())["day"] == day


async def test_one_against_many_is_one_result_with_each_rivals_roll_for_the_gm(game):
    for id in "ab":
        await game.gm.ok("put_character", character=NPC | {"id": id, "name": f"Guard {id}"})
    terms = {"kind": "contest", "attribute": "dex", "opponent_attribute": "wis"}
    terms |= {"opponent": "npc", "opponents": ["a", "b"]}
    waiting = await game.call(terms, 3, 15, 11, ask=True, disclosure="open")
    assert (waiting["about"], "dice_fixed" in waiting) == ("against Ogre, Guard a, Guard b", False)
    await game.gm.ok("roll", check=waiting["id"], dice=[10])
    check = await game.gm.view(waiting["id"])
    assert (check["outcome"], check["remarks"]) == (
        "loss",
        [
            "Guard a rolled 15, a margin of +1: ahead.",
            "Guard b rolled 11, a margin of -3: even.",
            "Ogre rolled 3, a margin of -11: behind.",
        ],
    )
    assert [view["status"] for view in await game.owner.checks()] == ["waiting", "rolled"]


async def test_asked_contest_says_when_it_takes_no_dice(game):
    await game.sheet(id="elf")
    contest = {"kind": "contest", "attribute": "str"}
    assert (await game.call(contest, characters=["pc", "elf"], ask=True))["dice_fixed"]


async def test_refusal_names_those_who_cannot_try_if_others_can(game):
    await game.gm.ok("put_character", character={"id": "rat", "name": "Rat"})
    assert (await game.refused(STRENGTH, ["pc", "rat"]))["unable"] == ["rat"]
    assert "unable" not in await game.refused(STRENGTH, ["rat"])


async def test_gm_looks_at_a_whole_call_as_it_is_or_as_players_see_it(game):
    await game.sheet(id="elf", name="Elf")
    await game.call()
    first = await game.call(characters=["elf", "npc", "pc"])
    await game.gm.ok("post", text="After")
    for scope, names in (("record", ["Elf", "Ogre", "Fighter"]), ("recap", ["Elf", "Fighter"])):
        page = await game.gm.ok("look", check=first["id"], call=True, scope=scope)
        assert [view["name"] for view in page["checks"]] == names
    assert page["checks"] == (await game.other.checks())[1:]
    assert (await game.owner.error("look", check=first["id"], call=True))["code"] == "forbidden"


async def test_sheet_warning_leaves_out_filled_blanks_and_a_checks_own_changes(game):
    loss = await game.call({"kind": "constitution_loss", "points": 4})
    await game.gm.ok("apply", check=loss["id"])
    await game.gm.ok("edit_character", character="pc", sheet={"carried": 40, "level": 6})
    assert (await game.call())["sheet_changes"] == ["Level: 5 → 6"]
    await game.gm.ok("void", check=loss["id"])
    assert "sheet_changes" not in await game.call()


async def test_actors_change_by_a_check_is_no_warning(game):
    steward = await game.again("gm", foundry=True)
    actor = PC | {"id": "actor"}
    await steward.ok("sync_actor", character=actor)
    loss = await game.call({"kind": "constitution_loss", "points": 4}, characters=["actor"])
    await game.gm.ok("apply", check=loss["id"])
    (change,) = [push for push in await steward.news() if push["type"] == "actor_change"]
    await steward.ok("sync_actor", character=actor | {"scores": PC["scores"] | {"con": 9}})
    await steward.ok("actor_changed", change_id=change["change_id"])
    assert "sheet_changes" not in await game.call(characters=["actor"])


async def test_member_is_renamed_and_stays_as_they_were(game):
    await game.gm.ok("revoke", user="other")
    await game.gm.ok("rename_member", user="other", name="Gone")
    member = (await game.gm.news())[-1]["member"]
    assert (member["name"], member["revoked"]) == ("Gone", True)


async def test_outcome_keeps_its_tone_when_its_rule_set_is_turned_off(game):
    check = await game.call(STRENGTH, 20)
    await game.gm.ok("configure", settings={"rule_sets": ["percentile"]})
    assert ("tone" in check, (await game.gm.view(check["id"]))["tone"]) == (False, "good")
